"""An entry under a heading of its own: `### AD-001: One ledger`"""

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.state.document import Document
from remnic_ci.state.entries import build_entry
from remnic_ci.state.forms.bullets import bullet_id
from remnic_ci.state.forms.extent import extent_of
from remnic_ci.state.forms.tables import header_at, row_id
from remnic_ci.state.ids import Id, heading_id
from remnic_ci.state.model import DECISION, NOTES, TITLE, Entry, Field, Slot
from remnic_ci.state.remarks import after_id
from remnic_ci.text.file import Span
from remnic_ci.text.outline import THEMATIC_BREAK

# As in "- **Forbid**: a -> b".
_FIELD_LINE = lazy_pattern(r"(?:[-*+] +)?\*\*[^*]{1,40}(?:\*\*:|:\*\*)")
_LINES_BELOW_A_RULE = 3


class HeadingReader:
    def __init__(self, document: Document) -> None:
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
        heading = document.headings[line]
        end = min(heading.body, limit)
        while end < limit and not self._ends_entry(end, heading.level, identifier.slot):
            end += 1
        extent = extent_of(document, line, end)
        span = extent.span
        body = Span(min(document.outline.offset(heading.body), span.end), span.end)
        fields = self._heading_fields(line, identifier)
        fields += document.fields.read(body, heading.body + 1, NOTES)
        return build_entry(document, identifier, "heading", extent, fields)

    def _heading_fields(self, line: int, identifier: Id) -> list[Field]:
        content, end = self._document.content, self._document.line_span(line).end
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
