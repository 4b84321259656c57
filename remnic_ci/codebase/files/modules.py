"""The cut of a repository's source into modules, from file names alone.

A folder is *opened* when its children stand in its place. The module of a file is then the child
of the nearest opened folder above it: `src/shop/db` for `src/shop/db/sql/orders.py`.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from remnic_ci.codebase.catalogue import LANGUAGES
from remnic_ci.codebase.files.scan import Scan
from remnic_ci.codebase.files.source_files import (
    PackageRoot,
    SourceFolder,
    language_of,
    source_folders,
)
from remnic_ci.codebase.model import Package
from remnic_ci.core.paths import ancestors, child, join, matcher, name_of, nearest_folder, parent
from remnic_ci.repo.cache import ParseCache

# The name of a module that is the repository's own folder.
ROOT = "."
_WRAPPERS = frozenset({"src", "lib", "app", "internal", "pkg", "cmd", "main", "java", "kotlin"})
# These stand beside a project's one real folder without making it one of several.
_HELPERS = frozenset({"scripts", "script", "tools", "bin", "hack", "ci", "migrations", "alembic"})
_DJANGO_PARTS = ("models", "views", "urls", "admin", "signals", "tasks", "migrations", "management")
# A folder with most of a large package in its subfolders would hide the package's structure.
_FILES_OF_A_BULK = 50
_FOLDERS_OF_A_BULK = 3
# So would a folder of this size at a package's top, such as `server` beside `client`.
_FILES_OF_A_PART = 250


class Module(NamedTuple):
    path: str
    is_folder: bool
    # The folder of its package.
    package: str
    languages: set[str]
    files: list[str]


class Cut:
    """`patterns` name the modules outright. What they do not cover is cut as usual."""

    def __init__(self, sources: list[SourceFolder], patterns: Sequence[str] = ()) -> None:
        self.sources = sources
        self._patterns = [join("", pattern.lstrip("/")) for pattern in patterns]
        self._is_named = matcher(self._patterns)

    def shared_with(self, other: "Cut") -> "Cut":
        """The same files, cut wherever either is, so that two sides of a change compare."""
        if other is self or other._opened <= self._opened:
            return self
        shared = Cut(self.sources, self._patterns)
        shared._opened = self._opened | other._opened
        return shared

    def with_files(self, paths: Iterable[str]) -> "Cut":
        """Files that are source after all. The folders that were modules stay so."""
        packages = {source.package.folder: source.package for source in self.sources}
        more = []
        for path in sorted(paths):
            package = packages.get(nearest_folder(parent(path), packages) or "", PackageRoot(""))
            more.append(
                SourceFolder(parent(path), language_of(path) or "", package, [name_of(path)])
            )
        wider = Cut([*self.sources, *more], self._patterns)
        wider._opened = self._opened | {(new.package.folder, new.language) for new in more}
        return wider

    @cached_property
    def modules(self) -> dict[str, Module]:
        """By path, in order."""
        found: dict[str, Module] = {}
        for source in self.sources:
            for path, files in self._divide(source).items():
                if path not in found:
                    found[path] = Module(
                        path, path not in files, source.package.folder, languages=set(), files=[]
                    )
                found[path].languages.add(source.language)
                found[path].files.extend(files)
        # Rust's `db.rs` is the head of the folder `db`.
        for path in [path for path in found if path.endswith(".rs")]:
            body = found.get(path.removesuffix(".rs"))
            if body and language_of(path) in body.languages:
                body.files.insert(0, found.pop(path).path)
        return dict(sorted(found.items()))

    @cached_property
    def source_paths(self) -> dict[str, SourceFolder]:
        """Every source file, with the folder that it is listed in."""
        return {path: source for source in self.sources for path in source.paths()}

    def folder_modules(self) -> list[Module]:
        return [module for module in self.modules.values() if module.is_folder]

    def module_of(self, path: str) -> str | None:
        """The module of a source file, or of a folder that an import can name."""
        return self._module_by_path.get(path)

    @cached_property
    def _module_by_path(self) -> dict[str, str]:
        found: dict[str, str] = {}
        for module in self.modules.values():
            found[module.path] = module.path
            found.update(dict.fromkeys(module.files, module.path))
        for source in self.sources:
            module_path = found[child(source.path, source.names[0])]
            if self.modules[module_path].is_folder:
                found.setdefault(source.path or ROOT, module_path)
        return found

    def _divide(self, source: SourceFolder) -> dict[str, list[str]]:
        """The files of one folder, by module."""
        files = source.paths()
        # The nearest, so that `src/*` and `src/features/*` can be given together.
        above = filter(None, (source.path, *ancestors(source.path)))
        named_folder = next(filter(self._is_named, above), None)
        folder_module = named_folder or self._folder_module(source)
        if folder_module and not self._patterns:
            return {folder_module: files}
        divided: dict[str, list[str]] = {}
        for path in files:
            if not folder_module or (not named_folder and self._is_named(path)):
                divided[path] = [path]
            else:
                divided.setdefault(folder_module, []).append(path)
        return divided

    def _folder_module(self, source: SourceFolder) -> str | None:
        """None if each file of the folder is a module of its own."""
        folder = source.path
        if (folder, source.language) not in self._opened:
            while (parent(folder), source.language) not in self._opened:
                folder = parent(folder)
            return folder
        if source.language in LANGUAGES and LANGUAGES[source.language].shares_folder:
            return folder or ROOT
        return None

    @cached_property
    def _opened(self) -> set[tuple[str, str]]:
        """Each folder, with the language that it is opened for."""
        groups: dict[tuple[PackageRoot, str], list[SourceFolder]] = {}
        for source in self.sources:
            groups.setdefault((source.package, source.language), []).append(source)
        opened = set()
        for (package, language), sources in groups.items():
            for folder in _Tree(package, sources).opened_folders():
                opened.add((folder, language))
        return opened


def find_modules(
    scan: Scan, packages: Iterable[Package], patterns: Sequence[str], cache: ParseCache
) -> Cut:
    """`patterns` is the setting `card.modules`. Sides with the same paths share the work."""
    return cache.call(_cut, scan, package_roots(packages), tuple(patterns))


def package_roots(packages: Iterable[Package]) -> tuple[PackageRoot, ...]:
    roots = {PackageRoot(p.folder, p.name or "", p.ecosystem, p.auxiliary) for p in packages}
    return tuple(sorted(roots))


def _cut(scan: Scan, packages: Sequence[PackageRoot], patterns: Sequence[str]) -> Cut:
    return Cut(source_folders(scan.folders, packages), patterns)


class _Tree:
    """The folders of one package that have source of one language in or below them."""

    def __init__(self, package: PackageRoot, sources: list[SourceFolder]) -> None:
        self._package = package
        self._files = {source.path: source.names for source in sources}
        self._children: dict[str, list[str]] = {}
        linked = {package.folder}
        for folder in self._files:
            while folder not in linked:
                linked.add(folder)
                self._children.setdefault(parent(folder), []).append(folder)
                folder = parent(folder)
        self._sizes = {folder: len(self._files.get(folder, ())) for folder in linked}
        for folder in sorted(linked - {package.folder}, key=len, reverse=True):
            self._sizes[parent(folder)] += self._sizes[folder]

    def opened_folders(self) -> list[str]:
        apps = set(filter(self._is_django_app, self._files))
        around_apps = {folder for app in apps for folder in ancestors(app)} - apps
        opened = [self._package.folder]
        for folder in opened:  # The list grows as it is walked.
            only_child = self._only_child(folder)
            if only_child in apps and folder != opened[0] and not self._is_wrapper(folder):
                continue  # One app may be gathered alone.
            for below in self._children.get(folder, ()):
                is_transparent = below == only_child or below in around_apps
                if is_transparent or self._is_wrapper(below) or self._is_bulk(below):
                    opened.append(below)
        return opened

    def _is_django_app(self, folder: str) -> bool:
        """See https://docs.djangoproject.com/en/stable/ref/applications/"""
        names = self._files[folder]
        if "apps.py" not in names and f"{folder}/migrations" not in self._files:
            return False
        # Either alone may be anything: a GraphQL layer has an apps.py about its apps.
        parts = _DJANGO_PARTS if "apps.py" in names else ("models",)
        return any(f"{part}.py" in names or f"{folder}/{part}" in self._files for part in parts)

    def _only_child(self, folder: str) -> str | None:
        children = self._children.get(folder, [])
        if folder == self._package.folder:
            children = [below for below in children if name_of(below) not in _HELPERS]
        elif folder in self._files:
            return None
        if len(children) == 1:
            return children[0]
        return None

    def _is_wrapper(self, folder: str) -> bool:
        above = parent(folder)
        is_top = above == self._package.folder or name_of(above) == "src"
        if not is_top and "__init__.py" in self._files.get(above, ()):
            return False  # Inside a Python package, `app` and `lib` are parts like any other.
        name = name_of(folder)
        if name.endswith("Main") and f"{folder}/kotlin" in self._sizes:
            return True  # Kotlin's commonMain, jvmMain and so on.
        return name in _WRAPPERS or self._package.gives_name_to(name)

    def _is_bulk(self, folder: str) -> bool:
        children = self._children.get(folder, [])
        in_children = sum(self._sizes[below] for below in children)
        if len(children) < _FOLDERS_OF_A_BULK or in_children < _FILES_OF_A_BULK:
            return False
        if parent(folder) == self._package.folder and in_children >= _FILES_OF_A_PART:
            return True
        return in_children * 2 > self._sizes[self._package.folder]
