"""A status line is free to change, but for the changes that alter what was decided."""

from collections.abc import Mapping

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.corrections import corrected
from remnic_ci.core.text.equivalence import equivalent
from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.statuses import nearest_status, read_status

_CONDITION = lazy_pattern(
    r"""(?ix)\b(?:
        until | unless | if | only | except | provided | pending | while | as\s+long\s+as
        | when | once | assuming | (?<=accepted\s)for | (?<=active\s)for
        | subject\s+to | for\s+now | (?:with|on|under)\s+(?:\w+\s+)?conditions?
        | contingent | conditional(?:ly)? | temporar(?:y|ily) | provisional(?:ly)?
        | till | through | expir\w+ | excluding | but | reservations? | trial | pilot
        | até | hasta | jusqu | solange | apenas | somente
    )\b (?:[^.;)\n]|\.\S|\n(?![ \t]*[-*+\n])){0,200}"""
)
# What follows these is about the other decision: "superseded by 9 (fee table only)".
_RELATION = lazy_pattern(r"(?is)\b(?:super[sc]e|replac|amend|extend|clarif|refin|narrow).*")


def restatement(old: str, new: str, own_words: Mapping[str, str] | None = None) -> str | None:
    """How a status text changed the past, if it did. The words follow the decision's id."""
    if old == new:
        return None
    was, now = read_status(old, own_words), read_status(new, own_words)
    if was.word and was.status is None and now.status == "proposed":
        if nearest_status(was.word) in ("proposed", "draft"):
            return None
        return f"went from {quote(was.word)} to proposed, as if it had never been decided"
    if was.status not in ("accepted", None) or (now.word and now.status != "accepted"):
        return None
    before, after = _condition(old), _condition(new)
    if equivalent(*corrected(before, after)[:2]):
        return None
    if not after:
        return f"lost the condition on its status, {quote(before)}"
    return f"has a new condition on its status, {quote(after)}"


def _condition(status: str) -> str:
    found = _CONDITION.search(_RELATION.sub("", status))
    return found[0] if found else ""
