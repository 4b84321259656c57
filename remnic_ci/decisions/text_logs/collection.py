"""The text logs of one snapshot, each read when it is first asked for."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from remnic_ci.core.errors import Unreadable
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.resolving import stem_of
from remnic_ci.decisions.state.model import StateFile
from remnic_ci.decisions.text_logs.decisions import LoggedDecision, decisions_in
from remnic_ci.decisions.text_logs.discovery import LogKind
from remnic_ci.decisions.text_logs.losses import Texts
from remnic_ci.decisions.text_logs.reading import TextLog
from remnic_ci.repo.cache import ParseCache
from remnic_ci.repo.snapshot import Snapshot

_LINK_TARGET = lazy_pattern(r"\]\(([^()\s#]{1,300})")


class TextLogs:
    def __init__(
        self,
        snapshot: Snapshot,
        kinds: Mapping[str, LogKind],
        records: Sequence[Record],
        states: Sequence[StateFile],
        cache: ParseCache,
    ) -> None:
        self._snapshot, self._kinds, self._cache = snapshot, kinds, cache
        self._records, self._states = records, states

    def read(self, path: str) -> TextLog | Unreadable:
        try:
            return self._cache.call(TextLog, path, self._snapshot.text(path), self._kinds[path])
        except Unreadable as error:
            return error

    def record_lines(self, path: str) -> list[range]:
        """Where its numbered headings were read as records, which have rules of their own."""
        return [record.document.header.lines for record in self._records if record.path == path]

    def is_an_index(self, log: TextLog) -> bool:
        """It only lists records that have files of their own."""
        names = {record.stem.lower() for record in self._records if record.has_own_file}
        if not names:
            return False
        links = [map(stem_of, _LINK_TARGET.findall(block.text)) for block in log.guarded()]
        return sum(not names.isdisjoint(linked) for linked in links) > len(links) / 2

    @cached_property
    def decisions(self) -> list[LoggedDecision]:
        """Those that are no records or entries."""
        found: list[LoggedDecision] = []
        for log in self._readable:
            if not self.is_an_index(log):
                found += decisions_in(log, but=self.record_lines(log.path))
        return found

    @cached_property
    def texts(self) -> Texts:
        """Every place to which a decision may move, records and the main STATE.md included."""
        return Texts(
            {record.path: record.document.file_text for record in self._records}
            | {state.path: state.visible for state in self._states}
            | {log.path: log.document.visible for log in self._readable}
        )

    @property
    def _readable(self) -> list[TextLog]:
        return [log for log in map(self.read, self._kinds) if isinstance(log, TextLog)]
