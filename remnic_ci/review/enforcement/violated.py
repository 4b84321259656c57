"""`decision-violated`, and how many old violations remain."""

from collections.abc import Iterator, Sequence

from remnic_ci.core.grouping import grouped
from remnic_ci.core.text.phrases import plural, quote
from remnic_ci.decisions.constraints import Constraint
from remnic_ci.decisions.model import Decision
from remnic_ci.review.enforcement.at_stake import rules_at_stake
from remnic_ci.review.enforcement.base_rules import base_rules
from remnic_ci.review.enforcement.checker import LONGEST_NAME, Violation, count
from remnic_ci.review.enforcement.forms import checker_of
from remnic_ci.review.enforcement.inherited import Judged, baseline_of
from remnic_ci.review.sides.change import Change
from remnic_ci.rules.decision import DECISION_VIOLATED
from remnic_ci.rules.finding import Finding

_LONGEST_TITLE = 60


def violated(change: Change) -> Iterator[Finding]:
    if change.later:
        return  # This is a base, and each finding of its head says whether the base had it.
    for constraint in rules_at_stake(change):
        if constraint.binds:
            yield from _findings(change, constraint)
    for constraint in base_rules(change):
        yield from (found for found in _findings(change, constraint) if not found.in_base)


def _findings(change: Change, constraint: Constraint) -> list[Finding]:
    """The new ones first, since only the first of each fingerprint is reported."""
    judged = sorted(_judged(change, constraint), key=lambda each: each[1])
    return [_finding(constraint, violation, in_base) for violation, in_base in judged]


def violation_notes(change: Change) -> Iterator[str]:
    decisions = {rule.decision for rule in rules_at_stake(change)}
    rules = (rule for rule in change.head.constraints if rule.decision in decisions)
    for decision, constraints in grouped(rules, lambda rule: rule.decision).items():
        if decision.status == "accepted":
            yield from _progress(change, decision, constraints)
        elif decision.status == "proposed" and decision.states_status:
            checkers = (checker_of(change.head, rule.form) for rule in constraints if rule.form)
            found = plural(count(v for each in checkers for v in each.violations()), "violation")
            yield f"{decision.id} is only proposed, so its rules do not bind. They find {found}."


def _judged(change: Change, constraint: Constraint) -> list[Judged]:
    if constraint.form is None:
        return []
    if baseline := baseline_of(change):
        return change.head.cache.call(baseline.judged, constraint.decision, constraint.form)
    return [(each, False) for each in checker_of(change.head, constraint.form).violations()]


def _finding(constraint: Constraint, violation: Violation, in_base: bool) -> Finding:
    decision = constraint.decision
    message = (
        f"{violation.deed}, which {decision.id} ({quote(decision.title, _LONGEST_TITLE)}) "
        f"{'requires' if violation.lacks else 'forbids'}: {quote(constraint.text, LONGEST_NAME)}."
    )
    hint = (
        f"{violation.remedy}, supersede {decision.id} with an accepted decision, or waive this. "
        "Editing the rule frees nothing until that edit is merged."
    )
    about = (violation.path, violation.line, message, hint, decision.id)
    detail = f"{decision.id}\n{violation.target}"
    return Finding(DECISION_VIOLATED, *about, owner=violation.owner, detail=detail, in_base=in_base)


def _progress(change: Change, decision: Decision, rules: Sequence[Constraint]) -> Iterator[str]:
    baseline = baseline_of(change)
    if baseline is None:
        return
    remaining = [found for rule in rules for found, is_old in _judged(change, rule) if is_old]
    removed = baseline.removed(decision, [rule.form for rule in rules if rule.form])
    note = f"{decision.id} has {plural(count(remaining), 'old violation')} left"
    if removed > 0:
        yield f"{note}; this change removed {removed:,}."
    elif remaining:
        yield f"{note}."
