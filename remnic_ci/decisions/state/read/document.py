"""The text of STATE.md, in the views that its readers need. Lines count from 0 here."""

from bisect import bisect_left
from dataclasses import replace

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Span
from remnic_ci.core.text.outline import Outline, blank, markdown_outline
from remnic_ci.decisions.state.read.fields import FieldCutter
from remnic_ci.decisions.state.read.labels import without_labels_in_code
from remnic_ci.decisions.state.read.navigation import navigation_lines

_OUTER_CONFLICT_MARKER = lazy_pattern(r"(?m)\n(?:<{7}|>{7})(?: .*)?$")
_ANY_CONFLICT_MARKER = lazy_pattern(r"(?m)^(?:<{7}|>{7}|\|{7}|={7})(?: .*)?$")


class StateText:
    """Every view has the text's length, so a position means the same in all of them."""

    def __init__(self, path: str, text: str) -> None:
        self.path, self.text = path, text
        outline = markdown_outline(text)
        self.conflicts = conflict_markers(text, outline)
        if self.conflicts:
            unmarked = _ANY_CONFLICT_MARKER.sub(lambda marker: blank(marker[0]), text)
            outline = markdown_outline(unmarked)
        # Without comments and conflict markers.
        self.visible = "\n".join(outline.lines)
        # Also without the navigation, which is no entry and no part of one.
        self.outline = _without_navigation(outline, self.visible)
        self.content = "\n".join(self.outline.lines)
        self.headings = {heading.line: heading for heading in outline.headings}
        # Also without what only looks like a label, in code.
        self.prose = without_labels_in_code(self.outline.without_code())
        self.fields = FieldCutter(self.content, self.prose)

    def line_span(self, line: int) -> Span:
        start = self.outline.starts[line]
        return Span(start, start + len(self.outline.lines[line]))

    def line_at(self, offset: int) -> int:
        """The first line that starts at or after an offset."""
        return bisect_left(self.outline.starts, offset)

    def lines_of(self, span: Span) -> range:
        if span.end == len(self.text):
            return range(self.line_at(span.start), len(self.outline.lines))
        return range(self.line_at(span.start), self.line_at(span.end))

    def as_written(self, line: int) -> str:
        start, end = self.line_span(line)
        return self.text[start:end]

    def is_blank(self, line: int) -> bool:
        shown = self.outline.lines[line]
        # A comment is blanked out too, but it is no blank line.
        return not shown or (shown.isspace() and self.as_written(line).isspace())


def conflict_markers(text: str, outline: Outline) -> list[int]:
    lines = []
    for marker in _OUTER_CONFLICT_MARKER.finditer(f"\n{text}"):
        line = bisect_left(outline.starts, marker.start())
        if line not in outline.code:
            lines.append(line)
    return lines


def _without_navigation(outline: Outline, visible: str) -> Outline:
    lines = list(outline.lines)
    for span in navigation_lines(visible):
        for line in range(
            bisect_left(outline.starts, span.start), bisect_left(outline.starts, span.end)
        ):
            if line not in outline.code:
                lines[line] = blank(lines[line])
    return replace(outline, lines=lines)
