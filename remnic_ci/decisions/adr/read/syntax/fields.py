"""The labelled values on a record's lines and in its tables: "Status: Accepted"."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Span
from remnic_ci.core.text.outline import TABLE_RULE, Outline, cells
from remnic_ci.decisions.adr.read.syntax.badges import status_badge_start
from remnic_ci.decisions.adr.read.syntax.roles import FIELD_ROLES, RULE_ROLES, Role, role_of
from remnic_ci.decisions.links import starts_with_link_phrase
from remnic_ci.decisions.statuses import read_status

# "- 2024-05-06: accepted"
DATED_LINE = lazy_pattern(r"\W{0,4}\d{4}-\d\d-\d\d")
_LABEL = lazy_pattern(
    r"""(?:
        ^[^\w\n]{0,12}                  # the line's start, past a bullet or an emoji
        | [|·•;—][\ *]{1,4}             # Date: 2024-05-06 | Status:
        | \ \ \*\* | \.\ \*\* | (?<=\ )\*\*     # Date: 2024-05-06 **Status:**
        | <br\ ?/?>[\ *]{0,3}
    )_{0,2}
    (?P<label>[^\W\d_][\w\ -]{0,24}?)
    [*_]{0,2}\ ?(?:::?|：)(?:[*_]{1,2}(?=\s|$))?[\ \t]*
    """,
    re.VERBOSE,
)
# A formatter joins "Date: 2024-05-06" and "Status: Accepted" with a mere space.
_JOINED_LABEL = lazy_pattern(
    r"""(?<=\ )[*_]{0,2}
    (?P<label>Status|STATUS|Statut|État|Estado|Situação|Stato|Статус|Date|Fecha|Datum
        |Supersedes|Superseded\ [Bb]y|Entity\ refs|Enforce|Forbids?
        |ステータス|状態|日付|状态|狀態|日期|상태|날짜
        |(?<=\d\ )(?:status|State))         # Prose has these too, so only after a date.
    [*_]{0,2}\ ?[:：](?:[*_]{1,2}(?=\s|$))?[\ \t]*
    """,
    re.VERBOSE,
)
_BULLET = lazy_pattern(r"(?P<indent>\s*)[-*+] ")
# "**Status**" on a line of its own
_BOLD_LABEL = lazy_pattern(r"[*_]{1,2}(?P<label>[^*_]{1,24})[*_]{1,2}\s*$")
# "**Status** Accepted" or "**Date** 2024-05-06"
LABEL_WITHOUT_A_COLON = lazy_pattern(
    r"(?:[-*+] +)?(?:\*\*|__)(?P<label>[^*_:：]{1,24})(?:\*\*|__)[ \t]+(?:[-–—] )?(?=[^\s:：])"
)
# A bullet, a table row, an attribute or a blank line
_NEW_ITEM = lazy_pattern(r"\s*(?:[-*+] |\||:\w+:|$)")
_QUOTED = lazy_pattern(r'"(?:\\"|[^"]){0,1000}(?:"|$)')
_LONGEST_LINE = 2000
# A line that is longer than this may have been broken by wrapping.
WRAPPED_WIDTH = 50


class FieldPlace(Enum):
    FRONTMATTER = auto()
    # Under a heading of its own.
    SECTION = auto()
    LINE = auto()
    # In a table: beside its label, or under it.
    ROW = auto()
    COLUMN = auto()
    # A picture with no label beside it.
    BADGE = auto()


IN_A_TABLE = (FieldPlace.ROW, FieldPlace.COLUMN)


class HeaderField(NamedTuple):
    role: Role
    place: FieldPlace
    text: str
    line: int
    span: Span
    # All that belongs to the field, its label and any further prose included.
    extent: Span


class HeaderFieldReader:
    """Lines count from 0 here, and from 1 in the fields that come out."""

    def __init__(self, outline: Outline, *, allows_for_wrapping: bool = True) -> None:
        self.outline = outline
        self._allows_for_wrapping = allows_for_wrapping
        self.text = "\n".join(outline.lines)

    def between(self, start: int, end: int, skipped: int | None = None) -> Iterator[HeaderField]:
        among_labels = has_status = False
        for line in range(start, end):
            text = self.outline.prose(line)
            if not text.strip() or line == skipped:
                among_labels = False
                continue
            text = _without_labels_in_rules(text)
            labels = _labels_in(_without_labels_in_rules(self.outline.lines[line][:_LONGEST_LINE]))
            if self._allows_for_wrapping and (bare := _label_without_a_colon(text)):
                labels = [bare, *(label for label in labels if label.start() > bare.end())]
            is_wrapped = among_labels and len(self.outline.lines[line - 1]) > WRAPPED_WIDTH
            among_labels = among_labels or bool(labels)
            if among_labels and self._allows_for_wrapping:
                labels = _with_joined_labels(labels, text, is_wrapped, has_status)
            found = []
            if text.lstrip().startswith("|") or self._is_table_rule(line + 1):
                found = self._in_table(line, end)
            found = found or list(self._on_line(labels, line, end))
            has_status = has_status or any(field.role is Role.STATUS for field in found)
            yield from found or self._without_a_label(line, end)

    def field(
        self, role: Role, place: FieldPlace, span: Span, line: int, extent: Span
    ) -> HeaderField:
        """The field whose value lies in `span`, without the space around it."""
        padded = self._text_at(span)
        value = padded.strip()
        start = span.start + padded.index(value)
        return HeaderField(role, place, value, line + 1, Span(start, start + len(value)), extent)

    def span_of_lines(self, first: int, last: int) -> Span:
        starts = self.outline.starts
        return Span(starts[first], starts[last] + len(self.outline.lines[last]))

    def _without_a_label(self, line: int, end: int) -> list[HeaderField]:
        text = self.outline.lines[line]
        if starts_with_link_phrase(text) and not self._is_mid_sentence(line):
            span = self.span_of_lines(line, self._last_of_item(line, end))
            return [self.field(Role.LINKS, FieldPlace.LINE, span, line, span)]
        column = status_badge_start(text[:_LONGEST_LINE])
        if column is not None:
            whole = self.span_of_lines(line, line)
            span = Span(whole.start + column, whole.end)
            return [self.field(Role.STATUS, FieldPlace.BADGE, span, line, span)]
        return []

    def _is_mid_sentence(self, line: int) -> bool:
        """Only wrapping put it at the start of a line."""
        starts_small = self.outline.lines[line].lstrip()[:1].islower()
        above = self.outline.prose(line - 1).strip()
        is_wrapped = line > 0 and starts_small and len(above) > WRAPPED_WIDTH
        return is_wrapped and self._allows_for_wrapping

    def _on_line(self, labels: list[re.Match[str]], line: int, end: int) -> Iterator[HeaderField]:
        line_start = self.outline.starts[line]
        for position, label in enumerate(labels, 1):
            role = role_of(label["label"])
            if role is None or role not in FIELD_ROLES:
                continue
            value_start = line_start + label.end()
            if position < len(labels):
                span = Span(value_start, line_start + labels[position].start())
            elif role in RULE_ROLES:
                span = Span(value_start, self.span_of_lines(line, self._last_rule(line, end)).end)
            else:
                span = self._last_value_on_line(value_start, line, end)
            extent = Span(line_start + label.start(), span.end)
            yield self.field(role, FieldPlace.LINE, span, line, extent)

    def _last_value_on_line(self, start: int, line: int, end: int) -> Span:
        """It may run on over the next lines, or stand alone further down."""
        item = self.span_of_lines(line, self._last_of_item(line, end))
        span = Span(start, item.end)
        if self._text_at(span).strip():
            return span
        for below in range(line + 1, end):
            if self.outline.prose(below).strip():
                if read_status(self.outline.lines[below]).status:
                    return self.span_of_lines(below, below)
                break
        return span

    def _last_rule(self, line: int, end: int) -> int:
        """Rules may be listed below their label."""
        label_indent = -1
        if own_bullet := _BULLET.match(self.outline.lines[line]):
            label_indent = len(own_bullet["indent"])
        last = self._last_of_item(line, end)
        has_no_value = self.outline.lines[line].rstrip(" *_").endswith(":") and last == line
        for below in range(last + 1, end):
            text = self.outline.prose(below)
            if below <= last or not text.strip():
                continue
            bullet = _BULLET.match(text)
            if not (has_no_value and bullet and len(bullet["indent"]) > label_indent):
                break
            last = self._last_of_item(below, end)
        return last

    def _last_of_item(self, line: int, end: int) -> int:
        while line + 1 < end and _continues_an_item(self.outline.prose(line + 1)):
            line += 1
        return line

    def _in_table(self, line: int, end: int) -> list[HeaderField]:
        row = self._cells(line)
        first_body_line = line + 2
        is_table_head = self._is_table_rule(line + 1) and first_body_line < end
        if is_table_head and self._cells(first_body_line) and not self._is_label_and_value(row):
            return self._in_columns(row, first_body_line, end)
        if len(row) < 2:
            return []
        label, value, *_ = row
        role = role_of(self._text_at(label))
        if role is None or role not in FIELD_ROLES:
            return []
        return [self.field(role, FieldPlace.ROW, value, line, self.span_of_lines(line, line))]

    def _is_label_and_value(self, row: list[Span]) -> bool:
        """As in "| Status | Accepted |", though it stands where a table's head does."""
        if len(row) != 2:
            return False
        value = self._text_at(row[1])
        return bool(read_status(value).status or DATED_LINE.match(value))

    def _in_columns(self, head: list[Span], line: int, end: int) -> list[HeaderField]:
        roles = [role_of(self._text_at(cell)) for cell in head]
        has_more_rows = line + 1 < end and "|" in self.outline.lines[line + 1]
        # A table with several rows lists revisions or options, each with a status of its own.
        if has_more_rows and roles[:1] != [Role.STATUS]:
            return []
        found = []
        for role, cell in zip(roles, self._cells(line), strict=False):
            if role is not None and role in FIELD_ROLES:
                found.append(self.field(role, FieldPlace.COLUMN, cell, line, cell))
        return found

    def _cells(self, line: int) -> list[Span]:
        offset = self.outline.starts[line]
        in_line = cells(self.outline.prose(line))
        return [Span(offset + cell.start, offset + cell.end) for cell in in_line]

    def _is_table_rule(self, line: int) -> bool:
        return line < len(self.outline.lines) and bool(TABLE_RULE.match(self.outline.prose(line)))

    def _text_at(self, span: Span) -> str:
        return self.text[span.start : span.end]


def _without_labels_in_rules(line: str) -> str:
    """A rule may ban any text, even "Status: 500". Positions stay."""
    start = line.find(" contain")
    if start < 0 or "`" not in line[:start]:
        return line
    return line[:start] + _QUOTED.sub(lambda text: text[0].replace(":", "."), line[start:])


def _labels_in(text: str) -> list[re.Match[str]]:
    """The line's first label, and each later one that we know."""
    labels = list(_LABEL.finditer(text))
    if labels:
        return [labels[0], *(later for later in labels[1:] if role_of(later["label"]))]
    if bold := _BOLD_LABEL.match(text):
        return [bold]
    return []


def _label_without_a_colon(text: str) -> re.Match[str] | None:
    """Only its value tells it from a sentence that starts in bold."""
    found = LABEL_WITHOUT_A_COLON.match(text)
    if found is None:
        return None
    role, value = role_of(found["label"]), text[found.end() :]
    is_a_status = role is Role.STATUS and read_status(value).status
    return found if is_a_status or (role is Role.DATE and DATED_LINE.match(value)) else None


def _with_joined_labels(
    labels: list[re.Match[str]], text: str, is_wrapped: bool, has_status: bool
) -> list[re.Match[str]]:
    by_end = {label.end(): label for label in labels}
    has_status = has_status or any(role_of(label["label"]) is Role.STATUS for label in labels)
    for joined in _JOINED_LABEL.finditer(text, 0, _LONGEST_LINE):
        value = text[joined.end() :]
        # In "Symptom: HTTP Status: 500" it is not the record's.
        is_other_value = value and not read_status(value).status
        if role_of(joined["label"]) is Role.STATUS and (has_status or is_other_value):
            continue
        # "Build Status:" is a label of its own, unless "Build" ends the line above.
        longer = by_end.get(joined.end())
        if longer is None or (is_wrapped and longer[0][0].isalpha()):
            by_end[joined.end()] = joined
    return [by_end[end] for end in sorted(by_end)]


def _continues_an_item(text: str) -> bool:
    starts_something = _NEW_ITEM.match(text) or _LABEL.match(text) or starts_with_link_phrase(text)
    return not starts_something and bool(re.search(r"\w", text))
