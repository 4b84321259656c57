"""What a record's headings mean."""

import re
from functools import lru_cache

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.statuses import fold

_SPELLINGS = {
    "status": "status, current status, decision status, adr status, state, statut, estado, "
    "situacao, etat, 状态, 狀態",
    "date": "date, data, fecha, datum, decision date, 日期",
    "supersedes": "supersedes, supercedes, replaces, substitui",
    "superseded by": "superseded by, superceded by, replaced by, supersededby",
    "refs": "entity refs, entityrefs",
    "enforce": "enforce",
    "forbid": "forbid, forbids",
    "header": "metadata, meta, header, deciders, authors, author, decision makers, document "
    "information, document control, status and date",
    "links": "links, related, related decisions, related adrs, references, more information, "
    "see also, relations",
    "context": "context, context and problem statement, contexto, contexte, kontext, background, "
    "problem, problem statement, what, 背景",
    "decision": "decision, decisions, decision outcome, decisao, entscheidung, 决策",
    "consequences": "consequences, consequencias, consecuencias, konsequenzen, 后果",
    "options": "considered options",
}
_ROLES = {word: role for role, words in _SPELLINGS.items() for word in words.split(", ")}
# A status under one of these is that of an amendment or an alternative, not of the record.
ASIDE = lazy_pattern(
    r"(?i)amend|addend|\bupdates?\b|revis|errat|appendix|follow.?up|option|alternativ|example|template"
)


@lru_cache(maxsize=2048)
def role_of(label: str) -> str:
    """What a heading or a label stands for; empty if nothing that we know."""
    bare = re.sub(r"\([^()]*\)|\{[^{}]*\}|:\w+:(?=\s)", "", label[:120])
    return _ROLES.get(" ".join(re.findall(r"[^\W\d_]+", fold(bare))), "")


def heading_role(text: str) -> str:
    """As `role_of`, but "Status: Accepted" is a Status heading too."""
    before_colon = role_of(re.split("[:：]", text, maxsplit=1)[0])
    return role_of(text) or (before_colon if before_colon in ("status", "date") else "")
