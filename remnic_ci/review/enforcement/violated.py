"""`decision-violated`, and how many old violations remain."""

from collections.abc import Iterator, Sequence

from remnic_ci.card.model import Package
from remnic_ci.decisions.constraint_forms import Form
from remnic_ci.decisions.constraints import Constraint
from remnic_ci.review.change import Change
from remnic_ci.review.enforcement.ground import Declared, Library, ground_of
from remnic_ci.review.enforcement.judges import CycleJudge, Violation, judge_of
from remnic_ci.review.enforcement.selectors import name_of_end
from remnic_ci.review.inheritance import Inheritance
from remnic_ci.review.side import Side
from remnic_ci.rules.decision import DECISION_VIOLATED
from remnic_ci.rules.finding import Finding, Identity
from remnic_ci.text.phrases import plural, quote

_LONGEST_TITLE = 60
_LONGEST_NAME = 160


def violated(change: Change) -> Iterator[Finding]:
    """On the base it also tries the head's rules, so that a new rule inherits old violations."""
    constraints = list(change.head.constraints)
    if change.later:
        constraints += change.later.constraints
    for constraint in constraints:
        if constraint.binds:
            yield from _findings(change, constraint)


def violations_of(side: Side, form: Form, *, at_runtime: bool) -> list[Violation]:
    return side.cache.call(_violations, side, form, at_runtime)


def violation_notes(change: Change) -> Iterator[str]:
    for constraints in _by_decision(change.head).values():
        decision = constraints[0].decision
        if decision.status == "accepted" and change.base:
            yield from _progress(change, change.base, constraints)
        elif decision.status == "proposed" and decision.states_status:
            found = _distinct(Change(change.head), constraints)
            count = plural(len(found), "violation")
            yield f"{decision.id} is only proposed, so its rules do not bind. They find {count}."


def _by_decision(side: Side) -> dict[str, list[Constraint]]:
    by_id: dict[str, list[Constraint]] = {}
    for constraint in side.constraints:
        by_id.setdefault(constraint.decision.id, []).append(constraint)
    return by_id


def _violations(side: Side, form: Form, at_runtime: bool) -> list[Violation]:
    return list(judge_of(ground_of(side), form).violations(at_runtime=at_runtime))


def _findings(change: Change, constraint: Constraint) -> Iterator[Finding]:
    if constraint.form is None:
        return
    found = violations_of(change.head, constraint.form, at_runtime=constraint.at_runtime)
    innocent = set()
    if any(violation.cycle for violation in found):
        innocent = _steps_that_closed_no_cycle(change, constraint, constraint.form)
    for violation in found:
        if not violation.cycle:
            yield _forbidden_use(constraint, violation)
        elif (violation.cycle[0], violation.member.name) not in innocent:
            yield _cycle_step(constraint, violation)


def _steps_that_closed_no_cycle(
    change: Change, constraint: Constraint, form: Form
) -> set[tuple[str, str]]:
    """A new cycle is blamed on the import that the change added, not on those it found there."""
    if change.base is None:
        return set()
    judge = judge_of(ground_of(change.base), form)
    assert isinstance(judge, CycleJudge), "only it finds cycles"
    steps = set()
    for importer, targets in judge.steps(at_runtime=constraint.at_runtime).items():
        steps |= {(importer, imported) for imported in targets}
    for old in violations_of(change.base, form, at_runtime=constraint.at_runtime):
        steps.discard((old.cycle[0], old.member.name))
    names = change.new_names
    return {(names.get(source, source), names.get(target, target)) for source, target in steps}


def _forbidden_use(constraint: Constraint, violation: Violation) -> Finding:
    use = violation.use
    # A library is one target, whichever of its parts a file imports.
    target = stored_name = name_of_end(use.target)
    if isinstance(use.target, Library):
        target = stored_name = violation.member.name
    elif isinstance(use.target, Declared):
        stored_name = use.target.dependency.waiver_name
    identity = Identity(frozenset({_owner(violation)}), constraint.decision.id, target)
    return _finding(constraint, violation, ", which", stored_name, identity)


def _cycle_step(constraint: Constraint, violation: Violation) -> Finding:
    # Another import along a step of an old cycle makes no new one, so the step is the identity.
    importer, imported = violation.cycle[0], violation.member.name
    identity = Identity(frozenset({importer}), f"{constraint.decision.id} cycle", imported)
    circle = quote(" → ".join(violation.cycle), 2 * _LONGEST_NAME)
    return _finding(constraint, violation, f" and so closes {circle}, which", imported, identity)


def _finding(
    constraint: Constraint, violation: Violation, link: str, target: str, identity: Identity
) -> Finding:
    """`link` joins what the code does to the decision that forbids it."""
    decision, use = constraint.decision, violation.use
    verb, noun = "imports", "import"
    if isinstance(use.source, Package):
        verb, noun = "depends on", "dependency"
    source, used = (quote(name_of_end(end), _LONGEST_NAME) for end in (use.source, use.target))
    message = (
        f"{source} {verb} {used}{link} {decision.id} ({quote(decision.title, _LONGEST_TITLE)}) "
        f"forbids: {quote(constraint.text, _LONGEST_NAME)}."
    )
    return Finding(
        DECISION_VIOLATED,
        use.place.path,
        use.place.line,
        message,
        f"Remove the {noun}, or supersede {decision.id} in this change.",
        decision.id,
        owner=_owner(violation),
        detail=f"{decision.id}\n{target}",
        identity=identity,
    )


def _owner(violation: Violation) -> str:
    source = violation.use.source
    if isinstance(source, Package):
        return source.manifest
    return source


def _progress(change: Change, base: Side, constraints: Sequence[Constraint]) -> Iterator[str]:
    now, before = _distinct(change, constraints), _distinct(Change(base), constraints)
    decision = constraints[0].decision
    # The base's own wording of the rules still fits a folder that this change renames.
    as_worded_then = base.cache.call(_by_decision, base).get(decision.id, [])
    old = Inheritance([*before, *_distinct(Change(base), as_worded_then)], change.new_names)
    remaining = sum(map(old.covers, now))
    removed = len(before) - sum(map(Inheritance(before, change.new_names).covers, now))
    if remaining or removed > 0:
        note = f"{decision.id} has {plural(remaining, 'old violation')} left"
        if removed > 0:
            note += f"; this change removed {removed:,}"
        yield note + "."


def _distinct(change: Change, constraints: Sequence[Constraint]) -> list[Finding]:
    by_fingerprint: dict[str, Finding] = {}
    for constraint in constraints:
        for finding in _findings(change, constraint):
            by_fingerprint.setdefault(finding.fingerprint, finding)
    return list(by_fingerprint.values())
