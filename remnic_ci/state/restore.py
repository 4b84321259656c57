"""Putting back what a change lost or rewrote, while keeping what it added."""

from collections.abc import Callable, Iterator

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text import Edit, TextFile
from remnic_ci.state.comparison import Comparison
from remnic_ci.state.matching import same_decision
from remnic_ci.state.model import Entry, StateFile
from remnic_ci.state.numbering import free_ids
from remnic_ci.state.parser import parse_state
from remnic_ci.state.placing import Block, appended, gap_before, insertion, renumbering, status_edit
from remnic_ci.state.rules import misplaced_entries

_SNAPSHOT_START = lazy_pattern(r"(?m)^[-*+] +\*\*Feature\b")


class Restoration:
    """Each step edits the file and reads it afresh, so that positions are always true."""

    def __init__(
        self,
        base: StateFile,
        file: TextFile,
        tip: StateFile | None,
        path_exists: Callable[[str], bool],
    ) -> None:
        self._base, self._path_exists = base, path_exists
        self.file, self.done = file, list[str]()
        self._state = parse_state(base.path, file.text)
        self._free = free_ids(base, self._state, tip)
        self._displaced: list[Block] = []
        for step in (
            self._decisions_heading,
            self._handoff_heading,
            self._rewritten,
            self._lost,
            self._order,
            self._newcomers,
        ):
            if edits := list(step()):
                self.file = self.file.edited(edits)
                self._state = parse_state(base.path, self.file.text)

    def _compare(self) -> Comparison:
        return Comparison(self._base, self._state, self._path_exists)

    def _decisions_heading(self) -> Iterator[Edit]:
        state, old = self._state, self._base.section("decisions")
        if old is None or state.section("decisions"):
            return
        handoff = state.section("handoff")
        at = handoff.start if handoff else len(state.text)
        strays = [entry for entry in state.strays if entry.span.start < at]
        first = self._base.entries[0] if self._base.entries else None
        opening = self._base.text[
            old.start : first.span.start if first and not strays else old.body.start
        ]
        if strays:
            table = strays[0].table
            at = table.end - len(table.text) if table and table.end <= at else strays[0].span.start
        self.done.append("Put the Decisions heading back.")
        yield Edit(at, at, gap_before(state.text, at) + opening.rstrip("\n") + "\n\n")

    def _handoff_heading(self) -> Iterator[Edit]:
        state, old = self._state, self._base.section("handoff")
        if old is None or state.section("handoff"):
            return
        self.done.append("Put the Handoff heading back.")
        # If only the heading went, its snapshot is still there, trailing the last entry.
        last_entry = state.entries[-1].id_span.end if state.entries else 0
        orphan = _SNAPSHOT_START.search(state.visible, last_entry)
        at = orphan.start() if orphan else len(state.text)
        section = self._base.text[old.start : old.body.start if orphan else old.body.end]
        yield Edit(
            at, at, gap_before(state.text, at) + section.rstrip("\n") + "\n" * (1 + bool(orphan))
        )

    def _rewritten(self) -> Iterator[Edit]:
        comparison = self._compare()
        taken = {entry.slot for entry in self._base.entries}
        kept = set(comparison.pairs.values())
        for old, new in comparison.pairs.items():
            reworded = any(found.kind == "rewritten" for found in comparison.altered(old))
            if not reworded and not comparison.renumbered(old):
                continue
            self.done.append(f"Restored {old.id}.")
            edits = []
            if reworded and not same_decision(old, new):
                self._displace(new)
            elif new.status_text not in ("", old.status_text):
                edits.append(status_edit(old, new.status_text))
            yield from self._replacing(new, Block.of(old, *edits))
        # A newcomer may sit on the number of an entry that was renumbered to make room.
        renumbered = {old.slot for old in comparison.pairs if comparison.renumbered(old)}
        for entry in self._state.entries:
            if entry not in kept and entry.slot in taken & renumbered:
                self._displace(entry)
                yield self._deleting(entry)

    def _replacing(self, entry: Entry, block: Block) -> Iterator[Edit]:
        if (entry.form, entry.table and entry.table.columns) == (
            block.form,
            block.table and block.table.columns,
        ):
            yield Edit(*entry.span, block.text)
        else:
            yield self._deleting(entry)

    def _deleting(self, entry: Entry) -> Edit:
        start, end = entry.span
        return Edit(
            start, end + (entry.form == "heading" and self._state.text[end : end + 1] == "\n"), ""
        )

    def _displace(self, entry: Entry) -> None:
        new_id = next(self._free)
        self._displaced.append(Block.of(entry, renumbering(entry, new_id)))
        self.done.append(f"Kept the other decision that was {entry.id} as {new_id}.")

    def _lost(self) -> Iterator[Edit]:
        pairs = self._compare().pairs
        present = {entry.slot for entry in (*self._state.entries, *self._state.strays)}
        strays = [entry for entry in misplaced_entries(self._base) if entry.slot not in present]
        copies = {(entry.slot, tuple(entry.gist)) for entry in self._state.entries}
        groups: dict[Entry | None, list[Block]] = {}
        previous = None
        for old in (*self._base.entries, *strays):
            if old in pairs:
                previous = pairs[old]
            elif (old.slot, tuple(old.gist)) not in copies:
                groups.setdefault(previous, []).append(Block.of(old))
                self.done.append(f"Restored {old.id}.")
        return (insertion(self._state, after, blocks) for after, blocks in groups.items())

    def _order(self) -> Iterator[Edit]:
        comparison = self._compare()
        if comparison.out_of_order():
            self.done.append("Put the entries back in order.")
            wanted = list(comparison.pairs.values())
            places = sorted(wanted, key=lambda entry: entry.line)
            yield from (
                Edit(*p.span, Block.of(e).text) for p, e in zip(places, wanted, strict=True)
            )

    def _newcomers(self) -> Iterator[Edit]:
        if self._displaced:
            yield appended(self._state, self._displaced)
