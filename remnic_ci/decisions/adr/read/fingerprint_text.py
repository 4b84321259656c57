"""The words by which records are matched, and which a finding's fingerprint holds.

Users keep fingerprints in waivers, so what counts as a word here must not change.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Span
from remnic_ci.core.text.outline import Heading
from remnic_ci.core.text.tokens import words
from remnic_ci.decisions.adr.read.syntax.document import RecordDocument
from remnic_ci.decisions.adr.read.syntax.fields import (
    LABEL_WITHOUT_A_COLON,
    FieldPlace,
    HeaderFieldReader,
)
from remnic_ci.decisions.adr.read.syntax.header import Header
from remnic_ci.decisions.adr.read.syntax.roles import RULE_ROLES
from remnic_ci.decisions.adr.read.syntax.titles import title_of, without_number

WORDED_KEYS = ("context", "decision", "consequences", "forbid")
_LINK_MARKUP = lazy_pattern(
    r"""^(?:\#+|=+)\ links\s*\Z             # a last heading that only links stood under
    | \b(?:link|xref):[^\s\[]{1,300}        # an AsciiDoc link's target
    | \ <[^<>\s]+>(?=`_)                    # a reStructuredText link's target
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
# Labels, statuses and link phrases that version 0.1.0 did not know. It counted them as prose.
_LEARNED_LATER = lazy_pattern(
    r"""[\u0400-\u04ff\u3040-\u30ff\uac00-\ud7af]       # Cyrillic, kana and Hangul
    | 状態 | 日付 | 決定 | 文脈 | 結果 | 影響 | 置換
    | \b(?:stato|sostituit[oa]|enforce|forbids?
        | living|live|mandatory|binding|enforced|effective|established|candidate|undecided
        | valid | locked | applied | incomplete)\b
    """,
    re.IGNORECASE | re.VERBOSE,
)


def file_words(document: RecordDocument, title: str) -> list[str]:
    """The words of a record that has its own file. A newly understood field takes none away."""
    outline = document.outline
    masked = replace(outline, lines=_masked(document.header.text).split("\n"))
    headings = [heading._replace(text=_masked(heading.text)) for heading in outline.headings]
    reader = HeaderFieldReader(masked, allows_for_wrapping=False)
    header = Header(reader, document.header.lines, headings)
    heading = outline.headings[0] if header.title else None
    if heading:
        title = title_of(document.scalar("title"), heading, "") or title
    fields = [field.extent for field in header.fields if field.place is not FieldPlace.BADGE]
    return _words(title, heading, fields, document)


def entry_words(title: str, document: RecordDocument) -> list[str]:
    """The words of a record in a single-file log."""
    header = document.header
    fields = [field.extent for field in header.fields if field.role not in RULE_ROLES]
    # "**Status** Accepted" was prose in version 0.2.0.
    fields = [span for span in fields if not LABEL_WITHOUT_A_COLON.match(header.text[slice(*span)])]
    return _words(title, header.title, fields, document)


def _masked(text: str) -> str:
    return _LEARNED_LATER.sub(lambda found: "x" * len(found[0]), text)


def _words(
    title: str, heading: Heading | None, fields: list[Span], document: RecordDocument
) -> list[str]:
    parts = [title, *(item.text for item in document.items(*WORDED_KEYS))]
    left_out = list(fields)
    if heading:
        in_heading = without_number(heading.text)
        if words(in_heading) != words(title):
            parts.append(in_heading)
        offset = document.outline.offset
        left_out.append(Span(offset(heading.line), offset(heading.body)))
    parts += outside(document.header.text, document.span, left_out)
    return words(_LINK_MARKUP.sub("", "\n".join(parts)))


def outside(text: str, within: Span, spans: Iterable[Span]) -> Iterator[str]:
    """The pieces of a part of the text that none of the spans covers."""
    done = within.start
    for start, end in sorted(spans):
        yield text[done:start]
        done = max(done, end)
    yield text[done : within.end]
