"""Supersession in prose: "Superseded by [9](0009-x.md)", "Replaces ADR 2 and 3"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.references import Reference, references_at
from remnic_ci.decisions.statuses import read_status, without_struck
from remnic_ci.decisions.vocabulary import PARTLY

_FLAGS = re.IGNORECASE | re.VERBOSE
_PARTLY = "|".join(map(re.escape, PARTLY))
_PHRASE = lazy_pattern(
    r"""(?<![^\W_])(?:
        # "Superseded by": the reference is the newer decision.
        (?P<newer>super[sc]ee?ded | replaced | obsoleted(?=\ by) | su[bs]s?titu[ií]d[oa]
            | reemplazad[oa] | superad[oa] | supersedid[oa] | remplacée?
            | ersetzt(?=\ (?:durch|von)) | abgel[öo]st
            | 置き?換え?済み? | 대체됨 | замен[её]н[оа]? | sostituit[oa])
        # "Supersedes": it is the older one.
        | super[sc]ee?des | superseding | replaces | substitui | sustituye\ a | reemplaza\ a
        | remplace | supersede | ersetzt
    )(?![^\W_])
    # 被 ADR-3 取代: "by ADR-3 replaced"
    | (?P<passive>[被由])(?=.{1,200}(?:取代|替代|替换))
    """,
    _FLAGS,
)
# "ADR-3 により置き換え", "ADR-1을 대체": the reference, a particle, and then the verb.
_VERB_LAST = lazy_pattern(
    r"""(?P<reference>\[[^\[\]]{1,300}\]\([^()]{1,300}\) | [A-Za-z]{2,10}[-\ ]?[0-9][0-9-]{0,17})\s?
    (?:(?P<newer>により|によって|で|に|으?로|에\s?의해) | を|을|를)\s?
    (?P<partly>一部|部分的に|일부|부분)?\s?(?:置き?換|代替|差し替|대체|교체)
    """,
    re.VERBOSE,
)
_LIMIT = rf"""\b(?:{_PARTLY}|only|parts?|sections?|portions?|regarding|apenas|somente|solo|except
    |insofar|with\ respect)\b | § | 部分 | 一部 | 일부"""
_SAYS_A_LIMIT = lazy_pattern(rf"{_LIMIT} | \((?:for|on|where)\b", _FLAGS)
# What may stand between the phrase and its first reference.
_GAP = lazy_pattern(
    rf"""(?:\([^()\d]{{1,60}}\)                     # (never built)
    | \((?:sections?|parts?|§)[^()]{{1,60}}\)       # (section 3 only)
    | [\s*_:：|>=→—–(（,;-]
    | \d{{4}}-\d\d-\d\d
    | (?:{_PARTLY}|fully|entirely|only|by|with|on|in|see|the|por|pel[oa]|par|durch|von|da|на
        |el|la|o|a)(?![^\W_])
    ){{0,40}}""",
    _FLAGS,
)
# "Section 3 is superseded by …"
_LIMITED_BEFORE = lazy_pattern(
    rf"\b(?:{_PARTLY}|only|parts?|sections?|portions?)\b[^.;,\n]{{0,40}}$|部分$", _FLAGS
)
# "[ADR 1, section 3](…)"
_LIMITED_LABEL = lazy_pattern(r"§|\bsections?\ \d|\((?:in\ part|partly|partial(?:ly)?)\)", _FLAGS)
_LAST_CLAUSE = lazy_pattern(r"[^.;,:|()\[\]\n—–]*$")
# These may precede "superseded" in a clause whose subject is the decision itself.
_ABOUT_ITSELF = frozenset(
    """this it adr decision record document proposal is was has been now later since then and but
    on as of fully entirely completely effectively subsequently status note update esta este
    decisão decisión foi fue y e et und wurde""".split()  # noqa: SIM905
)
_LIMITED_AFTER = lazy_pattern(
    rf"""['’]s\b                                        # ADR 1's retry rule
    | \ original\b                                      # ADR 1 original, in a revised ADR 1
    # ADR 1, but only on ARM. Not: ADR 1, because we only need one.
    | (?:(?!\b(?:because|since|so|which|as\ we)\b)[^.;\n]){{0,120}}?
        (?:{_LIMIT})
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
# A line end within a paragraph, which a formatter may move.
_SOFT_BREAK = lazy_pattern(r"(?<=\S)\n(?![ \t]*(?:[-*+>|:#]|\d+[.)] |\n|$))")
# "Amended by", "Related:" or "See also", and the markup around it.
_RELATION = lazy_pattern(
    rf"""(?:[^\w\[]|_|{_PARTLY}|note\b|this\ (?:adr|decision|record)(?:\ is|\ was)?){{0,30}}
    (?:(?:amend|extend|clarif|refin|relat|update[ds]|revise[ds]|modifie[ds]|complement|supplement
        |depend|follow|super[sc]e|replac|obsolet|deprecat|narrow|implemented|emendad|enmendad)[a-z]*
        | see | builds)
    (?:[\s*_:,-] | \([^()]{{1,60}}\) | \d{{4}}-\d\d-\d\d
        | (?:{_PARTLY}|by|to|on|in|with|also|por|adrs|decisions)\b){{1,30}}
    """,
    _FLAGS,
)
# "7", "ADR 7" or "AD-007", but not "S3"
_NAMES_A_DECISION = lazy_pattern(r"\W*(?:\d|adr|decision|record|[a-z-]{1,20}-\d)", _FLAGS)
# `adr link` takes any verb: "Caused by [2. Use a queue](0002-use-a-queue.md)"
_VERB_AND_LINK = lazy_pattern(
    r"[\s>*-]*(?:[^\W\d]+[\s*:]+){0,3}\[(?:ADR\W?)?\d[^\[\]]*\]\([^()\s]+\)\W*$", _FLAGS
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
    written = without_struck(text[:_MOST_CHARACTERS])
    text = _SOFT_BREAK.sub(" ", written)
    end = 0
    for phrase in _PHRASE.finditer(text):
        before = text[max(0, phrase.start() - _LOOK_BEHIND) : phrase.start()]
        starts_a_line = written.endswith("\n", 0, phrase.start())
        if starts_a_line and phrase[0][0].isupper():
            before = ""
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
            or (to_newer and _has_another_subject(before))
            or says_a_limit(text[phrase.end() : start])
            or _LIMITED_AFTER.match(text, end)
        )
        phrase_line = line + written.count("\n", 0, phrase.start())
        for reference in references:
            whole = not limited and not _LIMITED_LABEL.search(reference.label)
            yield Link(reference, to_newer, whole, phrase_line)
    if not text.isascii():
        yield from _links_before_their_verb(written, line)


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


def says_a_limit(label: str) -> bool:
    """As "Supersedes (in part)" and "Superseded by (fee table only)" do."""
    return bool(_SAYS_A_LIMIT.search(label))


def is_link_line(text: str) -> bool:
    """It points at another decision, as in "Amended by [2. Use a queue](0002-queue.md)"."""
    text = text[:_MOST_CHARACTERS]
    relation = _RELATION.match(text)
    if relation:
        for label, target in references_at(text, relation.end()).references:
            if _NAMES_A_DECISION.match(label) or target.endswith((".md", ".mdx", ".adoc", ".rst")):
                return True
    return bool(_VERB_AND_LINK.match(text))


def _has_another_subject(before: str) -> bool:
    """In "the paths superseded by AD-040", it is not the whole decision that is."""
    clause = _LAST_CLAUSE.search(before)
    if clause is None:
        return False
    for word in re.findall(r"[^\W\d_]+", clause[0].lower()):
        if word not in _ABOUT_ITSELF and not read_status(word).status:
            return True
    return False


def _links_before_their_verb(text: str, line: int) -> Iterator[Link]:
    for found in _VERB_LAST.finditer(text):
        found_line = line + text.count("\n", 0, found.start())
        for reference in references_at(found["reference"], 0).references:
            yield Link(reference, bool(found["newer"]), not found["partly"], found_line)
