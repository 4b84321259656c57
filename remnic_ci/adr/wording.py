"""The words by which records are matched, and which a finding's fingerprint holds.

Users keep fingerprints in waivers, so what counts as a word here must not change.
"""

import re
from collections.abc import Iterable, Iterator

from remnic_ci.adr.document import RecordDocument
from remnic_ci.adr.roles import RULE_ROLES
from remnic_ci.adr.titles import without_number
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.text.file import Span
from remnic_ci.text.words import words

_WORDED_KEYS = ("context", "decision", "consequences", "forbid")
_LINK_MARKUP = lazy_pattern(
    r"""^(?:\#+|=+)\ links\s*\Z             # a last heading that only links stood under
    | \b(?:link|xref):[^\s\[]{1,300}        # an AsciiDoc link's target
    | \ <[^<>\s]+>(?=`_)                    # a reStructuredText link's target
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def record_words(title: str, document: RecordDocument) -> list[str]:
    header = document.header
    parts = [title, *(item.text for item in document.items(*_WORDED_KEYS))]
    left_out = [field.extent for field in header.fields if field.role not in RULE_ROLES]
    if header.title:
        heading = without_number(header.title.text)
        if words(heading) != words(title):
            parts.append(heading)
        offset = document.outline.offset
        left_out.append(Span(offset(header.title.line), offset(header.title.body)))
    parts += outside(header.text, document.span, left_out)
    return words(_LINK_MARKUP.sub("", "\n".join(parts)))


def outside(text: str, within: Span, spans: Iterable[Span]) -> Iterator[str]:
    """The pieces of a part of the text that none of the spans covers."""
    done = within.start
    for start, end in sorted(spans):
        yield text[done:start]
        done = max(done, end)
    yield text[done : within.end]
