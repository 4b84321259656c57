"""An entry under a heading of its own: `### AD-001: One ledger`"""

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Span
from remnic_ci.core.text.outline import THEMATIC_BREAK
from remnic_ci.decisions.state.ids import Id, heading_id
from remnic_ci.decisions.state.model import DECISION, NOTES, TITLE, Entry, Field, Slot
from remnic_ci.decisions.state.read.document import StateText
from remnic_ci.decisions.state.read.forms.bullets import bullet_id
from remnic_ci.decisions.state.read.forms.entry import build_entry
from remnic_ci.decisions.state.read.forms.extent import extent_of
from remnic_ci.decisions.state.read.forms.tables import header_at, row_id
from remnic_ci.decisions.state.read.remarks import after_id

# As in "- **Forbid**: a -> b".
_FIELD_LINE = lazy_pattern(r"(?:[-*+] +)?\*\*[^*]{1,40}(?:\*\*:|:\*\*)")
_LINES_BELOW_A_RULE = 3
# Whatever it cites, such a line starts no other entry.
_LISTED_FIELD = lazy_pattern(r"[-*+] \*\*[A-Z][a-z-]+\*\*:")


class HeadingReader:
    def __init__(self, document: StateText) -> None:
        self._document = document
        self._ids: dict[int, Id] = {}
        for line in document.headings:
            if identifier := heading_id(document.content, document.line_span(line)):
                self._ids[line] = identifier
        self._slots = {identifier.slot for identifier in self._ids.values()}

    def entry_at(self, line: int, limit: int) -> Entry | None:
        identifier = self._ids.get(line)
        if identifier is None:
            return None
        document = self._document
        extent = extent_of(document, line, self._end_of_entry(line, limit, identifier.slot))
        first = document.headings[line].body
        body = Span(min(document.outline.offset(first), extent.span.end), extent.span.end)
        fields = self._heading_fields(line, identifier) + document.fields.read(
            body, first + 1, NOTES
        )
        return build_entry(document, identifier, "heading", extent, fields)

    def _end_of_entry(self, line: int, limit: int, own: Slot) -> int:
        heading = self._document.headings[line]
        for below in range(heading.body, limit):
            if self._ends_entry(below, heading.level, own):
                return below
        return limit

    def _heading_fields(self, line: int, identifier: Id) -> list[Field]:
        content, end = self._document.content, self._document.line_span(line).end
        if identifier.end == end:
            return []
        remark = after_id(content, Span(identifier.end, end), line + 1)
        title = content[remark.end : end].rstrip(" \t#")
        if not title:
            return remark.fields
        span = Span(remark.end, remark.end + len(title))
        return [*remark.fields, Field(TITLE, "", title, span, line + 1)]

    def _ends_entry(self, line: int, level: int, own: Slot) -> bool:
        document = self._document
        if line in document.headings:
            other = self._ids.get(line)
            if other and other.slot.prefix == own.prefix and other.slot != own:
                return True
            return document.headings[line].level <= level
        text = document.outline.prose(line)
        if _LISTED_FIELD.match(text):
            return False
        if own.prefix in text and (other := bullet_id(document, line) or row_id(document, line)):
            return self._continues_the_log(other.slot, own)
        if THEMATIC_BREAK.match(text):
            return not self._is_above_a_field(line)
        header = header_at(document, line)
        if header is None or "id" not in header.columns:
            return False
        return DECISION in header.columns or TITLE in header.columns

    def _continues_the_log(self, other: Slot, own: Slot) -> bool:
        """A log may change form part-way; a list of related entries is no such change."""
        return other.prefix == own.prefix and other not in self._slots and other > own

    def _is_above_a_field(self, line: int) -> bool:
        for below in self._document.outline.lines[line + 1 : line + 1 + _LINES_BELOW_A_RULE]:
            if below.strip():
                return bool(_FIELD_LINE.match(below))
        return False
