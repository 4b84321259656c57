"""The title, status, date and links that a record states in its body."""

from collections.abc import Sequence

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Span
from remnic_ci.core.text.outline import Heading
from remnic_ci.decisions.adr.read.syntax.fields import FieldPlace, HeaderField, HeaderFieldReader
from remnic_ci.decisions.adr.read.syntax.roles import (
    FIELD_ROLES,
    RULE_ROLES,
    Role,
    heading_role,
    is_aside,
    role_of,
)
from remnic_ci.decisions.adr.read.syntax.statement import statement_line

_UP_TO_THE_COLON = lazy_pattern(r"[^:：]*[:：][*_ ]*")
_SECTION_LEVEL = 2
# These count wherever they stand in another field's section.
_GUEST_ROLES = (Role.DATE, Role.REFS, *RULE_ROLES)


class Header:
    def __init__(
        self, reader: HeaderFieldReader, lines: range, headings: Sequence[Heading]
    ) -> None:
        """The record takes up these `lines` of the reader's file, and has these `headings`."""
        self._reader = reader
        self._outline = reader.outline
        self.lines = lines
        self.headings = headings
        # The file's text, with its frontmatter and comments blanked out.
        self.text = reader.text
        self.title: Heading | None = None
        title_line = None
        sections = headings
        if sections and not heading_role(sections[0].text):
            self.title, *sections = sections
            title_line = self.title.line

        ends = [*(heading.line for heading in sections), lines.stop]
        self.fields = list(reader.between(lines.start, ends[0], skipped=title_line))
        aside: Heading | None = None
        for heading, end in zip(sections, ends[1:], strict=True):
            if aside and heading.level > aside.level:
                continue
            if is_aside(heading.text):
                aside = heading
            else:
                aside = None
                self.fields += self._in_section(heading, end, is_first=heading is sections[0])

    def with_role(self, role: Role) -> list[HeaderField]:
        return [field for field in self.fields if field.role is role]

    def _in_section(self, heading: Heading, end: int, *, is_first: bool) -> list[HeaderField]:
        role = heading_role(heading.text)
        if role is None:
            # A subtitle may stand between the title and the fields.
            if is_first and not self.with_role(Role.STATUS):
                return list(self._reader.between(heading.body, end))
            return []
        if role is Role.STATUS and self._is_another_status(heading, is_first=is_first):
            return []
        if role in FIELD_ROLES:
            return self._in_field_section(role, heading, end)
        if role is Role.HEADER:
            return list(self._reader.between(heading.body, end))
        if role is Role.LINKS:
            found = self._reader.between(heading.body, end)
            return [field for field in found if field.role not in (Role.STATUS, Role.DATE)]
        return []

    def _is_another_status(self, heading: Heading, *, is_first: bool) -> bool:
        """A subsection's own status, or a chapter on the application's state."""
        if heading.level > _SECTION_LEVEL and self.with_role(Role.STATUS):
            return True
        is_named_state = role_of(heading.text) is Role.STATUS and "state" in heading.text.lower()
        return is_named_state and not is_first

    def _in_field_section(self, role: Role, heading: Heading, end: int) -> list[HeaderField]:
        extent = Span(self._outline.offset(heading.line), self._outline.offset(end))
        found = self._reader.between(heading.body, end)
        inner = [field for field in found if field.place is not FieldPlace.BADGE]
        own: HeaderField | None
        if role_of(heading.text):
            own = self._under_heading(role, heading, end, inner)
        else:
            own = self._in_heading(role, heading)
        if own is None:
            nothing = Span(extent.end, extent.end)
            own = HeaderField(role, FieldPlace.SECTION, "", heading.line + 1, nothing, extent)
        guests = [field for field in inner if field.role in _GUEST_ROLES and field.role is not role]
        return [own._replace(extent=extent), *guests]

    def _in_heading(self, role: Role, heading: Heading) -> HeaderField:
        """As in "## Status: Accepted"."""
        whole = span = self._reader.span_of_lines(heading.line, heading.line)
        if label := _UP_TO_THE_COLON.match(self.text, whole.start):
            span = Span(label.end(), whole.end)
        return self._reader.field(role, FieldPlace.SECTION, span, heading.line, whole)

    def _under_heading(
        self, role: Role, heading: Heading, end: int, inner: list[HeaderField]
    ) -> HeaderField | None:
        """A value that has the section's label again, unless a plain statement precedes it."""
        labelled = next((field for field in inner if field.role is role), None)
        date_lines = {field.line - 1 for field in inner if field.role is Role.DATE}
        first = statement_line(self._outline, heading.body, end, date_lines)
        if first is None:
            return labelled
        if labelled and (labelled.place is not FieldPlace.LINE or labelled.line - 1 <= first):
            return labelled
        last = first
        while last + 1 < end and self._outline.lines[last + 1].strip():
            last += 1
        paragraph = self._reader.span_of_lines(first, last)
        return self._reader.field(role, FieldPlace.SECTION, paragraph, first, paragraph)
