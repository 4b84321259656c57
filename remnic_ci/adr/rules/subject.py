"""What every check of the records is given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from remnic_ci.adr.model import Record
from remnic_ci.decisions.supersession import Supersession
from remnic_ci.repo.snapshot import Snapshot
from remnic_ci.rules.checks import Checks


@dataclass(frozen=True)
class Logs:
    """The head's records, and what became of the base's."""

    records: Sequence[Record]
    graph: Supersession
    snapshot: Snapshot
    # Each file that may be a record, with its log's folder.
    record_files: Mapping[str, str]
    strict: bool
    # Without a base, these are empty.
    base_records: Sequence[Record]
    base_graph: Supersession
    # Base record -> head record.
    pairs: Mapping[Record, Record]
    # Those whose id the base branch gave out after the merge base.
    landed: Sequence[Record]

    @cached_property
    def readable(self) -> list[Record]:
        return [record for record in self.records if not record.broken]


CHECKS = Checks[Logs]()
