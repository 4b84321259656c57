"""New entries and Handoffs, written in the file's own form."""

import re
from collections.abc import Mapping

from remnic_ci.decisions.links import links_in
from remnic_ci.state.edits import Block
from remnic_ci.state.fields import defused
from remnic_ci.state.model import SIX_FIELDS, TITLE, Entry, StateFile, Table
from remnic_ci.text.authoring import inert_line
from remnic_ci.text.templates import render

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


def skeleton() -> str:
    return render("state-skeleton.md")


def handoff_body(values: Mapping[str, str]) -> str:
    rows = [
        (label, inert_line(values.get(name, "")) or "none")
        for name, label in _HANDOFF_LABELS.items()
    ]
    return render(
        "state-fields.md", heading="", fields=[(f"- {label}: ", text) for label, text in rows]
    )


def new_entry(state: StateFile, entry_id: str, values: Mapping[str, str]) -> Block:
    """`values` has the six fields but for the status."""
    last = state.entries[-1] if state.entries else None
    safe = {name: defused(inert_line(text)) for name, text in values.items()}
    safe["status"] = active_word(state)
    table = last.table if last else state.table
    if table:
        return Block(_row(entry_id, safe, table), "table", table)
    if last and last.form != "heading":
        return Block(_bullet(entry_id, safe, last), "bullet", None)
    hashes = re.match(r"#{3,6}|", last.text if last else "")
    fields = [(label_for(name, state), safe[name]) for name in SIX_FIELDS]
    heading = f"{(hashes and hashes[0]) or '###'} {entry_id}"
    return Block(render("state-fields.md", heading=heading, fields=fields), "heading", None)


def active_word(state: StateFile) -> str:
    spellings = (e.status_text for e in reversed(state.entries) if e.status == "accepted")
    usual = ("active", "accepted", "ativo", "ativa", "aceito", "aceita")
    return next((word for word in spellings if word.lower() in usual), "active")


def label_for(name: str, state: StateFile) -> str:
    """The label as the newest entry that has the field writes it, else in its neighbours' style."""
    labelled = [
        f for e in reversed(state.entries[-50:]) for f in e.fields.values() if "**" in f.label
    ]
    model = next((f.label for f in labelled if f.label[0] in "-*+" and f.name == name), None)
    if model and re.match(r"[-*+] ", model):
        return model.rstrip() + " "
    inside = bool(labelled) and ":**" in labelled[0].label
    marker = labelled[0].label[:2] if labelled and labelled[0].label[:2] in ("* ", "+ ") else "- "
    return f"{marker}**{name.capitalize()}{':**' if inside else '**:'} "


def _row(entry_id: str, values: dict[str, str], table: Table) -> str:
    columns = list(table.columns)
    columns[columns.index("id") if "id" in columns else 0] = "id"
    holder = next((name for name in ("decision", TITLE) if name in columns), columns[-1])
    spare = [name for name in SIX_FIELDS[1:] if name not in columns or name == holder]
    if "status" in spare and not any(links_in(" ".join(values.values()), 0)):
        spare.remove("status")
    extras = (f"**{name.capitalize()}**: {values[name]}" for name in spare)
    row = {**values, "id": entry_id, holder: " ".join([values["decision"], *extras])}
    escaped = (re.sub(r"(\\*)\|", r"\1\1\\|", row.pop(name, "")) for name in columns)
    return f"| {' | '.join(escaped)} |\n"


def _bullet(entry_id: str, values: dict[str, str], last: Entry) -> str:
    opening = last.text[: last.id_span.start - last.span.start]
    marker = opening[:2] if opening[:2] in ("* ", "+ ") else "- "
    shown = f"**{entry_id}**" if "**" in opening else entry_id
    fields = [(f"  - **{name.capitalize()}**: ", values[name]) for name in SIX_FIELDS[1:]]
    return render(
        "state-fields.md", heading=f"{marker}{shown}: {values['decision']}", fields=fields
    )
