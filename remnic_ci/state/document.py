"""The text of STATE.md, in the views that its readers need. Lines count from 0 here."""

from bisect import bisect_left

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.state.fields import FieldReader
from remnic_ci.text.file import Span
from remnic_ci.text.outline import Outline, blank, markdown_outline

_OUTER_CONFLICT_MARKER = lazy_pattern(r"(?m)^(?:<{7}|>{7})(?: .*)?$")
_ANY_CONFLICT_MARKER = lazy_pattern(r"(?m)^(?:<{7}|>{7}|\|{7}|={7})(?: .*)?$")


class Document:
    """Every view has the text's length, so a position means the same in all of them."""

    def __init__(self, path: str, text: str) -> None:
        self.path, self.text = path, text
        self.raw_lines = text.split("\n")
        self.outline = markdown_outline(text)
        self.conflict = _first_conflict(text, self.outline)
        if self.conflict is not None:
            unmarked = _ANY_CONFLICT_MARKER.sub(lambda marker: blank(marker[0]), text)
            self.outline = markdown_outline(unmarked)
        # Without comments and conflict markers.
        self.visible = "\n".join(self.outline.lines)
        self.headings = {heading.line: heading for heading in self.outline.headings}
        self.fields = FieldReader(self.visible, _without_code_blocks(self.outline))

    def line_span(self, line: int) -> Span:
        start = self.outline.starts[line]
        return Span(start, start + len(self.raw_lines[line]))

    def line_at(self, offset: int) -> int:
        """The first line that starts at or after an offset."""
        return bisect_left(self.outline.starts, offset)

    def lines_of(self, span: Span) -> range:
        if span.end == len(self.text):
            return range(self.line_at(span.start), len(self.raw_lines))
        return range(self.line_at(span.start), self.line_at(span.end))

    def is_blank(self, line: int) -> bool:
        return not self.raw_lines[line].strip()


def _first_conflict(text: str, outline: Outline) -> int | None:
    for marker in _OUTER_CONFLICT_MARKER.finditer(text):
        line = bisect_left(outline.starts, marker.start())
        if line not in outline.code:
            return line
    return None


def _without_code_blocks(outline: Outline) -> str:
    lines = list(outline.lines)
    for line in outline.code:
        lines[line] = " " * len(lines[line])
    return "\n".join(lines)
