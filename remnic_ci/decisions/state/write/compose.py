"""New entries and Handoffs, written in the file's own form."""

import re
from collections.abc import Mapping, Sequence

from remnic_ci.core.text.authoring import inert_line, list_item_value
from remnic_ci.core.text.escaping import code
from remnic_ci.core.text.outline import with_escaped_bars
from remnic_ci.core.text.templates import render
from remnic_ci.decisions.links import links_in
from remnic_ci.decisions.state.model import TITLE, Entry, Field, Form, StateFile, Table
from remnic_ci.decisions.state.read.labels import defused
from remnic_ci.decisions.state.write.edits import EntryText, end_of_the_log

_HANDOFF_LABELS = {
    "feature": "**Feature**",
    "task": "**Phase / Task**",
    "completed": "**Completed**",
    "in_progress": "**In-progress** (file:line)",
    "next_step": "**Next step**",
    "blockers": "**Blockers**",
    "uncommitted_files": "**Uncommitted files**",
    "branch": "**Branch**",
}
_ACTIVE_WORDS = ("active", "accepted", "ativo", "ativa", "aceito", "aceita")
_LIST_MARKERS = ("- ", "* ", "+ ")
# The style of a label is copied from this many of the newest entries.
_ENTRIES_CONSULTED = 50
ENFORCE = "enforce"
_FIELD_ORDER = ("decision", "reason", "trade-off", "scope", ENFORCE, "date", "status")


def skeleton() -> str:
    return render("state-skeleton.md")


def handoff_body(values: Mapping[str, str]) -> str:
    fields = []
    for name, label in _HANDOFF_LABELS.items():
        value = list_item_value(values.get(name, ""), "- ") or "none"
        fields.append((f"- {label}: ", value))
    return render("state-fields.md", heading="", fields=fields)


def as_code(texts: Sequence[str], separator: str) -> str:
    """In code, the `*` and `_` of a rule or a glob are no emphasis, and formatters spare them."""
    return separator.join(map(code, texts))


def safe_value(text: str, form: Form, label: str = "- ") -> str:
    """A field's value, in which nothing reads as a label or opens a comment."""
    if form == "table":
        return defused(inert_line(text))
    return list_item_value(text, label, defused)


def new_entry(state: StateFile, entry_id: str, values: Mapping[str, str]) -> EntryText:
    """`values` has the six fields but for the status, and may have rules."""
    given = {name: values[name] for name in _FIELD_ORDER if name in values}
    given["status"] = _active_word(state)
    last = end_of_the_log(state)
    if last is None:
        if state.table and _awaits_entries(state, state.table):
            return _row(entry_id, given, state.table)
        return _under_a_heading(f"### {entry_id}", given, state)
    if last.table:
        return _row(entry_id, given, last.table)
    if last.form != "heading":
        return _bullet(entry_id, given, last)
    return _under_a_heading(f"{_hashes_of(last)} {entry_id}", given, state)


def _awaits_entries(state: StateFile, table: Table) -> bool:
    """A table of dates or topics has no cell for an id, and one numbered 1, 2, 3 has its own."""
    first_row = state.text[table.end :].partition("\n")[0]
    has_numbered_rows = "|" in first_row and any(letter.isdigit() for letter in first_row)
    return "id" in table.columns and not has_numbered_rows


def _beside_the_decision(values: Mapping[str, str]) -> list[str]:
    return [name for name in values if name != "decision"]


def _active_word(state: StateFile) -> str:
    for entry in reversed(state.entries):
        if entry.status == "accepted" and entry.status_text.lower() in _ACTIVE_WORDS:
            return entry.status_text
    return "active"


def _hashes_of(entry: Entry) -> str:
    hashes = re.match(r"#{3,6}", entry.text)
    if hashes is None:
        return "###"
    return hashes[0]


def _under_a_heading(heading: str, values: Mapping[str, str], state: StateFile) -> EntryText:
    models = _bold_labelled_fields(state)
    fields = [(_label_for(name, models), safe_value(values[name], "heading")) for name in values]
    return EntryText(render("state-fields.md", heading=heading, fields=fields), "heading", None)


def _bold_labelled_fields(state: StateFile) -> list[Field]:
    """Those of the newest entry first."""
    found: list[Field] = []
    for entry in reversed(state.entries[-_ENTRIES_CONSULTED:]):
        found += [field for field in entry.fields.values() if "**" in field.label]
    return found


def _label_for(name: str, models: list[Field]) -> str:
    """The label as the newest entry that has the field writes it, else in its neighbours' style."""
    for field in models:
        if field.name == name and field.label.startswith(_LIST_MARKERS):
            return field.label.rstrip() + " "
    if not models:
        return f"- **{name.capitalize()}**: "
    neighbour = models[0].label
    if ":**" in neighbour:
        return f"{_marker_of(neighbour)}**{name.capitalize()}:** "
    return f"{_marker_of(neighbour)}**{name.capitalize()}**: "


def _marker_of(line: str) -> str:
    for marker in _LIST_MARKERS:
        if line.startswith(marker):
            return marker
    return "- "


def _row(entry_id: str, values: Mapping[str, str], table: Table) -> EntryText:
    values = {name: safe_value(text, "table") for name, text in values.items()}
    columns = list(table.columns)
    if "id" not in columns:
        columns[0] = "id"
    cells = {**values, "id": entry_id}
    main_column = _main_column(columns)
    cells[main_column] = values["decision"]
    for name in _fields_without_a_cell(values, columns, main_column):
        cells[main_column] += f" **{name.capitalize()}**: {values[name]}"
    # A column that the header repeats is filled only once.
    row = " | ".join(with_escaped_bars(cells.pop(name, "")) for name in columns)
    return EntryText(f"| {row} |\n", "table", table)


def _main_column(columns: list[str]) -> str:
    """The one that takes the decision, and every field that has no column."""
    for name in ("decision", TITLE):
        if name in columns:
            return name
    return columns[-1]


def _fields_without_a_cell(
    values: Mapping[str, str], columns: list[str], main_column: str
) -> list[str]:
    names = []
    for name in _beside_the_decision(values):
        if name not in columns or name == main_column:
            names.append(name)
    # A row without a status is active, unless its words read as "superseded by …".
    could_mislead = any(links_in(" ".join(values.values()), 0))
    if "status" in names and not could_mislead:
        names.remove("status")
    return names


def _bullet(entry_id: str, values: Mapping[str, str], last: Entry) -> EntryText:
    before_the_id = last.text[: last.id_span.start - last.span.start]
    shown_id = entry_id
    if "**" in before_the_id:
        shown_id = f"**{entry_id}**"
    decided = safe_value(values["decision"], "bullet")
    first_line = f"{_marker_of(before_the_id)}{shown_id}: {decided}"
    fields = []
    for name in _beside_the_decision(values):
        label = f"  - **{name.capitalize()}**: "
        fields.append((label, safe_value(values[name], "bullet", label)))
    return EntryText(render("state-fields.md", heading=first_line, fields=fields), "bullet", None)
