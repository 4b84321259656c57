"""`decision-weakened`: a rule never lapses in silence."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from remnic_ci.core.grouping import grouped
from remnic_ci.core.paths import parent
from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.constraints import Constraint
from remnic_ci.decisions.forms.form import EVERYTHING, Clause, Form
from remnic_ci.decisions.forms.imports import ImportForm
from remnic_ci.decisions.forms.text import TextForm
from remnic_ci.decisions.model import Decision
from remnic_ci.review.enforcement.checker import LONGEST_NAME, some_of
from remnic_ci.review.enforcement.forms import binding_rules, checker_of
from remnic_ci.review.enforcement.forms.import_checker import ImportChecker
from remnic_ci.review.enforcement.index.contents import contents_of
from remnic_ci.review.enforcement.index.selectors import group_of, selector_of
from remnic_ci.review.enforcement.index.uses import index_of
from remnic_ci.review.enforcement.inherited import baseline_of
from remnic_ci.review.enforcement.renamed import Renames
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.side import Side
from remnic_ci.rules.decision import DECISION_WEAKENED
from remnic_ci.rules.finding import Finding


def weakened(change: Change) -> Iterator[Finding]:
    for old in _lifted(change):
        # Nothing can be said of a file that cannot be read.
        if not (old.decision.source == "state" and change.head.state_errors):
            yield _finding(old, change.decisions.get(old.decision))
    if change.base and change.files and (baseline := baseline_of(change)):
        yield from _out_of_sight(change.base, change.head)
        if change.moves_or_deletes:
            yield from _moved_away(change.base, change.head, baseline.renames)


def _lifted(change: Change) -> Iterator[Constraint]:
    """The base's rules that demand something which the head's do not, renames aside."""
    baseline = baseline_of(change)
    if baseline is None or change.base is None:
        return
    kept = demands_of(change.head)
    for old in change.base.constraints:
        if old.form and old.binds and not kept.include(old.form):
            followed = old.form.renamed(baseline.renames.new_name)
            spellings = zip(old.form.clauses(), followed.clauses(), strict=True)
            if not all(any(map(kept.imply, clause)) for clause in spellings):
                yield old


def _out_of_sight(base: Side, head: Side) -> Iterator[Finding]:
    """Files that stay, but are no longer source, in their namespace, or written by hand."""
    before, now = index_of(base), index_of(head)
    unseen = set(filter(head.has, set(before.source_files).difference(now.source_files)))
    edited = set(before.changed or ()).intersection(now.changed or ())
    if now.reads_imports and any(isinstance(rule.form, ImportForm) for rule in head.constraints):
        unseen |= {p for p in edited if base.code.namespace_in(p) != head.code.namespace_in(p)}
    if any(isinstance(rule.form, TextForm) for rule in head.constraints):
        if ".gitattributes" in (now.changed or ()):
            edited.update(before.source_files)
        unseen |= _generated(head, edited) - _generated(base, edited)
    if not unseen:
        return
    for rule, checker in binding_rules(head):
        had = checker_of(base, checker.form)
        lost = set(had.files()).difference(checker.files())
        if before.has_namespaces and isinstance(had, ImportChecker):
            # An import of a namespace leads only to source.
            lost.update(set(had.targets.files).difference(now.source_files))
        if paths := sorted(unseen & lost):
            remedy = "If those files still ship, name them"
            yield _escape(rule, f"takes {some_of(paths)}", remedy, "out of sight")


def _generated(side: Side, paths: Iterable[str]) -> set[str]:
    contents = contents_of(index_of(side))
    read = contents.read([path for path in paths if path in side.snapshot])
    return set(filter(contents.is_generated, read))


def _moved_away(base: Side, head: Side, renames: Renames) -> Iterator[Finding]:
    """Most of a part goes to a new folder. The rule cannot follow, since the rest stays."""
    for rule, checker in binding_rules(head):
        form = checker.form
        if not isinstance(form, ImportForm | TextForm):
            continue
        targets = checker.targets.names if isinstance(checker, ImportChecker) else ()
        named = group_of(index_of(head), (*form.subjects, *form.names()))
        for name in (*form.subjects, *targets):
            files = selector_of(index_of(base), name).files
            moved = map(renames.successor, files)
            arrived = (new for new in moved if parent(new) and not base.has(parent(new)))
            away = [new for new in arrived if not named.member_of(new)]
            if len(away) > len(files) / 2 and selector_of(index_of(head), name).files:
                deed = f"moves most of {quote(name)} to {some_of(map(parent, away))},"
                yield _escape(rule, deed, "If it is the same part, name the new folder", name)


def _escape(rule: Constraint, deed: str, remedy: str, cause: str) -> Finding:
    decision, text = rule.decision, quote(rule.text, LONGEST_NAME)
    message = f"This change {deed} out from under the rule {text} of {decision.id}."
    hint, detail = f"{remedy} in the rule.", f"{rule.text}\n{cause}"
    return decision.finding(DECISION_WEAKENED, rule.line, message, hint, detail)


def demands_of(side: Side) -> "Demands":
    return side.cache.call(Demands, side)


class Demands:
    """All that the binding rules of a side ask."""

    def __init__(self, side: Side) -> None:
        self._forms = {rule.form for rule in side.constraints if rule.form and rule.binds}

    def include(self, form: Form) -> bool:
        return form in self._forms or all(map(self.imply, form.clauses()))

    @cached_property
    def _clauses(self) -> dict[object, list[Clause]]:
        clauses = (clause for form in self._forms for clause in form.clauses())
        return grouped(clauses, lambda clause: (clause.demand, clause.subject))

    def imply(self, old: Clause) -> bool:
        subjects = [old.subject]
        if old.is_a_ban:
            subjects.append(EVERYTHING)
        return any(
            clause.leeway <= old.leeway and clause.bound >= old.bound
            for subject in subjects
            for clause in self._clauses.get((old.demand, subject), ())
        )


def _finding(old: Constraint, now: Decision | None) -> Finding:
    decision, rule = old.decision, quote(old.text, LONGEST_NAME)
    hint = "Check that this is meant: it takes effect once this change is merged."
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
