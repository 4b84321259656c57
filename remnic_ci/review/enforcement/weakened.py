"""`decision-weakened`: a rule never lapses in silence."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations_with_replacement, permutations, product
from typing import NamedTuple

from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.constraint_forms import Acyclic, Ban, Form, Independent, Layered, Only
from remnic_ci.decisions.constraints import Constraint
from remnic_ci.decisions.model import Decision
from remnic_ci.review.enforcement.inherited import baseline_of
from remnic_ci.review.sides.change import Change
from remnic_ci.rules.decision import DECISION_WEAKENED
from remnic_ci.rules.finding import Finding

_LONGEST_RULE = 160
_EVERYTHING = "/"


class _Clause(NamedTuple):
    """The smallest thing that a rule demands. A rule that keeps all its clauses is no weaker."""

    kind: str
    # Who is limited; for `only`, who is not.
    subjects: frozenset[str]
    target: str = ""


def weakened(change: Change) -> Iterator[Finding]:
    baseline = baseline_of(change)
    if baseline is None or change.base is None:
        return
    in_force = [constraint for constraint in change.head.constraints if constraint.binds]
    unaltered = {(constraint.form, constraint.at_runtime) for constraint in in_force}
    were_in_force = [constraint for constraint in change.base.constraints if constraint.binds]
    altered = [old for old in were_in_force if (old.form, old.at_runtime) not in unaltered]
    if not altered:
        return
    kept_at_runtime = _clauses_of(in_force)
    kept_wholly = _clauses_of(constraint for constraint in in_force if not constraint.at_runtime)
    new_names = change.new_names | baseline.renames.new_rule_names()
    for old in altered:
        if old.decision.source == "state" and change.head.state_errors:
            continue  # Nothing can be said of a file that cannot be read.
        kept = kept_wholly
        if old.at_runtime:
            kept = kept_at_runtime
        lost = _clauses_of([old]) - kept
        if not all(_is_kept_otherwise(clause, kept, new_names) for clause in lost):
            yield _finding(old, change.decisions.get(old.decision))


def _is_kept_otherwise(clause: _Clause, kept: set[_Clause], new_names: Mapping[str, str]) -> bool:
    """By following a rename, or by a rule that is stricter."""
    subjects = frozenset(new_names.get(name, name) for name in clause.subjects)
    target = new_names.get(clause.target, clause.target)
    if _Clause(clause.kind, subjects, target) in kept:
        return True
    if _Clause("ban", frozenset({_EVERYTHING}), target) in kept:
        return True
    if clause.kind != "only":
        return False
    same_target = (other for other in kept if other.kind == "only" and other.target == target)
    return any(other.subjects <= subjects for other in same_target)


def _clauses_of(constraints: Iterable[Constraint]) -> set[_Clause]:
    clauses: set[_Clause] = set()
    for constraint in constraints:
        if constraint.form:
            clauses.update(_clauses(constraint.form))
    return clauses


def _clauses(form: Form) -> Iterator[_Clause]:
    match form:
        case Ban(importers, targets):
            yield from _bans(importers or (_EVERYTHING,), targets)
        case Only(allowed, targets):
            yield from (_Clause("only", frozenset(allowed), target) for target in targets)
        case Layered(layers):
            above: list[str] = []
            for layer in layers:
                for group, beside in permutations(layer, 2):
                    yield from _bans(group, beside)
                names = tuple(name for group in layer for name in group)
                yield from _bans(names, tuple(above))
                above += names
        case Independent(members) | Acyclic(members):
            for pair in combinations_with_replacement(members, 2):
                yield _Clause(type(form).__name__, frozenset(pair))


def _bans(importers: tuple[str, ...], targets: tuple[str, ...]) -> Iterator[_Clause]:
    for importer, target in product(importers, targets):
        yield _Clause("ban", frozenset({importer}), target)


def _finding(old: Constraint, now: Decision | None) -> Finding:
    decision, rule = old.decision, quote(old.text, _LONGEST_RULE)
    hint = "Check that this is meant: it applies to the change that makes it."
    if now is None:
        message = f"This change removes {decision.id}, and with it the rule {rule}."
        return decision.finding(DECISION_WEAKENED, old.line, message, hint, old.text)
    if now.status == "accepted":
        message = f"This change removes or alters the rule {rule} of {now.id}."
    else:
        message = f"{now.id} is now {now.status}, and no accepted decision has its rule {rule}."
        hint = "If the rule should stay, copy it to the decision that stands now."
    line = min((stated.line for stated in (*now.enforces, *now.forbids)), default=now.line)
    return now.finding(DECISION_WEAKENED, line, message, hint, old.text)
