"""Where an entry ends, short of the headings, footers and comments that trail it."""

import re
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Span
from remnic_ci.decisions.state.read.document import StateText
from remnic_ci.decisions.state.read.navigation import is_placeholder
from remnic_ci.decisions.state.titles import speaks_of_decisions

_ASIDE = lazy_pattern(
    r"""
    \#{1,6}[ ].*                          # "#### Billing", which heads the next group
    | (\*{1,2}|_{1,2}) [^*_]+ \1          # "_Keep appending._"
    """,
    re.VERBOSE,
)


class Extent(NamedTuple):
    span: Span
    # The emphasised lines between it and the next heading.
    footer: str


def extent_of(document: StateText, first: int, limit: int) -> Extent:
    """What belongs to the entry that starts at line `first`, of the lines before `limit`."""
    end = footer_end = limit
    while end - 1 > first:
        if document.is_blank(end - 1):
            end -= 1
            continue
        if document.outline.lines[end - 1].startswith("- "):
            break
        start = _last_block(document, first, end)
        if start == first or not _is_aside(document, range(start, end), first):
            break
        end = start
        if start in document.headings:
            footer_end = start
    footer = "\n".join(document.outline.lines[end:footer_end]).strip()
    return Extent(Span(document.outline.offset(first), document.outline.offset(end)), footer)


def _last_block(document: StateText, first: int, end: int) -> int:
    """Where the last run of lines starts."""
    start = end - 1
    while start > first and not document.is_blank(start) and not document.is_blank(start - 1):
        start -= 1
    return start


def _is_aside(document: StateText, block: range, first: int) -> bool:
    text = "\n".join(document.outline.lines[block.start : block.stop]).strip()
    if not text:
        return True
    if block.start in document.outline.code:
        return False
    if not _ASIDE.fullmatch(text) and not (is_placeholder(text) and speaks_of_decisions(text)):
        return False
    # The first block under a heading may be all that the entry says.
    above = range(block.start - 1, first, -1)
    return not all(document.is_blank(line) for line in above)
