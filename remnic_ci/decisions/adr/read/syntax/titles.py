"""A record's title, and the number that opens it: "7. Use a queue", "ADR-007: Use a queue"."""

import re
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Span
from remnic_ci.core.text.outline import Heading
from remnic_ci.core.text.phrases import one_line
from remnic_ci.core.text.tokens import plain
from remnic_ci.decisions.adr.names import slug_of

_NUMBERED = lazy_pattern(
    r"""[\[*\s]*
    (?:
        # ADR 7 or API-0007
        (?:(?i:adr)|[A-Z]{2,10}(?:-[A-Za-z]+){0,3})[-_\ \#:]{0,2}
        (?P<prefixed>\d{1,18})(?![\w-]\d|\w)
        # "0007", "7." or "7 -", but not the 7 of "7 wonders"
        | (?P<bare>0\d{1,17}(?![\w.-]\d|\w) | \d{1,5}(?=[.:)\]]\s|\ [-–—]\ ))
    )
    [\])*]*(?:\s*[.:)–—-])?\s*
    """,
    re.VERBOSE,
)
_LONGEST_LEAD = 200


class TitleNumber(NamedTuple):
    # All that precedes the title's words, such as "ADR-007: ".
    lead: str
    # Where the digits are in it.
    digits: Span
    has_prefix: bool

    @property
    def number(self) -> int:
        return int(self.lead[self.digits.start : self.digits.end])

    def may_be_of(self, prefix: str) -> bool:
        """The number in "RFC 7519 tokens" is no record's."""
        lead, own = (re.sub("[^a-z]", "", text.lower()) for text in (self.lead, prefix))
        return lead in ("", "adr", own)


def title_number(title: str) -> TitleNumber | None:
    found = _NUMBERED.match(title[:_LONGEST_LEAD])
    if found is None:
        return None
    if found["prefixed"]:
        return TitleNumber(found[0], Span(*found.span("prefixed")), has_prefix=True)
    return TitleNumber(found[0], Span(*found.span("bare")), has_prefix=False)


def without_number(title: str) -> str:
    if numbered := title_number(title):
        return title.removeprefix(numbered.lead)
    return title


def title_of(in_frontmatter: str, heading: Heading | None, stem: str) -> str:
    title = without_number(one_line(in_frontmatter))
    if not title and heading:
        title = plain(without_number(heading.text))
    return title or re.sub("[-_]+", " ", slug_of(stem) or stem)
