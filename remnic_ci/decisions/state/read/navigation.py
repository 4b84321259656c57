"""Lines that help a reader find their way, and belong to no decision."""

import re
from collections.abc import Iterator

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Span
from remnic_ci.decisions.state.titles import speaks_of_decisions

_UPDATED = (
    r"last[ ](?:updated?|modified|edited|revised|reviewed|changed)|updated(?:[ ](?:on|at))?"
    r"|[uú]ltima[ ](?:atualiza[cç][aã]o|actualizaci[oó]n)|a[c]?tualizado(?:[ ]e[mln])?"
    r"|derni[eè]re[ ]mise[ ][aà][ ]jour|mis[ ][aà][ ]jour(?:[ ]le)?"
    r"|zuletzt[ ](?:aktualisiert|ge[aä]ndert)|letzte[ ](?:aktualisierung|[aä]nderung)"
    r"|最[后後]更新(?:时间)?|最終更新日?|최종[ ]?(?:업데이트|수정)"
)
_WRAPPER = r"(?:details|div|section|center|a|span|p|br|hr)"
_LINK_IN_THE_PAGE = r"[*_]{0,2} \[ [^\]]{1,300} \] \(\#[^()\s]*\) [*_]{0,2} [ \t]*"
_ITEM = r"(?: [-*+] | \d{1,3}[.)] ) [ ]+"
_NAVIGATION = lazy_pattern(
    rf"""
    \n (?! \n | \#\# | \| | -[ ]\*\*[DRTS] ) (?:       # the commonest lines are passed at once
        # _Last updated: 2026-03-02_
        (?: [ \t>*_(-] | <(?:sub|small|em|i)> ){{0,8}} (?P<updated> {_UPDATED} )
        (?: [*_]{{0,2}} [:：] .* | [*_ \t]{{1,8}} (?: [^\W\d]{{2,9}} \.? [ ] )? \d .* )
      | # Next number: AD-008
        [ >*_-]{{0,8}} (?: next | pr[oó]xim[oa] )
        (?: [ ] (?: free|available|decision|entry|id|number|ad|n[uú]mero|decis[aã]o|livre ) ){{0,3}}
        [*_`: ]{{1,8}} (?: [A-Z]{{1,9}}- )? \d{{1,9}} [*_`. ]{{0,8}}
      | # <details><summary>Older</summary>, or an anchor
        [ \t]{{0,8}}
        (?: (?: </? {_WRAPPER} (?: [ ][^<>\n]{{0,200}} )? /? >
              | <summary> (?: [^<\n] | </?(?:b|strong|em|i)> ){{0,80}} </summary> ) [ \t]* )+
      | # - [AD-001](#ad-001), with the items nested in it
        (?: {_ITEM} )? {_LINK_IN_THE_PAGE} (?: \n [ \t]+ {_ITEM} {_LINK_IN_THE_PAGE} )*
      | # Index: [AD-001](#ad-001), [AD-002](#ad-002)
        (?: [*_]{{0,2}} (?: index | contents | [ií]ndice | jump[ ]to ) [*_: ]{{1,6}} )?
        {_LINK_IN_THE_PAGE} (?: [,·|•] [ ]* {_LINK_IN_THE_PAGE} )*
    ) $
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_A_DATE_ALONE = lazy_pattern(r"[\W\d_TZ]*(?:[^\W\d]{3,9}\W+\d[\W\d_]*)?(?:</\w+>)?")
_EXPLICITLY_LAST = lazy_pattern(r"(?i)last|[uú]ltima|derni|zuletzt|letzte|最|최")

_NOTHING = (
    r"none|nothing|empty|n/?a|tbd|todo|to[ ]be[ ](?:added|filled|written)"
    r"|nenhuma?|nada|vazio|ninguna?|vac[ií]o|aucune?|keine|leer"
)
_SO_FAR = (
    r"yet|so far|for now|here|currently|at (?:the|this) (?:moment|time|point)|ainda|por enquanto"
    r"|at[eé] (?:o momento|agora)|no momento|a[uú]n|todav[ií]a|pour l.instant|encore|noch|bisher"
)
_RECORDED = r"recorded|made|logged|taken|open|pending|registrad\w+|tomadas?|pendentes?"
_PLACEHOLDER = lazy_pattern(
    rf"""
    (?: (?:{_SO_FAR.replace(" ", "[ ]")}) [ ] )?
    (?: (?: {_NOTHING} ) (?: [ ](?:{_RECORDED}) )?
      | (?: (?:there[ ]are[ ])? no | sem | n[aã]o[ ]h[aá] | sin | pas[ ]de | {_NOTHING} )
        (?: [ ]\w+ ){{0,2}}
        [ ] (?: d[eé]cis\w+ | entscheidung\w* | entries | entradas? | ad | ads ) (?: [ ]\w+ ){{0,4}}
      | (?: \w+[ ] ){{0,2}} (?: decisions | entries ) [ ]
        (?: go | will[ ](?: go | appear | be[ ]\w+ed ) ) [ ] (?: here | below )
      | 暂无\w* | 无 | なし | 없음
    )
    (?: [ ] (?:{_SO_FAR.replace(" ", "[ ]")}) ){{0,2}}
    """,
    re.IGNORECASE | re.VERBOSE,
)
# "No decision is final without a review" is a rule.
_SAYS_MORE = lazy_pattern(
    r"(?i)\b(?:is|may|must|shall|will(?! .*(?:here|below)$)|can|without|pode|deve)\b"
)
_INVITES = lazy_pattern(r"(?i)\W*(?:add|append|record|run|use|see|adicione|registre)\b")
_LONGEST_PLACEHOLDER = 120
_HEADS_AN_INDEX = lazy_pattern(
    r"(?i)(?:table of )?contents|toc|index|[ií]ndice|sum[aá]rio|sommaire|inhalt\w*|目录|目次"
)


def navigation_lines(text: str) -> Iterator[Span]:
    """Whole lines: a "Last updated" line, HTML wrappers and anchors, a contents list."""
    for found in _NAVIGATION.finditer(f"\n{text}"):
        if not _is_an_amendment(found):
            yield Span(found.start(), found.end() - 1)


def is_placeholder(block: str) -> bool:
    """As in "_No decisions yet._" or "None"."""
    if len(block) > _LONGEST_PLACEHOLDER:
        return False
    first_sentence, _, more = block.strip().partition(". ")
    # As in "No decisions yet. Add one below."
    if more and speaks_of_decisions(first_sentence) and _INVITES.match(more):
        block = first_sentence
    said = _letters(block)
    return bool(_PLACEHOLDER.fullmatch(said)) and not _SAYS_MORE.search(said)


def heads_an_index(block: str) -> bool:
    return bool(_HEADS_AN_INDEX.fullmatch(_letters(block)))


def _is_an_amendment(line: re.Match[str]) -> bool:
    """As in "Updated 2026-03-02: we now share one table"."""
    if not line["updated"] or _EXPLICITLY_LAST.match(line["updated"]):
        return False
    return not _A_DATE_ALONE.fullmatch(line.string, line.end("updated"), line.end())


def _letters(block: str) -> str:
    return " ".join(re.findall(r"(?:[^\W_]|/)+", block))
