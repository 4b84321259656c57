"""What became of each entry between two versions of STATE.md."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

from remnic_ci.decisions.model import Decision
from remnic_ci.decisions.supersession import Supersession
from remnic_ci.rules.finding import Finding
from remnic_ci.state.matching import Alteration, Context, alterations, pair_up
from remnic_ci.state.model import NOTES, Entry, Slot, StateFile
from remnic_ci.state.strays import misplaced_entries


class Revival(NamedTuple):
    """A superseded entry became active again, while its successor stands."""

    old: Entry
    new: Entry
    successor: Decision


class Comparison:
    def __init__(
        self, base: StateFile, head: StateFile, path_exists: Callable[[str], bool] = lambda _: False
    ) -> None:
        self.base, self.head = base, head
        self.pairs = pair_up(base.entries, head.entries)
        self._old_holders = Counter(entry.slot for entry in base.entries)
        added = {entry.slot for entry in head.entries} - self._old_holders.keys()
        usual_fields: set[str] = set()
        for entry in base.entries:
            usual_fields.update(entry.fields)
        self._context = Context(path_exists, frozenset(added), frozenset(usual_fields))
        self._above_a_new_entry = {
            above for above, below in pairwise(head.entries) if below.slot in added
        }

    def altered(self, old: Entry) -> list[Alteration]:
        new = self.pairs[old]
        found = []
        for alteration in alterations(old, new, self._context):
            # Prose between entries reads as the notes of the one above, whichever that is.
            if alteration.field == NOTES:
                if self._is_a_moved_footer(old, alteration):
                    continue
                if not alteration.before and new in self._above_a_new_entry:
                    alteration = alteration._replace(kind="edited")
            found.append(alteration)
        return found

    def renumbered(self, old: Entry) -> bool:
        return old.slot != self.pairs[old].slot and self._old_holders[old.slot] == 1

    def removed(self) -> list[Entry]:
        """The base's entries that are nowhere in the head."""
        moved_out = self._moved_out_of_decisions()
        lost = []
        for entry in self.base.entries:
            if entry not in self.pairs and entry.slot not in moved_out:
                lost.append(entry)
        anywhere = {entry.slot for entry in (*self.head.entries, *self.head.strays)}
        lost += [entry for entry in misplaced_entries(self.base) if entry.slot not in anywhere]
        if not lost:
            return []
        # Dropping one of two copies loses nothing.
        surviving = {(entry.slot, tuple(entry.gist)) for entry in self.head.entries}
        return [entry for entry in lost if (entry.slot, tuple(entry.gist)) not in surviving]

    def out_of_order(self) -> list[Entry]:
        """The fewest entries whose move explains the new order."""
        kept = [new for old, new in self.pairs.items() if old.slot == new.slot]
        slots = [entry.slot for entry in sorted(kept, key=lambda entry: entry.line)]
        if slots == sorted(slots):
            return []
        unmoved = _longest_rising([entry.line for entry in kept])
        return [entry for entry in kept if entry.line not in unmoved]

    def revived(self, base_graph: Supersession, graph: Supersession) -> list[Revival]:
        by_key = {decision.key: decision for decision in graph.decisions}
        revivals = []
        for old, new in self.pairs.items():
            if old.status != "superseded" or not new.active or not new.status_known:
                continue
            for old_successor in base_graph.successors(old):
                successor = by_key.get(old_successor.key)
                if successor and graph.stands(successor, but=new):
                    revivals.append(Revival(old, new, successor))
        return revivals

    def findings(self, base_graph: Supersession, graph: Supersession) -> Iterable[Finding]:
        from remnic_ci.state.rules import changes, subject

        return changes.revived_entries(
            subject.StateSubject(self.head, graph, self.base, base_graph, self.base, self)
        )

    def _is_a_moved_footer(self, old: Entry, notes: Alteration) -> bool:
        if old is not self.base.entries[-1] or notes.after:
            return False
        return notes.before == self.head.entries[-1].wording.get(NOTES)

    def _moved_out_of_decisions(self) -> set[Slot]:
        """These are reported as misplaced, or as a missing heading."""
        slots = {entry.slot for entry in misplaced_entries(self.head)}
        if not self.head.section("decisions"):
            slots.update(entry.slot for entry in self.head.strays if entry.form != "bullet")
        return slots


def _longest_rising(numbers: list[int]) -> set[int]:
    """A longest increasing subsequence of distinct numbers, by patience sorting."""
    # For each length, the least number in which a rising run of that length ends.
    ends: list[int] = []
    predecessors: dict[int, int] = {}
    for number in numbers:
        length = bisect_left(ends, number)
        if length:
            predecessors[number] = ends[length - 1]
        ends[length : length + 1] = [number]
    rising = ends[-1:]
    while rising and rising[-1] in predecessors:
        rising.append(predecessors[rising[-1]])
    return set(rising)
