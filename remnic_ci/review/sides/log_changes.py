"""What became of the text of each log."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from remnic_ci.core.errors import Unreadable
from remnic_ci.core.text.file import Span
from remnic_ci.decisions.state.compare.lost_text import Loss, Rewordings, passages_of
from remnic_ci.decisions.state.model import TextBlock
from remnic_ci.decisions.text_logs.losses import Texts
from remnic_ci.decisions.text_logs.reading import TextLog
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.decision_text import DOCUMENTS


class LogChange(NamedTuple):
    base: TextLog
    # Where it is now, or was.
    path: str
    # The lines of its records.
    records: list[range]
    losses: list[Loss]


class LogChanges:
    def __init__(self, change: Change) -> None:
        self._change = change
        self._base, self._head = (change.base or change.head).text_logs, change.head.text_logs

    def __iter__(self) -> Iterator[LogChange]:
        change = self._change
        for path, now in change.changed_logs.items():
            old = self._base.read(path)
            new = self._head.read(now) if now in change.head.text_log_kinds else None
            # What cannot be read has a finding of its own.
            if isinstance(old, Unreadable) or isinstance(new, Unreadable):
                continue
            records = [] if path in change.deleted_copies else self._base.record_lines(path)
            new_blocks = new.blocks if new else []
            changed = old.guarded(but=records, unchanged=new_blocks)
            if changed and not self._base.is_an_index(old):
                lost = [block for block in changed if not self._head.texts.hold(block, old.kind)]
                rewordings = Rewordings(old.blocks, new_blocks)
                yield LogChange(old, now, records, list(map(rewordings.loss_of, lost)))

    def gone(self, lost: list[TextBlock]) -> list[TextBlock]:
        """Those that were neither reworded, nor moved to a document that is no log."""
        gone = self._rewordings.gone(lost)
        return [block for block in gone if not self._other_documents.hold(block)]

    @cached_property
    def _rewordings(self) -> Rewordings:
        old, new = self._base.texts.by_path, self._head.texts.by_path
        return Rewordings(_blocks(old, unless_in=new), _blocks(new, unless_in=old))

    @cached_property
    def _other_documents(self) -> Texts:
        texts, snapshot = {}, self._change.head.snapshot
        for _, path in self._change.files:
            if path and path.endswith(DOCUMENTS) and path in snapshot:
                with suppress(Unreadable):
                    texts[path] = snapshot.text(path)
        return Texts({path: texts[path] for path in texts.keys() - self._head.texts.by_path.keys()})


def _blocks(texts: Mapping[str, str], unless_in: Mapping[str, str]) -> Iterator[TextBlock]:
    for path, text in texts.items():
        if text != unless_in.get(path):
            yield from (TextBlock(Span(0, 0), 0, passage, None) for passage in passages_of(text))
