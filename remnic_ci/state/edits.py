"""Edits to STATE.md, each touching only the bytes that it must."""

from collections.abc import Sequence
from typing import NamedTuple

from remnic_ci.state.model import Entry, Form, StateFile, Table
from remnic_ci.text.file import Edit

_EMPHASIS_MARKS = "*_`"
# The label of a field that fills a table cell, and so has none of its own.
_CELL_LABEL = "|"


class Block(NamedTuple):
    """An entry's text, ready to be placed."""

    text: str
    form: Form
    table: Table | None

    @classmethod
    def of(cls, entry: Entry, *edits: Edit) -> "Block":
        """An existing entry, with edits given as positions in its file."""
        text = entry.text
        for edit in sorted(edits, reverse=True):
            start, end = edit.start - entry.span.start, edit.end - entry.span.start
            text = text[:start] + edit.text + text[end:]
        return cls(text.rstrip("\n") + "\n", entry.form, entry.table)

    @property
    def columns(self) -> tuple[str, ...]:
        if self.table is None:
            return ()
        return self.table.columns

    def has_the_shape_of(self, other: "Block") -> bool:
        return self.form == other.form and self.columns == other.columns


class _Place(NamedTuple):
    offset: int
    # The entry that ends there, or one that stands for the table that is open there.
    above: Block | None


def insertion(state: StateFile, after: Entry | None, blocks: Sequence[Block]) -> Edit:
    """Put entries after one, or with None before all others."""
    at, above = _place(state, after, blocks[0])
    # Two characters are enough to tell whether a blank line is there already.
    lead = state.text[max(0, at - 2) : at]
    text = lead
    if not text.endswith("\n"):
        text += "\n"
    for block in blocks:
        if not _adjoin(above, block):
            if not text.endswith("\n\n"):
                text += "\n"
            if block.table:
                text += block.table.text
        text += block.text
        above = block
    text_follows = state.text[at : at + 1] not in ("", "\n")
    if text_follows and not _adjoin(above, _block_at(state, at)):
        text += "\n"
    return Edit(at, at, text.removeprefix(lead))


def appended(state: StateFile, blocks: Sequence[Block]) -> Edit:
    if not state.entries:
        return insertion(state, None, blocks)
    return insertion(state, state.entries[-1], blocks)


def status_edit(entry: Entry, status: str) -> Edit:
    """Set an entry's status, adding the field where it has none."""
    field = entry.fields.get("status")
    if field is None:
        return _new_status_field(entry, status)
    before_the_value = entry.text[field.span.start - entry.span.start - 1]
    if not field.text and before_the_value != " ":
        return Edit(*field.span, f" {status}")
    return Edit(*field.span, status)


def renumbering(entry: Entry, new_id: str) -> Edit:
    return Edit(*entry.id_span, new_id)


def handoff_edit(state: StateFile, body: str) -> Edit:
    """Replace the Handoff's body, or add the section at the end."""
    text = body.strip("\n")
    if text:
        text = f"\n{text}\n"
    section = state.section("handoff")
    file_end = len(state.text)
    if section is None:
        return Edit(file_end, file_end, f"{gap_before(state.text, file_end)}## Handoff\n{text}")
    start, end = section.body
    if not state.text.endswith("\n", 0, start):
        text = "\n" + text
    if end < file_end:
        text += "\n"
    return Edit(start, end, text)


def gap_before(text: str, at: int) -> str:
    """The line ends that leave one blank line before a position."""
    if at == 0 or text.endswith("\n\n", 0, at):
        return ""
    if text.endswith("\n", 0, at):
        return "\n"
    return "\n\n"


def table_start(table: Table) -> int:
    return table.end - len(table.text)


def _new_status_field(entry: Entry, status: str) -> Edit:
    if entry.form == "table":
        cell_end = _end_of_decision_cell(entry)
        return Edit(cell_end, cell_end, f" **Status**: {status}")
    entry_end = entry.span.start + len(entry.text.rstrip())
    if entry.form == "heading":
        return Edit(entry_end, entry_end, f"\n- **Status**: {status}")
    after_id = entry.text[entry.id_span.end - entry.span.start :]
    after_emphasis = after_id.lstrip(_EMPHASIS_MARKS)
    if after_emphasis.startswith(":"):
        colon = entry.span.end - len(after_emphasis)
        return Edit(colon, colon, f" (status: {status})")
    return Edit(entry_end, entry_end, f"\n  - **Status**: {status}")


def _end_of_decision_cell(row: Entry) -> int:
    """A row that has no such cell ends with its last field."""
    fields = sorted(row.fields.values(), key=lambda field: field.span)
    end = fields[-1].span.end
    in_the_cell = False
    for field in fields:
        if in_the_cell and field.label == _CELL_LABEL:
            break
        if field.name == "decision":
            in_the_cell = True
        if in_the_cell:
            end = field.span.end
    return end


def _place(state: StateFile, after: Entry | None, first: Block) -> _Place:
    if after:
        return _Place(after.span.end, Block.of(after))
    if state.entries:
        return _place_above(state.entries[0], first)
    if state.table and _adjoin(Block("", "table", state.table), first):
        return _Place(state.table.end, first)
    section = state.section("decisions")
    if section is None:
        return _Place(len(state.text), None)
    start, end = section.body
    content = state.text[start:end].rstrip()
    if not content:
        return _Place(start, None)
    next_line = start + len(content) + 1
    return _Place(min(end, next_line), None)


def _place_above(top: Entry, first: Block) -> _Place:
    if top.table is None:
        return _Place(top.span.start, None)
    if _adjoin(Block.of(top), first):
        return _Place(top.span.start, Block.of(top))
    return _Place(table_start(top.table), None)


def _block_at(state: StateFile, offset: int) -> Block | None:
    for entry in state.entries:
        if entry.span.start == offset:
            return Block.of(entry)
    return None


def _adjoin(above: Block | None, below: Block | None) -> bool:
    """Whether two entries follow each other with no blank line."""
    if above is None or below is None:
        return False
    return above.form != "heading" and above.has_the_shape_of(below)
