"""Whether the base's code already had a violation, be the rule old or new."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from remnic_ci.codebase.imports.affected import concerns_code
from remnic_ci.codebase.model import Package
from remnic_ci.decisions.constraint_forms import Form, names_in
from remnic_ci.decisions.constraints import Constraint
from remnic_ci.decisions.model import Decision
from remnic_ci.review.enforcement.cycles import Cycles, Step
from remnic_ci.review.enforcement.forms import CycleChecker, Violation, checker_of
from remnic_ci.review.enforcement.renamed import Renames
from remnic_ci.review.enforcement.selectors import SelectorGroup
from remnic_ci.review.enforcement.uses import End, Library, Use, index_of
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.side import Side


class OldSteps(NamedTuple):
    """The base's steps under a `no cycles` rule, by the names that the head gives the members."""

    all: set[Step]
    in_cycles: set[Step]


class Baseline:
    def __init__(self, change: Change, base: Side) -> None:
        self._change = change
        self._before, self._now = index_of(base), index_of(change.head)
        self.renames = Renames(change, base)

    @cached_property
    def is_same_code(self) -> bool:
        """Then every violation is an old one, and the base's source need not be read."""
        return not concerns_code(self._change.files) and self._before.packages == self._now.packages

    def had(self, constraint: Constraint, violation: Violation) -> bool:
        form, at_runtime = constraint.form, constraint.at_runtime
        if self.is_same_code or form is None:
            return True
        if violation.cycle:
            return violation.step in self._old_steps(form, at_runtime).in_cycles
        if self._stood_in_a_broken_manifest(violation.use):
            return True
        for old in self._counterparts(form, violation):
            if self._broke_the_decision(constraint.decision, old):
                return True
            if self._broke_it_under_other_names(form, at_runtime, old):
                return True
        return False

    def had_step(self, constraint: Constraint, violation: Violation) -> bool:
        """For a part of a cycle: whether the one member already used the other."""
        form = constraint.form
        return bool(form and violation.step in self._old_steps(form, constraint.at_runtime).all)

    def is_at_stake(self, violation: Violation) -> bool:
        """Whether the change touches what makes it. The others need no counting in the base."""
        return bool(violation.cycle) or self.renames.is_touched(violation.use.source)

    def violations_at_stake(self, constraint: Constraint) -> Iterator[Violation]:
        """Those of the base that the change may have removed."""
        if self.is_same_code or constraint.form is None:
            return
        checker = checker_of(self._before, constraint.form)
        sources = checker.sources()
        if not isinstance(checker, CycleChecker):
            sources = [*filter(self.renames.is_touched, sources)]
        yield from checker.violations(sources, constraint.at_runtime)

    def _counterparts(self, form: Form, violation: Violation) -> Iterator[Use]:
        use = violation.use
        yield from self.renames.earlier_uses(use)
        if isinstance(use.target, Library):
            # A library is one target, whichever of its parts a file imports.
            checker = checker_of(self._now, form)
            for old in self.renames.earlier_library_imports(use.source):
                if checker.forbidden_member(use.source, old.target) == violation.member:
                    yield old

    def _stood_in_a_broken_manifest(self, use: Use) -> bool:
        """Whoever mends a manifest has not added what it already listed."""
        if not isinstance(use.source, Package):
            return False
        manifest = use.source.manifest
        was_broken = any(problem.path == manifest for problem in self._before.code.card.problems)
        return was_broken and self._before.mentions(manifest, use.written)

    def _broke_the_decision(self, decision: Decision, old: Use) -> bool:
        for rule in self._wordings[decision]:
            if rule.form and checker_of(self._before, rule.form).forbids(old, rule.at_runtime):
                return True
        return False

    @cached_property
    def _wordings(self) -> dict[Decision, list[Constraint]]:
        """The rules of each decision of the head, as they read now and as they read before."""
        found: dict[Decision, list[Constraint]] = defaultdict(list)
        for constraint in self._now.side.constraints:
            found[constraint.decision].append(constraint)
        for constraint in self._before.side.constraints:
            if decision := self._change.decisions.get(constraint.decision):
                found[decision].append(constraint)
        return found

    def _broke_it_under_other_names(self, form: Form, at_runtime: bool, old: Use) -> bool:
        """The rule may name a folder that this change makes by renaming another.

        A file that moves into a folder which was there is not followed: that is a new violation.
        """
        new_parts = SelectorGroup(self._now, filter(self.renames.is_new_name, names_in(form)))
        source, target = self.renames.new_source(old.source), self.renames.new_target(old.target)
        if not (new_parts.member_of(source) or new_parts.member_of(target)):
            return False
        if new_parts.member_of(source):
            old = old._replace(source=source)
        if new_parts.member_of(target):
            old = old._replace(target=target)
        return checker_of(self._now, form).forbids(old, at_runtime)

    def _old_steps(self, form: Form, at_runtime: bool) -> OldSteps:
        return self._change.head.cache.call(self._find_old_steps, form, at_runtime)

    def _find_old_steps(self, form: Form, at_runtime: bool) -> OldSteps:
        before, now = (CycleChecker(index, names_in(form)) for index in (self._before, self._now))
        old_members, members = before.members(), now.members()

        def member_name(old: End) -> str | None:
            """A renamed member keeps its steps. One that is split or merged does not."""
            was = before.name_of_member(old)
            has_become = now.name_of_member(self.renames.new_target(old))
            if has_become and was not in members and has_become not in old_members:
                return has_become
            return was

        sources = {self.renames.old_source(source) for source in now.sources()}
        steps = set()
        for use in self._before.uses_by(*sources.union(before.sources())):
            importer, imported = member_name(use.source), member_name(use.target)
            if importer and imported and importer != imported and use.counts(at_runtime):
                steps.add(Step(importer, imported))
        return OldSteps(steps, Cycles(steps).steps)


def baseline_of(change: Change) -> Baseline | None:
    if change.base is None:
        return None
    return change.head.cache.call(Baseline, change, change.base)
