"""A parsed STATE.md."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from remnic_ci.decisions.model import Decision
from remnic_ci.rules.finding import Finding
from remnic_ci.rules.model import Rule
from remnic_ci.text.file import Span
from remnic_ci.text.words import words

Form = Literal["heading", "table", "bullet"]
SIX_FIELDS = ("decision", "reason", "trade-off", "scope", "date", "status")
# Prose with no label, and the words after the id in a heading.
NOTES, TITLE = "notes", "title"
# These say where an entry stands, not what it decided, and so may change.
STANDING = ("status", "superseded by")
_PLACEHOLDERS: tuple[list[str], ...] = ([], ["tbd"], ["todo"], ["n", "/", "a"])


class Field(NamedTuple):
    name: str
    # What precedes the value as written, such as "- **Motivo:** ".
    label: str
    text: str
    span: Span
    line: int


class Table(NamedTuple):
    columns: tuple[str, ...]
    # The header and the rule under it.
    text: str
    end: int


@dataclass(frozen=True, eq=False)
class Entry(Decision):
    # Prefix, number and any suffix: what makes AD-1 and AD-001 the same number.
    slot: tuple[str, int, str]
    form: Form
    span: Span
    id_span: Span
    text: str
    fields: Mapping[str, Field]
    status_known: bool
    table: Table | None

    @cached_property
    def wording(self) -> dict[str, list[str]]:
        """The words of each field that has any, but for the status."""
        found = {name: words(f.text) for name, f in self.fields.items() if name not in STANDING}
        return {name: said for name, said in found.items() if said not in _PLACEHOLDERS}

    @property
    def gist(self) -> list[str]:
        """The words that say what was decided."""
        said = self.wording
        gist = said.get("decision") or said.get(TITLE) or said.get(NOTES, [])
        return [word for word in gist if word != "~~"]

    @property
    def status_text(self) -> str:
        return self.fields["status"].text if "status" in self.fields else ""

    @property
    def status_line(self) -> int:
        return self.fields["status"].line if "status" in self.fields else self.line


class Section(NamedTuple):
    kind: Literal["decisions", "handoff", "other"]
    title: str
    line: int
    start: int
    body: Span


@dataclass(frozen=True)
class StateFile:
    path: str
    text: str
    # The same, with comments and conflict markers blanked out.
    visible: str
    sections: tuple[Section, ...]
    entries: tuple[Entry, ...]
    # Entries that stand outside Decisions, copies included.
    strays: tuple[Entry, ...]
    # The last table of decisions, which may have no row yet.
    table: Table | None
    conflict_line: int | None
    unclosed_line: int | None

    def section(self, kind: str) -> Section | None:
        return next((section for section in self.sections if section.kind == kind), None)

    def body(self, kind: str) -> str:
        section = self.section(kind)
        return self.text[slice(*section.body)] if section else ""

    def finding(self, rule: Rule, line: int, message: str, hint: str, detail: str) -> Finding:
        return Finding(rule, self.path, line, message, hint, owner="STATE", detail=detail)
