"""Putting back what a change lost or rewrote, while keeping what it added."""

import re
from collections.abc import Callable, Iterator

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.supersession import Supersession
from remnic_ci.rules.state import STATE_SUPERSESSION
from remnic_ci.state.comparison import Comparison
from remnic_ci.state.edits import Block, appended, gap_before, insertion, renumbering, status_edit
from remnic_ci.state.matching import same_decision
from remnic_ci.state.model import Entry, StateFile
from remnic_ci.state.numbering import free_ids
from remnic_ci.state.parser import parse_state
from remnic_ci.state.rules.structure import misplaced_entries
from remnic_ci.text.file import Edit, TextFile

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
        self._displaced: list[tuple[Entry, str]] = []
        for step in (
            self._decisions_heading,
            self._handoff_heading,
            # Also before any entry returns in another form, which a swap would split.
            self._order,
            self._rewritten,
            self._lost,
            self._revived,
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
        kept = set(comparison.pairs.values())
        for old, new in comparison.pairs.items():
            fields = [found.field for found in comparison.altered(old) if found.kind == "rewritten"]
            if fields or comparison.renumbered(old):
                self.done.append(f"Restored {old.id}.")
                yield from self._reverting(old, new, fields)
        # A newcomer may sit on the number of an entry that was renumbered to make room.
        renumbered = {old.slot for old in comparison.pairs if comparison.renumbered(old)}
        for entry in self._state.entries:
            if entry not in kept and entry.slot in renumbered:
                self._displace(entry)
                yield self._deleting(entry)

    def _reverting(self, old: Entry, new: Entry, fields: list[str]) -> Iterator[Edit]:
        same = same_decision(old, new)
        in_place = all(_is_one_piece(entry, name) for entry in (old, new) for name in fields)
        if same and in_place and old.slot == new.slot and old.form == new.form:
            # Only the reworded fields, so that one which was filled in stays.
            yield from (Edit(*new.fields[name].span, old.fields[name].text) for name in fields)
            return
        if not same:
            self._displace(new)
        known = {entry.id for entry in self._base.entries}
        retired_by_newcomer = any(k.to_newer and k.reference.label not in known for k in new.links)
        keeps_status = (same or retired_by_newcomer) and new.status_text not in (
            "",
            old.status_text,
        )
        yield from self._replacing(
            new, Block.of(old, *([status_edit(old, new.status_text)] if keeps_status else []))
        )

    def _revived(self) -> Iterator[Edit]:
        """A stale copy of the file also brings back the statuses that it had."""
        comparison = self._compare()
        graphs = Supersession(self._base.entries), Supersession(self._state.entries)
        revived = {f.owner for f in comparison.findings(*graphs) if f.rule == STATE_SUPERSESSION}
        for old, new in comparison.pairs.items():
            if new.key in revived:
                self.done.append(f"Restored the status of {old.id}.")
                yield status_edit(new, old.status_text)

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
        self._displaced.append((entry, new_id))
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
        """Among themselves they cite each other, not the entries whose numbers they had taken."""
        new_ids = {entry.id: new_id for entry, new_id in self._displaced}
        blocks = [Block.of(entry, renumbering(entry, new_id)) for entry, new_id in self._displaced]
        if blocks:
            cited = re.compile(rf"\b(?:{'|'.join(map(re.escape, new_ids))})\b")
            renamed = [
                b._replace(text=cited.sub(lambda found: new_ids[found[0]], b.text)) for b in blocks
            ]
            yield appended(self._state, renamed)


def _is_one_piece(entry: Entry, name: str) -> bool:
    field = entry.fields.get(name)
    return bool(field and len(field.text) == field.span.end - field.span.start)
