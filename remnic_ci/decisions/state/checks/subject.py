"""What every check of STATE.md is given."""

from dataclasses import dataclass

from remnic_ci.decisions.state.compare.comparison import Comparison
from remnic_ci.decisions.state.model import SectionKind, StateFile
from remnic_ci.decisions.supersession import Supersession
from remnic_ci.rules.checks import Checks


@dataclass(frozen=True)
class StateSubject:
    """Without a base, the base's file and graph are empty."""

    # Empty if the change deleted the file.
    head: StateFile
    graph: Supersession
    base: StateFile
    base_graph: Supersession
    # The base branch's file as it is now.
    tip: StateFile
    comparison: Comparison

    def another_file_has(self, kind: SectionKind) -> bool:
        """Of two files, one may hold the log and the other the Handoff."""
        return any(file.section(kind) for file in self.comparison.other_files)


CHECKS = Checks[StateSubject]()
