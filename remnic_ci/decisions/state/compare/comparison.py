"""What became of each entry between two versions of STATE.md."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from remnic_ci.core.text.equivalence import equivalent
from remnic_ci.decisions.model import Decision
from remnic_ci.decisions.state.compare.alterations import (
    Alteration,
    Context,
    alterations,
    only_reformatted,
)
from remnic_ci.decisions.state.compare.footers import Footers
from remnic_ci.decisions.state.compare.lost_text import Loss, Rewordings, lost_blocks
from remnic_ci.decisions.state.compare.matching import pair_up, same_decision
from remnic_ci.decisions.state.model import NOTES, Entry, Slot, StateFile, TextBlock
from remnic_ci.decisions.state.read.misplaced import is_about_the_same, misplaced_entries
from remnic_ci.decisions.supersession import Supersession


class Revival(NamedTuple):
    """A superseded entry became active again, while its successor stands."""

    old: Entry
    new: Entry
    successor: Decision


class Comparison:
    def __init__(
        self,
        base: StateFile,
        head: StateFile,
        path_exists: Callable[[str], bool] = lambda _: False,
        *,
        moved_references: Callable[[Entry, Entry], Collection[str]] = lambda _old, _new: (),
        other_files: Sequence[StateFile] = (),
        is_in_another_log: Callable[[TextBlock, str], bool] = lambda _block, _own_path: False,
    ) -> None:
        """`other_files` are the head's other STATE.md, if any. What moved there is not lost."""
        self.base, self.head, self.other_files = base, head, other_files
        self._is_in_another_log = is_in_another_log
        # The line of an index that outlives its entry is still no entry.
        index = {line.text for line in base.index}
        self._head_entries = [entry for entry in head.entries if entry.text not in index]
        self.pairs = pair_up(base.entries, self._head_entries)
        self._old_holders = Counter(entry.slot for entry in base.entries)
        added = {entry.slot for entry in head.entries} - self._old_holders.keys()
        self._context = Context(
            path_exists, frozenset(added), _usual_fields(base), moved_references
        )

    def again(self, base: StateFile, head: StateFile) -> "Comparison":
        """Two other versions, in the light of the same change."""
        return Comparison(
            base,
            head,
            self._context.path_exists,
            moved_references=self._context.moved_references,
            other_files=self.other_files,
            is_in_another_log=self._is_in_another_log,
        )

    @cached_property
    def all_pairs(self) -> dict[Entry, Entry]:
        """Also the entries that were misplaced, and those that moved to the other file."""
        return self.pairs | self._pairs_of_misplaced() | self.pairs_in_other_files

    @cached_property
    def pairs_in_other_files(self) -> dict[Entry, Entry]:
        gone = [entry for entry in self.base.entries if entry not in self.pairs]
        there = [entry for file in self.other_files for entry in file.entries]
        return {old: new for old, new in pair_up(gone, there).items() if same_decision(old, new)}

    @property
    def new_names(self) -> dict[str, str]:
        """What the head's findings call the file and each entry of the base."""
        names = {old.key: new.key for old, new in self.all_pairs.items()}
        if self.base.text and self.head.text:
            names[self.base.owner] = self.head.owner
        return names

    def altered(self, old: Entry) -> list[Alteration]:
        return [found for found in self.altered_or_corrected(old) if not found.fixes]

    def altered_or_corrected(self, old: Entry) -> list[Alteration]:
        new = self.all_pairs[old]
        # What stood outside the log may have been a note, or a row below the wrong header.
        was_misplaced = old not in self.pairs and old not in self.pairs_in_other_files
        if was_misplaced and (old.form != new.form or equivalent(old.visible, new.visible)):
            return []
        found = self.altered_with_its_footer(old)
        if found:
            found = alterations(*self._footers.cut_off(old, new), self._context)
        if old.footer != new.footer and (added := self._footers.added_to_the_footer(old, new)):
            found.append(Alteration(NOTES, "edited", [], added))
        return found

    def altered_with_its_footer(self, old: Entry) -> list[Alteration]:
        return alterations(old, self.all_pairs[old], self._context)

    @cached_property
    def wrapped_rows(self) -> set[Entry]:
        """The rows that a formatter took for a paragraph, in a change that alters no word."""
        damaged = {old for old in self._unpaired if old.form == "table"}
        damaged.update(old for old in self.all_pairs if old.form == "table" and self.altered(old))
        if (
            damaged
            and _has_a_wrapped_row(self.head)
            and equivalent(self.base.visible, self.head.visible)
        ):
            return damaged
        return set()

    def renumbered(self, old: Entry) -> bool:
        return old.slot != self.pairs[old].slot and self._old_holders[old.slot] == 1

    def removed(self) -> list[Entry]:
        """The base's entries that are nowhere in the head. Dropping a copy loses no entry."""
        surviving = {new.identity for new in self._head_entries}
        return [old for old in self._unpaired if old.identity not in surviving]

    def lost_text(self) -> list[TextBlock]:
        """The base's blocks that are no entry's, and whose words are nowhere in the head."""
        return [loss.block for loss in self.losses if not loss.fixes]

    @cached_property
    def losses(self) -> list[Loss]:
        """The same, and the blocks that were only corrected."""
        blocks = list(self.base.loose_text)
        removed = set(self.removed())
        for copy in self._unpaired:
            if copy not in removed:
                blocks += _blocks_of(copy)
        lost = lost_blocks(blocks, [self.head, *self.other_files])
        lost = [block for block in lost if not self._is_in_another_log(block, self.head.path)]
        return list(map(Rewordings(self.base.loose_text, self.head.loose_text).loss_of, lost))

    def out_of_order(self) -> list[Entry]:
        """The fewest entries whose move explains the new order of each section."""
        starts = [section.start for section in self.head.sections]

        def section_of(entry: Entry) -> int:
            return bisect_right(starts, entry.span.start)

        kept = [new for old, new in self.pairs.items() if old.slot == new.slot]
        moved = []
        for _, entries in groupby(sorted(kept, key=section_of), key=section_of):
            moved += _moved(list(entries))
        return moved

    def revived(self, base_graph: Supersession, graph: Supersession) -> list[Revival]:
        by_key = {decision.key: decision for decision in graph.decisions}
        revivals = []
        for old, new in self._status_changes():
            if old.status != "superseded" or not new.active:
                continue
            # It may still name its successor, now for a part only.
            still_named = {resolved.target for resolved in graph.stated_by(new)}
            for old_successor in base_graph.successors(old):
                successor = by_key.get(old_successor.key)
                if successor and successor not in still_named and graph.stands(successor, but=new):
                    revivals.append(Revival(old, new, successor))
        return revivals

    def reopened(self) -> list[tuple[Entry, Entry]]:
        """Each entry that went back to proposed, or stood and now claims that it never did."""
        return [
            (old, new)
            for old, new in self._status_changes()
            if old.status_known
            and (new.status == "proposed" or (old.status, new.status) == ("accepted", "rejected"))
        ]

    def _status_changes(self) -> Iterator[tuple[Entry, Entry]]:
        for old, new in (self.pairs | self.pairs_in_other_files).items():
            if old.status != new.status and new.status_known and not only_reformatted(old, new):
                yield old, new

    @cached_property
    def _unpaired(self) -> list[Entry]:
        moved_out = self._moved_out_of_decisions()
        unpaired = [old for old in self.base.entries if old.slot not in moved_out]
        unpaired += misplaced_entries(self.base)
        return [old for old in unpaired if old not in self.all_pairs]

    @cached_property
    def _added(self) -> list[Entry]:
        paired = set(self.pairs.values())
        return [entry for entry in self._head_entries if entry not in paired]

    @cached_property
    def _footers(self) -> Footers:
        return Footers(self.base, self.head, self._added)

    def _pairs_of_misplaced(self) -> dict[Entry, Entry]:
        misplaced = misplaced_entries(self.base)
        if not misplaced:
            return {}
        candidates = [*self._added, *self.head.outside]
        for file in self.other_files:
            candidates += file.entries
        pairs = pair_up(misplaced, candidates)
        # Some other decision may have taken the number.
        return {old: new for old, new in pairs.items() if is_about_the_same(old, new)}

    def _moved_out_of_decisions(self) -> set[Slot]:
        """These are reported as misplaced, or as a missing heading."""
        slots = {entry.slot for entry in misplaced_entries(self.head)}
        if not self.head.section("decisions"):
            slots.update(entry.slot for entry in self.head.outside if entry.form != "bullet")
        return slots


def _usual_fields(state: StateFile) -> frozenset[str]:
    counts: Counter[str] = Counter()
    for entry in state.entries:
        counts.update(entry.fields.keys())
    return frozenset(name for name, count in counts.items() if count > len(state.entries) / 2)


def _has_a_wrapped_row(state: StateFile) -> bool:
    rows = (line.strip() for line in state.visible.split("\n") if "|" in line)
    return any(row.startswith("|") != row.endswith("|") or "| | " in row for row in rows)


def _blocks_of(entry: Entry) -> Iterator[TextBlock]:
    for name in entry.words_by_field:
        yield TextBlock(entry.span, entry.line_of(name), entry.fields[name].text, table=None)


def _moved(in_old_order: list[Entry]) -> list[Entry]:
    slots = [entry.slot for entry in sorted(in_old_order, key=lambda entry: entry.line)]
    if slots == sorted(slots):
        return []
    unmoved = _longest_rising([entry.line for entry in in_old_order])
    return [entry for entry in in_old_order if entry.line not in unmoved]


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
