"""Whether the base's code already had a violation, be the rule old or new."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property
from operator import attrgetter
from typing import Any

from remnic_ci.codebase.imports.affected import concerns_code
from remnic_ci.codebase.model import Package
from remnic_ci.core.grouping import grouped
from remnic_ci.decisions.forms.files import FileForm
from remnic_ci.decisions.forms.form import Form
from remnic_ci.decisions.model import Decision
from remnic_ci.review.enforcement.checker import Among, Checker, Violation, count
from remnic_ci.review.enforcement.forms import checker_of
from remnic_ci.review.enforcement.forms.cycles import Cycles, Step
from remnic_ci.review.enforcement.forms.import_checker import ForbiddenUse, ImportChecker
from remnic_ci.review.enforcement.forms.imports import CycleChecker
from remnic_ci.review.enforcement.index.selectors import group_of
from remnic_ci.review.enforcement.index.uses import End, Library, Source, Use, index_of
from remnic_ci.review.enforcement.renamed import Renames
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.side import Side

# A violation, and whether the base had it.
Judged = tuple[Violation, bool]
_OWNER = attrgetter("owner")


class Baseline:
    def __init__(self, change: Change, base: Side) -> None:
        self._change, self._base = change, base
        self._before, self._now = index_of(base), index_of(change.head)
        self.renames = Renames(change, base)
        self._old_paths = frozenset(old for old, _ in change.files if old)
        self._new_paths = frozenset(new for _, new in change.files if new)
        self._before.changed, self._now.changed = self._old_paths, self._new_paths
        self._old_steps = cache(self._find_old_steps)

    @cached_property
    def is_same_code(self) -> bool:
        """Then every forbidden import is an old one, and the base's source need not be read."""
        return not concerns_code(self._change.files) and self._before.packages == self._now.packages

    def judged(self, decision: Decision, form: Form, among: Among = None) -> list[Judged]:
        """Those to report. A few that a new one causes are left to that one."""
        checker = checker_of(self._change.head, form)
        violations = checker.violations(among)
        if not violations or self.leaves_alone(checker):
            return [(violation, True) for violation in violations]
        if not isinstance(checker, ImportChecker):
            return [*self._judged_by_owner(checker, violations)]
        uses = [violation for violation in violations if isinstance(violation, ForbiddenUse)]
        if isinstance(checker, CycleChecker):
            return [*self._judged_cycles(checker, uses)]
        direct = [(use, self._had(decision, checker, use)) for use in uses if len(use.chain) == 1]
        return [*direct, *self._judged_chains(checker, [use for use in uses if len(use.chain) > 1])]

    def removed(self, decision: Decision, forms: list[Form]) -> int:
        """How many violations of a decision's rules the change removes."""
        at_stake: list[Violation] = []
        remaining: list[Violation] = []
        for form in forms:
            if self.leaves_alone(checker_of(self._change.head, form)):
                continue
            if before := self._in_base(form).violations(self._old_paths):
                at_stake += before
                now = self.judged(decision, form, self._new_paths)
                remaining += [violation for violation, is_old in now if is_old]
        return count(at_stake) - count(remaining)

    def leaves_alone(self, checker: Checker[Any]) -> bool:
        if isinstance(checker, ImportChecker):
            return self.is_same_code
        if isinstance(checker.form, FileForm) and not checker.form.containing:
            return self._base.snapshot.listing is self._change.head.snapshot.listing
        return not self._change.files

    def _in_base(self, form: Form) -> Checker[Any]:
        """A new rule may name a folder that this change makes by renaming another."""
        if form not in self._old_forms:
            form = form.renamed(self.renames.old_name)
        return checker_of(self._base, form)

    @cached_property
    def _old_forms(self) -> set[Form | None]:
        return {constraint.form for constraint in self._base.constraints}

    def _judged_by_owner(self, checker: Checker[Any], found: list[Violation]) -> Iterator[Judged]:
        now, old_path = grouped(found, _OWNER), self.renames.old_path
        before = self._in_base(checker.form).violations(frozenset(map(old_path, now)))
        had = grouped(before, _OWNER)
        for owner, violations in now.items():
            added = {*map(id, checker.added(violations, had.get(old_path(owner), [])))}
            yield from ((violation, id(violation) not in added) for violation in violations)

    def _judged_chains(
        self, checker: ImportChecker[Any], chains: list[ForbiddenUse]
    ) -> Iterator[Judged]:
        """One added import may open many chains. It is blamed once, with the shortest."""

        def ends(source: End, target: End, violation: Violation) -> tuple[End, End]:
            """A library is one target, whichever of its parts a chain ends in."""
            return source, (target if isinstance(target, Source) else violation.target)

        if not chains:
            return
        had = set()
        for old in self._in_base(checker.form).violations():
            if isinstance(old, ForbiddenUse):
                source, target = map(self.renames.successor, (old.source, old.chain[-1].target))
                had.add(ends(source, target, old))
        blamed = set()
        for violation in sorted(chains, key=lambda each: len(each.chain)):
            if ends(violation.source, violation.chain[-1].target, violation) in had:
                yield violation, True
                continue
            added = (use for use in violation.chain if self._is_added(checker, use))
            use = next(added, violation.chain[0])
            if id(use) not in blamed:
                blamed.add(id(use))
                yield replace(violation, place=use.place), False

    def _is_added(self, checker: ImportChecker[Any], use: Use) -> bool:
        return not any(old.counts(checker.at_runtime) for old in self.renames.earlier_uses(use))

    def _judged_cycles(self, checker: CycleChecker, found: list[ForbiddenUse]) -> Iterator[Judged]:
        """A new cycle is blamed on the step that the change added, not on those it found there."""
        steps = self._old_steps(checker)
        in_cycles = Cycles(steps).steps
        for violation in found:
            step = Step(*violation.cycle[:2])
            if step in in_cycles or step not in steps:
                yield violation, step in in_cycles

    def _had(self, decision: Decision, checker: ImportChecker[Any], found: ForbiddenUse) -> bool:
        [use] = found.chain
        if self._stood_in_a_broken_manifest(use):
            return True
        if not self._was_checked(checker.form, self.renames.predecessor(use.source)):
            return False
        counterparts = list(self.renames.earlier_uses(use))
        if isinstance(use.target, Library):
            # A library is one target, whichever of its parts a file imports.
            for old in self.renames.earlier_library_imports(use.source):
                if checker.forbidden_member(use.source, old.target) == found.member:
                    counterparts.append(old)
        wordings = (checker.form, *self._wordings[decision])
        return any(
            any(self._broke(form, old) for form in wordings)
            or self._broke_it_under_other_names(checker, old)
            for old in counterparts
        )

    def _was_checked(self, form: Form, old: Source) -> bool:
        """A test that becomes source brings its imports under the rule only now."""
        if isinstance(old, Package) or old in self._before.code.files:
            return True
        checked = self._base.cache.call(_files_under, self._in_base(form))
        return old in checked or old in self._before.code.also_shipped

    def _stood_in_a_broken_manifest(self, use: Use) -> bool:
        """Whoever mends a manifest has not added what it already listed."""
        if not isinstance(use.source, Package):
            return False
        manifest = use.source.manifest
        was_broken = any(problem.path == manifest for problem in self._before.code.card.problems)
        return was_broken and use.written in self._before.text_of(manifest)

    def _broke(self, form: Form, old: Use) -> bool:
        checker = checker_of(self._base, form)
        if isinstance(checker, CycleChecker):
            return False  # No use makes a cycle by itself.
        return isinstance(checker, ImportChecker) and checker.forbids(old)

    @cached_property
    def _wordings(self) -> dict[Decision, list[Form]]:
        """The rules of each decision of the head, as they read now and as they read before."""
        found: dict[Decision, list[Form]] = defaultdict(list)
        for rule in (*self._change.head.constraints, *self._base.constraints):
            if rule.form:
                found[self._change.decisions.get(rule.decision, rule.decision)].append(rule.form)
        return found

    def _broke_it_under_other_names(self, checker: ImportChecker[Any], old: Use) -> bool:
        """The rule may name a folder that this change makes by renaming another.

        A file that moves into a folder which was there is not followed: that is a new violation.
        """
        new_names = tuple(filter(self.renames.is_new_name, checker.form.names()))
        new_parts = group_of(self._now, new_names)
        source, target = self.renames.successor(old.source), self.renames.successor(old.target)
        if not (new_parts.member_of(source) or new_parts.member_of(target)):
            return False
        if new_parts.member_of(source):
            old = old._replace(source=source)
        if new_parts.member_of(target):
            old = old._replace(target=target)
        return checker.forbids(old)

    def _find_old_steps(self, now: CycleChecker) -> set[Step]:
        """By the names that the head gives the members."""
        before = CycleChecker(self._before, now.form)
        old_members, members = before.members(), now.members()

        def member_name(old: End) -> str | None:
            """A renamed member keeps its steps. One that is split or merged does not."""
            was = before.name_of_member(old)
            has_become = now.name_of_member(self.renames.successor(old))
            if has_become and was not in members and has_become not in old_members:
                return has_become
            return was

        sources = {self.renames.predecessor(source) for source in now.sources()}
        uses = filter(before.counts, self._before.uses_by(*sources.union(before.sources())))
        ends = [(use.source, use.target) for use in uses]
        if before.is_indirect:
            ends += [(chain[0].source, chain[-1].target) for chain, _ in before.indirect_chains]
        names = ((member_name(source), member_name(target)) for source, target in ends)
        return {Step(one, other) for one, other in names if one and other and one != other}


def baseline_of(change: Change) -> Baseline | None:
    if change.base is None:
        return None
    return change.head.cache.call(Baseline, change, change.base)


def _files_under(checker: Checker[Any]) -> set[str]:
    return {*checker.files(), *checker.index.code.shipped_with(checker.files())}
