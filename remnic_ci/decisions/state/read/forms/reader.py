"""Walking through STATE.md, and reading each entry in whichever form it has."""

from remnic_ci.core.text.file import Span
from remnic_ci.decisions.state.model import Entry, Table
from remnic_ci.decisions.state.read.document import StateText
from remnic_ci.decisions.state.read.forms.bullets import bullet_entry
from remnic_ci.decisions.state.read.forms.headings import HeadingReader
from remnic_ci.decisions.state.read.forms.tables import RowReader


class EntryReader:
    def __init__(self, document: StateText) -> None:
        self._document = document
        self._headings = HeadingReader(document)
        self._rows = RowReader(document)

    @property
    def table(self) -> Table | None:
        """The last table of decisions that was passed."""
        return self._rows.table_of_decisions

    def read(self, span: Span) -> list[Entry]:
        entries = []
        lines = self._document.lines_of(span)
        line = lines.start
        while line < lines.stop:
            entry = None
            if self._document.outline.lines[line]:
                entry = self._entry_at(line, lines.stop)
            line += 1
            if entry:
                entries.append(entry)
                line = max(line, self._document.line_at(entry.span.end))
        return entries

    def _entry_at(self, line: int, limit: int) -> Entry | None:
        return (
            self._headings.entry_at(line, limit)
            or self._rows.entry_at(line)
            or bullet_entry(self._document, line, limit)
        )
