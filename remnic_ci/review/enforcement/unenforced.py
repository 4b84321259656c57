"""`decision-unenforced`: a rule that cannot do its job never passes in silence."""

from collections.abc import Iterator

from remnic_ci.codebase.ecosystems.go import GO
from remnic_ci.core.paths import parent
from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.constraints import HOW_TO_WRITE, Constraint
from remnic_ci.review.enforcement.coverage import checks_anything, what_is_unseen
from remnic_ci.review.enforcement.forms import (
    ApartChecker,
    Checker,
    OnlyChecker,
    binding_rules,
    checker_of,
)
from remnic_ci.review.enforcement.inherited import baseline_of
from remnic_ci.review.enforcement.misnamed import nearest_name, should_be_local
from remnic_ci.review.enforcement.selectors import Selector, selector_of
from remnic_ci.review.enforcement.uses import index_of
from remnic_ci.review.sides.change import Change
from remnic_ci.rules.adr import ADR_FIELD
from remnic_ci.rules.decision import DECISION_UNENFORCED
from remnic_ci.rules.finding import Finding
from remnic_ci.rules.state import STATE_FORBID

_LONGEST_RULE = 160


def unenforced(change: Change) -> Iterator[Finding]:
    if change.later and not any(unenforced(Change(change.later))):
        return  # This is a base whose head has no such finding to inherit.
    for constraint in change.head.constraints:
        decision = constraint.decision
        if constraint.form is None:
            yield from _malformed(constraint)
        elif constraint.binds:
            yield from _idle(constraint, checker_of(index_of(change.head), constraint.form))
        elif decision.active and not decision.states_status:
            message = f"{decision.id} states no status, so its rules bind nobody."
            hint = (
                f"Accept it (`remnic-ci adr accept {decision.id}`), or set "
                '`adr.default-status = "accepted"` if merged means accepted.'
            )
            yield decision.finding(DECISION_UNENFORCED, constraint.line, message, hint, "status")


def lost_targets(change: Change) -> Iterator[Finding]:
    """A renamed package leaves a name behind that looks like any library's."""
    baseline = baseline_of(change)
    if baseline is None or change.base is None or baseline.is_same_code:
        return
    for constraint, checker in binding_rules(change.head):
        for target in checker.targets.selectors:
            if target.matches_something_here:
                continue
            was_here = selector_of(index_of(change.base), target.name).matches_something_here
            if not was_here or should_be_local(checker, target):
                continue  # The second is for `unenforced` to report.
            if not any(map(target.member_of, checker.index.declared)):
                yield _matches_nothing(constraint, target, change.new_names.get(target.name))


def _malformed(constraint: Constraint) -> Iterator[Finding]:
    decision, text = constraint.decision, constraint.text
    if constraint.is_arrow:
        rule = {"adr": ADR_FIELD, "state": STATE_FORBID}[decision.source]
        message = f"{decision.id} forbids {quote(text)}, which is not of the form `a -> b`."
        hint = "Write each rule as `package -> dependency`; both sides may be globs."
        yield decision.finding(rule, constraint.line, message, hint, f"forbid {text}")
    elif decision.active:
        yield _finding(constraint, "it has none of the forms of a rule", HOW_TO_WRITE, "form")


def _idle(constraint: Constraint, checker: Checker) -> Iterator[Finding]:
    index = checker.index
    unmatched = [name for name in _local_names(checker) if not name.matches_something_here]
    for selector in unmatched:
        guess = nearest_name(index, selector, constraint.decision.path)
        yield _matches_nothing(constraint, selector, guess)
    if unmatched:
        return
    yield from _single_go_files(constraint, checker)
    if isinstance(checker, ApartChecker) and len(checker.importers.selectors) == 1:
        [only_one] = checker.importers.selectors
        if not only_one.is_glob or only_one.name.endswith("/**"):
            hint = f"Name several modules, as in {quote(only_one.path.rstrip('/*') + '/*')}."
            yield _finding(constraint, "it names only one module", hint, "one member")
            return
    if not checks_anything(checker):
        gaps = what_is_unseen(index, checker.importers)
        unseen = ", ".join(gaps) or "tests, examples and other side folders"
        problem = f"it covers nothing that is read (not read: {unseen})"
        hint = "Name source in a language that is read, or a whole package, or drop the rule."
        yield _finding(constraint, problem, hint, "unread")


def _single_go_files(constraint: Constraint, checker: Checker) -> Iterator[Finding]:
    for target in checker.targets.selectors:
        folder = parent(target.path)
        if checker.index.code.files.get(target.path) == GO and not target.member_of(folder):
            problem = f"Go imports whole folders, and {quote(target.name)} is one file"
            hint = f"Name its folder, {quote(folder or '.')}, or move it to one of its own."
            yield _finding(constraint, problem, hint, f"name {target.name}")


def _local_names(checker: Checker) -> list[Selector]:
    """Those that can only mean a part of the repository."""
    names = list(checker.importers.selectors)
    if isinstance(checker, OnlyChecker):
        names += checker.allowed.selectors
    for target in checker.targets.selectors:
        if not target.matches_something_here and should_be_local(checker, target):
            names.append(target)
    # `*` is whatever there is, even where that is nothing.
    return [selector for selector in names if selector.name.strip("*./")]


def _matches_nothing(constraint: Constraint, selector: Selector, guess: str | None) -> Finding:
    problem = f"{quote(selector.name)} matches nothing in the repository"
    hint = "Correct the name, or drop it from the rule."
    if guess:
        hint = f"Did you mean {quote(guess, _LONGEST_RULE)}? {hint}"
    return _finding(constraint, problem, hint, f"name {selector.name}")


def _finding(constraint: Constraint, problem: str, hint: str, cause: str) -> Finding:
    decision = constraint.decision
    message = f"{decision.id} cannot enforce {quote(constraint.text, _LONGEST_RULE)}: {problem}."
    detail = f"{constraint.text}\n{cause}"
    return decision.finding(DECISION_UNENFORCED, constraint.line, message, hint, detail)
