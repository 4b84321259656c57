"""The notes on how much of what a rule covers was really checked."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from remnic_ci.core.text.phrases import listed, quote
from remnic_ci.decisions.constraints import Constraint
from remnic_ci.decisions.model import Decision
from remnic_ci.review.enforcement.checker import Checker
from remnic_ci.review.enforcement.forms.import_checker import ImportChecker
from remnic_ci.review.enforcement.forms.imports import ApartChecker
from remnic_ci.review.enforcement.index.selectors import group_of
from remnic_ci.review.enforcement.unread import what_is_unseen

_MOST_GAPS = 6


def coverage_notes(rules: list[tuple[Constraint, Checker[Any]]]) -> Iterator[str]:
    """One for each decision whose rules are only partly checked."""
    by_decision: dict[Decision, list[Checker[Any]]] = defaultdict(list)
    for constraint, checker in rules:
        if checker.unread():
            by_decision[constraint.decision].append(checker)
    for decision, checkers in by_decision.items():
        importers, gaps = set(), []
        for checker in checkers:
            if isinstance(checker, ImportChecker):
                importers.update(checker.form.subjects)
            else:
                gaps += checker.unread()
        index = checkers[0].index
        gaps += what_is_unseen(index, group_of(index, tuple(sorted(importers))))
        if unseen := listed([*dict.fromkeys(gaps)], _MOST_GAPS):
            yield f"The rules of {decision.id} are only partly checked. Not read: {unseen}."


def lone_member_notes(rules: list[tuple[Constraint, Checker[Any]]]) -> Iterator[str]:
    """`no cycles among src/*` finds nothing while all the code is in `src/shop`."""
    for constraint, checker in rules:
        if isinstance(checker, ApartChecker) and len(members := checker.members()) == 1:
            yield (
                f"The rule {quote(constraint.text)} of {constraint.decision.id} matches only one "
                f"module so far: {quote(members.pop())}."
            )
