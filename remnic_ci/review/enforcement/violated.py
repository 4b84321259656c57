"""`decision-violated`, and how many old violations remain."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from remnic_ci.codebase.model import Package
from remnic_ci.core.text.phrases import plural, quote
from remnic_ci.decisions.constraint_forms import Form
from remnic_ci.decisions.constraints import Constraint
from remnic_ci.decisions.model import Decision
from remnic_ci.review.enforcement.forms import Violation, checker_of
from remnic_ci.review.enforcement.inherited import baseline_of
from remnic_ci.review.enforcement.uses import Declared, Library, index_of, name_of_end
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.side import Side
from remnic_ci.rules.decision import DECISION_VIOLATED
from remnic_ci.rules.finding import Finding

_LONGEST_TITLE = 60
_LONGEST_NAME = 160


def violated(change: Change) -> Iterator[Finding]:
    if change.later:
        return  # This is a base, and each finding of its head says whether the base had it.
    for constraint in change.head.constraints:
        if constraint.binds:
            for violation, in_base in _blamed(change, constraint):
                yield replace(_finding(constraint, violation), in_base=in_base)


def violations_of(side: Side, form: Form, *, at_runtime: bool) -> list[Violation]:
    return side.cache.call(_violations, side, form, at_runtime)


def violation_notes(change: Change) -> Iterator[str]:
    by_decision: dict[Decision, list[Constraint]] = {}
    for constraint in change.head.constraints:
        by_decision.setdefault(constraint.decision, []).append(constraint)
    for decision, constraints in by_decision.items():
        if decision.status == "accepted":
            yield from _progress(change, constraints)
        elif decision.status == "proposed" and decision.states_status:
            found = (v for rule in constraints for v in _violations_under(change.head, rule))
            count = plural(_count(found), "violation")
            yield f"{decision.id} is only proposed, so its rules do not bind. They find {count}."


def _violations(side: Side, form: Form, at_runtime: bool) -> list[Violation]:
    checker = checker_of(index_of(side), form)
    return list(checker.violations(checker.sources(), at_runtime))


def _violations_under(side: Side, constraint: Constraint) -> list[Violation]:
    if constraint.form is None:
        return []
    return violations_of(side, constraint.form, at_runtime=constraint.at_runtime)


def _blamed(change: Change, constraint: Constraint) -> Iterator[tuple[Violation, bool]]:
    """The violations to report, each with whether the base had it."""
    baseline = baseline_of(change)
    for violation in _violations_under(change.head, constraint):
        if baseline is None:
            yield violation, False
        elif baseline.had(constraint, violation):
            yield violation, True
        # A new cycle is blamed on the step that the change added, not on those it found there.
        elif not (violation.cycle and baseline.had_step(constraint, violation)):
            yield violation, False


def _finding(constraint: Constraint, violation: Violation) -> Finding:
    decision, use = constraint.decision, violation.use
    verb, noun, owner = "imports", "import", name_of_end(use.source)
    if isinstance(use.source, Package):
        verb, noun, owner = "depends on", "dependency", use.source.manifest
    source, target = (quote(name_of_end(end), _LONGEST_NAME) for end in (use.source, use.target))
    deed = f"{source} {verb} {target}"
    if violation.cycle:
        deed += f" and so closes {quote(' → '.join(violation.cycle), 2 * _LONGEST_NAME)}"
    message = (
        f"{deed}, which {decision.id} ({quote(decision.title, _LONGEST_TITLE)}) "
        f"forbids: {quote(constraint.text, _LONGEST_NAME)}."
    )
    return Finding(
        DECISION_VIOLATED,
        use.place.path,
        use.place.line,
        message,
        f"Remove the {noun}, or supersede {decision.id} in this change.",
        decision.id,
        owner=owner,
        detail=f"{decision.id}\n{_waiver_name(violation)}",
    )


def _waiver_name(violation: Violation) -> str:
    """The target, as it goes into a fingerprint."""
    target = violation.use.target
    if violation.cycle or isinstance(target, Library):
        return violation.member.name
    if isinstance(target, Declared):
        return target.dependency.waiver_name
    return name_of_end(target)


def _progress(change: Change, constraints: Sequence[Constraint]) -> Iterator[str]:
    baseline = baseline_of(change)
    if baseline is None:
        return
    remaining: list[Violation] = []
    at_stake: list[Violation] = []
    for constraint in constraints:
        remaining += [violation for violation, in_base in _blamed(change, constraint) if in_base]
        at_stake += baseline.violations_at_stake(constraint)
    removed = _count(at_stake) - _count(filter(baseline.is_at_stake, remaining))
    note = f"{constraints[0].decision.id} has {plural(_count(remaining), 'old violation')} left"
    if removed > 0:
        yield f"{note}; this change removed {removed:,}."
    elif remaining:
        yield f"{note}."


def _count(violations: Iterable[Violation]) -> int:
    """Two imports of one target by one file are one violation."""
    return len({(violation.use.source, _waiver_name(violation)) for violation in violations})
