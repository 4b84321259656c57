"""A parsed record."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from remnic_ci.adr.front import Frontmatter
from remnic_ci.adr.header import RULE_ROLES, Field, Header
from remnic_ci.adr.names import Name
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.model import Decision
from remnic_ci.decisions.statuses import Reading
from remnic_ci.text.outline import Outline
from remnic_ci.text.words import words

_HEADING_NUMBER = lazy_pattern(
    r"[\[*\s]*(?:(?:(?i:adr)|[A-Z]{2,10}(?:-[A-Za-z]+){0,3})[-_ #:]{0,2}"
    r"(?P<prefixed>\d{1,18})(?![\w-]\d|\w)"
    r"|(?P<bare>0\d{1,17}(?![\w.-]\d|\w)|\d{1,5}(?=[.:)\]]\s| [-–—] )))[\])*]*(?:\s*[.:)–—-])?\s*"
)


class StatusSource(NamedTuple):
    field: Field
    reading: Reading
    # Why it is no status at all: empty, a placeholder, or not a scalar.
    fault: str = ""


class Document(NamedTuple):
    text: str
    frontmatter: Frontmatter | None
    outline: Outline
    header: Header


@dataclass(frozen=True, eq=False)
class Record(Decision):
    name: Name | None
    suffix: str
    # The first decides; the others should agree with it.
    statuses: tuple[StatusSource, ...]
    document: Document
    # Set if the frontmatter, or the whole file, could not be read.
    broken: Unreadable | None

    @property
    def slot(self) -> tuple[str, str, int | None, str]:
        """What no two records may share."""
        if self.number is None:
            return self.scope, self.id.lower(), None, ""
        return self.scope, self.prefix.lower(), self.number, self.suffix

    @property
    def status_line(self) -> int:
        return self.statuses[0].field.line if self.statuses else 1

    @property
    def status_is_clear(self) -> bool:
        """Whether anything may be concluded from `status`."""
        return not self.broken and all(source.reading.status for source in self.statuses[:1])

    @cached_property
    def words(self) -> list[str]:
        """What the record says, without its status, dates, links to others and number."""
        _, frontmatter, outline, header = self.document
        values = frontmatter.values if frontmatter else {}
        keys = ("context", "decision", "consequences", "forbid")
        parts = [self.title, *(item for key in keys if key in values for item in values[key].items)]
        skipped: list[tuple[int, int]] = [
            field.extent for field in header.fields if field.name not in RULE_ROLES
        ]
        if header.title:
            title = heading_number(header.title.text)[1]
            parts += [title] if words(title) != words(self.title) else []
            skipped.append((outline.offset(header.title.line), outline.offset(header.title.body)))
        done = 0
        for start, end in sorted(skipped):
            parts.append(header.text[done:start])
            done = max(done, end)
        body = "\n".join([*parts, header.text[done:]])
        return words(
            re.sub(
                r"(?im)^(?:#+|=+) links\s*\Z|\b(?:link|xref):[^\s\[]{1,300}| <[^<>\s]+>(?=`_)",
                "",
                body,
            )
        )


def heading_number(heading: str) -> tuple[re.Match[str] | None, str]:
    """The number that opens a heading, and the title after it."""
    found = _HEADING_NUMBER.match(heading[:200])
    return found, heading[found.end() :] if found else heading
