"""A status or date that has no label: `AD-001 (2024-05-06, active)`, `Disks — SUPERSEDED`."""

import re
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Span
from remnic_ci.decisions.links import links_in
from remnic_ci.decisions.state.model import DATE, STATUS, TITLE, Field
from remnic_ci.decisions.statuses import ACTIVE, read_status

# As in "AD-001 (2024-05-06, active)". A formatter may wrap it, or escape its brackets.
_LEADING_REMARK = lazy_pattern(r"\s{0,9}\\?[(\[](?P<words>[^()\[\]\\]{1,200})\\?[)\]][*_]{0,2}")
# As in "- AD-001 active: …" or "- AD-001 superseded by AD-009. Was: active: …".
_BARE_REMARK = lazy_pattern(
    r"[ \t]+(?P<words>(?:[^:\n]{1,80}\. Was: )?[\w*_`][^:\n]{0,79}?)(?=[*_]{0,2}:(?:[*_]{2})?\s)"
)
_SEPARATOR = lazy_pattern(
    r"""
    (?: (?:\*\*)? [ \t]*[:.—–·|] | [ \t]+-(?=[ ]) )?     # ":", " —", " -"
    (?: \*\* (?=\s|$) )?                       # the end of "**AD-001:**"
    [ \t]*
    """,
    re.VERBOSE,
)
_TRAILING_REMARK = lazy_pattern(
    r"""
    [(\[] (?P<bracketed> [^()\[\]\n]{1,80} ) [)\]] [*_]{0,2} $          # "Disks (deprecated)"
    | (?: ~~ | [—–.] | \*\* | [ ]- ) [ ] (?P<bare> [^—–~\n]{1,80} ) $   # "Disks — deprecated"
    """,
    re.VERBOSE,
)
_LONGEST_TRAILING_REMARK = 90
_ISO_DATE = lazy_pattern(r"\d{4}-\d\d-\d\d")
# As in "One ledger (2026-03-02)" or "One ledger — 2026-03-02".
DATE_AFTER_A_TITLE = lazy_pattern(
    r"(?:^|[(\[]|[—–,|·-] )(?P<date>\d{4}-\d\d-\d\d|\d\d/\d\d/\d{4})(?:[)\],;]|$)"
)
_STATUS_LABEL = lazy_pattern(r"(?i)status\s*:\s*")
_AROUND_A_DATE = " ,;·—-"


class Remark(NamedTuple):
    fields: list[Field]
    # Where the entry's own words start.
    end: int


class TrailingStatus(NamedTuple):
    # The field, less its remark.
    rest: Field
    status: Field


def after_id(text: str, span: Span, line: int) -> Remark:
    """The status or date with which the text after an id starts."""
    fields: list[Field] = []
    end = span.start
    if remark := _LEADING_REMARK.match(text, span.start, span.end):
        fields = _date_and_status(text, Span(*remark.span("words")), line)
        if fields:
            end = remark.end()
    elif remark := _BARE_REMARK.match(text, span.start, span.end):
        found = _date_and_status(text, Span(*remark.span("words")), line)
        if found and all(field.name == DATE or _is_all_status(field.text) for field in found):
            fields, end = found, remark.end()
    if separator := _SEPARATOR.match(text, end, span.end):
        end = separator.end()
    return Remark(fields, end)


def trailing_status(field: Field) -> TrailingStatus | None:
    """The "(superseded by AD-009)" in which a title or a decision ends."""
    if not field.is_one_piece:
        return None
    search_from = max(0, len(field.text) - _LONGEST_TRAILING_REMARK)
    remark = _TRAILING_REMARK.search(field.text, search_from)
    if remark is None:
        return None
    if remark["bracketed"]:
        group, cut = "bracketed", remark.start()
    else:
        group, cut = "bare", remark.start("bare")
    text = remark[group]
    if not _is_a_status(text, in_title=field.name == TITLE, bracketed=group == "bracketed"):
        return None
    start = field.span.start + remark.start(group)
    return TrailingStatus(
        rest=field._replace(text=field.text[:cut].rstrip(" —–-")),
        status=Field(STATUS, "", text, Span(start, start + len(text)), field.line),
    )


def _is_a_status(text: str, *, in_title: bool, bracketed: bool) -> bool:
    reading = read_status(text)
    if reading.status and any(link.to_newer for link in links_in(text, 0)):
        return True
    if not in_title or reading.status is None or text[reading.end :].strip(" *_()"):
        return False
    # "Sessions — active" is as likely to be all title.
    return bracketed or reading.status not in ACTIVE


def _is_all_status(text: str) -> bool:
    """Not "Open questions", though it starts like "open"."""
    rest = text[read_status(text).end :]
    return not rest.strip(" *_`") or rest.startswith((" (", ". Was: ")) or any(links_in(text, 0))


def _date_and_status(text: str, span: Span, line: int) -> list[Field]:
    """Nothing, unless the whole remark is a date, a status or both."""
    date = _ISO_DATE.search(text, span.start, span.end)
    start, end = span
    if date and date.start() == start:
        start = end - len(text[date.end() : end].lstrip(_AROUND_A_DATE))
    elif date and date.end() == end:
        end = start + len(text[start : date.start()].rstrip(_AROUND_A_DATE))
    if label := _STATUS_LABEL.match(text, start, end):
        start = label.end()
    status = text[start:end]
    if status and not label and read_status(status).status is None:
        return []
    fields = []
    if status:
        fields.append(Field(STATUS, "", status, Span(start, end), line))
    if date and not start <= date.start() < end:
        fields.append(Field(DATE, "", date[0], Span(*date.span()), line))
    return fields
