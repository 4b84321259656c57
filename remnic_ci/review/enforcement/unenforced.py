"""`decision-unenforced`: a rule that cannot do its job never passes in silence."""

from collections.abc import Iterator
from dataclasses import replace

from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.constraints import Constraint
from remnic_ci.decisions.forms.grammar import read_form
from remnic_ci.decisions.forms.lists import NoRule
from remnic_ci.review.enforcement.at_stake import rules_at_stake
from remnic_ci.review.enforcement.checker import LONGEST_NAME, Problem, matches_nothing
from remnic_ci.review.enforcement.forms import binding_rules, checker_of
from remnic_ci.review.enforcement.forms.import_checker import ImportChecker
from remnic_ci.review.enforcement.index.selectors import selector_of
from remnic_ci.review.enforcement.index.uses import index_of
from remnic_ci.review.enforcement.inherited import baseline_of
from remnic_ci.review.enforcement.misnamed import should_be_local
from remnic_ci.review.enforcement.weakened import demands_of
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.side import Side
from remnic_ci.rules.adr import ADR_FIELD
from remnic_ci.rules.decision import DECISION_UNENFORCED
from remnic_ci.rules.finding import Finding
from remnic_ci.rules.state import STATE_FORBID


def unenforced(change: Change) -> Iterator[Finding]:
    if change.later:
        return  # This is a base, and each finding of its head says whether the base had it.
    # Any rule may lose what it names when a file goes.
    rules = change.head.constraints if change.moves_or_deletes else rules_at_stake(change)
    found = [(rule, each) for rule in rules for each in _failures(change.head, rule)]
    failing = {rule.decision for rule, _ in found}
    base, had = change.base, set()
    if base and failing:
        for rule in base.constraints:
            if (now := change.decisions.get(rule.decision)) in failing:
                had |= {(now, each.rule, each.detail) for each in _failures(base, rule)}
    for rule, finding in found:
        in_base = (rule.decision, finding.rule, finding.detail) in had
        is_a_lapse = False
        if base and not in_base and was_in_force(base, rule):
            # If the base's code gives it the same trouble, the fault is in its new wording.
            is_a_lapse = finding.detail not in {each.detail for each in _failures(base, rule)}
        yield replace(finding, in_base=in_base, is_a_lapse=is_a_lapse)


def lost_targets(change: Change) -> Iterator[Finding]:
    """A renamed package leaves a name behind that looks like any library's."""
    baseline = baseline_of(change)
    if baseline is None or change.base is None or baseline.is_same_code:
        return
    for constraint, checker in binding_rules(change.head):
        if not isinstance(checker, ImportChecker):
            continue
        for target in checker.targets.selectors:
            if target.matches_something_here:
                continue
            was_here = selector_of(index_of(change.base), target.name).matches_something_here
            if not was_here or should_be_local(checker.importers, target):
                continue  # The second is for `unenforced` to report.
            if not any(map(target.member_of, checker.index.declared)):
                guess = change.new_names.get(target.name)
                finding = cannot_enforce(constraint, matches_nothing(target.name, guess))
                yield replace(finding, is_a_lapse=was_in_force(change.base, constraint))


def was_in_force(base: Side, rule: Constraint) -> bool:
    """In any part, so that to reword or tighten a rule does not make it a new one."""
    return bool(rule.form and any(map(demands_of(base).imply, rule.form.clauses())))


def cannot_enforce(constraint: Constraint, why: Problem) -> Finding:
    decision, text = constraint.decision, constraint.text
    message = f"{decision.id} cannot enforce {quote(text, LONGEST_NAME)}: {why.problem}."
    detail = f"{text}\n{why.cause}"
    return decision.finding(DECISION_UNENFORCED, constraint.line, message, why.hint, detail)


def _failures(side: Side, constraint: Constraint) -> Iterator[Finding]:
    decision = constraint.decision
    if constraint.form is None:
        yield from _malformed(constraint)
    elif constraint.binds:
        for problem in checker_of(side, constraint.form).problems(decision.path):
            yield cannot_enforce(constraint, problem)
    elif decision.active and not decision.states_status:
        message = f"{decision.id} states no status, so its rules bind nobody."
        hint = (
            f"Accept it (`remnic-ci adr accept {decision.id}`), or set "
            '`adr.default-status = "accepted"` if merged means accepted.'
        )
        yield decision.finding(DECISION_UNENFORCED, constraint.line, message, hint, "status")


def _malformed(constraint: Constraint) -> Iterator[Finding]:
    decision, text = constraint.decision, constraint.text
    if constraint.is_arrow:
        rule = {"adr": ADR_FIELD, "state": STATE_FORBID}[decision.source]
        message = f"{decision.id} forbids {quote(text)}, which is not of the form `a -> b`."
        hint = "Write each rule as `package -> dependency`; both sides may be globs."
        yield decision.finding(rule, constraint.line, message, hint, f"forbid {text}")
    elif decision.active:
        try:
            read_form(text)
        except NoRule as refusal:
            yield cannot_enforce(constraint, Problem(refusal.problem, refusal.hint, "form"))
