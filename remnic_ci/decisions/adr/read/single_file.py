"""A whole log in one file, such as DECISIONS.md: each numbered heading is a record."""

import re
from collections import Counter
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Span
from remnic_ci.core.text.outline import Heading, next_outside
from remnic_ci.decisions.adr.names import RecordName
from remnic_ci.decisions.adr.read.syntax.document import RecordDocument
from remnic_ci.decisions.adr.read.syntax.fields import HeaderFieldReader
from remnic_ci.decisions.adr.read.syntax.header import Header

_ENTRY_NUMBER = lazy_pattern(
    r"""(?:<a\ [^<>]{0,99}>(?:</a>)?)?[^\w(]{0,6}
    (?:(?P<date>\d{4}-\d\d-\d\d)[^\w(]{1,8})?
    (?:
        # ADR-007, D7, DEC 7 or Decision #7
        (?P<prefix>(?i:adr|decision)|[A-Z]{1,10}(?:-[A-Z]{1,10}){0,2}(?:-20\d\d)?)
        (?:[-_‑]|(?<=[Rrn])\ \#?|(?<=DEC)\ |)(?P<prefixed>\d{1,9})(?P<suffix>[a-z]?)
        (?![\w]|[-.]\d)
        # "007", "7.", "7 -" or "#7"
        | (?P<bare>0\d{1,8}(?![\w.-]\d|\w) | \d{1,4}(?=[.:)\]]\s|\ [-–—·]\ ) | (?<=\#)\d{1,4}\b)
    )
    [\])*`~]*(?:\s*[.:)–—·|-])?\s*
    """,
    re.VERBOSE,
)
_YEAR = lazy_pattern(r"(?:19|20)\d\d")
_USUAL_PREFIXES = ("ADR", "AD", "D", "DEC", "DR")
_SEVERAL = 2


class LogEntry(NamedTuple):
    name: RecordName
    # The heading, without its number.
    title: str
    # Where numbers start again under each chapter: that chapter's title.
    series: str
    document: RecordDocument
    # Its heading is deeper than that of the entry above.
    is_nested: bool


class _Numbered(NamedTuple):
    # Among the file's headings.
    position: int
    heading: Heading
    name: RecordName
    has_prefix: bool
    is_nested: bool = False


def entries_of(file: RecordDocument, *, as_formerly: bool = False) -> list[LogEntry]:
    """Empty unless it has several. Version 0.2.0 took no heading inside an entry for another."""
    outline = file.outline
    starts = _entry_headings(outline.headings)
    if as_formerly:
        starts = [start for start in starts if not start.is_nested]
    if len(starts) < _SEVERAL or _only_count_within_chapters(starts, outline.headings):
        return []
    reader = HeaderFieldReader(outline)
    entries: list[LogEntry] = []
    series = ""
    next_starts = [*(start.position for start in starts[1:]), len(outline.headings)]
    ends = [*(heading.line for heading in outline.headings), len(outline.lines)]
    for start, next_start in zip(starts, next_starts, strict=True):
        after = min(next_outside(outline.headings, start.position), next_start)
        end = ends[after]
        opens_a_chapter = outline.headings[start.position - 1].level < start.heading.level
        if entries and opens_a_chapter and start.name.number == 1 and not start.has_prefix:
            series = outline.headings[start.position - 1].text
        own_headings = outline.headings[start.position : after]
        header = Header(reader, range(start.heading.line, end), own_headings)
        title = start.heading.text[start.name.slug_start :]
        document = RecordDocument(file.file_text, None, outline, header)
        entries.append(LogEntry(start.name, title, series, document, start.is_nested))
    return entries


def entry_name(heading: str) -> RecordName | None:
    """Its spans lie in the heading, and its slug is the title."""
    found = _ENTRY_NUMBER.match(heading)
    if found is None or _YEAR.fullmatch(found["bare"] or ""):
        return None
    if found["date"] and not found["prefixed"]:
        return None
    group = "bare"
    if found["prefixed"]:
        group = "prefixed"
    prefix = found["prefix"] or "ADR"
    if prefix.lower() in ("adr", "decision"):
        prefix = "ADR"
    suffix = found["suffix"] or ""
    entry_id = f"{prefix}-{found[group]}{suffix}"
    if prefix != "ADR":
        entry_id = heading[found.start("prefix") : found.end("suffix")]
    digits = Span(*found.span(group))
    date = found["date"] or ""
    return RecordName(entry_id, prefix, int(found[group]), suffix, digits, found.end(), date)


def _entry_headings(headings: list[Heading]) -> list[_Numbered]:
    """Ids such as ADR-7 count at any level; bare numbers only at the top level that has several."""
    numbered = []
    for position, heading in enumerate(headings):
        name = entry_name(heading.text)
        if name and name.digits:
            before_digits = heading.text[: name.digits.start].rstrip("-_‑ #")
            has_prefix = before_digits[-1:].isalnum()
            numbered.append(_Numbered(position, heading, name, has_prefix))
    numbered = _without_tickets(numbered)
    # A prefix that occurs once, as in "S3 buckets", is just a word.
    prefixes = Counter(found.name.prefix for found in numbered if found.has_prefix)
    with_ids = [found for found in numbered if found.has_prefix and prefixes[found.name.prefix] > 1]
    if with_ids:
        return _without_subsections(with_ids, headings)
    bare = [found for found in numbered if not found.has_prefix]
    levels = Counter(found.heading.level for found in bare)
    top = min((level for level in levels if levels[level] >= _SEVERAL), default=0)
    return [found for found in bare if found.heading.level == top]


def _only_count_within_chapters(starts: list[_Numbered], headings: list[Heading]) -> bool:
    """Where each day has its "Decision 1", the numbers are no ids. The text is guarded instead."""
    chapters = []
    for position, heading, name, has_prefix, _ in starts:
        above = headings[position - 1]
        if name.digits and heading.text[slice(*name.digits)] == "1" and above.level < heading.level:
            # Bare numbers are told apart by their chapter's title, if it has one of its own.
            chapters.append(name.prefix if has_prefix else above.text)
    return len(set(chapters)) < len(chapters)


def _without_tickets(numbered: list[_Numbered]) -> list[_Numbered]:
    """After a date may stand a ticket or a product, as PAY-123 or S3. A log pads its numbers."""
    own_prefixes = set(_USUAL_PREFIXES)
    for found in numbered:
        if found.name.digits and found.heading.text[found.name.digits.start] == "0":
            own_prefixes.add(found.name.prefix)
    return [found for found in numbered if not found.name.date or found.name.prefix in own_prefixes]


def _without_subsections(numbered: list[_Numbered], headings: list[Heading]) -> list[_Numbered]:
    """A numbered heading inside an entry, such as "### ADR-7 amended", is part of it.

    One with a later id, which no other heading has, only has the wrong level.
    """
    holders = Counter(found.name.id for found in numbered)
    kept: list[_Numbered] = []
    inside_until = 0
    for found in numbered:
        name, last = found.name, kept[-1].name if kept else found.name
        is_later = name.prefix == last.prefix and (name.number or 0) > (last.number or 0)
        is_nested = found.position < inside_until
        if not is_nested or (is_later and holders[name.id] == 1):
            kept.append(found._replace(is_nested=is_nested))
            inside_until = max(inside_until, next_outside(headings, found.position))
    return kept
