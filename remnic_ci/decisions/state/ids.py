"""An entry's id, such as AD-007."""

import re
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Span
from remnic_ci.decisions.state.model import Slot

_ID = lazy_pattern(
    r"""
    (?: <a[ ][^<>]{0,99}> (?:</a>)? | [^\w\n<] ){0,12}?      # "### ", "| **[", an anchor
    (?P<id>
        (?: (?P<prefix> [A-Z][A-Z0-9]{0,9} (?:-[A-Z][A-Z0-9]{0,15}){0,2}         # AD-, AD-UI-
                (?: -20\d\d (?=-\d{2,4}(?![\d-])) )? ) [-‑–_]                       # ADR-2026-
          | (?P<short> (?i:ADR?|DEC) | D ) [-‑ ]?                                   # ad 7, D7
        )
        (?P<number> [0-9]{1,18} )
        (?P<suffix> [a-z] | \.[0-9]{1,3} )?
    )
    (?! [^\W_] )
    (?! \s? (?: \.\. | … | – | / | to[ ] | and[ ] ) \s? [A-Z]+-\d     # not "AD-001 to AD-009"
      | \.\.\d | [-–]\d )                                            # nor "AD-001..9"
    (?: </a> | \]\([^()\s]*\) | [\]*_`~] ){0,6}                      # "](#ad-007)**"
    """,
    re.VERBOSE,
)

# What may come first in a heading: "### Decision AD-001", "### 2026-03-02 — AD-001".
_BEFORE_AN_ID = lazy_pattern(
    r"""
    [^\w\n]{0,12}
    (?: (?P<date> \d{4}[-/.]\d\d[-/.]\d\d | \d\d[-/.]\d\d[-/.]\d{4} ) [^\w\n]{1,8} )?
    (?: (?i: d[eé]cisi[oó]n | decis[aã]o | entscheidung ) [ :*\#]{1,4} )?
    """,
    re.VERBOSE,
)


class Id(NamedTuple):
    text: str
    slot: Slot
    span: Span
    # Past the markup that closes around it.
    end: int
    # Of a date that stands before it.
    date_span: Span | None = None


def id_at(text: str, start: int, end: int) -> Id | None:
    """The id that a range of text starts with, after any markup."""
    found = _ID.match(text, start, end)
    if not found:
        return None
    prefix = found["prefix"] or found["short"]
    slot = Slot(prefix.upper(), int(found["number"]), found["suffix"] or "")
    with_plain_hyphens = found["id"].replace("‑", "-").replace("–", "-")
    return Id(with_plain_hyphens, slot, Span(*found.span("id")), found.end())


def heading_id(text: str, line: Span) -> Id | None:
    """The id that a heading or bullet starts with, or has after a date or the word Decision."""
    if found := id_at(text, line.start, line.end):
        return found
    before = _BEFORE_AN_ID.match(text, line.start, line.end)
    if before is None or (found := id_at(text, before.end(), line.end)) is None:
        return None
    if before["date"]:
        return found._replace(date_span=Span(*before.span("date")))
    return found
