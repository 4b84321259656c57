"""What a record's headings and labels stand for.

The sections are adr-tools' and MADR's (https://adr.github.io/madr/, "Full template").
"""

import re
from enum import Enum
from functools import lru_cache

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.vocabulary import fold


class Role(Enum):
    STATUS = "status"
    DATE = "date"
    SUPERSEDES = "supersedes"
    SUPERSEDED_BY = "superseded by"
    REFS = "refs"
    ENFORCE = "enforce"
    FORBID = "forbid"
    # A section that holds the fields above.
    HEADER = "header"
    # A section of links, or a line that states supersession in its own words.
    LINKS = "links"
    CONTEXT = "context"
    DECISION = "decision"
    CONSEQUENCES = "consequences"
    OPTIONS = "options"


# These are labels only: a section named "Enforce" holds prose.
RULE_ROLES = (Role.ENFORCE, Role.FORBID)
FIELD_ROLES = (Role.STATUS, Role.DATE, Role.SUPERSEDES, Role.SUPERSEDED_BY, Role.REFS, *RULE_ROLES)

# Accents do not count.
_SPELLINGS = {
    Role.STATUS: """status, current status, decision status, adr status, state, statut, estado,
        situacao, etat, 状态, 狀態, ステータス, 状態, 상태, статус, stato""",
    Role.DATE: """date, data, fecha, datum, decision date, 日期, 日付, 決定日, 날짜, 일자, 결정일,
        дата""",
    Role.SUPERSEDES: "supersedes, supercedes, replaces, substitui",
    Role.SUPERSEDED_BY: "superseded by, superceded by, replaced by, supersededby",
    Role.REFS: "entity refs, entityrefs",
    Role.ENFORCE: "enforce",
    Role.FORBID: "forbid, forbids",
    Role.HEADER: """metadata, meta, header, deciders, authors, author, decision makers,
        document information, document control, status and date""",
    Role.LINKS: """links, related, related decisions, related adrs, references, more information,
        see also, relations""",
    Role.CONTEXT: """context, context and problem statement, contexto, contexte, kontext,
        background, problem, problem statement, what, 背景, コンテキスト, 文脈, 맥락, 배경,
        컨텍스트, контекст""",
    Role.DECISION: """decision, decisions, decision outcome, decisao, entscheidung, 决策, 決定,
        決定事項, 決定内容, 결정, 결정 사항, решение""",
    Role.CONSEQUENCES: """consequences, consequencias, consecuencias, konsequenzen, 后果, 結果,
        影響, 결과, 영향, последствия""",
    Role.OPTIONS: "considered options",
}
_ASIDE = lazy_pattern(
    r"""amend | addend | \bupdates?\b | revis | errat | appendix | follow.?up
    | option | alternativ | example | template""",
    re.IGNORECASE | re.VERBOSE,
)
# "(optional)", "{#anchor}" or ":emoji:"
_DECORATION = lazy_pattern(r"\([^()]*\)|\{[^{}]*\}|:\w+:(?=\s)")
_WORD = lazy_pattern(r"[^\W\d_]+")
_LONGEST_LABEL = 120


_ROLES = {
    fold(spelling.strip()): role
    for role, spellings in _SPELLINGS.items()
    for spelling in spellings.split(",")
}


@lru_cache(maxsize=2048)
def role_of(label: str) -> Role | None:
    bare = _DECORATION.sub("", label[:_LONGEST_LABEL])
    return _ROLES.get(" ".join(_WORD.findall(fold(bare))))


def heading_role(text: str) -> Role | None:
    """As `role_of`, but "Status: Accepted" is a Status heading too."""
    role = role_of(text)
    if role and role not in RULE_ROLES:
        return role
    before_colon = role_of(re.split("[:：]", text, maxsplit=1)[0])
    if before_colon in (Role.STATUS, Role.DATE):
        return before_colon
    return None


def is_aside(heading: str) -> bool:
    """A status under such a heading is an amendment's or an option's, not the record's."""
    return bool(_ASIDE.search(heading))
