"""What a side offers for rules to be held against: its imports and its manifests."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from remnic_ci.card.model import Dependency, Located, Package
from remnic_ci.card.source_files import language_of
from remnic_ci.core.paths import ancestors
from remnic_ci.review.side import Side


class Library(NamedTuple):
    """Outside the repository, as a source file imports it."""

    name: str
    language: str


class Declared(NamedTuple):
    """Outside the repository, as a manifest names it."""

    dependency: Dependency
    ecosystem: str


# One end of a use. A string is the path of a file or folder.
End = str | Package | Library | Declared


class Use(NamedTuple):
    """An import, or a runtime dependency in a manifest."""

    source: str | Package
    target: End
    # Where it is written.
    place: Located
    type_only: bool = False


def ground_of(side: Side) -> "Ground":
    return side.cache.call(Ground, side)


def without_extension(path: str) -> str:
    """A rule may say `src/db` for `src/db.py`. In Rust that file and `src/db/` are one module."""
    if language_of(path):
        return path.rpartition(".")[0]
    return path


class Ground:
    def __init__(self, side: Side) -> None:
        self.side = side
        self.code = side.code
        self.reads_imports = side.config.allows("imports")
        self.reads_manifests = side.config.allows("card")
        self.packages = list(self.code.card.packages.values())
        self.main_packages = list(self.code.card.main_packages().values())
        self._uses_of_file: dict[str, list[Use]] = {}

    @cached_property
    def source_files(self) -> list[str]:
        """In any language, read or not."""
        return sorted([*self.code.files, *self.code.unread_files])

    @cached_property
    def files_by_place(self) -> dict[str, list[str]]:
        """The source files in or below each folder, and each by its own names."""
        files: dict[str, list[str]] = defaultdict(list)
        for path in self.source_files:
            for place in (path, without_extension(path), *ancestors(path)):
                files[place].append(path)
        return dict(files)

    @cached_property
    def declared(self) -> set[Declared]:
        return {
            Declared(dependency, package.ecosystem)
            for package in self.packages
            for dependency in package.dependencies
        }

    def has(self, place: str) -> bool:
        return place in self.files_by_place or self.side.has(place)

    def places_named(self, name: str) -> list[str]:
        """For an importable name such as `shop.db`. The root is ""."""
        if not self.reads_imports:
            return []
        return [_place(found) for found in self.code.places_named(name)]

    def packages_holding(self, path: str) -> list[Package]:
        """The nearest ones. A folder can hold the manifests of several ecosystems."""
        for folder in (path, *ancestors(path)):
            if folder in self._packages_by_folder:
                return self._packages_by_folder[folder]
        return []

    def imports_in(self, paths: Iterable[str]) -> Iterator[Use]:
        if not self.reads_imports:
            return
        wanted = [path for path in paths if path in self.code.files]
        self._read([path for path in wanted if path not in self._uses_of_file])
        for path in wanted:
            yield from self._uses_of_file[path]

    def dependencies_of(self, packages: Iterable[Package]) -> Iterator[Use]:
        if not self.reads_manifests:
            return
        for package in packages:
            for dependency in (*package.edges, *package.dependencies):
                if dependency.scope == "runtime":
                    yield Use(package, self._target_of(dependency, package), dependency)

    def _target_of(self, dependency: Dependency, package: Package) -> End:
        if dependency.manifest:
            return self.code.card.packages[dependency.manifest]
        return Declared(dependency, package.ecosystem)

    def _read(self, paths: list[str]) -> None:
        self._uses_of_file |= {path: [] for path in paths}
        for found in self.code.imports_of(paths):
            target: End = _place(found.target or "")
            if found.external:
                target = Library(found.external, self.code.files[found.path])
            use = Use(found.path, target, found, found.type_only)
            self._uses_of_file[found.path].append(use)

    @cached_property
    def _packages_by_folder(self) -> dict[str, list[Package]]:
        found: dict[str, list[Package]] = defaultdict(list)
        for package in self.packages:
            found[package.folder].append(package)
        return dict(found)


def _place(path: str) -> str:
    if path == ".":
        return ""
    return path
