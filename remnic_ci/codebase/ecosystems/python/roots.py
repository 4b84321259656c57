"""The folders from which Python would look for a top-level name."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from remnic_ci.codebase.ecosystems.python import PYTHON
from remnic_ci.codebase.files.source_files import PackageRoot
from remnic_ci.codebase.imports.files import Files, table, texts
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import ancestors, child, join, name_of, parent, with_ancestors
from remnic_ci.core.text.formats import parse_toml

_EXTENSIONS = (".py", ".pyi", ".pyx")
_MOST_SEGMENTS = 5
_LONGEST_NAME = 100
_USUAL_ROOTS = ("src", "", "lib", "python")
_SETUPTOOLS_ROOT = re.compile(
    r"""
      package_dir \s{0,9} = \s{0,9} \{ \s{0,40} (?:""|'') \s{0,9} : \s{0,9} ["'] ([\w./-]+)
    | package_dir [ ]{0,9} = \s{0,40} = [ ]{0,9} ([\w./-]+)       # setup.cfg
    | packages \( \s{0,40} (?:where \s{0,9} = \s{0,9})? ["'] ([\w./-]+)   # find_packages("src")
    """,
    re.VERBOSE,
)


class Root(NamedTuple):
    folder: str
    # A manifest or the usual layout makes it a root. Otherwise it is a guess.
    is_certain: bool


def declared_roots(files: Files, manifest: str) -> list[str]:
    """The folders that a manifest says its packages lie in."""
    if manifest not in files:
        return []
    if name_of(manifest) == "pyproject.toml":
        written = list(_pyproject_roots(table(files.settings(manifest, parse_toml), "tool")))
    else:
        try:
            text = files.snapshot.text(manifest)
        except Unreadable:
            return []  # The card reports it.
        written = ["".join(groups) for groups in _SETUPTOOLS_ROOT.findall(text)]
    return [join(parent(manifest), folder) for folder in written]


def _pyproject_roots(tool: dict[str, Any]) -> Iterator[str]:
    yield from texts(table(tool, "setuptools", "package-dir").get(""))
    yield from texts(table(tool, "setuptools", "packages", "find").get("where"))
    yield from texts(table(tool, "pdm", "build").get("package-dir"))
    yield from texts(table(tool, "maturin").get("python-source"))
    yield from texts(table(tool, "uv", "build-backend").get("module-root"))
    yield from texts(table(tool, "pytest", "ini_options").get("pythonpath"))
    wheel = table(tool, "hatch", "build", "targets", "wheel")
    yield from texts(wheel.get("sources"))
    yield from map(parent, texts(wheel.get("packages")))
    poetry_packages = table(tool, "poetry").get("packages")
    if isinstance(poetry_packages, list):
        for package in poetry_packages:
            yield from texts(table(package).get("from"))


class Roots:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._packages = files.packages("python")
        # `src/shop/db` -> `src/shop/db/__init__.py`
        self.module_files: dict[str, str] = {}
        # The folders that have a module in or below them.
        self.folders: set[str] = set()
        self._index_modules()
        self._holders: dict[str, list[str]] = {}
        for stem in sorted((self.folders | self.module_files.keys()) - {""}):
            self._holders.setdefault(name_of(stem), []).append(parent(stem))
        self._owners = {folder: self._roots_of(folder) for folder in {"", *self._packages}}
        self._package_of_root = {
            root: folder for folder in sorted(self._owners) for root in self._owners[folder]
        }
        self._source_folders = with_ancestors(source.path for source in files.sources(PYTHON))
        self._dependencies: dict[str, set[str]] = {}
        # `graphql-core` is imported as `graphql`.
        self._library_words: set[str] = set()
        for folder, package in self._packages.items():
            names = {need.name.lower().replace("-", "_") for need in package.dependencies}
            self._dependencies[folder] = names
            self._library_words.update(word for name in names for word in name.split("_"))
        # `azure-storage-blob` may be imported as `azure.storage`.
        self._library_starts = {
            name[: end.start()]
            for name in set().union(*self._dependencies.values())
            for end in re.finditer("_|$", name[:_LONGEST_NAME])
        }
        self._roots_elsewhere = cache(self._find_roots_elsewhere)
        self._owning_roots = cache(self._find_owning_roots)

    def seen_from(self, folder: str, top: str, second: str) -> Iterator[Root]:
        """The roots to try for `top.second`, in the order that a file in `folder` would."""
        above = [folder, *ancestors(folder)]
        # To its own files a package's name means that package, though another root has it too.
        homes = {parent(place) for place in above if name_of(place) == top}
        homes = {home for home in homes if child(home, f"{top}/__init__.py") in self._files}
        for owner in above:
            for root in sorted(self._owners.get(owner, ()), key=lambda root: root not in homes):
                if self._holds(root, top):
                    yield Root(root, is_certain=True)
        # A script sees what lies beside it, and so does the application that it starts.
        for root in above:
            if not self._holds(root, top):
                continue
            if not self._is_inside_a_package(root):
                yield Root(root, is_certain=not self.is_dependency(folder, top))
            elif not self._is_inside_a_named_package(root) and top not in self._library_words:
                # Applications are often started from a folder with a stray `__init__.py`.
                yield Root(root, is_certain=False)
        yield from self._roots_elsewhere(top, second)

    def is_anywhere(self, top: str) -> bool:
        """Whether any file or folder has the name. Most libraries end here."""
        return top in self._holders

    def anywhere(self, top: str) -> list[str]:
        """Every root that holds the name, whoever asks."""
        return [root for root in self._holders.get(top, ()) if self._could_be_root(root, top)]

    def is_own_package(self, root: str, top: str) -> bool:
        """Whether a missing module below `top` is a fault, and not part of a library."""
        if child(root, top) in self.module_files:
            return True
        return name_of(root) == "src" or top in ("src", "app") or self._is_named(root, top)

    def is_in_shared_namespace(self, name: str) -> bool:
        """`poetry.core` is the library poetry-core, though `poetry` is the repository's own."""
        parts = name.split(".", _MOST_SEGMENTS)
        for count in range(2, len(parts) + 1):
            stem = "/".join(parts[:count])
            if not any(self._holds(root, stem) for root in self._holders.get(parts[0], ())):
                return "_".join(parts[:count]).lower() in self._library_starts
        return False

    def is_open_namespace(self, top: str, second: str) -> bool:
        """Whether `top` is a namespace package, to which the repository gives no `second`."""
        return top not in ("src", "app") and not any(
            child(root, top) in self.module_files
            or self._is_named(root, top)
            or self._holds(root, f"{top}/{second}")
            for root in self._holders.get(top, ())
        )

    def is_dependency(self, folder: str, top: str) -> bool:
        for owner in (folder, *ancestors(folder)):
            if owner in self._dependencies:
                return top.lower() in self._dependencies[owner]
        return False

    def _could_be_root(self, root: str, top: str) -> bool:
        stem = child(root, top)
        if stem not in self._source_folders and f"{stem}.py" not in self._files.source_paths:
            return False
        return root in self._package_of_root or not self._is_inside_a_package(root)

    def _find_roots_elsewhere(self, top: str, second: str) -> list[Root]:
        """Another package's root counts only for a name that it alone has, or is named for."""
        # Several packages may share `top` as a namespace.
        sharing = [
            Root(parent(holder), is_certain=False)
            for holder in self._holders.get(second, ())
            if name_of(holder) == top and self._could_be_root(parent(holder), top)
        ]
        if len(sharing) == 1:
            return self._owning_roots(top) + sharing
        return self._owning_roots(top)

    def _find_owning_roots(self, top: str) -> list[Root]:
        roots = self.anywhere(top)
        is_regular = len(roots) == 1 and f"{child(roots[0], top)}/__init__.py" in self._files
        if not (is_regular and roots[0] in self._package_of_root):
            roots = [root for root in roots if self._is_named(root, top)]
        return [Root(root, is_certain=True) for root in roots]

    def _holds(self, root: str, top: str) -> bool:
        stem = child(root, top)
        return stem in self.module_files or stem in self.folders

    def _is_named(self, root: str, top: str) -> bool:
        """Whether `top` is what the package with that root is called."""
        package = self._packages.get(self._package_of_root.get(root, "/"))
        return bool(package and PackageRoot("", package.name or "").gives_name_to(top))

    def _is_inside_a_package(self, folder: str) -> bool:
        """Whether the folder has a dotted name of its own."""
        for candidate in (folder, *ancestors(folder)):
            if child(candidate, "__init__.py") in self._files:
                return True
            if candidate in self._package_of_root:
                return False
            if self._is_named(parent(candidate), name_of(candidate)):
                return True
        return False

    def _is_inside_a_named_package(self, folder: str) -> bool:
        above = (folder, *ancestors(folder))
        return any(self._is_named(parent(place), name_of(place)) for place in above)

    def _roots_of(self, folder: str) -> list[str]:
        roots = []
        for manifest in ("pyproject.toml", "setup.py", "setup.cfg"):
            roots += declared_roots(self._files, child(folder, manifest))
        for name in _USUAL_ROOTS:
            root = join(folder, name)
            if name in ("src", "") or child(root, "__init__.py") not in self._files:
                roots.append(root)
        return [root for root in dict.fromkeys(roots) if root in self.folders]

    def _index_modules(self) -> None:
        for folder, names in self._files.snapshot.folders.items():
            # In this order `a.py` wins over `a.pyi` and `a.pyx`.
            modules = sorted(name for name in names if name.endswith(_EXTENSIONS))
            for name in modules:
                self.module_files.setdefault(
                    child(folder, name.rpartition(".")[0]), child(folder, name)
                )
            while modules and folder not in self.folders:
                self.folders.add(folder)
                folder = parent(folder)
        for folder in self.folders:
            # A package wins over a module of its name.
            if file := self.module_files.get(child(folder, "__init__")):
                self.module_files[folder] = file
