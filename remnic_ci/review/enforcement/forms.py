"""For each form of rule: whom it limits, and which of their uses break it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from remnic_ci.codebase.ecosystems.go import GO
from remnic_ci.codebase.files.source_files import language_of
from remnic_ci.codebase.model import Package
from remnic_ci.core.paths import name_of
from remnic_ci.decisions.constraint_forms import (
    Acyclic,
    Ban,
    Form,
    Independent,
    Layered,
    Only,
    names_in,
)
from remnic_ci.decisions.constraints import Constraint
from remnic_ci.decisions.model import Decision
from remnic_ci.review.enforcement.cycles import Cycles, Step
from remnic_ci.review.enforcement.selectors import Member, Selector, SelectorGroup
from remnic_ci.review.enforcement.uses import (
    CodeIndex,
    End,
    Source,
    Use,
    index_of,
    without_extension,
)
from remnic_ci.review.sides.side import Side

# Such a file gathers the modules beside it, so it has to import them all.
_GATHERING_FILES = ("__init__.py", "mod.rs", "lib.rs", "main.rs")
_WHOLE_REPOSITORY = "/"


class Violation(NamedTuple):
    use: Use
    # What the target matched.
    member: Member
    # The members of the cycle that it is part of, starting and ending with its own.
    cycle: tuple[str, ...] = ()

    @property
    def step(self) -> Step:
        """Of one that is part of a cycle."""
        return Step(self.cycle[0], self.member.name)


class Checker(ABC):
    # The names that do the importing, and those that are only imported.
    importers: SelectorGroup
    targets: SelectorGroup

    def __init__(self, index: CodeIndex) -> None:
        self.index = index

    def sources(self) -> list[Source]:
        """The packages and files that it limits."""
        return [*self.importers.packages(), *self.importers.files()]

    def violations(self, sources: Iterable[Source], at_runtime: bool) -> Iterator[Violation]:
        for use in self.index.uses_by(*sources):
            member = self.forbidden_member(use.source, use.target)
            if member and use.counts(at_runtime):
                yield Violation(use, member)

    def forbids(self, use: Use, at_runtime: bool) -> bool:
        """For a use by anyone, limited or not."""
        if not use.counts(at_runtime) or not self.importers.member_of(use.source):
            return False
        return self.forbidden_member(use.source, use.target) is not None

    def limits(self, path: str) -> bool:
        """Whether a file or folder, which need not exist, is less free to import."""
        return any(
            selector.member_of(path) or selector.reaches_into(path)
            for selector in self.importers.selectors
        )

    @abstractmethod
    def forbidden_member(self, source: Source, target: End) -> Member | None:
        """What the target matched, if the source must not use it."""


def binding_rules(side: Side) -> Iterator[tuple[Constraint, Checker]]:
    for constraint in side.constraints:
        if constraint.form and constraint.binds:
            yield constraint, checker_of(index_of(side), constraint.form)


def rules_binding(side: Side, path: str) -> dict[Decision, list[str]]:
    """Those that limit a file or a folder, which need not exist."""
    rules: dict[Decision, list[str]] = {}
    for constraint, checker in binding_rules(side):
        if checker.limits(path):
            rules.setdefault(constraint.decision, []).append(constraint.sentence)
    return rules


def checker_of(index: CodeIndex, form: Form) -> Checker:
    return index.side.cache.call(_checker, index, form)


def _checker(index: CodeIndex, form: Form) -> Checker:
    match form:
        case Ban():
            return _BanChecker(index, form)
        case Only():
            return OnlyChecker(index, form)
        case Layered():
            return _LayersChecker(index, form)
        case Independent():
            return ApartChecker(index, form.members)
        case Acyclic():
            return CycleChecker(index, form.members)


class _BanChecker(Checker):
    def __init__(self, index: CodeIndex, ban: Ban) -> None:
        super().__init__(index)
        self.importers = SelectorGroup(index, ban.importers or [_WHOLE_REPOSITORY])
        self.targets = SelectorGroup(index, ban.targets)
        self._names_importers = bool(ban.importers)

    def forbidden_member(self, source: Source, target: End) -> Member | None:
        for banned in self.targets.selectors:
            member = banned.member_of(target)
            if member and not self._stays_inside(banned, source, target):
                return member
        return None

    def _stays_inside(self, banned: Selector, source: Source, target: End) -> bool:
        """Under "src must not import src/old", one file of src/old may import another."""
        if not banned.member_of(source):
            return False
        # `forbid: pkgs -> pkgs/old` has always covered the manifests in pkgs/old too.
        if isinstance(source, Package) and self._names_importers:
            return False
        importer, imported = self.importers.member_of(source), self.importers.member_of(target)
        return bool(importer and imported and importer.name == imported.name)


class OnlyChecker(Checker):
    def __init__(self, index: CodeIndex, only: Only) -> None:
        super().__init__(index)
        self.importers = SelectorGroup(index, [_WHOLE_REPOSITORY])
        self.targets = SelectorGroup(index, only.targets)
        self.allowed = SelectorGroup(index, only.allowed)

    def limits(self, path: str) -> bool:
        return self.allowed.member_of(path) is None

    def forbidden_member(self, source: Source, target: End) -> Member | None:
        for reserved in self.targets.selectors:
            member = reserved.member_of(target)
            if member and not reserved.member_of(source) and not self._is_allowed(source):
                return member
        return None

    def _is_allowed(self, source: Source) -> bool:
        if self.allowed.member_of(source):
            return True
        # A manifest has to list what any part of its package may import.
        return isinstance(source, Package) and any(
            selector.reaches_into(source.folder) for selector in self.allowed.selectors
        )


class _Position(NamedTuple):
    """Where a member stands. Layers count from the top, and `|` parts the groups of one."""

    member: Member
    layer: int
    group: SelectorGroup


class _LayersChecker(Checker):
    def __init__(self, index: CodeIndex, form: Layered) -> None:
        super().__init__(index)
        self._layers = [[SelectorGroup(index, names) for names in layer] for layer in form.layers]
        self.importers = SelectorGroup(index, names_in(form))
        self.targets = SelectorGroup(index, [])
        self._positions: dict[End, _Position | None] = {}

    def limits(self, path: str) -> bool:
        position = self._position(path)
        alone_on_top = position and position.layer == 0 and len(self._layers[0]) == 1
        return not alone_on_top and super().limits(path)

    def forbidden_member(self, source: Source, target: End) -> Member | None:
        importer, imported = self._position(source), self._position(target)
        if importer is None or imported is None or importer.group is imported.group:
            return None
        if imported.layer <= importer.layer:
            return imported.member
        return None

    def _position(self, end: End) -> _Position | None:
        if end not in self._positions:
            self._positions[end] = self._deepest_position(end)
        return self._positions[end]

    def _deepest_position(self, end: End) -> _Position | None:
        positions = []
        for number, layer in enumerate(self._layers):
            for group in layer:
                if member := group.member_of(end):
                    positions.append(_Position(member, number, group))
        return max(positions, key=lambda position: position.member.depth, default=None)


class ApartChecker(Checker):
    """No member may use another."""

    def __init__(self, index: CodeIndex, members: tuple[str, ...]) -> None:
        super().__init__(index)
        self._names = members
        self.importers = SelectorGroup(index, members)
        self.targets = SelectorGroup(index, [])

    def forbidden_member(self, source: Source, target: End) -> Member | None:
        importer, imported = self.member_of(source), self.member_of(target)
        if importer and imported and importer.name != imported.name:
            return imported
        return None

    def member_of(self, end: End) -> Member | None:
        if not isinstance(end, Source):
            return None
        member = self.importers.member_of(end)
        if member is None or isinstance(end, Package) or member.name in self._names:
            return member
        if self._is_no_module(end, member):
            return None
        return member

    def name_of_member(self, end: End) -> str | None:
        if member := self.member_of(end):
            return member.name
        return None

    def members(self) -> set[str]:
        return set(filter(None, map(self.name_of_member, self.sources())))

    def _is_no_module(self, path: str, member: Member) -> bool:
        """Whether a glob matched something that only lies beside the modules, or around them."""
        own_depth = len(without_extension(path))
        if member.depth < own_depth:
            return False  # It lies inside a member.
        if path in self.index.files_by_place and not language_of(path):
            return member.depth > own_depth  # A folder: the member itself, or the one around it.
        name = name_of(path)
        gathers = name in _GATHERING_FILES or name.startswith("index.")
        # A style sheet is no module, and a Go file is one only with the rest of its folder.
        return gathers or language_of(path) in (None, GO)


class CycleChecker(ApartChecker):
    """One violation for each step of a cycle, on the first use that makes that step."""

    def violations(self, sources: Iterable[Source], at_runtime: bool) -> Iterator[Violation]:
        first_uses: dict[Step, Violation] = {}
        for crossing in super().violations(sources, at_runtime):
            if importer := self.name_of_member(crossing.use.source):
                first_uses.setdefault(Step(importer, crossing.member.name), crossing)
        cycles = Cycles(first_uses)
        for step in sorted(cycles.steps):
            yield first_uses[step]._replace(cycle=cycles.shortest_through(step))

    def forbids(self, use: Use, at_runtime: bool) -> bool:
        """No use makes a cycle by itself."""
        return False
