"""What every check of the records is given."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.read.parser import StatusSettings
from remnic_ci.decisions.references import Reference
from remnic_ci.decisions.supersession import Supersession
from remnic_ci.repo.snapshot import FileChange, Snapshot
from remnic_ci.rules.checks import Checks


@dataclass(frozen=True)
class Logs:
    """The head's records, and what became of the base's."""

    records: Sequence[Record]
    graph: Supersession
    snapshot: Snapshot
    settings: StatusSettings
    strict: bool
    # Without a base, these are empty.
    base_commit: str
    base_records: Sequence[Record]
    base_graph: Supersession
    changed_files: Sequence[FileChange]
    # The change alters `adr.dirs`.
    dirs_changed: bool
    # Base record -> head record.
    pairs: Mapping[Record, Record]
    # Those whose id the base branch gave out after the merge base.
    landed: Sequence[Record]

    @cached_property
    def readable(self) -> list[Record]:
        return [record for record in self.records if not record.broken]

    def argument_for(self, record: Record) -> str:
        """What names it in a command: its id, unless another record has that too."""
        holders = self.graph.resolver.candidates(Reference(record.id), None)
        if len(holders) == 1:
            return shlex.quote(record.id)
        return shlex.quote(record.key)


CHECKS = Checks[Logs]()
