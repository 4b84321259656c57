"""The status, date and links that a record states in its body."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from remnic_ci.adr.headings import ASIDE, heading_role, role_of
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.links import starts_with_link_phrase
from remnic_ci.decisions.statuses import read_status
from remnic_ci.text.file import Span
from remnic_ci.text.outline import TABLE_RULE, THEMATIC_BREAK, Heading, Outline, cells

_FIELD_ROLES = ("status", "date", "supersedes", "superseded by", "refs", "enforce", "forbid")
RULE_ROLES = ("enforce", "forbid")
_LABEL = lazy_pattern(
    r"(?:^[^\w\n]{0,12}|[|·•;—][ *]{1,4}|  \*\*|\. \*\*|<br ?/?>[ *]{0,3}|(?<= )\*\*)_{0,2}"
    r"(?P<label>[^\W\d_][\w -]{0,24}?)[*_]{0,2} ?(?:::?|：)(?:[*_]{1,2}(?=\s|$))?[ \t]*"
)
_BOLD_HEADING = lazy_pattern(r"[*_]{1,2}([^*_]{1,24})[*_]{1,2}\s*$")
_NEW_ITEM = lazy_pattern(r"\s*(?:[-*+] |\||:\w+:|$)")
_DATED_LINE = lazy_pattern(r"\W{0,4}\d{4}-\d\d-\d\d")


class Field(NamedTuple):
    # A role, or "links" for a line that states supersession in its own words.
    name: str
    kind: Literal["frontmatter", "section", "line", "row", "column"]
    text: str
    line: int
    span: Span
    # All that belongs to the field, its label and any further prose included.
    extent: Span


class Header:
    def __init__(self, outline: Outline) -> None:
        self._outline, self.text = outline, "\n".join(outline.lines)
        headings = outline.headings
        self.title: Heading | None = None
        if headings and not heading_role(headings[0].text):
            self.title = headings[0]
        sections = headings[1:] if self.title else headings
        ends = [*(heading.line for heading in sections), len(outline.lines)]
        self.fields = list(self._fields(0, ends[0]))
        aside_level = 0
        for heading, end in zip(sections, ends[1:], strict=True):
            if not aside_level or heading.level <= aside_level:
                aside_level = heading.level if ASIDE.search(heading.text) else 0
            if not aside_level:
                self.fields += self._section(heading, end, first=heading is sections[0])

    def _section(self, heading: Heading, end: int, *, first: bool) -> Iterator[Field]:
        role = heading_role(heading.text)
        if role in RULE_ROLES:
            role = ""
        stated = any(field.name == "status" for field in self.fields)
        if role in _FIELD_ROLES and not (role == "status" and stated and heading.level > 2):
            if role_of(heading.text) == "status" and "state" in heading.text.lower() and not first:
                return
            yield from self._section_fields(role, heading, end)
        elif role == "header" or (first and not role and not stated):
            yield from self._fields(heading.body, end)
        elif role == "links":
            found = self._fields(heading.body, end)
            yield from (field for field in found if field.name not in ("status", "date"))

    def _section_fields(self, role: str, heading: Heading, end: int) -> Iterator[Field]:
        extent = Span(self._outline.offset(heading.line), self._outline.offset(end))
        inner = [
            f for f in self._fields(heading.body, end) if f.name != "links" or role != "status"
        ]
        own = next((field for field in inner if field.name == role), None)
        if not role_of(heading.text):
            label = re.compile(r"[^:：]*[:：][*_ ]*").match(self.text, extent.start)
            span = Span(label.end() if label else extent.start, self._end_of(heading.line))
            own = self._field(role, "section", span, heading.line, extent)
        else:
            line = self._statement_line(
                heading, end, {field.line - 1 for field in inner if field.name == "date"}
            )
            if own is None or (line is not None and line + 1 < own.line and own.kind == "line"):
                own = self._paragraph(role, line, end, extent) if line is not None else None
        empty = Field(role, "section", "", heading.line + 1, Span(extent.end, extent.end), extent)
        yield own._replace(extent=extent) if own else empty
        yield from (
            field
            for field in inner
            if field.name in ("date", "refs", *RULE_ROLES) and field.name != role
        )

    def _statement_line(self, heading: Heading, end: int, dates: set[int]) -> int | None:
        """The line of a section that holds its value, past any guidance."""
        lines = self._outline.lines
        filled = [n for n in range(heading.body, end) if lines[n].strip() and n not in dates]
        filled = [
            n
            for n in filled
            if not THEMATIC_BREAK.match(lines[n])
            and not re.match(r"\[[^\]]+\]: |\[\[|\.\. _", lines[n])
        ]
        quoted = [n for n in filled if lines[n].lstrip().startswith(">")]
        ticked = [n for n in filled if re.match(r"\s*[-*+] \[[xX]\]", lines[n])]
        dated = [n for n in filled if _DATED_LINE.match(lines[n]) and read_status(lines[n]).status]
        guidance = set(quoted) | {
            n + 1 for n in quoted if n + 1 < end and not read_status(lines[n + 1]).status
        }
        plain = [n for n in filled if n not in guidance and n not in self._outline.code]
        if (
            plain
            and read_status(lines[plain[0]]).status
            and plain[0] not in dated
            and not re.match(r"\s*[-*+] \[ \]", lines[plain[0]])
        ):
            return plain[0]
        subheading = [end] if end < len(lines) and not filled else []
        known = [n for n in (*quoted[:1], *filled[:1], *subheading) if read_status(lines[n]).status]
        # A list of dated statuses is a history, and its newest line holds.
        newest = sorted(dated, key=lambda n: (re.sub(r"\D", "", lines[n])[:8], n))[-1:]
        return next(iter([*ticked, *newest, *known, *plain]), None)

    def _paragraph(self, role: str, line: int, end: int, extent: Span) -> Field:
        last = line
        while last + 1 < end and self._outline.lines[last + 1].strip():
            last += 1
        span = Span(self._outline.starts[line], self._end_of(last))
        return self._field(role, "section", span, line, extent)

    def _fields(self, start: int, end: int) -> Iterator[Field]:
        title_line = self.title.line if self.title else None
        for line in range(start, end):
            text = self._outline.prose(line)
            if not text.strip() or line == title_line:
                continue
            found = (
                list(self._table_fields(line, end))
                if text.lstrip().startswith("|") or self._is_rule(line + 1)
                else []
            )
            found = found or list(self._line_fields(line, end))
            if not found and starts_with_link_phrase(text):
                span = Span(self._outline.starts[line], self._end_of(self._last_of_item(line, end)))
                found = [self._field("links", "line", span, line, span)]
            yield from found

    def _line_fields(self, line: int, end: int) -> Iterator[Field]:
        text, start = self._outline.lines[line][:2000], self._outline.starts[line]
        labels = list(_LABEL.finditer(text)) or list(filter(None, [_BOLD_HEADING.match(text)]))
        labels = [found for n, found in enumerate(labels) if not n or role_of(found[1])]
        for found, after in zip(labels, [*labels[1:], None], strict=False):
            role = role_of(found[1])
            if role not in _FIELD_ROLES:
                continue
            stop = start + after.start() if after else self._end_of(self._last_of_item(line, end))
            span = Span(start + found.end(), stop)
            if not self.text[slice(*span)].strip() and not after:
                span = self._value_below(line, end) or span
            yield self._field(role, "line", span, line, Span(start + found.start(), span.end))

    def _value_below(self, line: int, end: int) -> Span | None:
        below = next((n for n in range(line + 1, end) if self._outline.prose(n).strip()), None)
        if below is None or not read_status(self._outline.lines[below]).status:
            return None
        return Span(self._outline.starts[below], self._end_of(below))

    def _table_fields(self, line: int, end: int) -> Iterator[Field]:
        row = self._cells(line)
        roles = [role_of(self.text[slice(*cell)]) for cell in row]
        below = self._cells(line + 2) if self._is_rule(line + 1) and line + 2 < end else []
        keyed_rows = len(row) == 2 and (
            not below
            or read_status(self.text[slice(*row[1])]).status
            or _DATED_LINE.match(self.text[slice(*row[1])])
        )
        if below and not keyed_rows:
            # A table with several rows lists revisions or options, each with a status of its own.
            if "|" not in "".join(self._outline.lines[line + 3 : min(line + 4, end)]) or roles[
                :1
            ] == ["status"]:
                for role, cell in zip(roles, below, strict=False):
                    if role in _FIELD_ROLES:
                        yield self._field(role, "column", cell, line + 2, cell)
        elif len(row) > 1 and roles[0] in _FIELD_ROLES:
            whole = Span(self._outline.starts[line], self._end_of(line))
            yield self._field(roles[0], "row", row[1], line, whole)

    def _field(
        self,
        name: str,
        kind: Literal["section", "line", "row", "column"],
        span: Span,
        line: int,
        extent: Span,
    ) -> Field:
        value = self.text[slice(*span)]
        start = span.start + (len(value) - len(value.lstrip()) if value.strip() else 0)
        return Field(
            name, kind, value.strip(), line + 1, Span(start, start + len(value.strip())), extent
        )

    def _last_of_item(self, line: int, end: int) -> int:
        while line + 1 < end and not _NEW_ITEM.match(below := self._outline.prose(line + 1)):
            if _LABEL.match(below) or starts_with_link_phrase(below) or not re.search(r"\w", below):
                break
            line += 1
        return line

    def _cells(self, line: int) -> list[Span]:
        start = self._outline.starts[line]
        return [
            Span(start + left, start + right) for left, right in cells(self._outline.prose(line))
        ]

    def _is_rule(self, line: int) -> bool:
        return line < len(self._outline.lines) and bool(TABLE_RULE.match(self._outline.prose(line)))

    def _end_of(self, line: int) -> int:
        return self._outline.starts[line] + len(self._outline.lines[line])
