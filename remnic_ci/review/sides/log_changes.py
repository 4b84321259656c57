"""What became of the text of each log."""

from collections.abc import Iterator
from typing import NamedTuple

from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import join, parent
from remnic_ci.decisions.state.compare.lost_text import Loss, Rewordings
from remnic_ci.decisions.text_logs.discovery import LogKind
from remnic_ci.decisions.text_logs.reading import TextLog
from remnic_ci.review.sides.change import Change


class LogChange(NamedTuple):
    base: TextLog
    # Where it is now, or was.
    path: str
    # The lines of its records.
    records: list[range]
    losses: list[Loss]


def log_changes(change: Change) -> Iterator[LogChange]:
    base, head = (change.base or change.head).text_logs, change.head.text_logs
    for path, now in change.changed_logs.items():
        old = base.read(path)
        new = head.read(now) if now in change.head.text_log_kinds else None
        # What cannot be read has a finding of its own.
        if isinstance(old, Unreadable) or isinstance(new, Unreadable):
            continue
        # A digest is trimmed on purpose, since the full log stands beside it.
        has_a_full_log = join(parent(path), "PROJECT.md") in change.head.text_log_kinds
        if old.kind is LogKind.DIGEST and has_a_full_log:
            continue
        records = [] if path in change.judged_by_text else base.record_lines(path)
        new_blocks = new.blocks if new else []
        changed = old.guarded(but=records, unchanged=new_blocks)
        if changed and not base.is_an_index(old):
            lost = [block for block in changed if not head.texts.hold(block, old.kind)]
            rewordings = Rewordings(old.blocks, new_blocks)
            yield LogChange(old, now, records, list(map(rewordings.loss_of, lost)))
