"""Supersession in prose: "Superseded by [9](0009-x.md)", "Replaces ADR 2 and 3"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.references import Reference, references_at
from remnic_ci.decisions.statuses import without_struck
from remnic_ci.decisions.vocabulary import PARTLY

__all__ = ["Link", "Reference", "links_in", "links_of_value", "starts_with_link_phrase"]

_FLAGS = re.IGNORECASE | re.VERBOSE
_PARTLY = "|".join(map(re.escape, PARTLY))
_PHRASE = lazy_pattern(
    r"""(?<![^\W_])(?:
        # "Superseded by": the reference is the newer decision.
        (?P<newer>super[sc]ee?ded | replaced | obsoleted(?=\ by) | su[bs]s?titu[ií]d[oa]
            | reemplazad[oa] | superad[oa] | supersedid[oa] | remplacée?
            | ersetzt(?=\ (?:durch|von)) | abgel[öo]st)
        # "Supersedes": it is the older one.
        | super[sc]ee?des | superseding | replaces | substitui | sustituye\ a | reemplaza\ a
        | remplace | supersede | ersetzt
    )(?![^\W_])
    # 被 ADR-3 取代: "by ADR-3 replaced"
    | (?P<passive>[被由])(?=.{1,200}(?:取代|替代|替换))
    """,
    _FLAGS,
)
# What may stand between the phrase and its first reference.
_GAP = lazy_pattern(
    rf"""(?:\([^()\d]{{1,60}}\)         # (never built)
    | [\s*_:|>=→—–(,;-]
    | \d{{4}}-\d\d-\d\d
    | (?:{_PARTLY}|fully|entirely|by|with|on|in|see|the|por|pel[oa]|par|durch|von|el|la|o|a)
        (?![^\W_])
    ){{0,40}}""",
    _FLAGS,
)
_SAYS_PARTLY = lazy_pattern(_PARTLY, _FLAGS)
# "Section 3 is superseded by …"
_LIMITED_BEFORE = lazy_pattern(
    rf"\b(?:{_PARTLY}|parts?|sections?|portions?)\b[^.;,\n]{{0,40}}$|部分$", _FLAGS
)
# In "the paths superseded by AD-040", the subject is not the decision itself.
_OTHER_SUBJECT = lazy_pattern(r"\bthe\b[^.;,\n]{0,40}$", _FLAGS)
_LIMITED_AFTER = lazy_pattern(
    rf"""['’]s\b                                        # ADR 1's retry rule
    # ADR 1, but only on ARM. Not: ADR 1, because we only need one.
    | (?:(?!\b(?:because|since|so|which|as\ we)\b)[^.;\n]){{0,120}}?
        (?:\b(?:{_PARTLY}|only|parts?|sections?|regarding|apenas|somente|solo|except|insofar
            |with\ respect)\b | §)
    | [\s*_(,]*(?:for|where|on\ the|as\ to|para|quanto)\b   # ADR 1 for new services
    """,
    _FLAGS,
)
_NOT_ABOUT_THIS = lazy_pattern(
    r"""# A denial or a plan: "does not supersede", "will be superseded"
    \b(?:not|never|be|would|will|may|might|should|could|not\ yet|n[aã]o)[\s*_]+$
    # Some other decision: "see ADR 9, which supersedes"
    | (?:[A-Z]{2}[- ]?\d+|\.md\))(?:,?\ (?:which|that|was|is|has\ been|itself))*\ $
    """,
    _FLAGS,
)
# "> Note: this ADR was partly …"
_LEAD_IN = lazy_pattern(
    rf"^(?:[\W_]|{_PARTLY}|this\ (?:adr|decision|record)(?:\ is|\ was|\ has\ been)?|note:)*", _FLAGS
)
_NOTHING = lazy_pattern(
    r"\W*(?:$|(?:n/?a|none|no|not|nothing|nil|null|false|tbd|nenhuma?)\b)", _FLAGS
)
_MOST_CHARACTERS = 20_000
_LONGEST_LEAD_IN = 200
_LOOK_BEHIND = 60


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
    text = without_struck(text[:_MOST_CHARACTERS])
    end = 0
    for phrase in _PHRASE.finditer(text):
        before = text[max(0, phrase.start() - _LOOK_BEHIND) : phrase.start()]
        # A phrase inside the last reference is part of that record's title.
        if phrase.start() < end or _NOT_ABOUT_THIS.search(before):
            continue
        start = phrase.end()
        if gap := _GAP.match(text, start):
            start = gap.end()
        references, end = references_at(text, start)
        to_newer = bool(phrase["newer"] or phrase["passive"])
        limited = (
            _LIMITED_BEFORE.search(before)
            or (to_newer and _OTHER_SUBJECT.search(before))
            or _SAYS_PARTLY.search(text, phrase.end(), start)
            or _LIMITED_AFTER.match(text, end)
        )
        phrase_line = line + text.count("\n", 0, phrase.start())
        for reference in references:
            yield Link(reference, to_newer, not limited, phrase_line)


def links_of_value(value: str, line: int, *, to_newer: bool, explicit: bool) -> list[Link]:
    """The links in the value of a `supersedes` or `superseded by` field."""
    if _NOTHING.match(value):
        return []
    phrase = "supersedes"
    if to_newer:
        phrase = "superseded by"
    links = list(links_in(f"{phrase} {value}", line))
    if not links:
        links = [Link(Reference(value.strip()), to_newer, whole=True, line=line)]
    return [link._replace(explicit=explicit) for link in links]


def starts_with_link_phrase(text: str) -> bool:
    return bool(_PHRASE.match(_LEAD_IN.sub("", text[:_LONGEST_LEAD_IN])))
