"""The ways in which a text names decisions: "[9](0009-x.md)", "ADR 2 and 3"."""

import re
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern

_REFERENCE = lazy_pattern(
    r"""
    # [9. Title](0009-x.md), [9][nine] or [9]
    \[(?P<label>[^\[\]]{0,300})\]
        (?:\(\s*<?(?P<target>[^()\s>]*)[^()]{0,200}\) | \[[^\[\]]{0,99}\])?
    # xref:0009-x.adoc[Title]
    | (?:link|xref):(?P<adoc_target>[^\s\[]{1,300})\[(?P<adoc_label>[^\]]{0,300})\]
    # <<adr-9,Title>>
    | <<(?P<xref>[^<>,]{1,300})[^<>]{0,300}>>
    # `ADR-9`, :doc:`0009-x` or `Title <0009-x.rst>`_
    | (?::\w+:)?`(?:[^`<]{0,300}<)?(?P<quoted>[^`<>]{1,300})>?`_{0,2}
    | (?P<url>https?://\S+)
    # ADR 9, or any word with a digit in it: 9, AD-009, 0009-x.md
    | (?P<plain>(?:ADR|decision|record)[ \n]?\#?\d+(?![\w-])
        | (?=[\w./-]{0,60}\d)[A-Za-z0-9./][A-Za-z0-9_./-]{0,200}(?<![._-]))
    """,
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
# What stands between two references: ", and", "/", or the next bullet.
_AND = lazy_pattern(
    r"[*_]*(?:\s*(?:,|&|\+|/|、|\n\s*[-*]|\b(?:and|e|y|et|und)\b))+[\s*_]*", re.IGNORECASE
)
_DATE_OR_VERSION = lazy_pattern(r"(?:19|20)\d\d|\d{4}-\d\d(?:-\d\d)?|v?\d+(?:\.\d+)+|v\d+")
_COUNT = lazy_pattern(r"[1-9]\d*(?:-[a-z]+)?")
_NOUN = lazy_pattern(r" (?!(?:and|in|for|on|e|y|et|und)\b)[A-Za-z]")


class Reference(NamedTuple):
    """A decision, as another names it: by words, by a link's target, or both."""

    label: str
    target: str = ""


class Enumeration(NamedTuple):
    references: list[Reference]
    # Where the last of them ends.
    end: int


def references_at(text: str, start: int) -> Enumeration:
    """The references that follow each other from `start` on."""
    references = []
    end = start
    while found := _REFERENCE.match(text, start):
        if _is_another_number(found):
            break
        references.append(_reference(found))
        end = found.end()
        separator = _AND.match(text, end)
        if not separator:
            break
        start = separator.end()
    return Enumeration(references, end)


def _reference(found: re.Match[str]) -> Reference:
    label = found["label"] or found["adoc_label"] or found["xref"] or found["quoted"]
    target = found["target"] or found["adoc_target"] or found["url"]
    return Reference(label or found["plain"] or "", target or "")


def _is_another_number(found: re.Match[str]) -> bool:
    """A date, a version, or a count as in "replaces 9 Lambda functions" or "4-tier colours"."""
    plain = found["plain"] or ""
    if _DATE_OR_VERSION.fullmatch(plain):
        return True
    return bool(_COUNT.fullmatch(plain) and _NOUN.match(found.string, found.end()))
