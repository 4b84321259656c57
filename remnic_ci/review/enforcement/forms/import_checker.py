"""What the checkers of all rules about imports share."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from remnic_ci.codebase.ecosystems.dotnet import CSHARP
from remnic_ci.codebase.ecosystems.go import GO
from remnic_ci.codebase.model import Package
from remnic_ci.core.grouping import grouped
from remnic_ci.core.paths import parent, plain_folder
from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.forms.form import AT_RUNTIME, EVEN_INDIRECTLY, INCLUDING_TESTS
from remnic_ci.decisions.forms.imports import ImportForm
from remnic_ci.review.enforcement.checker import (
    LONGEST_NAME,
    Among,
    Checker,
    Problem,
    Violation,
    matches_nothing,
)
from remnic_ci.review.enforcement.forms.chains import Chain, shortest_chains
from remnic_ci.review.enforcement.index.name_search import NameSearch
from remnic_ci.review.enforcement.index.selectors import Member, Selector, SelectorGroup, group_of
from remnic_ci.review.enforcement.index.uses import (
    CodeIndex,
    Declared,
    End,
    Library,
    Source,
    Use,
    name_of_end,
)
from remnic_ci.review.enforcement.library_names import no_name
from remnic_ci.review.enforcement.misnamed import nearest_name, should_be_local
from remnic_ci.review.enforcement.unread import what_is_unseen

_IMPORT_FOLDERS = (GO, CSHARP)
OwnForm = TypeVar("OwnForm", bound=ImportForm)


@dataclass(frozen=True, kw_only=True)
class ForbiddenUse(Violation):
    # The uses that lead to what is forbidden. A direct one is alone.
    chain: Chain
    # What the last one's target matched.
    member: Member
    # The members of the cycle that it is part of, starting and ending with its own.
    cycle: tuple[str, ...] = ()

    @property
    def source(self) -> Source:
        return self.chain[0].source


class ImportChecker(Checker[OwnForm]):
    def __init__(self, index: CodeIndex, form: OwnForm, targets: Iterable[str] = ()) -> None:
        super().__init__(index, form)
        self.at_runtime = AT_RUNTIME in form.endings
        self.is_indirect = EVEN_INDIRECTLY in form.endings
        # The names that do the importing, those that are only imported, and those that are let off.
        self.importers = group_of(index, form.subjects, INCLUDING_TESTS in form.endings)
        self.targets = group_of(index, tuple(targets))
        self.allowed = group_of(index, ())

    @abstractmethod
    def forbidden_member(self, source: Source, target: End) -> Member | None:
        """What the target matched, if the source must not use it."""

    def is_under_the_rule(self, source: Source) -> bool:
        return self.importers.member_of(source) is not None

    def files(self) -> list[str]:
        files = filter(self.is_under_the_rule, self.importers.files)
        return [path for path in files if not self.exceptions.covers(path)]

    def sources(self) -> list[Source]:
        return [*self.importers.packages, *self.importers.files]

    def limits(self, path: str) -> bool:
        return any(
            selector.member_of(path) or selector.reaches_into(path)
            for selector in self.importers.selectors
        )

    def find(self, among: Among) -> Iterator[Violation]:
        for chain, member in self.forbidden_chains(among):
            yield self.violation(chain, member)

    def forbidden_chains(self, among: Among) -> Iterator[tuple[Chain, Member]]:
        if self.is_indirect:
            among = None
        uses = self.index.side.cache.call(_Uses, self.index, self.importers, among)
        for use in self._suspects(uses):
            if (member := self._forbidden(use.source, use)) and uses.is_shipped(use.source):
                yield (use,), member
        if self.is_indirect:
            yield from self.indirect_chains

    @cached_property
    def indirect_chains(self) -> list[tuple[Chain, Member]]:
        """The sources that the rule treats alike share one search."""
        alike: dict[Hashable, list[Source]] = defaultdict(list)
        for source in filter(self.is_under_the_rule, self.sources()):
            standing = (self.importers.member_of(source), self.targets.member_of(source))
            alike[source if isinstance(source, Package) else standing].append(source)
        return [found for sources in alike.values() for found in self._chains_from(sources)]

    def forbids(self, use: Use) -> bool:
        """For a use by anyone, limited or not."""
        return bool(self.importers.member_of(use.source) and self._forbidden(use.source, use))

    def counts(self, use: Use) -> bool:
        if use.for_tests and not self.importers.including_tests:
            return False
        return use.counts(self.at_runtime) and not self.exceptions.covers(_path_of(use.source))

    def problems(self, record: str = "") -> Iterator[Problem]:
        names = [name for name in self._imported_names() if not name.matches_something_here]
        if impossible := [*filter(None, (no_name(selector.name) for selector in names))]:
            yield from impossible
            return
        unmatched = [name for name in self._local_names() if not name.matches_something_here]
        for selector in unmatched:
            yield matches_nothing(selector.name, nearest_name(self.index, selector, record))
        if not unmatched:
            yield from self._single_files()
            yield from self._nothing_to_check()

    def unread(self, among: Among = None) -> list[str]:
        return what_is_unseen(self.index, self.importers) if self.checks_anything else []

    @cached_property
    def checks_anything(self) -> bool:
        index, excepted = self.index, self.exceptions.covers
        if index.reads_manifests and not all(excepted(p.manifest) for p in self.importers.packages):
            return True
        read = filter(index.is_read, self.importers.files)
        return index.reads_imports and not all(map(excepted, read))

    def violation(self, chain: Chain, member: Member, cycle: tuple[str, ...] = ()) -> ForbiddenUse:
        first, target = chain[0], chain[-1].target
        verb, noun = "imports", "import"
        if isinstance(first.source, Package):
            verb, noun = "depends on", "dependency"
        ends = (quote(name_of_end(end), LONGEST_NAME) for end in (first.source, target))
        deed = f" {verb} ".join(ends)
        if len(chain) > 1:
            way = " → ".join(name_of_end(use.source) for use in chain[1:])
            deed += f" through {quote(way, 2 * LONGEST_NAME)}"
        if cycle:
            deed += f" and so closes {quote(' → '.join(cycle), 2 * LONGEST_NAME)}"
        waiver_name = member.name if cycle else _waiver_name(target, member)
        about = (_path_of(first.source), waiver_name, first.place)
        words = (deed, f"Remove the {noun}", name_of_end(target))
        return ForbiddenUse(*about, *words, chain=chain, member=member, cycle=cycle)

    def _forbidden(self, source: Source, use: Use) -> Member | None:
        member = self.forbidden_member(source, use.target)
        if member and self.counts(use) and not self._is_excepted_target(source, use.target):
            return member
        return None

    def _is_excepted_target(self, source: Source, target: End) -> bool:
        """`except src/db/types.ts` opens that much of `src/db`. `except *.ts` opens nothing."""
        for name in self.exceptions.names:
            if isinstance(target, Source) and name.covers(_path_of(target)):
                path = name.selector.path
                place = plain_folder(path) if name.selector.is_glob else path
                if name.name not in self.form.subjects + self.targets.names and place:
                    return self.forbidden_member(source, place) is not None
        return False

    def _suspects(self, uses: "_Uses") -> Iterable[Use]:
        """The uses that may break it. Where it names targets, those lead to the few that may."""
        if not self.targets.selectors:
            return uses.all
        return uses.near(clue for target in self.targets.selectors for clue in target.clues)

    def _chains_from(self, sources: list[Source]) -> Iterator[tuple[Chain, Member]]:
        def goal(use: Use) -> tuple[str, Member] | None:
            member = self._forbidden(sources[0], use)
            return member and (_waiver_name(use.target, member), member)

        def leads_on(use: Use) -> list[Source]:
            stops = self.index.sources_at(use.target) if self.counts(use) else []
            return [stop for stop in stops if not self.is_under_the_rule(stop)]

        for (_, member), chain in shortest_chains(self.index, sources, goal, leads_on):
            yield chain, member

    def _local_names(self) -> list[Selector]:
        """Those that can only mean a part of the repository."""
        names = [*self.importers.selectors, *self.allowed.selectors]
        for target in self._imported_names():
            if not target.matches_something_here and should_be_local(self.importers, target):
                names.append(target)
        # `*` is whatever there is, even where that is nothing.
        return [selector for selector in names if selector.name.strip("*./")]

    def _imported_names(self) -> list[Selector]:
        return self.targets.selectors

    def _single_files(self) -> Iterator[Problem]:
        for target in self._imported_names():
            for path in target.files:
                language, folder = self.index.code.files.get(path), parent(path)
                if language in _IMPORT_FOLDERS and self._splits_a_folder(target, path):
                    problem = f"{language} imports whole folders, and {quote(target.name)} is "
                    problem += "a part of one" if target.is_glob else "one file"
                    hint = f"Name its folder, {quote(folder or '.')}, or move it to one of its own."
                    yield Problem(problem, hint, f"name {target.name}")
                    break

    def _splits_a_folder(self, target: Selector, path: str) -> bool:
        """An import of one namespace among several in a folder leads to that one's files."""
        is_namespace = target.name.replace(".", "/") in self.index.namespaces.packages
        return not (target.member_of(parent(path)) or is_namespace)

    def _nothing_to_check(self) -> Iterator[Problem]:
        if not self.checks_anything:
            gaps = what_is_unseen(self.index, self.importers)
            unseen = ", ".join(gaps) or "tests, side folders and what is excepted"
            problem = f"it covers nothing that is read (not read: {unseen})"
            hint = "Name source in a language that is read, or a whole package, or drop the rule."
            yield Problem(problem, hint, "unread")


class _Uses:
    """Those of some packages and files, which many rules may share."""

    def __init__(self, index: CodeIndex, importers: SelectorGroup, among: Among) -> None:
        self._index = index
        files = importers.files if among is None else sorted(among.intersection(importers.files))
        imported, self._maybe_shipped = set(), set()
        if index.reads_imports:
            imported = index.code.shipped_with(files).difference(importers.files)
            self._maybe_shipped = index.maybe_shipped.difference(imported, importers.files)
        others = sorted(filter(importers.member_of, imported | self._maybe_shipped))
        self.all = list(index.uses_by(*importers.packages, *files, *others))

    def is_shipped(self, source: Source) -> bool:
        return source not in self._maybe_shipped or source in self._index.code.also_shipped

    def near(self, clues: Iterable[str]) -> list[Use]:
        found = self._by_target.near(*clues)
        return [self.all[number] for number in sorted(n for _, numbers in found for n in numbers)]

    @cached_property
    def _by_target(self) -> NameSearch[tuple[End, list[int]]]:
        numbers = grouped(range(len(self.all)), lambda number: self.all[number].target)
        return NameSearch(numbers.items(), lambda item: self._index.spellings_of(item[0]))


def _path_of(source: Source) -> str:
    return source.manifest if isinstance(source, Package) else source or "."


def _waiver_name(target: End, member: Member) -> str:
    """A library is one target, whichever of its parts a file imports."""
    if isinstance(target, Library):
        return member.name
    if isinstance(target, Declared):
        return target.dependency.waiver_name
    return name_of_end(target)
