"""Supersession in prose: "Superseded by [9](0009-x.md)", "Replaces ADR 2 and 3"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.statuses import PARTLY, without_struck

_OLDER = (
    r"super[sc]ee?des|superseding|replaces|substitui|sustituye a|reemplaza a|remplace|supersede"
)
_NEWER = (
    r"super[sc]ee?ded|replaced|obsoleted(?= by)|su[bs]s?titu[ií]d[oa]|reemplazad[oa]|superad[oa]"
    r"|supersedid[oa]|remplacée?|ersetzt(?= (?:durch|von))|abgel[öo]st"
)
_PHRASE = lazy_pattern(
    rf"(?<![^\W_])(?:(?P<newer>{_NEWER})|{_OLDER}|ersetzt)(?![^\W_])|(?P<passive>[被由])(?=.{{1,200}}(?:取代|替代|替换))",
    re.IGNORECASE,
)
_PARTLY = "|".join(PARTLY)
_THIS_ONE = r"this (?:adr|decision|record)(?: is| was| has been)?|note:"
_GAP = lazy_pattern(
    rf"(?:\([^()\d]{{1,60}}\)|[\s*_:|>=→—–(,;-]|\d{{4}}-\d\d-\d\d|(?:{_PARTLY}|fully|entirely|by|with|on|in|see|the"
    r"|por|pel[oa]|par|durch|von|el|la|o|a)(?![^\W_])){0,40}",
    re.IGNORECASE,
)
_REFERENCE = lazy_pattern(
    r"""\[(?P<label>[^\[\]]{0,300})\](?:\(\s*<?(?P<target>[^()\s>]*)[^()]{0,200}\)|\[[^\[\]]{0,99}\])?
    | (?:link|xref):(?P<adoc_target>[^\s\[]{1,300})\[(?P<adoc_label>[^\]]{0,300})\]
    | <<(?P<xref>[^<>,]{1,300})[^<>]{0,300}>>
    | (?::\w+:)?`(?:[^`<]{0,300}<)?(?P<quoted>[^`<>]{1,300})>?`_{0,2}
    | (?P<url>https?://\S+)
    | (?P<plain>(?:ADR|decision|record)[ \n]?\#?\d+(?![\w-])
        | (?=[\w./-]{0,60}\d)[A-Za-z0-9./][A-Za-z0-9_./-]{0,200}(?<![._-]))""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
_AND = lazy_pattern(
    r"[*_]*(?:\s*(?:,|&|\+|/|、|\n\s*[-*]|\b(?:and|e|y|et|und)\b))+[\s*_]*", re.IGNORECASE
)
_NOT_A_RECORD = lazy_pattern(r"(?:19|20)\d\d|\d{4}-\d\d(?:-\d\d)?|v?\d+(?:\.\d+)+|v\d+")
_LIMITED_BEFORE = lazy_pattern(
    rf"\b(?:{_PARTLY}|parts?|sections?|portions?)\b[^.;,\n]{{0,40}}$|部分$", re.IGNORECASE
)
# In "the paths superseded by AD-040", the subject is not the decision itself.
_OTHER_SUBJECT = lazy_pattern(r"(?i)\bthe\b[^.;,\n]{0,40}$")
_LIMITED_AFTER = lazy_pattern(
    rf"['’]s\b|(?:(?!\b(?:because|since|so|which|as we)\b)[^.;\n]){{0,120}}?"
    rf"(?:\b(?:{_PARTLY}|only|parts?|sections?|regarding|apenas|somente"
    r"|solo|except|insofar|with respect)\b|§)|[\s*_(,]*(?:for|where|on the|as to|para|quanto)\b",
    re.IGNORECASE,
)
# A denial, a plan, or a sentence about some other decision.
_NOT_ABOUT_THIS = lazy_pattern(
    r"\b(?:not|never|be|would|will|may|might|should|could|not yet|n[aã]o)[\s*_]+$"
    r"|(?:[A-Z]{2}[- ]?\d+|\.md\))(?:,? (?:which|that|was|is|has been|itself))* $",
    re.IGNORECASE,
)


class Reference(NamedTuple):
    """A decision, as another names it: by words, by a link's target, or both."""

    label: str
    target: str = ""


class Link(NamedTuple):
    reference: Reference
    # True for "superseded by": the reference is the successor.
    to_newer: bool
    whole: bool
    line: int
    # A frontmatter key can only mean a decision; prose may mean a ticket or a product.
    explicit: bool = False


def links_in(text: str, line: int) -> Iterator[Link]:
    """The links that a status or a links line states. `line` is where the text starts."""
    text = without_struck(text[:20_000])
    end = 0
    for phrase in _PHRASE.finditer(text):
        before = text[max(0, phrase.start() - 60) : phrase.start()]
        # A phrase inside the last reference is part of that record's title.
        if phrase.start() < end or _NOT_ABOUT_THIS.search(before):
            continue
        gap = _GAP.match(text, phrase.end())
        start = gap.end() if gap else phrase.end()
        references, end = _references(text, start)
        to_newer = bool(phrase["newer"] or phrase["passive"])
        limited = (
            _LIMITED_BEFORE.search(before)
            or (to_newer and _OTHER_SUBJECT.search(before))
            or re.search(_PARTLY, text[phrase.end() : start], re.IGNORECASE)
            or _LIMITED_AFTER.match(text, end)
        )
        at = line + text.count("\n", 0, phrase.start())
        yield from (Link(reference, to_newer, not limited, at) for reference in references)


def links_of_value(value: str, line: int, *, to_newer: bool, explicit: bool) -> list[Link]:
    """The links in the value of a `supersedes` or `superseded by` field."""
    if re.match(r"(?i)\W*(?:$|(?:n/?a|none|no|not|nothing|nil|null|false|tbd|nenhuma?)\b)", value):
        return []
    found = list(links_in(f"{'superseded by' if to_newer else 'supersedes'} {value}", line))
    found = found or [Link(Reference(value.strip()), to_newer, whole=True, line=line)]
    return [link._replace(explicit=explicit) for link in found]


def starts_with_link_phrase(text: str) -> bool:
    return bool(_PHRASE.match(re.sub(rf"(?i)^(?:[\W_]|{_PARTLY}|{_THIS_ONE})*", "", text[:200])))


def _references(text: str, start: int) -> tuple[list[Reference], int]:
    references, end = [], start
    while found := _REFERENCE.match(text, start):
        plain = found["plain"] or ""
        counts_something = plain.isdigit() and re.match(
            r" (?!(?:and|in|for|on|e|y|et|und)\b)[A-Za-z]", text[found.end() : found.end() + 9]
        )
        if _NOT_A_RECORD.fullmatch(plain) or (counts_something and plain[0] != "0"):
            break
        label = found["label"] or found["adoc_label"] or found["xref"] or found["quoted"] or plain
        references.append(
            Reference(label, found["target"] or found["adoc_target"] or found["url"] or "")
        )
        end = found.end()
        more = _AND.match(text, end)
        if not more:
            break
        start = more.end()
    return references, end
