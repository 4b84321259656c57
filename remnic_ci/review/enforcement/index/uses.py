"""What a side offers for rules to be held against: its imports and its manifests."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from typing import NamedTuple

from remnic_ci.codebase.catalogue import LANGUAGE_OF_ECOSYSTEM, LANGUAGES
from remnic_ci.codebase.ecosystems.python import PYTHON
from remnic_ci.codebase.files.kinds import FileKinds, Kinds
from remnic_ci.codebase.files.modules import package_roots
from remnic_ci.codebase.files.scan import Scan
from remnic_ci.codebase.files.source_files import language_of
from remnic_ci.codebase.imports.languages import READ
from remnic_ci.codebase.imports.libraries import import_names
from remnic_ci.codebase.imports.model import Import
from remnic_ci.codebase.imports.namespaces import Namespaces
from remnic_ci.codebase.model import Dependency, HasPlace, Package
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.grouping import grouped
from remnic_ci.core.paths import ancestors, child, join, name_of, parent, with_ancestors
from remnic_ci.review.enforcement.index.name_search import NameSearch
from remnic_ci.review.sides.side import Side


class Library(NamedTuple):
    """Outside the repository, as a source file imports it."""

    name: str
    language: str


class Declared(NamedTuple):
    """Outside the repository, as a manifest names it."""

    dependency: Dependency
    ecosystem: str


# The two ends of a use. A string is the path of a file or folder.
Source = str | Package
End = Source | Library | Declared


class Use(NamedTuple):
    """An import, or a runtime dependency in a manifest."""

    source: Source
    target: End
    # The target as the source spells it, and where.
    written: str
    place: HasPlace
    type_only: bool = False
    # It is in a test inside a source file, as Rust has them.
    for_tests: bool = False

    def counts(self, at_runtime: bool) -> bool:
        """For a rule that does or does not end in "at runtime"."""
        return not (at_runtime and self.type_only)


def index_of(side: Side) -> "CodeIndex":
    return side.cache.call(CodeIndex, side)


def without_extension(path: str) -> str:
    """A rule may say `src/db` for `src/db.py`. In Rust that file and `src/db/` are one module."""
    if language_of(path):
        return path.rpartition(".")[0]
    return path


def separator_in(name: str) -> str:
    """What joins the segments of `src/db`, `shop::db`, `Shop\\Db` or `shop.db`."""
    for separator in ("/", "::", "\\"):
        if separator in name:
            return separator
    return "."


def name_of_end(end: End) -> str:
    if isinstance(end, str):
        return end or "."
    if isinstance(end, Package):
        return end.label
    if isinstance(end, Declared):
        return end.dependency.name
    return end.name


class CodeIndex:
    def __init__(self, side: Side) -> None:
        self.side = side
        self.code = side.code
        self.reads_imports = side.config.allows("imports")
        self.reads_manifests = side.config.allows("card")
        self.packages = list(self.code.card.packages.values())
        self._packages_by_name = {each.name: each for each in self.packages if each.name}
        self._packages_by_folder = grouped(self.packages, lambda each: each.folder)
        self._uses_of_file: dict[str, list[Use]] = {}
        # The files of a change, once one is being judged. See `maybe_shipped`.
        self.changed: frozenset[str] | None = None

    @cached_property
    def source_files(self) -> list[str]:
        """In any language, read or not."""
        return sorted([*self.code.files, *self.code.unread_files])

    @cached_property
    def maybe_shipped(self) -> set[str]:
        """Files that an import may make source. To know for sure takes reading all the source.

        So for a change these are its own files and what they import: others break nothing anew.
        """
        if self.changed is None:
            return self.code.also_shipped
        changed = self.code.readable(self.changed)
        return (changed - self.code.files.keys()) | self.code.shipped_with(changed)

    @cached_property
    def kinds(self) -> FileKinds:
        roots = package_roots(self.packages)
        return self.side.cache.call(FileKinds, self.side.scan, self.code.cut, roots)

    def files_of(self, kinds: Kinds) -> NameSearch[str]:
        """Those of no other kind."""
        return self.side.cache.call(_files_of, self.kinds, kinds)

    @property
    def files(self) -> NameSearch[str]:
        """All that are not vendored or excluded."""
        return self.side.cache.call(_all_files, self.side.scan)

    @property
    def folders(self) -> NameSearch[str]:
        return self.side.cache.call(_all_folders, self.side.scan)

    @cached_property
    def every_path(self) -> NameSearch[str]:
        return NameSearch(self.side.snapshot.paths())

    @cached_property
    def source_search(self) -> NameSearch[str]:
        return NameSearch(self.source_files, self.spellings_of)

    @cached_property
    def package_search(self) -> NameSearch[Package]:
        return NameSearch(self.packages, self.spellings_of)

    @cached_property
    def declared_search(self) -> NameSearch[Declared]:
        return NameSearch(self.declared, self.spellings_of)

    @cached_property
    def files_by_place(self) -> dict[str, list[str]]:
        """The source files in or below each folder, and each by its own names."""
        files: dict[str, list[str]] = defaultdict(list)
        around = cache(lambda folder: (folder, *ancestors(folder)))
        for path in self.source_files:
            for place in (path, without_extension(path), *around(parent(path))):
                files[place].append(path)
        return dict(files)

    @cached_property
    def files_directly_in(self) -> dict[str, list[str]]:
        return grouped(self.source_files, parent)

    @cached_property
    def names_of_folder_modules(self) -> set[str]:
        modules = self.code.cut.modules.values()
        return {name_of(module.path) for module in modules if module.is_folder}

    @cached_property
    def languages(self) -> set[str]:
        """Those that are read."""
        return set(self.code.files.values())

    @cached_property
    def has_namespaces(self) -> bool:
        return any(LANGUAGES[language].declares_namespaces for language in self.languages)

    @cached_property
    def namespaces(self) -> Namespaces:
        return self.code.namespaces()

    @cached_property
    def declared(self) -> set[Declared]:
        return {
            Declared(dependency, package.ecosystem)
            for package in self.packages
            for dependency in package.dependencies
        }

    def has(self, place: str) -> bool:
        return place in self.files_by_place or self.side.has(place)

    def text_of(self, path: str) -> str:
        with suppress(Unreadable):
            return self.side.snapshot.text(path) if path in self.side.snapshot else ""
        return ""

    def is_read(self, path: str) -> bool:
        return language_of(path) in READ

    def spellings_of(self, end: End) -> str:
        """All the words by which a rule may name it."""
        if isinstance(end, Package):
            return " ".join((end.folder, end.label, *end.other_names))
        if isinstance(end, Library):
            return end.name
        if isinstance(end, Declared):
            names = (end.dependency.name, *end.dependency.aliases)
            language = LANGUAGE_OF_ECOSYSTEM.get(end.ecosystem, end.ecosystem)
            return " ".join((*names, *map("/".join, import_names(names[0], language))))
        namespace = self.namespaces.name_for(end) if self.has_namespaces else ""
        return " ".join((end, namespace, *self.files_directly_in.get(end, ())))

    def sources_at(self, end: End) -> list[Source]:
        """What an import of it brings in: the file, the package, or the folder's files."""
        if isinstance(end, str) and end in self.files_directly_in:
            return [*self.files_directly_in[end]]
        return [end] if isinstance(end, Source) else []

    def places_named(self, name: str) -> list[str]:
        """For an importable name such as `shop.db`, without extensions. The root is "".

        A declared namespace is no place, since a folder may hold several: `namespaces` has those.
        """
        places = [_place(found) for found in self.code.places_named(name)]
        if self.has_namespaces:
            places = [place for place in places if not self.namespaces.is_source_folder(place)]
        return [*map(without_extension, places)] or self._folders_in_named_package(name)

    def _folders_in_named_package(self, name: str) -> list[str]:
        """`@shop/ui/internal` is a folder of `@shop/ui`, even with no `index` file to import."""
        for label in ancestors(name):
            if package := self._packages_by_name.get(label):
                below = name.removeprefix(f"{label}/")
                folders = (join(package.folder, below), join(package.folder, f"src/{below}"))
                return [folder for folder in folders if folder in self.files_by_place]
        return []

    def packages_holding(self, path: str) -> list[Package]:
        """The nearest ones. A folder can hold the manifests of several ecosystems."""
        for folder in (path, *ancestors(path)):
            if folder in self._packages_by_folder:
                return self._packages_by_folder[folder]
        return []

    def uses_by(self, *sources: Source) -> Iterator[Use]:
        """The dependencies of those that are packages, and the imports of those that are files."""
        if self.reads_imports:
            self._read([source for source in sources if isinstance(source, str)])
        for source in sources:
            if isinstance(source, str):
                yield from self._uses_of_file.get(source, ())
            elif self.reads_manifests and source.manifest in self.code.card.packages:
                yield from self._dependencies_of(self.code.card.packages[source.manifest])

    def _dependencies_of(self, package: Package) -> Iterator[Use]:
        for dependency in (*package.edges, *package.dependencies):
            target: End = Declared(dependency, package.ecosystem)
            if dependency.manifest:
                target = self.code.card.packages[dependency.manifest]
            if dependency.scope == "runtime":
                yield Use(package, target, dependency.name, dependency)

    def _read(self, paths: Iterable[str]) -> None:
        unread = [path for path in paths if path not in self._uses_of_file]
        if not unread:
            return
        self._uses_of_file |= {path: [] for path in unread}
        for found in self.code.every_import_of(unread):
            target = self.target_of(found, language_of(found.path) or "")
            if target is not None:
                use = Use(found.path, target, found.name, found, found.type_only, found.for_tests)
                self._uses_of_file[found.path].append(use)

    def target_of(self, found: Import, language: str) -> End | None:
        if found.target:
            return _place(found.target)
        if found.external:
            return Library(found.external, language)
        # It names a file that is generated or ignored, but its place can still be told.
        if LANGUAGES[language].declares_namespaces:
            return self.namespaces.folder_around(found.name)
        if language == PYTHON and found.name.startswith("."):
            dotted = found.name.lstrip(".")
            up = "../" * (len(found.name) - len(dotted))
            return self._place_beside(found.path, up + dotted.replace(".", "/"))
        if found.name.startswith("."):
            return self._place_beside(found.path, f"../{found.name}")
        return self._folder_around(found.name)

    def _place_beside(self, path: str, relative: str) -> str | None:
        place = join(path, relative)
        return place if parent(place) and parent(place) in self.files_by_place else None

    def _folder_around(self, name: str) -> str | None:
        """`@shop/ui/built` may lead to no file until it is built. It is still in `@shop/ui`."""
        separator = separator_in(name)
        while name := name.rpartition(separator)[0]:
            if separator not in name and separator == ".":
                return None  # Python's `poetry.core` may be a library that shares `poetry`.
            # The root holds everything, so it says nothing about where an import leads.
            if places := [*filter(None, self.places_named(name))]:
                return places[0]
        return None


def _all_files(scan: Scan) -> NameSearch[str]:
    return NameSearch(
        child(folder, name) for folder, names in scan.folders.items() for name in names
    )


def _all_folders(scan: Scan) -> NameSearch[str]:
    return NameSearch(with_ancestors(scan.folders))


def _files_of(file_kinds: FileKinds, kinds: Kinds) -> NameSearch[str]:
    return NameSearch(file_kinds.files_of(kinds))


def _place(path: str) -> str:
    if path == ".":
        return ""
    return path
