"""For each form of rule about imports: whom it limits, and which of their uses break it."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from remnic_ci.codebase.ecosystems.go import GO
from remnic_ci.codebase.files.source_files import language_of
from remnic_ci.codebase.imports.libraries import is_standard, library_of
from remnic_ci.codebase.model import Package
from remnic_ci.core.paths import name_of
from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.forms.imports import AllowList, Ban, Independent, Layered, Only
from remnic_ci.review.enforcement.checker import Among, Problem, Violation
from remnic_ci.review.enforcement.forms.chains import Chain
from remnic_ci.review.enforcement.forms.cycles import Cycles, Step
from remnic_ci.review.enforcement.forms.import_checker import ImportChecker
from remnic_ci.review.enforcement.index.selectors import Member, Selector, SelectorGroup, group_of
from remnic_ci.review.enforcement.index.uses import (
    CodeIndex,
    End,
    Library,
    Source,
    name_of_end,
    without_extension,
)

# Such a file gathers the modules beside it, so it has to import them all.
_GATHERING_FILES = ("__init__.py", "mod.rs", "lib.rs", "main.rs")


class BanChecker(ImportChecker[Ban]):
    def __init__(self, index: CodeIndex, form: Ban) -> None:
        super().__init__(index, form, form.targets)

    def forbidden_member(self, source: Source, target: End) -> Member | None:
        for banned in self.targets.selectors:
            member = banned.member_of(target)
            if member and not self._stays_inside(banned, source, target):
                return member
        return None

    def _stays_inside(self, banned: Selector, source: Source, target: End) -> bool:
        """Under "src must not import src/old", one file of src/old may import another."""
        # `forbid: pkgs -> pkgs/old` has always covered the manifests in pkgs/old too.
        if isinstance(source, Package) or not banned.member_of(source):
            return False
        importer, imported = self.importers.member_of(source), self.importers.member_of(target)
        return bool(importer and imported and importer.name == imported.name)


class OnlyChecker(ImportChecker[Only]):
    def __init__(self, index: CodeIndex, form: Only) -> None:
        super().__init__(index, form, form.targets)
        self.allowed = group_of(index, form.allowed)

    def limits(self, path: str) -> bool:
        return self.is_under_the_rule(path)

    def is_under_the_rule(self, source: Source) -> bool:
        return not _has_a_part_of(self.allowed, source)

    def forbidden_member(self, source: Source, target: End) -> Member | None:
        for reserved in self.targets.selectors:
            member = reserved.member_of(target)
            if member and not reserved.member_of(source) and self.is_under_the_rule(source):
                return member
        return None


class AllowListChecker(ImportChecker[AllowList]):
    def __init__(self, index: CodeIndex, form: AllowList) -> None:
        super().__init__(index, form)
        self._listed = group_of(index, form.allowed)

    def forbidden_member(self, source: Source, target: End) -> Member | None:
        if _has_a_part_of(self._listed, target):
            return None
        if isinstance(target, Source):
            return None if _has_a_part_of(self.importers, target) else Member(name_of_end(target))
        if self.form.any_library:
            return None
        if not isinstance(target, Library):
            return Member(name_of_end(target))
        return None if is_standard(*target) else Member(library_of(*target))

    def _imported_names(self) -> list[Selector]:
        return self._listed.selectors


class _Position(NamedTuple):
    """Where a member stands. Layers count from the top, and `|` parts the groups of one."""

    member: Member
    layer: int
    group: SelectorGroup


class LayersChecker(ImportChecker[Layered]):
    def __init__(self, index: CodeIndex, form: Layered) -> None:
        super().__init__(index, form)
        self._layers = [[group_of(index, names) for names in layer] for layer in form.layers]
        self._position = cache(self._deepest_position)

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

    def _deepest_position(self, end: End) -> _Position | None:
        positions = []
        for number, layer in enumerate(self._layers):
            for group in layer:
                if member := group.member_of(end):
                    positions.append(_Position(member, number, group))
        return max(positions, key=lambda position: position.member.depth, default=None)


class ApartChecker(ImportChecker[Independent]):
    """No member may use another."""

    def __init__(self, index: CodeIndex, form: Independent) -> None:
        super().__init__(index, form)
        self.member_of = cache(self._member_of)

    def is_under_the_rule(self, source: Source) -> bool:
        return self.member_of(source) is not None

    def forbidden_member(self, source: Source, target: End) -> Member | None:
        importer, imported = self.member_of(source), self.member_of(target)
        if importer and imported and importer.name != imported.name:
            return imported
        return None

    def name_of_member(self, end: End) -> str | None:
        if member := self.member_of(end):
            return member.name
        return None

    def members(self) -> set[str]:
        return set(filter(None, map(self.name_of_member, self.sources())))

    def _nothing_to_check(self) -> Iterator[Problem]:
        only_one, *others = self.importers.selectors
        if not others and (not only_one.is_glob or only_one.name.endswith("/**")):
            hint = f"Name several modules, as in {quote(only_one.path.rstrip('/*') + '/*')}."
            yield Problem("it names only one module", hint, "one member")
        else:
            yield from super()._nothing_to_check()

    def _member_of(self, end: End) -> Member | None:
        if not isinstance(end, Source):
            return None
        member = self.importers.member_of(end)
        if member is None or isinstance(end, Package) or member.name in self.form.subjects:
            return member
        if self._is_no_module(end, member):
            return None
        return member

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

    def find(self, among: Among) -> Iterator[Violation]:
        first_uses: dict[Step, tuple[Chain, Member]] = {}
        for chain, member in self.forbidden_chains(None):
            if importer := self.name_of_member(chain[0].source):
                first_uses.setdefault(Step(importer, member.name), (chain, member))
        cycles = Cycles(first_uses)
        for step in sorted(cycles.steps):
            yield self.violation(*first_uses[step], cycles.shortest_through(step))


def _has_a_part_of(names: SelectorGroup, end: End) -> bool:
    """A manifest has to list a whole package, for the sake of any part of either."""
    if names.member_of(end):
        return True
    return isinstance(end, Package) and any(
        selector.reaches_into(end.folder) for selector in names.selectors
    )
