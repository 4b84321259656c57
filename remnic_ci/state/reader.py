"""Finding where each entry starts and ends: under a heading, in a table row or at a bullet."""

from bisect import bisect_left
from collections.abc import Iterator

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.state.entries import Id, after_id, build_entry, id_at
from remnic_ci.state.fields import field_name, read_fields
from remnic_ci.state.model import NOTES, TITLE, Entry, Field, Section, Table
from remnic_ci.state.sections import read_sections
from remnic_ci.text.file import Span
from remnic_ci.text.outline import (
    TABLE_RULE,
    THEMATIC_BREAK,
    Outline,
    blank,
    cells,
    markdown_outline,
)

_ANY_MARKER = lazy_pattern(r"(?m)^(?:<{7}|>{7}|\|{7}|={7})(?: .*)?$")
_BULLET = lazy_pattern(r" {0,3}(?:(?:[-*+]|\d{1,9}[.)])[ \t]+(?:\[[ xX]\] )?|(?=\*\*))")
_BLOCK_START = lazy_pattern(r" ?(?:(?:[-*+]|\d{1,9}[.)]) |\|)")
_ASIDE = lazy_pattern(r"#{1,6} .*|(\*{1,2}|_{1,2})[^*_\n]+\1")
_FIELD_LINE = lazy_pattern(r"(?:[-*+] +)?\*\*[^*]{1,40}(?:\*\*:|:\*\*)")
_STANDARDS = ("UTF", "ISO", "SHA", "AES", "RFC", "CVE")
_USUAL_PREFIXES = ("AD", "ADR", "DEC", "D")
_DEFINES = lazy_pattern(r"[ \t]*(?:[:.—–(\[]|- |$)")


class Reader:
    def __init__(self, path: str, text: str, *, conflicted: bool, outline: Outline) -> None:
        self._path, self._text, self._raw = path, text, text.split("\n")
        if conflicted:
            outline = markdown_outline(_ANY_MARKER.sub(lambda found: blank(found[0]), text))
        self.outline = outline
        self.visible = "\n".join(outline.lines)
        self._prose = "\n".join(
            " " * len(line) if n in outline.code else line for n, line in enumerate(outline.lines)
        )
        self.sections = read_sections(outline)
        self.table: Table | None = None
        self._current_table: Table | None = None
        self._headings = {heading.line: heading for heading in outline.headings}
        titled = (self._heading_id(line) for line in self._headings)
        self._titled_slots = {found.slot for found in titled if found}

    def read(self, section: Section) -> Iterator[Entry]:
        line, end = (bisect_left(self.outline.starts, offset) for offset in section.body)
        if section.body.end == len(self._text):
            end = len(self._raw)
        while line < end:
            entry = self._heading_entry(line, end) or self._row(line) or self._bullet(line, end)
            if entry:
                yield entry
            line = max(line + 1, bisect_left(self.outline.starts, entry.span.end) if entry else 0)

    def _line(self, line: int) -> Span:
        start = self.outline.starts[line]
        return Span(start, start + len(self._raw[line]))

    def _place(self, line: int, end: int) -> tuple[Span, int, str]:
        """An entry's lines, less the headings, footers and comments that trail it."""
        while end - 1 > line:
            start = end - 1
            while start > line and self._raw[start].strip() and self._raw[start - 1].strip():
                start -= 1
            if start == line or not self._is_aside(start, end, line):
                break
            end = start
        span = Span(self.outline.offset(line), self.outline.offset(end))
        return span, line + 1, self._text[span.start : span.end]

    def _is_aside(self, start: int, end: int, first: int) -> bool:
        block = "\n".join(self.outline.lines[start:end]).strip()
        if not block or start in self.outline.code or not _ASIDE.fullmatch(block):
            return not block
        # The first block under a heading may be all that the entry says.
        return any(self._raw[line].strip() for line in range(start - 1, first, -1))

    def _fields(self, span: Span, line: int, opening: str, *, run_on: bool = False) -> list[Field]:
        return list(read_fields(self.visible, self._prose, span, line + 1, opening, run_on=run_on))

    def _heading_id(self, line: int) -> Id | None:
        return id_at(self.visible, *self._line(line)) if line in self._headings else None

    def _heading_entry(self, line: int, limit: int) -> Entry | None:
        identifier = self._heading_id(line)
        if identifier is None:
            return None
        heading = self._headings[line]
        later = range(heading.body, limit)
        end = next(
            (n for n in later if self._ends_heading_entry(n, heading.level, identifier)), limit
        )
        place = self._place(line, end)
        fields, start = after_id(self.visible, identifier.end, self._line(line).end, line + 1)
        title = self.visible[start : self._line(line).end].rstrip(" \t#")
        if title:
            fields.append(Field(TITLE, "", title, Span(start, start + len(title)), line + 1))
        body = Span(min(self.outline.offset(heading.body), place[0].end), place[0].end)
        fields += self._fields(body, heading.body, NOTES)
        return build_entry(self._path, identifier, "heading", place, fields)

    def _ends_heading_entry(self, line: int, level: int, own: Id) -> bool:
        if line in self._headings:
            other = self._heading_id(line)
            sibling = other is not None and other.slot[0] == own.slot[0] and other.slot != own.slot
            return sibling or self._headings[line].level <= level
        text = self.outline.prose(line)
        if own.slot[0] in text and (other := self._bullet_id(line) or self._row_id(line)):
            # A log may change form part-way; a list of related entries is no such change.
            return (
                other.slot[0] == own.slot[0]
                and other.slot not in self._titled_slots
                and other.slot > own.slot
            )
        if THEMATIC_BREAK.match(text):
            below = next((t for t in self.outline.lines[line + 1 : line + 4] if t.strip()), "")
            return not _FIELD_LINE.match(below)
        header = self._header(line)
        return bool(header and {"id", "decision"} <= set(header.columns))

    def _header(self, line: int) -> Table | None:
        text = self.outline.prose(line)
        if (
            "|" not in text
            or line + 1 == len(self._raw)
            or not TABLE_RULE.match(self.outline.prose(line + 1))
        ):
            return None
        columns = tuple(field_name(text[slice(*cell)]) for cell in cells(text))
        written = "\n".join(self._raw[line : line + 2]) + "\n"
        return Table(columns, written, self.outline.offset(line + 2))

    def _row_id(self, line: int) -> Id | None:
        text = self.outline.prose(line)
        return id_at(self.visible, *self._line(line)) if text.lstrip().startswith("|") else None

    def _row(self, line: int) -> Entry | None:
        text, start = self.outline.prose(line), self.outline.starts[line]
        if "|" not in text or (_BULLET.match(text) and text.lstrip()[1:2] != "*"):
            return None
        if header := self._header(line):
            self._current_table = header
            self.table = header if {"id", "decision"} & set(header.columns) else self.table
            return None
        spans = [Span(start + left, start + right) for left, right in cells(text)]
        for table in (self._current_table, self.table, None):
            if table is None and not text.lstrip().startswith("|"):
                continue
            columns = table.columns if table else ("id", "decision")
            entry = self._row_of(line, _fitted(self.visible, spans, columns), columns, table)
            if entry:
                self.table = table or self.table
                return entry
        return None

    def _row_of(
        self, line: int, spans: list[Span], columns: tuple[str, ...], table: Table | None
    ) -> Entry | None:
        at = columns.index("id") if "id" in columns else 0
        identifier = id_at(self.visible, *spans[at]) if len(spans) > max(at, 1) else None
        if identifier is None:
            return None
        fields, start = after_id(self.visible, identifier.end, spans[at].end, line + 1)
        fields += self._fields(Span(start, spans[at].end), line, TITLE)
        for index, (name, span) in enumerate(zip(columns, spans, strict=False)):
            if index != at:
                found = self._fields(span, line, name) or [Field(name, "", "", span, line + 1)]
                fields += [field._replace(label=field.label or "|") for field in found]
        place = self._place(line, line + 1)
        return build_entry(self._path, identifier, "table", place, fields, table)

    def _bullet_id(self, line: int) -> Id | None:
        marker = _BULLET.match(self.outline.prose(line))
        start, end = self._line(line)
        found = id_at(self.visible, start + marker.end(), end) if marker else None
        if found is None:
            return None
        emphasised = self.visible[found.span.start - 1] in "*_`[" or found.end > found.span.end
        # Not UTF-8 or ISO-8601: a log's numbers have a usual prefix, leading zeros or a colon.
        likely = found.slot[0] in _USUAL_PREFIXES or "-0" in found.text
        defines = _DEFINES.match(self.visible, found.end, end) and found.slot[0] not in _STANDARDS
        return found if defines or (emphasised and likely) else None

    def _bullet(self, line: int, limit: int) -> Entry | None:
        identifier = self._bullet_id(line)
        if identifier is None:
            return None
        end = next((n for n in range(line + 1, limit) if self._ends_bullet(n, line)), limit)
        place = self._place(line, end)
        fields, start = after_id(self.visible, identifier.end, self._line(line).end, line + 1)
        body = self._fields(Span(start, place[0].end), line, "decision", run_on=True)
        if sum(field.name == "decision" for field in body) > 1 and not body[0].label:
            body[0] = body[0]._replace(name=TITLE)
        return build_entry(self._path, identifier, "bullet", place, fields + body)

    def _ends_bullet(self, line: int, first: int) -> bool:
        text, opening = self.outline.lines[line], self.outline.lines[first]
        indented = len(text) - len(text.lstrip()) > len(opening) - len(opening.lstrip()) + 1
        if not text.strip() or indented or text.startswith("\t"):
            return False
        if line in self._headings or THEMATIC_BREAK.match(text) or self._bullet_id(line):
            return True
        # An entry that is a bold paragraph owns the list under it.
        if opening.lstrip().startswith("**") and _BLOCK_START.match(text):
            return False
        return bool(_BLOCK_START.match(text)) or not self.outline.lines[line - 1].strip()


def _fitted(text: str, spans: list[Span], columns: tuple[str, ...]) -> list[Span]:
    """Rejoin the cells that an unescaped `|` split: inside code first, else in Decision."""
    surplus = len(spans) - len(columns) if columns else 0
    fitted: list[Span] = []
    in_code = False
    for span in spans:
        if surplus > 0 and in_code:
            fitted[-1], surplus = Span(fitted[-1].start, span.end), surplus - 1
        else:
            fitted.append(span)
        in_code ^= text.count("`", *span) % 2 == 1
    if surplus > 0:
        at = columns.index("decision") if "decision" in columns else max(len(columns) - 1, 0)
        fitted[at : at + surplus + 1] = [Span(fitted[at].start, fitted[at + surplus].end)]
    return fitted
