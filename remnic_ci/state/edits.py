"""Edits to STATE.md, each touching only the bytes that it must."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from remnic_ci.state.model import Entry, Form, StateFile, Table
from remnic_ci.text.file import Edit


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


def insertion(state: StateFile, after: Entry | None, blocks: Sequence[Block]) -> Edit:
    """Put entries after one, or with None before all others."""
    at, previous = _anchor(state, after, blocks[0])
    text = "" if state.text[:at].endswith("\n") else "\n"
    for block in blocks:
        if not _adjoin(previous, block):
            text += "" if (state.text[max(0, at - 2) : at] + text).endswith("\n\n") else "\n"
            text += block.table.text if block.table else ""
        text += block.text
        previous = block
    following = next((Block.of(e) for e in state.entries if e.span.start == at), None)
    crowded = state.text[at : at + 1] not in ("", "\n") and not _adjoin(previous, following)
    return Edit(at, at, text + ("\n" if crowded else ""))


def appended(state: StateFile, blocks: Sequence[Block]) -> Edit:
    return insertion(state, state.entries[-1] if state.entries else None, blocks)


def status_edit(entry: Entry, status: str) -> Edit:
    """Set an entry's status, adding the field where it has none."""
    if "status" in entry.fields:
        field = entry.fields["status"]
        unspaced = not field.text and entry.text[field.span.start - entry.span.start - 1] != " "
        return Edit(*field.span, (" " if unspaced else "") + status)
    end = entry.span.start + len(entry.text.rstrip())
    if entry.form == "heading":
        return Edit(end, end, f"\n- **Status**: {status}")
    if entry.form == "bullet":
        rest = entry.text[entry.id_span.end - entry.span.start :]
        if rest.lstrip("*_`").startswith(":"):
            at = entry.id_span.end + len(rest) - len(rest.lstrip("*_`"))
            return Edit(at, at, f" (status: {status})")
        return Edit(end, end, f"\n  - **Status**: {status}")
    # The Decision cell runs until a field that opens a cell of its own.
    fields = sorted(entry.fields.values(), key=lambda field: field.span)
    at = next((n for n, field in enumerate(fields) if field.name == "decision"), len(fields) - 1)
    last = [fields[at], *takewhile(lambda field: field.label != "|", fields[at + 1 :])][-1].span.end
    return Edit(last, last, f" **Status**: {status}")


def renumbering(entry: Entry, new_id: str) -> Edit:
    return Edit(*entry.id_span, new_id)


def handoff_edit(state: StateFile, body: str) -> Edit:
    """Replace the Handoff's body, or add the section at the end."""
    section, end = state.section("handoff"), len(state.text)
    body = body.strip("\n")
    text = f"\n{body}\n" if body else ""
    if section is None:
        return Edit(end, end, f"{gap_before(state.text, end)}## Handoff\n{text}")
    start, stop = section.body
    unended = not state.text[:start].endswith("\n")
    return Edit(start, stop, ("\n" if unended else "") + text + ("\n" if stop < end else ""))


def gap_before(text: str, at: int) -> str:
    """The line ends that leave one blank line before a position."""
    before = text[max(0, at - 2) : at]
    return "\n" * (2 - (len(before) - len(before.rstrip("\n")))) if at else ""


def _anchor(state: StateFile, after: Entry | None, first: Block) -> tuple[int, Block | None]:
    if after:
        return after.span.end, Block.of(after)
    if state.entries:
        top = state.entries[0]
        if top.table is None or _adjoin(Block.of(top), first):
            return top.span.start, Block.of(top) if top.table else None
        return top.table.end - len(top.table.text), None
    if state.table and _adjoin(Block("", "table", state.table), first):
        return state.table.end, first
    section = state.section("decisions")
    start, end = section.body if section else (len(state.text), len(state.text))
    content = state.text[start:end].rstrip()
    return min(end, start + len(content) + bool(content)), None


def _adjoin(above: Block | None, below: Block | None) -> bool:
    """Whether two entries follow each other with no blank line."""
    if above is None or below is None or above.form != below.form or above.form == "heading":
        return False
    return (above.table and above.table.columns) == (below.table and below.table.columns)
