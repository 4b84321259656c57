"""For each form of rule: whom it limits, and which of their uses break it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from remnic_ci.card.model import Package
from remnic_ci.core.graphs import components, shortest_path
from remnic_ci.core.paths import name_of
from remnic_ci.decisions.constraint_forms import Acyclic, Ban, Form, Independent, Layers, Only
from remnic_ci.review.enforcement.ground import End, Ground, Use, without_extension
from remnic_ci.review.enforcement.selectors import Group, Member, Selector

# Such a file gathers the modules beside it, so it has to import them all.
_GATHERING_FILES = ("__init__.py", "mod.rs", "lib.rs", "main.rs")
_WHOLE_REPOSITORY = "."


class Violation(NamedTuple):
    use: Use
    # What the target matched.
    member: Member
    # The members of the cycle that it is part of, starting and ending with its own.
    cycle: tuple[str, ...] = ()


class Judge(ABC):
    # The names that do the importing, and those that are only imported.
    importers: Group
    targets: Group

    def __init__(self, ground: Ground) -> None:
        self.ground = ground

    def violations(self, *, at_runtime: bool) -> Iterator[Violation]:
        for use in self._uses(at_runtime):
            if member := self.forbidden_member(use.source, use.target):
                yield Violation(use, member)

    def limits(self, path: str) -> bool:
        """Whether a file or folder, which need not exist, is less free to import."""
        return any(
            selector.member_of(path) or selector.reaches_into(path)
            for selector in self.importers.selectors
        )

    @abstractmethod
    def forbidden_member(self, source: str | Package, target: End) -> Member | None:
        """What the target matched, if the source must not use it."""

    def _uses(self, at_runtime: bool) -> Iterator[Use]:
        yield from self.ground.dependencies_of(self.importers.packages())
        for use in self.ground.imports_in(self.importers.files()):
            if not (at_runtime and use.type_only):
                yield use


def judge_of(ground: Ground, form: Form) -> Judge:
    match form:
        case Ban():
            return _BanJudge(ground, form)
        case Only():
            return OnlyJudge(ground, form)
        case Layers():
            return _LayersJudge(ground, form)
        case Independent():
            return ApartJudge(ground, form.members)
        case Acyclic():
            return CycleJudge(ground, form.members)


class _BanJudge(Judge):
    def __init__(self, ground: Ground, ban: Ban) -> None:
        super().__init__(ground)
        self.importers = Group(ground, ban.importers or [_WHOLE_REPOSITORY])
        self.targets = Group(ground, ban.targets)

    def forbidden_member(self, source: str | Package, target: End) -> Member | None:
        for banned in self.targets.selectors:
            member = banned.member_of(target)
            if member and not self._stays_inside(banned, source, target):
                return member
        return None

    def _stays_inside(self, banned: Selector, source: str | Package, target: End) -> bool:
        """Under "src must not import src/old", one file of src/old may import another."""
        if isinstance(source, Package) or not banned.member_of(source):
            return False
        importer, imported = self.importers.member_of(source), self.importers.member_of(target)
        return bool(importer and imported and importer.name == imported.name)


class OnlyJudge(Judge):
    def __init__(self, ground: Ground, only: Only) -> None:
        super().__init__(ground)
        self.importers = Group(ground, [_WHOLE_REPOSITORY])
        self.targets = Group(ground, only.targets)
        self.allowed = Group(ground, only.allowed)

    def limits(self, path: str) -> bool:
        return self.allowed.member_of(path) is None

    def forbidden_member(self, source: str | Package, target: End) -> Member | None:
        for reserved in self.targets.selectors:
            member = reserved.member_of(target)
            if member and not reserved.member_of(source) and not self._is_allowed(source):
                return member
        return None

    def _is_allowed(self, source: str | Package) -> bool:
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
    group: Group


class _LayersJudge(Judge):
    def __init__(self, ground: Ground, form: Layers) -> None:
        super().__init__(ground)
        self._layers = [[Group(ground, names) for names in layer] for layer in form.layers]
        every_name = [name for layer in form.layers for names in layer for name in names]
        self.importers = Group(ground, every_name)
        self.targets = Group(ground, [])

    def limits(self, path: str) -> bool:
        position = self._position(path)
        alone_on_top = position and position.layer == 0 and len(self._layers[0]) == 1
        return not alone_on_top and super().limits(path)

    def forbidden_member(self, source: str | Package, target: End) -> Member | None:
        importer, imported = self._position(source), self._position(target)
        if importer is None or imported is None or importer.group is imported.group:
            return None
        if imported.layer <= importer.layer:
            return imported.member
        return None

    def _position(self, end: End) -> _Position | None:
        positions = []
        for number, layer in enumerate(self._layers):
            for group in layer:
                if member := group.member_of(end):
                    positions.append(_Position(member, number, group))
        return max(positions, key=lambda position: position.member.depth, default=None)


class ApartJudge(Judge):
    """No member may use another."""

    def __init__(self, ground: Ground, members: tuple[str, ...]) -> None:
        super().__init__(ground)
        self._names = members
        self.importers = Group(ground, members)
        self.targets = Group(ground, [])

    def forbidden_member(self, source: str | Package, target: End) -> Member | None:
        importer, imported = self.member_of(source), self.member_of(target)
        if importer and imported and importer.name != imported.name:
            return imported
        return None

    def member_of(self, end: End) -> Member | None:
        if not isinstance(end, str | Package):
            return None
        member = self.importers.member_of(end)
        # A gathering file counts only if the rule names it.
        if member and member.name not in self._names and _gathers(end, member):
            return None
        return member


def _gathers(end: str | Package, member: Member) -> bool:
    if isinstance(end, Package) or without_extension(end) != member.name:
        return False
    return name_of(end) in _GATHERING_FILES or name_of(end).startswith("index.")


class CycleJudge(ApartJudge):
    """One violation for each step of a cycle, on the first use that makes that step."""

    def violations(self, *, at_runtime: bool) -> Iterator[Violation]:
        steps = self.steps(at_runtime=at_runtime)
        for component in components(steps):
            members = set(component)
            inside = {name: sorted(members.intersection(steps.get(name, ()))) for name in members}
            for importer in component:
                for imported in inside[importer]:
                    way_back = shortest_path(imported, importer, inside.__getitem__)
                    yield steps[importer][imported]._replace(cycle=(importer, *way_back))

    def steps(self, *, at_runtime: bool) -> dict[str, dict[str, Violation]]:
        """Importing member -> imported member -> the first use."""
        steps: dict[str, dict[str, Violation]] = {}
        for step in super().violations(at_runtime=at_runtime):
            if importer := self.member_of(step.use.source):
                steps.setdefault(importer.name, {}).setdefault(step.member.name, step)
        return steps
