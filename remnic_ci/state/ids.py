"""An entry's id, such as AD-007."""

import re
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.state.model import Slot
from remnic_ci.text.file import Span

_ID = lazy_pattern(
    r"""
    (?: <a[ ][^<>]{0,99}> (?:</a>)? | [^\w\n<] ){0,12}?      # "### ", "| **[", an anchor
    (?P<id>
        (?: (?P<prefix> [A-Z][A-Z0-9]{0,9} (?:-[A-Z][A-Z0-9]{0,15}){0,2} ) [-‑–_]    # AD-, AD-UI-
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


class Id(NamedTuple):
    text: str
    slot: Slot
    span: Span
    # Past the markup that closes around it.
    end: int


def id_at(text: str, start: int, end: int) -> Id | None:
    """The id that a range of text starts with, after any markup."""
    found = _ID.match(text, start, end)
    if not found:
        return None
    prefix = found["prefix"] or found["short"]
    slot = Slot(prefix.upper(), int(found["number"]), found["suffix"] or "")
    with_plain_hyphens = found["id"].replace("‑", "-").replace("–", "-")
    return Id(with_plain_hyphens, slot, Span(*found.span("id")), found.end())
