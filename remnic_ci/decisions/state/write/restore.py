"""Putting back what a change lost or rewrote, while keeping what it added."""

import re
from collections.abc import Iterator

from remnic_ci.core.text.file import Edit, TextFile
from remnic_ci.core.text.phrases import plural
from remnic_ci.decisions.state.compare.comparison import Comparison
from remnic_ci.decisions.state.compare.matching import same_decision
from remnic_ci.decisions.state.compare.numbering import free_ids
from remnic_ci.decisions.state.model import DECISION, STATUS, Entry, StateFile
from remnic_ci.decisions.state.read.misplaced import misplaced_entries
from remnic_ci.decisions.state.read.parser import parse_state
from remnic_ci.decisions.state.write.edits import (
    EntryText,
    appended,
    insertion_near,
    renumbering,
    retirement,
    status_edit,
)
from remnic_ci.decisions.state.write.placing import Placement
from remnic_ci.decisions.state.write.restore_headings import (
    decisions_heading,
    entry_headings,
    handoff_heading,
    table_headers,
)
from remnic_ci.decisions.state.write.restore_text import lost_text_edits
from remnic_ci.decisions.supersession import Supersession


class Restoration:
    """`file` is the repaired file, and `actions` says what was done to it."""

    def __init__(
        self, comparison: Comparison, file: TextFile, tip: StateFile | None, *, supersede: bool
    ) -> None:
        """With `supersede`, a reworded entry is kept as a new one that replaces the old."""
        self.file = file
        self.actions: list[str] = []
        # Whether a changed decision now stands beside the restored one, both of them active.
        self.has_kept_another_decision = False
        self._comparison = comparison
        self._base = comparison.base
        self._base_lines = set(self._base.text.split("\n"))
        self._supersede = supersede
        self._free_ids = free_ids(self._base, comparison.head, tip, *comparison.other_files)
        # New entries that sat on an old one's number, with the id that each gets instead.
        self._displaced: dict[Entry, str] = {}
        # For `supersede`: the id of each entry that was reworded, and that of its new wording.
        self._successors: dict[str, str] = {}
        steps = (
            self._put_back_decisions_heading,
            self._put_back_handoff_heading,
            self._put_back_other_headings,
            # Also before any entry returns in another form, which a swap would split.
            self._put_in_order,
            self._revert_rewritten,
            self._put_back_lost_text,
            self._put_back_lost_entries,
            # Rows may have returned under half a header.
            self._put_back_other_headings,
            self._put_back_statuses,
            self._put_in_order,
            self._append_displaced,
            self._retire_replaced,
        )
        for step in steps:
            self._apply(list(step()))
        self.actions = list(dict.fromkeys(self.actions))

    @property
    def _state(self) -> StateFile:
        return self._comparison.head

    def _apply(self, edits: list[Edit]) -> None:
        """The file is read afresh, so that the next step's positions are true."""
        if edits:
            # What a repair replaces is the damage, and the backup keeps it.
            text = self.file.text
            self.file = self.file.edited(
                edit._replace(drops=text[edit.start : edit.end]) for edit in edits
            )
            state = parse_state(self._state.path, self.file.text)
            self._comparison = self._comparison.again(self._base, state)

    def _put_back_decisions_heading(self) -> Iterator[Edit]:
        if edit := decisions_heading(self._base, self._state):
            self.actions.append("Put the Decisions heading back.")
            yield edit

    def _put_back_handoff_heading(self) -> Iterator[Edit]:
        if edit := handoff_heading(self._base, self._state):
            self.actions.append("Put the Handoff heading back.")
            yield edit

    def _put_back_other_headings(self) -> Iterator[Edit]:
        for old, edit in entry_headings(self._comparison):
            self.actions.append(f"Put the heading of {old.id} back.")
            yield edit
        for edit in table_headers(self._comparison):
            self.actions.append("Put a table's header back.")
            yield edit

    def _put_in_order(self) -> Iterator[Edit]:
        """Each section by itself: an entry may move to another."""
        moved = self._comparison.out_of_order()
        for section in {self._state.section_at(entry.span.start) for entry in moved}:
            self.actions.append("Put the entries back in order.")
            in_old_order = []
            for entry in self._comparison.pairs.values():
                if self._state.section_at(entry.span.start) == section:
                    in_old_order.append(entry)
            places = sorted(entry.span for entry in in_old_order)
            for place, entry in zip(places, in_old_order, strict=True):
                yield Edit(*place, EntryText.of(entry).text)

    def _revert_rewritten(self) -> Iterator[Edit]:
        comparison = self._comparison
        for old, new in comparison.all_pairs.items():
            if old in comparison.pairs_in_other_files:
                continue
            fields = [found.field for found in comparison.altered(old) if found.kind == "rewritten"]
            if not fields and not (old in comparison.pairs and comparison.renumbered(old)):
                continue
            self.actions.append(f"Restored {old.id}.")
            if self._supersede and old.slot == new.slot and old.active and new.active:
                self._displace(new)
                self._successors[old.id] = self._displaced[new]
                yield self._replacement(new, self._as_it_was(old))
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
        # An entry that only lost or took over lines says nothing new.
        has_new_lines = not self._base_lines.issuperset(new.text.split("\n"))
        if has_new_lines and not same_decision(old, new):
            self._displace(new)
            self.has_kept_another_decision = True
        restored = self._as_it_was(old)
        if self._keeps_its_new_status(old, new):
            restored = EntryText.of(old, status_edit(old, new.status_text))
        if same_decision(old, new) and old.form == new.form:
            restored = restored._replace(text=restored.text + self._added_fields(old, new))
        return self._replacement(new, restored)

    def _added_fields(self, old: Entry, new: Entry) -> str:
        """The lines of each field that the change added beside its damage, and that may stay."""
        found = self._comparison.altered(old)
        not_added = {STATUS, *old.fields, *(one.field for one in found if one.kind == "rewritten")}
        text, lines = self._state.text, []
        for name, field in new.fields.items():
            line_start = text.rfind("\n", 0, field.span.start) + 1
            opens_its_line = text[line_start : field.span.start].strip() == field.label.strip()
            if name not in not_added and opens_its_line and field.is_one_piece:
                lines.append(text[line_start : field.span.end] + "\n")
        return "".join(lines)

    def _as_it_was(self, old: Entry) -> EntryText:
        """Less the body of a next entry that had lost its heading, if that has one again."""
        if old.second_body:
            body = old.text[old.second_body :].strip()
            if body in self._state.text and body not in self._comparison.all_pairs[old].text:
                own = old.text[: old.second_body].rstrip().removesuffix("\n---")
                return EntryText.of(old)._replace(text=own.rstrip() + "\n")
        return EntryText.of(old)

    def _replacement(self, entry: Entry, block: EntryText) -> Edit:
        if block.has_the_shape_of(EntryText.of(entry)):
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

    def _lost_entries(self) -> list[Entry]:
        """Also those that were moved out of the log, where they then count as copies."""
        copies = {entry.identity for entry in self._comparison.pairs.values()}
        lost = []
        for old in (*self._base.entries, *misplaced_entries(self._base)):
            if old not in self._comparison.all_pairs and old.identity not in copies:
                lost.append(old)
        return lost

    def _put_back_lost_text(self) -> Iterator[Edit]:
        blocks = [block.span for block in self._comparison.lost_text()]
        entries = [entry.span for entry in self._lost_entries()]
        if blocks:
            self.actions.append(f"Restored {plural(len(blocks), 'passage')} about decisions.")
        if blocks or entries:
            pairs = self._comparison.pairs
            yield from lost_text_edits(self._base, self._state, pairs, blocks, entries)

    def _put_back_lost_entries(self) -> Iterator[Edit]:
        lost = self._lost_entries()
        if not lost:
            return
        placement = Placement(self._base, self._state, self._comparison.pairs)
        blocks_at: dict[int, list[EntryText]] = {}
        for old in lost:
            offset = placement.offset_for(old.span.start)
            blocks_at.setdefault(offset, []).append(self._as_it_returns(old))
            self.actions.append(f"Restored {old.id}.")
        for offset, blocks in blocks_at.items():
            yield insertion_near(self._state, offset, blocks)

    def _as_it_returns(self, old: Entry) -> EntryText:
        """A row that was appended to some other table joins the log's, if it has that width."""
        block = EntryText.of(old)
        own_table = self._state.table or self._base.table
        is_foreign = not self._base.is_in_the_log(old.span) and DECISION not in old.columns
        if old.table and own_table and is_foreign and len(own_table.columns) == len(old.columns):
            return block._replace(table=own_table)
        return block

    def _put_back_statuses(self) -> Iterator[Edit]:
        """A stale copy of the file also brings back the statuses that it had."""
        revivals = self._comparison.revived(
            Supersession(self._base.entries), Supersession(self._state.entries)
        )
        pairs = dict(self._comparison.reopened())
        pairs |= {revival.old: revival.new for revival in revivals}
        for old, new in pairs.items():
            if old in self._comparison.pairs:
                self.actions.append(f"Restored the status of {old.id}.")
                yield status_edit(new, old.status_text or "active")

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
            block = EntryText.of(entry, renumbering(entry, new_id))
            text = citation.sub(lambda found: new_ids[found[0]], block.text)
            blocks.append(block._replace(text=text))
        yield appended(self._state, blocks)


def _can_revert_in_place(old: Entry, new: Entry, fields: list[str]) -> bool:
    if not same_decision(old, new) or old.slot != new.slot or old.form != new.form:
        return False
    return all(_is_one_piece(old, name) and _is_one_piece(new, name) for name in fields)


def _is_one_piece(entry: Entry, name: str) -> bool:
    return name in entry.fields and entry.fields[name].is_one_piece
