"""Rust's tree of modules, read only along the paths that are asked for.

See https://doc.rust-lang.org/reference/items/modules.html
"""

from collections import ChainMap
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from remnic_ci.codebase.ecosystems.cargo import RUST
from remnic_ci.codebase.imports.files import Files, Scanner, nearest_package
from remnic_ci.codebase.imports.model import NOWHERE, Destination, Submodule
from remnic_ci.codebase.model import Dependency, Package
from remnic_ci.core.paths import ancestors, child, join, name_of, parent

_STANDARD_CRATES = frozenset({"std", "core", "alloc", "proc_macro", "test"})
_ROOT_NAMES = ("lib.rs", "main.rs")
_FEW_ENOUGH_FOR_ONE_FETCH = 300


class _Module(NamedTuple):
    file: str
    # The inline modules that lead to it inside that file.
    scope: tuple[str, ...] = ()


class Crates:
    def __init__(self, files: Files, scanner: Scanner) -> None:
        self._files = files
        self._scanner = scanner
        self._packages = files.packages("cargo")
        self._roots: set[str] = set()
        # A package's folder -> the root file of its library.
        self._library_files: dict[str, str] = {}
        for folder, package in self._packages.items():
            for entry in package.entry_points:
                self._roots.add(join(folder, entry.target))
                if entry.kind == "library":
                    self._library_files[folder] = join(folder, entry.target)
        self._by_name: dict[str, str | None] = {
            _crate_name(self._packages[folder]): root
            for folder, root in self._library_files.items()
            if not self._packages[folder].auxiliary
        }
        self._roots_in: dict[str, list[str]] = {}
        for root in sorted(filter(files.__contains__, self._roots)):
            self._roots_in.setdefault(parent(root), []).append(root)
        self._fetched: set[str] = set()
        self._source_count = sum(len(source.names) for source in files.sources(RUST))
        self._declared_in = cache(self._find_declarations)
        self._parent_of_file = cache(self._find_parent)
        self._crates_seen_from = cache(self._find_crates)

    def prefetch_module_files(self, paths: Collection[str]) -> None:
        folders = {folder for path in paths for folder in ancestors(path)}
        owners = [file for folder in folders for file in self._owners_of(folder)]
        self._files.prefetch(owners)
        self._fetched.update(owners, paths)

    def settings(self, manifest: str) -> object:
        package = self._packages.get(parent(manifest))
        if not package:
            return None
        # A sibling under its own name is found whether or not the manifest lists it.
        surprises = {
            name: root
            for name, root in self._crates_of(package).items()
            if root != self._by_name.get(name)
        }
        return package.entry_points, surprises

    def is_library(self, path: str, name: str) -> bool:
        return name in _STANDARD_CRATES or name in self._crates_seen_from(path)

    def is_for_tests(self, file: str) -> bool:
        """Whether it, or a module above it, is declared under `#[cfg(test)]`."""
        while above := self._parent_of_file(file):
            declared = self._declared_in(above.file).get((*above.scope, _module_name(file)))
            if declared and declared.for_tests:
                return True
            file = above.file
        return False

    def submodule_files(self, file: str) -> list[str]:
        if self.is_for_tests(file):
            return []
        declared = [names for names, each in self._declared_in(file).items() if not each.for_tests]
        children = (self._child(_Module(file, names[:-1]), names[-1]) for names in declared)
        return [module.file for module in children if module]

    def locate(self, names: Sequence[str]) -> list[str]:
        places = []
        for folder, package in self._packages.items():
            if package.auxiliary or names[0] not in ("crate", _crate_name(package)):
                continue
            root = self._library_files.get(folder, join(folder, "src/main.rs"))
            stem = join(parent(root), "/".join(names[1:]))
            if self._files.has_folder(stem):
                places.append(stem)
            if f"{stem}.rs" in self._files:
                places.append(f"{stem}.rs")
        return places

    def resolve(self, path: str, scope: tuple[str, ...], names: list[str]) -> Destination | None:
        here = _Module(path, scope)
        if names[0] == "crate":
            return self._descend(_Module(self._root_of(path)), names[1:])
        if names[0] in ("self", "super") or self._child(here, names[0]):
            return self._descend(here, names)
        if not names[0]:
            names = names[1:]
        crates = self._crates_seen_from(path)
        if library := crates.get(names[0]):
            return self._descend(_Module(library), names[1:])
        if not self.is_library(path, names[0]):
            # Before the 2018 edition, a path started at the crate's root.
            root = _Module(self._root_of(path))
            if self._child(root, names[0]):
                return self._descend(root, names)
            if not names[0][:1].islower() or names[0] == "self":
                return None  # The variants of an enum, or a macro's parameter.
        return Destination(external="::".join(names).removesuffix("::*"))

    def _descend(self, module: _Module, names: Sequence[str]) -> Destination:
        for count, name in enumerate(names, 1):
            if name == "self":
                continue
            if name == "super":
                following = self._parent_of(module)
            else:
                following = self._child(module, name)
            if following:
                module = following
            elif name == "super" or self._is_missing(module, name, is_last=count == len(names)):
                return NOWHERE
            else:
                break
        return Destination(module.file)

    def _is_missing(self, module: _Module, name: str, is_last: bool) -> bool:
        """Whether a name that is no submodule cannot be an item or a re-export either."""
        if (*module.scope, name) in self._declared_in(module.file):
            return True
        if is_last or not name[:1].islower() or module.scope:
            return False
        statements = self._files.scanned(module.file, self._scanner).statements
        return not any(statement.member in (name, "*") for statement in statements)

    def _child(self, module: _Module, name: str) -> _Module | None:
        names = (*module.scope, name)
        declared = self._declared_in(module.file).get(names)
        if declared and declared.is_inline:
            return _Module(module.file, names)
        folder = join(self._folder_of(module.file), "/".join(module.scope))
        if declared and declared.file:
            if not module.scope:
                folder = parent(module.file)
            candidates = [join(folder, declared.file)]
        elif declared or not self.is_library(module.file, name):
            # A macro may declare a module where no scanner sees it.
            candidates = [join(folder, f"{name}.rs"), join(folder, f"{name}/mod.rs")]
        else:
            return None
        for file in candidates:
            if file in self._files and (declared or not self._is_root(file)):
                return _Module(file)
        return None

    def _parent_of(self, module: _Module) -> _Module | None:
        if module.scope:
            return _Module(module.file, module.scope[:-1])
        return self._parent_of_file(module.file)

    def _find_parent(self, file: str) -> _Module | None:
        if self._is_root(file):
            return None
        folder = parent(file)
        if name_of(file) == "mod.rs":
            if not folder:
                return None
            folder = parent(folder)
        # A folder with no file of its own is an inline module of the file above.
        scope: tuple[str, ...] = ()
        for candidate in (folder, *ancestors(folder)):
            owners = self._owners_of(candidate)
            for owner in owners:
                if (*scope, _module_name(file)) in self._declared_in(owner):
                    return _Module(owner, scope)
            if owners:
                return self._declared_by_path(file, owners) or _Module(owners[0], scope)
            scope = (name_of(candidate), *scope)
        return None

    def _declared_by_path(self, file: str, owners: list[str]) -> _Module | None:
        for owner in owners:
            for declared in self._declared_in(owner).values():
                if declared.file and join(parent(owner), declared.file) == file:
                    return _Module(owner, declared.names[:-1])
        return None

    def _owners_of(self, folder: str) -> list[str]:
        """The files whose submodules lie in a folder."""
        names = self._files.names_in(folder)
        if "mod.rs" in names:
            return [join(folder, "mod.rs")]
        if self._has_head_file(folder):
            return [f"{folder}.rs"]
        usual = [join(folder, name) for name in _ROOT_NAMES if name in names]
        return list(dict.fromkeys([*usual, *self._roots_in.get(folder, ())]))

    def _root_of(self, file: str) -> str:
        while above := self._parent_of_file(file):
            file = above.file
        return file

    def _is_root(self, file: str) -> bool:
        if file in self._roots:
            return True
        folder = parent(file)
        if name_of(file) not in _ROOT_NAMES or "mod.rs" in self._files.names_in(folder):
            return False
        return not self._has_head_file(folder)

    def _has_head_file(self, folder: str) -> bool:
        """Whether `db.rs` stands beside the folder `db`, as a module and not a crate."""
        head = f"{folder}.rs"
        return bool(folder) and head in self._files and not self._is_root(head)

    def _folder_of(self, file: str) -> str:
        """Where a file's submodules lie."""
        if name_of(file) == "mod.rs" or self._is_root(file):
            return parent(file)
        return file.removesuffix(".rs")

    def _find_declarations(self, file: str) -> dict[tuple[str, ...], Submodule]:
        self._fetch_with_neighbours(file)
        found: dict[tuple[str, ...], Submodule] = {}
        for module in self._files.scanned(file, self._scanner).offers.submodules:
            # It may be declared once for each platform, and once for tests.
            if module.names not in found or found[module.names].for_tests:
                found[module.names] = module
        return found

    def _fetch_with_neighbours(self, file: str) -> None:
        """In a partial clone each fetch is a request, and the next `use` often leads next door."""
        if file in self._fetched:
            return
        folder = parent(file)
        names = [name for name in self._files.names_in(folder) if name.endswith(".rs")]
        neighbours = [child(folder, name) for name in names]
        if self._source_count <= _FEW_ENOUGH_FOR_ONE_FETCH:
            for source in self._files.sources(RUST):
                neighbours += source.paths()
        self._files.prefetch(neighbours)
        self._fetched.update(neighbours)

    def _find_crates(self, path: str) -> Mapping[str, str | None]:
        """Each crate's name, and its root file if it is in the repository."""
        package = nearest_package(path, self._packages)
        if not package:
            return {}
        return ChainMap(self._crates_of(package), self._by_name)

    def _crates_of(self, package: Package) -> dict[str, str | None]:
        found: dict[str, str | None] = {}
        for dependency in package.dependencies:
            found.update(dict.fromkeys(_names_of(dependency)))
        for edge in package.edges:
            library = self._library_files.get(parent(edge.manifest or ""))
            found.update(dict.fromkeys(_names_of(edge), library))
        return found


def _names_of(dependency: Dependency) -> list[str]:
    return [name.replace("-", "_") for name in dependency.aliases or [dependency.name]]


def _crate_name(package: Package) -> str:
    libraries = [entry.name for entry in package.entry_points if entry.kind == "library"]
    return [*libraries, package.name or ""][0].replace("-", "_")


def _module_name(file: str) -> str:
    return name_of(file.removesuffix("/mod.rs")).removesuffix(".rs")
