"""Cutting an entry's text into its fields."""

from collections.abc import Iterator
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Span
from remnic_ci.decisions.state.model import DATE, LINKS, NOTES, STATUS, Field
from remnic_ci.decisions.state.read.labels import Label, labels_in
from remnic_ci.decisions.state.read.status_line import end_of_line, end_of_link_lines

_END_OF_A_LIST_ITEM = lazy_pattern(r"\n[ \t]*\n(?= ?\S)|\n(?=[-*+] |#{1,6} )")
_END_OF_A_PARAGRAPH = lazy_pattern(r"\n[ \t]*\n|\n(?=[-*+] |#{1,6} |[A-Z][a-z])")
_NOT_SPACE = lazy_pattern(r"\S")


class _Piece(NamedTuple):
    """A field, with the space around its value."""

    name: str
    label: str
    start: int
    end: int


class FieldCutter:
    def __init__(self, text: str, prose: str) -> None:
        """Labels are looked for in `prose`, which is the text with its code masked."""
        self._text, self._prose = text, prose

    def read(self, span: Span, line: int, opening: str, *, run_on: bool = False) -> list[Field]:
        """The fields in a span that starts on `line`.

        Words before the first label are named `opening`. With `run_on`, as in a bullet entry,
        a plain "Reason:" may start a field in the middle of a line.
        """
        if span.start == span.end:
            return []
        fields = []
        counted_to = span.start
        for name, label, start, end in self._pieces(span, opening, run_on=run_on):
            padded = self._text[start:end]
            value = padded.strip()
            if not label and not value:
                continue
            if value:
                start += len(padded) - len(padded.lstrip())
            if name in (STATUS, DATE):
                value = value.rstrip(" ·|;,")
            line += self._text.count("\n", counted_to, start)
            counted_to = start
            fields.append(Field(name, label, value, Span(start, start + len(value)), line))
        return fields

    def _pieces(self, span: Span, opening: str, *, run_on: bool) -> Iterator[_Piece]:
        labels = labels_in(self._prose, span, run_on=run_on)
        borders = [label.span.start for label in labels] + [span.end]
        if opening == STATUS:
            yield from self._status("", span.start, borders[0])
        else:
            yield _Piece(opening, "", span.start, borders[0])
        for label, border in zip(labels, borders[1:], strict=True):
            end = self._end_of_value(label, border)
            if label.name == STATUS and self._text[label.span.end : end].strip():
                yield from self._status(label.text, label.span.end, border)
            elif self._is_a_link_line(label, end):
                yield _Piece(LINKS, "", label.span.start, end)
                yield _Piece(NOTES, "", end, border)
            else:
                yield _Piece(label.name, label.text, label.span.end, end)
                if end < border:
                    yield _Piece(NOTES, "", end, border)

    def _status(self, label: str, start: int, limit: int) -> Iterator[_Piece]:
        end = limit
        if first_letter := _NOT_SPACE.search(self._text, start, limit):
            end = end_of_line(self._text, first_letter.start(), limit)
        yield _Piece(STATUS, label, start, end)
        if self._text[end:limit].strip():
            links_end = end_of_link_lines(self._text, end, limit)
            yield _Piece(LINKS, "", end, links_end)
            yield _Piece(NOTES, "", links_end, limit)

    def _is_a_link_line(self, label: Label, end: int) -> bool:
        """As in "- **Amended by**: AD-009"."""
        if not label.name.endswith((" by", " por", " pela", " pelo")):
            return False
        if label.name == "superseded by":
            return False
        links_end = end_of_link_lines(self._text, label.span.start, end)
        return not self._text[links_end:end].strip()

    def _end_of_value(self, label: Label, next_label: int) -> int:
        if label.name in (STATUS, DATE):
            ending = _END_OF_A_PARAGRAPH
        elif label.is_list_item:
            ending = _END_OF_A_LIST_ITEM
        else:
            return next_label
        end = ending.search(self._prose, label.span.end + 1, next_label)
        if end is None:
            return next_label
        value_stands_below = not self._text[label.span.end : end.start()].strip()
        if value_stands_below and not label.is_list_item:
            return next_label
        return end.start()
