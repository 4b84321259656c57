"""What a user asks to have written as an entry."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from remnic_ci.core.errors import RemnicError
from remnic_ci.core.text.file import Edit
from remnic_ci.core.text.outline import with_escaped_bars
from remnic_ci.core.text.phrases import quote
from remnic_ci.core.text.tokens import words
from remnic_ci.decisions.constraints import rules_of
from remnic_ci.decisions.dates import is_date
from remnic_ci.decisions.state.model import DATE, DECISION, Entry, StateFile
from remnic_ci.decisions.state.write.compose import ENFORCE, as_code, safe_value
from remnic_ci.decisions.state.write.edits import new_field


class EntryDraft(NamedTuple):
    decision: str
    reason: str
    trade_off: str
    scope: str
    date: str
    rules: list[str]

    @property
    def values(self) -> dict[str, str]:
        """By the name of each field."""
        values = {
            DECISION: self.decision,
            "reason": self.reason,
            "trade-off": self.trade_off,
            "scope": self.scope,
            DATE: self.date,
        }
        if self.rules:
            values[ENFORCE] = as_code(self.rules, "; ")
        return values

    def including(self, rules: Sequence[str], refs: Sequence[str]) -> "EntryDraft":
        """With these rules too, and a Scope that names these references."""
        named = self.scope.replace("`", " ").replace(",", " ").split()
        missing = [ref for ref in refs if ref not in named]
        scope = self.scope
        if missing:
            scope += ", " + as_code(missing, ", ")
        return self._replace(scope=scope, rules=list(dict.fromkeys([*rules, *self.rules])))


def date_or_today(date: str | None) -> str:
    if not date:
        return datetime.date.today().isoformat()
    if not is_date(date):
        raise RemnicError(f"{quote(date)} is not a date. Write it as YYYY-MM-DD.")
    return date


def restored_twin(
    state: StateFile, landed: Sequence[StateFile], old: Entry, draft: EntryDraft
) -> Entry | None:
    """An entry of this branch that already says what is to replace `old`.

    `state restore` leaves one: it keeps a changed decision under a new number.
    """
    landed_slots = {entry.slot for file in landed for entry in file.entries}
    decided = words(draft.decision)
    for entry in state.entries:
        is_new = entry.slot > old.slot and entry.slot not in landed_slots
        if is_new and entry.status == "accepted" and entry.statement == decided:
            return entry
    return None


def twin_edits(twin: Entry, old: Entry, draft: EntryDraft) -> list[Edit]:
    """Fill the twin in. A value that it copied from `old` is replaced; one of its own stays."""
    values = draft._replace(
        rules=[rule for rule in draft.rules if rule not in rules_of(twin)]
    ).values
    del values[DECISION]
    edits = []
    for name, text in values.items():
        value = safe_value(text, twin.form, "  - " if twin.form == "bullet" else "- ")
        if twin.form == "table":
            value = with_escaped_bars(value)
        field = twin.fields.get(name)
        if field is None:
            edits.append(new_field(twin, name, value))
        elif name != ENFORCE and twin.words_by_field.get(name) == old.words_by_field.get(name):
            edits.append(Edit(*field.span, value, drops=field.text))
        elif name != DATE and twin.words_by_field.get(name) != words(text):
            edits.append(Edit(field.span.end, field.span.end, _joint(name, field.text) + value))
    return edits


def added_rules(entry: Entry, rules: Sequence[str]) -> Edit:
    value = safe_value(as_code(rules, "; "), entry.form)
    if entry.form == "table":
        value = with_escaped_bars(value)
    field = entry.fields.get(ENFORCE)
    if field is None:
        return new_field(entry, ENFORCE, value)
    if ENFORCE not in entry.words_by_field:
        return Edit(*field.span, value if field.text else f" {value}")
    return Edit(field.span.end, field.span.end, f"; {value}")


def _joint(name: str, text: str) -> str:
    if name != ENFORCE and text.endswith((".", "!", "?")):
        return " "
    return "; "
