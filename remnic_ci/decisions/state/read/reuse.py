"""Most entries are the same on every side of a change, so each is read only once.

This halves the time and the memory that a long log takes.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakValueDictionary

from remnic_ci.core.text.file import Span
from remnic_ci.decisions.model import Located
from remnic_ci.decisions.state.model import Entry, Field, Table
from remnic_ci.decisions.state.read.extent import Extent


class Source(NamedTuple):
    """All that the reading of an entry depends on, but for its place."""

    path: str
    text: str
    # Where labels were looked for, which leaves out comments and code.
    prose: str
    columns: tuple[str, ...]


# An entry stays here only while its file is in use.
READ_BEFORE: WeakValueDictionary[Source, Entry] = WeakValueDictionary()


def moved(entry: Entry, extent: Extent, line: int, table: Table | None) -> Entry:
    """The same entry in another place. All that stand above a change keep theirs."""
    if (entry.span, entry.footer, entry.line, entry.table) == (*extent, line, table):
        return entry
    shift = _Shift(extent.span.start - entry.span.start, line - entry.line)
    return replace(
        entry,
        line=line,
        span=extent.span,
        footer=extent.footer,
        table=table,
        id_span=shift.span(entry.id_span),
        fields=shift.fields(entry.fields),
        links=tuple(link._replace(line=link.line + shift.lines) for link in entry.links),
        refs=shift.located(entry.refs),
        forbids=shift.located(entry.forbids),
        enforces=shift.located(entry.enforces),
    )


class _Shift(NamedTuple):
    characters: int
    lines: int

    def span(self, span: Span) -> Span:
        return Span(span.start + self.characters, span.end + self.characters)

    def located(self, values: tuple[Located, ...]) -> tuple[Located, ...]:
        if not values:
            return values
        return tuple(Located(text, line + self.lines) for text, line in values)

    def fields(self, fields: Mapping[str, Field]) -> Mapping[str, Field]:
        if self.characters == self.lines == 0:
            return fields
        return _ShiftedFields(fields, self)


class _ShiftedFields(Mapping[str, Field]):
    __slots__ = ("_fields", "_shift")

    def __init__(self, fields: Mapping[str, Field], shift: _Shift) -> None:
        self._fields, self._shift = fields, shift

    def __getitem__(self, name: str) -> Field:
        _, label, text, span, line = self._fields[name]
        return Field(name, label, text, self._shift.span(span), line + self._shift.lines)

    def __contains__(self, name: object) -> bool:
        return name in self._fields

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)
