"""A parsed STATE.md."""

import hashlib
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from remnic_ci.core.text.file import Span
from remnic_ci.core.text.tokens import STRIKE, words
from remnic_ci.decisions.model import Decision
from remnic_ci.decisions.state.titles import Title
from remnic_ci.rules.finding import Finding
from remnic_ci.rules.model import Rule

Form = Literal["heading", "table", "bullet"]
SectionKind = Literal["decisions", "handoff", "other"]

SECTION_LEVEL = 2
_KEY_DIGITS = 8
DECISION, DATE, STATUS = "decision", "date", "status"
SIX_FIELDS = (DECISION, "reason", "trade-off", "scope", DATE, STATUS)
# Prose with no label, and the words after the id in a heading.
NOTES, TITLE = "notes", "title"
# Lines such as "Amended by AD-009".
LINKS = "link lines"
# These say where an entry stands, not what it decided, and so may change.
STANDING = (STATUS, "superseded by", LINKS)
RULES = ("forbid", "enforce")
# What precedes a field that opens a cell of a table, and is named by its column.
CELL_LABEL = "|"
PLACEHOLDERS: tuple[list[str], ...] = ([], ["tbd"], ["todo"], ["n", "/", "a"])


class Slot(NamedTuple):
    """What makes AD-1 and AD-001 the same number."""

    prefix: str
    number: int
    # The "b" of AD-007b, or the ".1" of AD-007.1.
    suffix: str


class Field(NamedTuple):
    name: str
    # What precedes the value as written, such as "- **Motivo:** ".
    label: str
    text: str
    span: Span
    line: int

    @property
    def is_one_piece(self) -> bool:
        """False if the label was repeated: `text` then has every value, and `span` the first."""
        return len(self.text) == self.span.end - self.span.start


class Table(NamedTuple):
    columns: tuple[str, ...]
    # The header and the rule under it.
    text: str
    end: int


@dataclass(frozen=True, eq=False)
class Entry(Decision):
    slot: Slot
    form: Form
    span: Span
    id_span: Span
    text: str
    # The same without comments.
    visible: str
    # The emphasised lines that trail it. They may as well be the section's.
    footer: str
    # Where in `text` its fields start again, as when the next entry has lost its heading.
    second_body: int | None
    fields: Mapping[str, Field]
    status_known: bool
    table: Table | None

    @cached_property
    def words_by_field(self) -> dict[str, list[str]]:
        """The words of each field that has any, but for the status."""
        by_field = {}
        for name, field in self.fields.items():
            if name in STANDING:
                continue
            field_words = words(field.text)
            if field_words not in PLACEHOLDERS:
                by_field[name] = field_words
        return by_field

    @property
    def statement(self) -> list[str]:
        """The words that say what was decided."""
        for name in (DECISION, TITLE, NOTES):
            if name in self.words_by_field:
                return [word for word in self.words_by_field[name] if word != STRIKE]
        return []

    @property
    def identity(self) -> tuple[Slot, tuple[str, ...]]:
        """What its copies share with it."""
        return self.slot, tuple(self.statement)

    @property
    def columns(self) -> tuple[str, ...]:
        if self.table is None:
            return ()
        return self.table.columns

    @property
    def status_text(self) -> str:
        if STATUS not in self.fields:
            return ""
        return self.fields[STATUS].text

    @property
    def status_line(self) -> int:
        return self.line_of(STATUS)

    def key_among_namesakes(self, copy: int) -> str:
        """Holders of one number are told apart by their words, which survive a move."""
        statement = " ".join(self.statement).encode("utf-8", "surrogatepass")
        return f"{self.id} {hashlib.sha256(statement).hexdigest()[:_KEY_DIGITS]} {copy}"

    def line_of(self, field_name: str) -> int:
        """Where a field stands, or the entry itself if it has no such field."""
        if field_name not in self.fields:
            return self.line
        return self.fields[field_name].line


class Section(NamedTuple):
    kind: SectionKind
    title: str
    line: int
    # Where its heading starts.
    start: int
    body: Span
    level: int = SECTION_LEVEL


class TextBlock(NamedTuple):
    """A paragraph, list item, row, heading or piece of code. Its span is whole lines."""

    span: Span
    line: int
    text: str
    # For a row.
    table: Table | None

    @classmethod
    def of(cls, text: str) -> "TextBlock":
        """One whose place does not matter."""
        return cls(Span(0, 0), 0, text, None)


@dataclass(frozen=True)
class StateFile:
    path: str
    text: str
    # The same, with comments and conflict markers blanked out.
    visible: str
    sections: tuple[Section, ...] = ()
    entries: tuple[Entry, ...] = ()
    # Entries that stand outside Decisions, copies included.
    outside: tuple[Entry, ...] = ()
    # The lines of an index of the entries, which look like entries but are none.
    index: tuple[Entry, ...] = ()
    # What else stands under a heading about decisions.
    loose_text: tuple[TextBlock, ...] = ()
    # The last table of decisions, which may have no row yet.
    table: Table | None = None
    conflict_lines: tuple[int, ...] = ()
    unclosed_line: int | None = None
    # What fingerprints call the file.
    owner: str = "STATE"

    @cached_property
    def field_names(self) -> frozenset[str]:
        return frozenset(name for entry in self.entries for name in entry.fields)

    @property
    def conflict_line(self) -> int | None:
        return min(self.conflict_lines, default=None)

    @property
    def newest_entry(self) -> Entry | None:
        """The entry that a new one follows: the last that is not in an archive section."""
        for entry in reversed(self.entries):
            section = self.section_at(entry.span.start)
            if section and not Title(section.title).names_an_archive:
                return entry
        return None

    def section_at(self, offset: int) -> Section | None:
        following = bisect_right(self.sections, offset, key=lambda section: section.start)
        if following == 0:
            return None
        return self.sections[following - 1]

    def is_in_the_log(self, span: Span) -> bool:
        section = self.section_at(span.start)
        return section is not None and section.kind == "decisions"

    def section(self, kind: str) -> Section | None:
        """The first section of a kind."""
        for section in self.sections:
            if section.kind == kind:
                return section
        return None

    def body(self, kind: str) -> str:
        section = self.section(kind)
        if section is None:
            return ""
        return self.text[section.body.start : section.body.end]

    def finding(self, rule: Rule, line: int, message: str, hint: str, detail: str) -> Finding:
        return Finding(rule, self.path, line, message, hint, owner=self.owner, detail=detail)


def empty_file(path: str) -> StateFile:
    """What a side without a STATE.md is compared as."""
    return StateFile(path, text="", visible="")
