"""Putting back what a change lost or rewrote, while keeping what it added."""

import re
from collections.abc import Callable, Iterator

from remnic_ci.decisions.supersession import Supersession
from remnic_ci.state.comparison import Comparison
from remnic_ci.state.edits import (
    Block,
    appended,
    insertion_near,
    renumbering,
    retirement,
    status_edit,
)
from remnic_ci.state.matching import same_decision
from remnic_ci.state.model import Entry, StateFile
from remnic_ci.state.numbering import free_ids
from remnic_ci.state.parser import parse_state
from remnic_ci.state.placing import Placement
from remnic_ci.state.restore_headings import decisions_heading, handoff_heading
from remnic_ci.state.strays import misplaced_entries
from remnic_ci.text.file import Edit, TextFile


class Restoration:
    """`file` is the repaired file, and `actions` says what was done to it."""

    def __init__(
        self,
        base: StateFile,
        file: TextFile,
        tip: StateFile | None,
        path_exists: Callable[[str], bool],
        *,
        supersede: bool = False,
    ) -> None:
        """With `supersede`, a reworded entry is kept as a new one that replaces the old."""
        self._supersede = supersede
        self.file = file
        self.actions: list[str] = []
        self._base = base
        self._path_exists = path_exists
        self._state = parse_state(base.path, file.text)
        self._free_ids = free_ids(base, self._state, tip)
        # New entries that sat on an old one's number, with the id that each gets instead.
        self._displaced: dict[Entry, str] = {}
        # For `supersede`: the id of each entry that was reworded, and that of its new wording.
        self._successors: dict[str, str] = {}
        steps = (
            self._put_back_decisions_heading,
            self._put_back_handoff_heading,
            # Also before any entry returns in another form, which a swap would split.
            self._put_in_order,
            self._revert_rewritten,
            self._put_back_lost_entries,
            self._retire_revived,
            self._put_in_order,
            self._append_displaced,
            self._retire_replaced,
        )
        for step in steps:
            self._apply(list(step()))
        self.actions = list(dict.fromkeys(self.actions))

    def _apply(self, edits: list[Edit]) -> None:
        """The file is read afresh, so that the next step's positions are true."""
        if edits:
            self.file = self.file.edited(edits)
            self._state = parse_state(self._base.path, self.file.text)

    def _compare(self) -> Comparison:
        return Comparison(self._base, self._state, self._path_exists)

    def _put_back_decisions_heading(self) -> Iterator[Edit]:
        if edit := decisions_heading(self._base, self._state):
            self.actions.append("Put the Decisions heading back.")
            yield edit

    def _put_back_handoff_heading(self) -> Iterator[Edit]:
        if edit := handoff_heading(self._base, self._state):
            self.actions.append("Put the Handoff heading back.")
            yield edit

    def _put_in_order(self) -> Iterator[Edit]:
        comparison = self._compare()
        if not comparison.out_of_order():
            return
        self.actions.append("Put the entries back in order.")
        in_old_order = list(comparison.pairs.values())
        places = sorted(entry.span for entry in in_old_order)
        for place, entry in zip(places, in_old_order, strict=True):
            yield Edit(*place, Block.of(entry).text)

    def _revert_rewritten(self) -> Iterator[Edit]:
        comparison = self._compare()
        for old, new in comparison.pairs.items():
            fields = [found.field for found in comparison.altered(old) if found.kind == "rewritten"]
            if not fields and not comparison.renumbered(old):
                continue
            self.actions.append(f"Restored {old.id}.")
            if self._supersede and old.slot == new.slot and old.active and new.active:
                self._displace(new)
                self._successors[old.id] = self._displaced[new]
                yield self._replacement(new, Block.of(old))
            elif _can_revert_in_place(old, new, fields):
                # Only the reworded fields, so that one which was filled in stays.
                for name in fields:
                    yield Edit(*new.fields[name].span, old.fields[name].text)
            else:
                yield self._revert_whole(old, new)

        # A new entry may sit on the number of one that was renumbered to make room.
        paired = set(comparison.pairs.values())
        vacated = {old.slot for old in comparison.pairs if comparison.renumbered(old)}
        for entry in self._state.entries:
            if entry not in paired and entry.slot in vacated:
                self._displace(entry)
                yield self._deletion(entry)

    def _revert_whole(self, old: Entry, new: Entry) -> Edit:
        if not same_decision(old, new):
            self._displace(new)
        block = Block.of(old)
        if self._keeps_its_new_status(old, new):
            block = Block.of(old, status_edit(old, new.status_text))
        return self._replacement(new, block)

    def _replacement(self, entry: Entry, block: Block) -> Edit:
        if block.has_the_shape_of(Block.of(entry)):
            return Edit(*entry.span, block.text)
        # It comes back with the lost entries, which get the table header that they need.
        return self._deletion(entry)

    def _keeps_its_new_status(self, old: Entry, new: Entry) -> bool:
        if new.status_text in ("", old.status_text):
            return False
        if same_decision(old, new):
            return True
        old_ids = {entry.id for entry in self._base.entries}
        return any(link.to_newer and link.reference.label not in old_ids for link in new.links)

    def _deletion(self, entry: Entry) -> Edit:
        start, end = entry.span
        blank_line_follows = self._state.text.startswith("\n", end)
        if entry.form == "heading" and blank_line_follows:
            end += 1
        return Edit(start, end, "")

    def _displace(self, entry: Entry) -> None:
        new_id = next(self._free_ids)
        self._displaced[entry] = new_id
        self.actions.append(f"Kept the other decision that was {entry.id} as {new_id}.")

    def _put_back_lost_entries(self) -> Iterator[Edit]:
        pairs = self._compare().pairs
        present = {entry.slot for entry in (*self._state.entries, *self._state.strays)}
        strays = [entry for entry in misplaced_entries(self._base) if entry.slot not in present]
        copies = {(entry.slot, tuple(entry.gist)) for entry in self._state.entries}
        lost = []
        for old in (*self._base.entries, *strays):
            if old not in pairs and (old.slot, tuple(old.gist)) not in copies:
                lost.append(old)
        if not lost:
            return
        placement = Placement(self._base, self._state, pairs)
        blocks_at: dict[int, list[Block]] = {}
        for old in lost:
            blocks_at.setdefault(placement.offset_for(old.span.start), []).append(Block.of(old))
            self.actions.append(f"Restored {old.id}.")
        for offset, blocks in blocks_at.items():
            yield insertion_near(self._state, offset, blocks)

    def _retire_revived(self) -> Iterator[Edit]:
        """A stale copy of the file also brings back the statuses that it had."""
        revivals = self._compare().revived(
            Supersession(self._base.entries), Supersession(self._state.entries)
        )
        for new, old in {revival.new: revival.old for revival in revivals}.items():
            self.actions.append(f"Restored the status of {old.id}.")
            yield status_edit(new, old.status_text)

    def _retire_replaced(self) -> Iterator[Edit]:
        for entry in self._state.entries:
            if successor := self._successors.pop(entry.id, None):
                self.actions.append(f"{successor} supersedes {entry.id}.")
                yield retirement(entry, successor)

    def _append_displaced(self) -> Iterator[Edit]:
        """Among themselves they cite each other, not the entries whose numbers they had taken."""
        if not self._displaced:
            return
        new_ids = {entry.id: new_id for entry, new_id in self._displaced.items()}
        any_old_id = "|".join(map(re.escape, new_ids))
        citation = re.compile(rf"\b(?:{any_old_id})\b")
        blocks = []
        for entry, new_id in self._displaced.items():
            block = Block.of(entry, renumbering(entry, new_id))
            text = citation.sub(lambda found: new_ids[found[0]], block.text)
            blocks.append(block._replace(text=text))
        yield appended(self._state, blocks)


def _can_revert_in_place(old: Entry, new: Entry, fields: list[str]) -> bool:
    if not same_decision(old, new) or old.slot != new.slot or old.form != new.form:
        return False
    return all(_is_one_piece(old, name) and _is_one_piece(new, name) for name in fields)


def _is_one_piece(entry: Entry, name: str) -> bool:
    return name in entry.fields and entry.fields[name].is_one_piece
