"""What one name in a rule stands for: paths, packages, a dotted name, a library, or several."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from remnic_ci.codebase.files.kinds import TEST, Kinds
from remnic_ci.codebase.files.source_files import language_of
from remnic_ci.codebase.imports.languages import READ
from remnic_ci.codebase.manifests.naming import NamePattern
from remnic_ci.codebase.model import Package
from remnic_ci.core.paths import ancestors, is_glob, is_within, join, matcher
from remnic_ci.review.enforcement.index.library_patterns import LibraryPattern
from remnic_ci.review.enforcement.index.name_search import Item, NameSearch
from remnic_ci.review.enforcement.index.uses import CodeIndex, End, separator_in, without_extension


class Member(NamedTuple):
    """What a name matched. A glob has a member for each match, and any other name has one."""

    name: str
    # The length of the path that it stands for. Of two members that hold a file, the deeper counts.
    depth: int = 0


def selector_of(index: CodeIndex, name: str) -> "Selector":
    return index.side.cache.call(Selector, index, name)


class Selector:
    def __init__(self, index: CodeIndex, name: str) -> None:
        self.name = name
        self._index = index
        self.path = join("", name.lstrip("/"))
        # `./json` is the folder alone, where `json` is the library too.
        self.is_path_only = name.startswith((".", "/"))
        # The brackets of the route `app/[id]` make no glob.
        self.is_glob = is_glob(name) and not index.has(self.path)
        # `.` is the root package, without those nested in it. With no such package it is `/`.
        self._is_root_package = name in (".", "./") and bool(index.packages_holding(""))
        self._library = LibraryPattern(name, index.declared_search.near(name))
        self._members_of_paths: dict[str, Member | None] = {}

    def member_of(self, end: End) -> Member | None:
        if isinstance(end, str):
            if self._is_unknown_here and not end.startswith(self.path):
                return None
            if end not in self._members_of_paths:
                self._members_of_paths[end] = self._member_of_path(end)
            return self._members_of_paths[end]
        if isinstance(end, Package):
            if end.manifest in self._named_packages:
                return self._member(end.folder)
            return self._member_by_place(end.folder)
        if self.is_path_only:
            return None
        if name := self._library.match(end):
            return Member(name)
        return None

    @cached_property
    def files(self) -> list[str]:
        """The source files that it covers, in any language."""
        index = self._index
        if self.is_glob or self._namespaces:
            candidates = self.candidates(index.source_search)
        else:
            groups = (index.files_by_place.get(place, ()) for place in self.roots)
            candidates = sorted({path for group in groups for path in group})
        return [path for path in candidates if self.member_of(path)]

    def files_to_check(self, including_tests: bool) -> list[str]:
        """With the tests, side folders and tools that it names outright."""
        kinds = self.named_kinds | {TEST} if including_tests else self.named_kinds
        if not kinds:
            return self.files
        index = self._index
        others = [*filter(index.kinds.of, self.candidates(index.files_of(kinds)))]
        index.code.prefetch(others if self._namespaces else ())
        return self.files + [path for path in others if language_of(path) and self.member_of(path)]

    @cached_property
    def named_kinds(self) -> Kinds:
        """As `examples` names a side folder, and `**/*.test.ts` tests."""
        side = self._index.side
        kinds = (
            self._index.kinds.named_by(place, side.has(place) and place not in side.snapshot)
            for place in self.roots or [self.path]
        )
        return frozenset().union(*kinds)

    @cached_property
    def roots(self) -> set[str]:
        """The files and folders that it names one by one."""
        return self._places | {package.folder for package in self._named_packages.values()}

    def candidates(self, search: NameSearch[Item]) -> list[Item]:
        """All the paths or packages that it covers, and a few more."""
        if self._namespaces and search is not self._index.source_search:
            return search.items  # Their paths need not spell their namespace.
        return search.near(*self._clues_to_paths)

    @cached_property
    def clues(self) -> list[str]:
        """Whatever it matches has the words of one of these in its spellings."""
        return [*self._clues_to_paths, *self._library.clues(READ)]

    @property
    def _clues_to_paths(self) -> list[str]:
        return [self.path, *self.roots, *(self._importable_globs() if self.is_glob else ())]

    @cached_property
    def packages(self) -> list[Package]:
        """The main packages that it covers whole."""
        near = self._index.package_search.near(*self._clues_to_paths)
        return [package for package in near if not package.auxiliary and self.member_of(package)]

    @cached_property
    def matches_something_here(self) -> bool:
        """In the repository, be it source or not."""
        if self._named_packages or self._places or self.files:
            return True
        return self.is_glob and any(map(self.member_of, self.candidates(self._index.every_path)))

    def reaches_into(self, folder: str) -> bool:
        """Whether it covers anything below a folder."""
        return any(is_within(path, folder) for path in (*self._places, *self.files))

    def _member_of_path(self, path: str) -> Member | None:
        return (
            self._member_by_place(path)
            or self._member_by_namespace(path)
            or self._member_by_package(path)
            or self._member_by_content(path)
        )

    def _member_by_place(self, path: str) -> Member | None:
        stem = without_extension(path)
        from_the_top = [*reversed([*ancestors(path)]), stem]
        for place in from_the_top:
            if self._is_place(place):
                return self._member(place)
        if self._is_place(path):
            return self._member(stem)
        return None

    def _member_by_namespace(self, path: str) -> Member | None:
        if not self._namespaces:
            return None
        whole_name = self._index.namespaces.name_for(path)
        for name in reversed([whole_name, *ancestors(whole_name)]):
            if name and self._namespaces(name):
                depth = len(without_extension(path)) - len(whole_name) + len(name)
                return Member(name.replace("/", "."), depth)
        return None

    def _member_by_package(self, path: str) -> Member | None:
        for package in self._index.packages_holding(path):
            # `shop` is `src/shop`, and not each script of a repository whose root is named shop.
            means_less = not package.folder and self._places
            if package.manifest in self._named_packages and not means_less:
                return self._member(package.folder)
        return None

    def _member_by_content(self, folder: str) -> Member | None:
        """Go, C# and Java's `*` import a folder. `web/*` covers it, as it covers its files."""
        files = self._index.files_directly_in.get(folder)
        if files and all(map(self.member_of, files)):
            return self.member_of(files[0])
        return None

    def _member(self, place: str) -> Member:
        if self.is_glob:
            return Member(place or ".", len(place))
        return Member(self.name.removeprefix("./").rstrip("/") or ".", len(place))

    def _is_place(self, place: str) -> bool:
        if self.is_glob:
            return bool(place) and self._matches_glob(place)
        if self._is_root_package:
            return False
        # Also a path that does not exist yet, about which `why` may be asked.
        return place == self.path or place in self._places

    @cached_property
    def _is_unknown_here(self) -> bool:
        """As a library's name is. It can then match no path but one that spells it."""
        return not (self.is_glob or self._places or self._named_packages or self._namespaces)

    @property
    def _is_importable(self) -> bool:
        """Whether to look it up as a module's name, which can take reading source."""
        if self.is_path_only:
            return False
        return self._index.reads_imports or any(mark in self.name for mark in (".", "::", "\\"))

    @cached_property
    def _places(self) -> set[str]:
        """The files and folders that a name other than a glob stands for."""
        if self.is_glob or self._is_root_package:
            return set()
        places = set(filter(self._index.has, [self.path]))
        if self._is_importable:
            places.update(self._index.places_named(self.name))
        return places

    @cached_property
    def _namespaces(self) -> Callable[[str], bool] | None:
        """A test for names such as `org/shop/db`, if it may mean namespaces that files declare."""
        separator = separator_in(self.name)
        if not (self._is_importable and separator in ".\\" and self._index.has_namespaces):
            return None
        pattern = self.name.replace(separator, "/").strip("/")
        # A lone `*` is about folders and packages.
        is_dotted_glob = self.is_glob and "/" in pattern
        if is_dotted_glob or pattern in self._index.namespaces.packages:
            return matcher([pattern])
        return None

    @cached_property
    def _matches_glob(self) -> Callable[[str], bool]:
        globs = [self.path, *self._importable_globs()]
        if self.name.startswith(("*.", "**.")):
            # `*.py` is an extension, and `*.models` the end of a dotted name.
            globs += [f"**/{self.name}", f"**/{self.name.replace('.', '/')}"]
        return matcher(globs)

    def _importable_globs(self) -> list[str]:
        """`shop.features.*` or `example.com/shop/internal/*` as paths."""
        separator = separator_in(self.name)
        parts = self.name.split(separator)
        fixed = next(count for count, part in enumerate(parts) if is_glob(part))
        if not (self._is_importable and fixed):
            return []
        folders = self._index.places_named(separator.join(parts[:fixed]))
        return [join(folder, "/".join(parts[fixed:])) for folder in folders]

    @cached_property
    def _named_packages(self) -> dict[str, Package]:
        if self._is_root_package:
            return {package.manifest: package for package in self._index.packages_holding("")}
        if self.is_path_only:
            return {}
        near = self._index.package_search.near(self.name)
        named = filter(NamePattern(self.name).matches_package, near)
        return {package.manifest: package for package in named}


def group_of(
    index: CodeIndex, names: tuple[str, ...], including_tests: bool = False
) -> "SelectorGroup":
    return index.side.cache.call(SelectorGroup, index, names, including_tests)


class SelectorGroup:
    """Several names, such as the `b, c` of "a must not import b, c"."""

    def __init__(self, index: CodeIndex, names: tuple[str, ...], including_tests: bool) -> None:
        self.index, self.names, self.including_tests = index, names, including_tests
        self.selectors = [selector_of(index, name) for name in names]

    def member_of(self, end: End) -> Member | None:
        deepest = None
        for selector in self.selectors:
            member = selector.member_of(end)
            if member and (deepest is None or member.depth > deepest.depth):
                deepest = member
        return deepest

    @cached_property
    def files(self) -> list[str]:
        """Those whose imports are checked, where it is the importing side."""
        tests = self.including_tests
        return sorted({path for each in self.selectors for path in each.files_to_check(tests)})

    @cached_property
    def packages(self) -> list[Package]:
        found = {p.manifest: p for selector in self.selectors for p in selector.packages}
        return list(found.values())
