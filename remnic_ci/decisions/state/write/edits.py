"""Edits to STATE.md, each touching only the bytes that it must."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Edit
from remnic_ci.core.text.outline import TABLE_RULE, cell_texts
from remnic_ci.decisions.state.model import (
    CELL_LABEL,
    DECISION,
    STATUS,
    Entry,
    Form,
    StateFile,
    Table,
)
from remnic_ci.decisions.state.read.labels import field_name
from remnic_ci.decisions.statuses import read_status

_EMPHASIS_MARKS = "*_`"
_FEWEST_THAT_SHOW_AN_ORDER = 3
_BLANK_LINES = lazy_pattern(r"(?:[ \t]*\n)*")
# Marks before the status word that must stay: **active**, [active], or a list item's.
_OPENING_MARKUP = lazy_pattern(r"[*_`\[(~<]|^\s*[-+]\s")


class EntryText(NamedTuple):
    """An entry's text, ready to be placed."""

    text: str
    form: Form
    table: Table | None

    @classmethod
    def of(cls, entry: Entry, *edits: Edit) -> "EntryText":
        """An existing entry, with edits given as positions in its file."""
        text = entry.text
        for edit in sorted(edits, reverse=True):
            start, end = edit.start - entry.span.start, edit.end - entry.span.start
            text = text[:start] + edit.text + text[end:]
        return cls(text.rstrip("\n") + "\n", entry.form, entry.table)

    def has_the_shape_of(self, other: "EntryText") -> bool:
        if self.table and other.table:
            return self.table.columns == other.table.columns
        return (self.form, self.table) == (other.form, other.table)


class _Place(NamedTuple):
    offset: int
    # The entry that ends there, or one that stands for the table that is open there.
    above: EntryText | None


def insertion(state: StateFile, after: Entry | None, blocks: Sequence[EntryText]) -> Edit:
    """Put entries after one, or with None before all others."""
    return _insertion_at(state, _place(state, after, blocks[0]), blocks)


def insertion_near(state: StateFile, offset: int, blocks: Sequence[EntryText]) -> Edit:
    """Put entries at the start of a line; if that is outside the log, as near to it as can be."""
    index = bisect_left(state.entries, offset, key=lambda entry: entry.span.start)
    above = None
    if index:
        above = state.entries[index - 1]
    if (above and above.span.end >= offset) or not _is_in_the_log(state, offset):
        return insertion(state, above, blocks)
    first = blocks[0]
    if first.table and _is_in_a_table_like(state.text, offset, first.table):
        return _insertion_at(state, _Place(offset, first), blocks)
    next_text = next_text_at(state.text, offset)
    if _adjoin(blocks[-1], _block_at(state, next_text)):
        return _insertion_at(state, _Place(next_text, None), blocks)
    # An entry of another form goes below a table, not into it.
    while _ends_with_a_row(state.text, offset) and state.text.startswith("|", offset):
        offset = state.text.find("\n", offset) + 1 or len(state.text)
    return _insertion_at(state, _Place(offset, None), blocks)


def _insertion_at(state: StateFile, place: _Place, blocks: Sequence[EntryText]) -> Edit:
    at, above = place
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


def appended(state: StateFile, blocks: Sequence[EntryText]) -> Edit:
    """Put entries where the log grows."""
    if is_newest_first(state):
        return insertion(state, None, blocks)
    return insertion(state, end_of_the_log(state), blocks)


def is_newest_first(state: StateFile) -> bool:
    """Whether the numbers fall from top to bottom, in a log of one section."""
    slots = [entry.slot for entry in state.entries]
    sections = {state.section_at(entry.span.start) for entry in state.entries}
    if len(slots) < _FEWEST_THAT_SHOW_AN_ORDER or len(sections) > 1:
        return False
    return all(above > below for above, below in pairwise(slots))


def end_of_the_log(state: StateFile) -> Entry | None:
    """The entry that a new one will stand beside: one in an archive only if there is no other."""
    if is_newest_first(state):
        return state.entries[0]
    if state.newest_entry or not state.entries:
        return state.newest_entry
    return state.entries[-1]


def new_log_heading(state: StateFile) -> Edit:
    """For a file that never had a log: above the Handoff, or else at the end."""
    if handoff := state.section("handoff"):
        at = handoff.start
        return Edit(at, at, f"{gap_before(state.text, at)}## Decisions\n\n")
    at = len(state.text)
    return Edit(at, at, f"{gap_before(state.text, at)}## Decisions\n")


def status_edit(entry: Entry, status: str) -> Edit:
    """Set an entry's status, adding the field where it has none."""
    field = entry.fields.get(STATUS)
    if field is None:
        return _new_status_field(entry, status)
    before_the_value = entry.text[field.span.start - entry.span.start - 1]
    if not field.text and before_the_value != " ":
        return Edit(*field.span, f" {status}")
    return Edit(*field.span, status)


def retirement(entry: Entry, successor: str) -> Edit:
    """Mark an entry as superseded. Of its old status, only the bare status word goes."""
    statement = f"superseded by {successor}"
    if not re.search(r"[^\W_]", entry.status_text):
        return status_edit(entry, statement)
    field = entry.fields[STATUS]
    reading = read_status(field.text)
    before, after = field.text[: reading.start], field.text[reading.end :]
    if reading.status is None or re.search(r"[^\W_]", before + after):
        # The full stop keeps "only in the EU" from being read as a limit on the successor.
        return Edit(field.span.start, field.span.start, f"{statement}. Was: ")
    if _OPENING_MARKUP.search(before):
        return Edit(field.span.start + reading.start, field.span.start + reading.end, statement)
    # An emoji pictured the old status.
    return Edit(field.span.start, field.span.start + reading.end, statement)


def renumbering(entry: Entry, new_id: str) -> Edit:
    return Edit(*entry.id_span, new_id)


def gap_before(text: str, at: int) -> str:
    """The line ends that leave one blank line before a position."""
    if at == 0 or text.endswith("\n\n", 0, at):
        return ""
    if text.endswith("\n", 0, at):
        return "\n"
    return "\n\n"


def next_text_at(text: str, offset: int) -> int:
    """From the start of a line, the start of the first line that is not blank."""
    blank_lines = _BLANK_LINES.match(text, offset)
    assert blank_lines, "the pattern may be empty"
    return blank_lines.end()


def table_start(table: Table) -> int:
    return table.end - len(table.text)


def new_field(entry: Entry, name: str, value: str) -> Edit:
    written = f"**{name.capitalize()}**: {value}"
    if entry.form == "table":
        cell_end = _end_of_decision_cell(entry)
        return Edit(cell_end, cell_end, f" {written}")
    entry_end = entry.span.start + len(entry.text.rstrip())
    if entry.form == "heading":
        return Edit(entry_end, entry_end, f"\n- {written}")
    return Edit(entry_end, entry_end, f"\n  - {written}")


def _new_status_field(entry: Entry, status: str) -> Edit:
    after_id = entry.text[entry.id_span.end - entry.span.start :]
    after_emphasis = after_id.lstrip(_EMPHASIS_MARKS)
    if entry.form == "bullet" and after_emphasis.startswith(":"):
        colon = entry.span.end - len(after_emphasis)
        return Edit(colon, colon, f" (status: {status})")
    return new_field(entry, STATUS, status)


def _end_of_decision_cell(row: Entry) -> int:
    """A row that has no such cell ends with its last field."""
    fields = sorted(row.fields.values(), key=lambda field: field.span)
    end = fields[-1].span.end
    in_the_cell = False
    for field in fields:
        if in_the_cell and field.label == CELL_LABEL:
            break
        if field.name == DECISION:
            in_the_cell = True
        if in_the_cell:
            end = field.span.end
    return end


def _place(state: StateFile, after: Entry | None, first: EntryText) -> _Place:
    if after:
        return _Place(after.span.end, EntryText.of(after))
    if state.entries:
        return _place_above(state.entries[0], first)
    if state.table and _adjoin(EntryText("", "table", state.table), first):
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


def _place_above(top: Entry, first: EntryText) -> _Place:
    if top.table is None:
        return _Place(top.span.start, None)
    if _adjoin(EntryText.of(top), first):
        return _Place(top.span.start, EntryText.of(top))
    return _Place(table_start(top.table), None)


def _block_at(state: StateFile, offset: int) -> EntryText | None:
    index = bisect_left(state.entries, offset, key=lambda entry: entry.span.start)
    if index < len(state.entries) and state.entries[index].span.start == offset:
        return EntryText.of(state.entries[index])
    return None


def _is_in_the_log(state: StateFile, offset: int) -> bool:
    for section in state.sections:
        if section.kind == "decisions" and section.body.start <= offset <= section.body.end:
            return True
    return False


def _ends_with_a_row(text: str, offset: int) -> bool:
    line_start = text.rfind("\n", 0, offset - 1) + 1
    return text[line_start:offset].lstrip().startswith("|")


def _is_in_a_table_like(text: str, offset: int, table: Table) -> bool:
    """Whether a row put here would stand under the same columns, or under no header at all."""
    top = offset
    while top and _ends_with_a_row(text, top):
        top = text.rfind("\n", 0, top - 1) + 1
    if top == offset:
        return False
    header, _, rest = text[top:offset].partition("\n")
    if not TABLE_RULE.match(rest.partition("\n")[0]):
        return True
    return tuple(map(field_name, cell_texts(header))) == table.columns


def _adjoin(above: EntryText | None, below: EntryText | None) -> bool:
    """Whether two entries follow each other with no blank line."""
    if above is None or below is None:
        return False
    return above.form != "heading" and above.has_the_shape_of(below)
