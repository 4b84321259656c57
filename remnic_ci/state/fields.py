"""The labelled fields of an entry or a Handoff."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.statuses import fold
from remnic_ci.state.model import DATE, NOTES, STATUS, TITLE, Field
from remnic_ci.text.file import Span


def names_by_spelling(spellings: Mapping[str, str]) -> dict[str, str]:
    names = {}
    for name, listed in spellings.items():
        for spelling in listed.split(", "):
            names[spelling] = name
    return names


_SPELLINGS = {
    "id": "id, #, no, n, num, number, numero, ad, ref",
    "title": "title, titulo",
    "decision": "decision, decisions, decisao, decisoes, what, choice, summary, decision made",
    "reason": "reason, reasons, rationale, reasoning, why, motivo, razao, justificativa, por que",
    "trade-off": "trade off, trade offs, tradeoff, tradeoffs, contrapartida, compromisso",
    "scope": "scope, escopo, alcance, ambito",
    "date": "date, data, fecha, decided, when",
    "status": "status, estado, situacao",
    "supersedes": "supersedes, replaces, substitui",
    "superseded by": "superseded by, replaced by, substituida por, substituido por",
    "forbid": "forbid, forbids, forbidden",
    "enforce": "enforce, enforces",
}
_NAMES = names_by_spelling(_SPELLINGS)
# These need no bold type or line of their own to be a label.
_WELL_KNOWN = frozenset(_SPELLINGS) - {"id", TITLE}
_SHORT_FIELDS = (STATUS, DATE)
_LABEL = lazy_pattern(
    r"""
    (?P<lead> ^ (?P<indent>[ \t]{0,40}) (?P<marker> (?:[-*+]|\d{1,3}[.)]) [ \t]{1,4} )? )?
    (?: (?P<mark>\*\*|__) (?P<bold>[^*:\n]{1,60}?)
        (?: : (?P=mark)                                       # **Reason:**
          | (?P=mark) (?:[ ]?\([^()\n]{0,40}\))? [ ]? :       # **Reason** (short):
        )
      | (?<![\w*\\-]) (?P<plain> [^\W\d_][\w/ -]{1,20} ) : (?!\S)     # Reason:
    )
    [ \t]*
    """,
    re.MULTILINE | re.VERBOSE,
)
# What may stand before a plain label in the middle of a line, as in "One ledger. Reason: …".
_CLAUSE_ENDS = ".;—–·|-"
_END_OF_A_LIST_ITEM = lazy_pattern(r"\n[ \t]*\n(?= ?\S)|\n(?=[-*+] |#{1,6} )")
# A new sentence at the margin is not a wrapped status, and so stays protected.
_END_OF_A_PARAGRAPH = lazy_pattern(r"\n[ \t]*\n|\n(?=[-*+] |#{1,6} |[A-Z][a-z])")
_TAB_SIZE = 4


class _Label(NamedTuple):
    name: str
    text: str
    span: Span
    is_list_item: bool


class _Piece(NamedTuple):
    """A field, with the space around its value."""

    name: str
    label: str
    span: Span


@lru_cache(maxsize=512)
def field_name(label: str) -> str:
    """One name for every spelling of a label. An unknown label keeps its own words."""
    without_remarks = re.sub(r"\([^()]*\)", "", label)
    name = " ".join(re.findall(r"[^\W_]+|#", fold(without_remarks)))
    if name == NOTES:
        # A label must not pass for the prose that has none.
        return "note"
    return _NAMES.get(name, name)


def defused(value: str) -> str:
    """A value in which nothing reads as a label."""

    def escaped(label: re.Match[str]) -> str:
        if _name_of(label) in _WELL_KNOWN:
            return label[0].replace(":", "\\:")
        return label[0]

    return _LABEL.sub(escaped, value)


class FieldReader:
    def __init__(self, text: str, prose: str) -> None:
        """`prose` is the text with its code blocks blanked out. Labels are looked for in it."""
        self._text, self._prose = text, prose

    def read(self, span: Span, line: int, opening: str, *, run_on: bool = False) -> list[Field]:
        """The fields in a span that starts on `line`.

        Words before the first label are named `opening`. With `run_on`, as in a bullet entry,
        a plain "Reason:" may start a field in the middle of a line.
        """
        fields = []
        counted_to = span.start
        for piece in self._pieces(span, opening, run_on=run_on):
            start = piece.span.start
            padded = self._text[start : piece.span.end]
            value = padded.strip()
            if value:
                start += len(padded) - len(padded.lstrip())
            if piece.name in _SHORT_FIELDS:
                value = value.rstrip(" ·|;,")
            line += self._text.count("\n", counted_to, start)
            counted_to = start
            if piece.label or value:
                value_span = Span(start, start + len(value))
                fields.append(Field(piece.name, piece.label, value, value_span, line))
        return fields

    def _pieces(self, span: Span, opening: str, *, run_on: bool) -> Iterator[_Piece]:
        labels = self._labels(span, run_on=run_on)
        borders = [label.span.start for label in labels] + [span.end]
        yield _Piece(opening, "", Span(span.start, borders[0]))
        for label, border in zip(labels, borders[1:], strict=True):
            end = self._end_of_value(label, border)
            yield _Piece(label.name, label.text, Span(label.span.end, end))
            if end < border:
                yield _Piece(NOTES, "", Span(end, border))

    def _end_of_value(self, label: _Label, next_label: int) -> int:
        if label.name in _SHORT_FIELDS:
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

    def _labels(self, span: Span, *, run_on: bool) -> list[_Label]:
        labels = []
        first_indent = None
        for found in _LABEL.finditer(self._prose, span.start, span.end):
            name = _name_of(found)
            if found["lead"] is None:
                if not self._counts_within_a_line(found, name, run_on=run_on):
                    continue
            else:
                indent = len(found["indent"].expandtabs(_TAB_SIZE))
                nested = first_indent is not None and indent > first_indent + 1 and found["marker"]
                stands_out = found["bold"] and (found["marker"] or indent == 0)
                if nested or not (name in _WELL_KNOWN or stands_out):
                    continue
                if first_indent is None:
                    first_indent = indent
            labels.append(_Label(name, found[0], Span(*found.span()), bool(found["marker"])))
        return labels

    def _counts_within_a_line(self, found: re.Match[str], name: str, *, run_on: bool) -> bool:
        if name not in _WELL_KNOWN:
            return False
        if found["bold"]:
            return True
        before_the_space = self._prose[max(0, found.start() - 2)]
        return run_on and before_the_space in _CLAUSE_ENDS


def _name_of(label: re.Match[str]) -> str:
    return field_name(label["bold"] or label["plain"])
