"""A record's text, taken apart."""

from collections.abc import Mapping
from typing import NamedTuple

from remnic_ci.core.text.file import Span
from remnic_ci.core.text.outline import Outline
from remnic_ci.decisions.adr.read.syntax.dialects import outline_of
from remnic_ci.decisions.adr.read.syntax.fields import HeaderFieldReader
from remnic_ci.decisions.adr.read.syntax.frontmatter import Frontmatter, FrontValue
from remnic_ci.decisions.adr.read.syntax.header import Header
from remnic_ci.decisions.adr.read.syntax.roles import Role, role_of
from remnic_ci.decisions.adr.read.syntax.titles import TitleNumber, title_number
from remnic_ci.decisions.model import Located


class RecordDocument(NamedTuple):
    # Spans and lines count from the start of the file, which may hold other records too.
    file_text: str
    frontmatter: Frontmatter | None
    outline: Outline
    header: Header

    @property
    def span(self) -> Span:
        lines = self.header.lines
        return Span(self.outline.offset(lines.start), self.outline.offset(lines.stop))

    @property
    def text(self) -> str:
        """The record's own."""
        if len(self.header.lines) == len(self.outline.lines):
            return self.file_text
        return self.written(self.span)

    @property
    def values(self) -> Mapping[str, FrontValue]:
        """The frontmatter's, if there is any."""
        if self.frontmatter is None:
            return {}
        return self.frontmatter.values

    @property
    def status_value(self) -> FrontValue | None:
        """Beside `decision-status`, a `status` is that of the page or of the work."""
        return self.values.get("decisionstatus") or self.values.get("status")

    def has_section(self, role: Role) -> bool:
        """Under a heading that starts with its name, or under its key."""
        titles = [
            heading.text for heading in self.header.headings if heading is not self.header.title
        ]
        names = [*titles, *(title.split()[0] for title in titles if title.strip())]
        return role.value in self.values or role in map(role_of, names)

    @property
    def is_toml(self) -> bool:
        return self.frontmatter is not None and self.frontmatter.syntax == "toml"

    @property
    def heading_number(self) -> TitleNumber | None:
        if self.header.title is None:
            return None
        return title_number(self.header.title.text)

    def scalar(self, key: str) -> str:
        """A frontmatter value; empty if it is missing or no scalar."""
        if key in self.values:
            return self.values[key].text
        return ""

    def items(self, *keys: str) -> list[Located]:
        """What these frontmatter keys hold, be it a scalar or a list."""
        found = []
        for key in keys:
            if value := self.values.get(key):
                found += [Located(item, value.line) for item in value.items]
        return found

    def written(self, span: Span) -> str:
        return self.file_text[span.start : span.end]


def read_document(path: str, text: str, frontmatter: Frontmatter | None) -> RecordDocument:
    skipped_lines = 0
    if frontmatter:
        skipped_lines = frontmatter.lines
    outline = outline_of(path, text, skipped_lines)
    return whole_file(text, frontmatter, outline)


def whole_file(text: str, frontmatter: Frontmatter | None, outline: Outline) -> RecordDocument:
    header = Header(HeaderFieldReader(outline), range(len(outline.lines)), outline.headings)
    return RecordDocument(text, frontmatter, outline, header)
