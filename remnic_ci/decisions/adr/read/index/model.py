"""A parsed index."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from remnic_ci.core.text.file import Span
from remnic_ci.core.text.outline import Heading, Outline
from remnic_ci.decisions.adr.read.index.links import IndexLink
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.statuses import ACTIVE, StatusReading


class RecordLink(NamedTuple):
    """A link to a record, or to a file that should be one."""

    link: IndexLink
    line: int
    path: str
    # None if the link is dead.
    record: Record | None


class ShownStatus(NamedTuple):
    # The cell or remark that shows it. The reading's places count from its start.
    span: Span
    reading: StatusReading


class StatusGroup(NamedTuple):
    """A heading such as "Accepted", above the rows that have this status."""

    heading: Heading
    status: str
    # The line of the next heading.
    end: int


class IndexRow(NamedTuple):
    """A list item, table row or heading that stands for one record."""

    mention: RecordLink
    # Its own text, and all its lines with whatever is nested below it.
    span: Span
    lines: range
    status: ShownStatus | None
    group: StatusGroup | None
    # For a table's row: the line of the table's head.
    table_head: int | None


@dataclass(frozen=True)
class LogIndex:
    path: str
    text: str
    outline: Outline
    mentions: list[RecordLink]
    rows: list[IndexRow]
    groups: list[StatusGroup]
    # Those that it should list.
    records: list[Record]

    def written(self, span: Span) -> str:
        return self.text[span.start : span.end]

    @cached_property
    def missing(self) -> list[Record]:
        linked = {mention.record for mention in self.mentions if mention.record}
        # Some teams list only what is in force.
        lists_retired = any(not record.active for record in linked)
        unlinked = [record for record in self.records if record not in linked]
        return [record for record in unlinked if record.active or lists_retired]

    @property
    def dead(self) -> list[RecordLink]:
        return [mention for mention in self.mentions if mention.record is None]

    def outdated_status(self, row: IndexRow) -> str | None:
        """The status that the row or its heading shows, if the record has another."""
        record = row.mention.record
        if record is None or not (record.states_status and record.status_is_clear):
            return None
        if row.status and row.status.reading.status != record.status:
            return row.status.reading.status
        if row.group and not row.status and row.group not in self.groups_for(record):
            return row.group.status
        return None

    def groups_for(self, record: Record) -> list[StatusGroup]:
        """Those of its status; else those that are, like it, in force or not."""
        exact = [group for group in self.groups if group.status == record.status]
        if exact or record.status == "accepted":
            return exact
        return [group for group in self.groups if (group.status in ACTIVE) == record.active]
