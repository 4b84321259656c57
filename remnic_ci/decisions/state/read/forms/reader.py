"""Walking through STATE.md, and reading each entry in whichever form it has."""

from remnic_ci.core.text.file import Span
from remnic_ci.decisions.state.model import DECISION, STATUS, Entry, Table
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
        entries: list[Entry] = []
        lines = self._document.lines_of(span)
        line = lines.start
        while line < lines.stop:
            entry = None
            if self._document.outline.lines[line]:
                entry = self._entry_at(line, lines.stop)
            line += 1
            if entry and not (entries and self._is_nested(entry, entries[-1])):
                entries.append(entry)
                line = max(line, self._document.line_at(entry.span.end))
        return entries

    def _is_nested(self, entry: Entry, above: Entry) -> bool:
        """A subheading such as "#### AD-001 rollout" goes on about the entry above it."""
        if entry.form != "heading" or entry.slot != above.slot:
            return False
        headings = self._document.headings
        if above.form == "heading":
            return headings[entry.line - 1].level > headings[above.line - 1].level
        # Else the line above may be an index's, or this a new decision with a taken number.
        return entry.statement != above.statement and not entry.fields.keys() & {DECISION, STATUS}

    def _entry_at(self, line: int, limit: int) -> Entry | None:
        return (
            self._headings.entry_at(line, limit)
            or self._rows.entry_at(line)
            or bullet_entry(self._document, line, limit)
        )
