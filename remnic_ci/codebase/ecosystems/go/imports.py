"""Go: the import declarations at the top of a file. The target is a package's folder.

See https://go.dev/ref/spec#Import_declarations
"""

import re
from functools import cache

from remnic_ci.codebase.files.modules import ROOT
from remnic_ci.codebase.imports.files import Files, nearest_package
from remnic_ci.codebase.imports.languages import ImportResolver
from remnic_ci.codebase.imports.model import NOWHERE, Destination, Scanned, Statement
from remnic_ci.codebase.imports.scanning import Lines
from remnic_ci.codebase.model import Package
from remnic_ci.core.paths import join, parent

_TOKEN = re.compile(
    r"""
      //[^\n]* | /\*.*?(?:\*/|\Z)
    | " (?P<quoted>[^"\n]*) "? | ` (?P<raw>[^`]*) `?
    | (?P<word>\w+)
    """,
    re.VERBOSE | re.DOTALL,
)
# Go allows no import after the first of these.
_DECLARATIONS = frozenset({"func", "type", "var", "const"})
# No module's own path is longer.
_MOST_SEGMENTS = 20


def scan(text: str, extension: str) -> Scanned:
    lines = Lines(text)
    statements = []
    importing = False
    for token in _TOKEN.finditer(text):
        if token["word"] in _DECLARATIONS:
            break
        importing |= token["word"] == "import"
        name = token["quoted"] or token["raw"]
        if importing and name:
            statements.append(Statement(lines.at(token.start()), name))
    return Scanned(tuple(statements))


class Resolver(ImportResolver):
    def __init__(self, files: Files) -> None:
        super().__init__(files)
        self._by_folder = files.packages("go")
        # A module's path -> its folder. Where two have one path, a main one wins.
        self._folders: dict[str, str] = {}
        for module in sorted(self._by_folder.values(), key=lambda module: module.auxiliary):
            self._folders.setdefault(module.name or "", module.folder)
        self._seen_from = {folder: _named_in(module) for folder, module in self._by_folder.items()}
        self._from_folder = cache(self._resolve)

    def settings(self, path: str) -> object:
        named = self._seen_from.get(parent(path), {})
        return {name: folder for name, folder in named.items() if folder is not None}

    def resolve(self, path: str, statement: Statement) -> Destination:
        if statement.name.startswith(("./", "../")):
            return self._package_in(join(parent(path), statement.name))
        return self._from_folder(parent(path), statement.name)

    def locate(self, name: str) -> list[str]:
        for prefix in _prefixes(name):
            if prefix in self._folders:
                folder = _below(self._folders[prefix], name, prefix)
                if self._files.has_folder(folder):
                    return [folder or ROOT]
        return []

    def _resolve(self, importer: str, name: str) -> Destination:
        """The module with the longest matching path that has the package provides it.

        One that the importer's go.mod names comes before any other in the repository.
        """
        named: dict[str, str | None] = {}
        if own := nearest_package(f"{importer}/", self._by_folder):
            named = self._seen_from[own.folder]
        looks_local = False
        prefixes = _prefixes(name)
        local = [prefix for prefix in prefixes if prefix in named][:1]
        for prefix in [each for each in local if named[each] is not None] + prefixes:
            folder = named.get(prefix, self._folders.get(prefix))
            if folder is not None:
                looks_local = True
                found = self._package_in(_below(folder, name, prefix))
                if found.target:
                    return found
            elif prefix in named:
                return Destination(external=name)
        if looks_local:
            return NOWHERE
        return Destination(external=name)

    def _package_in(self, folder: str) -> Destination:
        if any(name.endswith(".go") for name in self._files.names_in(folder)):
            return Destination(folder or ROOT)
        return NOWHERE


def _named_in(module: Package) -> dict[str, str | None]:
    """The modules that a go.mod names, each with its folder if it is in the repository."""
    named: dict[str, str | None] = {need.name: None for need in module.dependencies}
    named |= {edge.name: parent(edge.manifest or "") for edge in module.edges}
    named[module.name or ""] = module.folder
    return named


def _prefixes(name: str) -> list[str]:
    """`a/b/c`, `a/b` and `a`."""
    segments = name.split("/", _MOST_SEGMENTS)
    return ["/".join(segments[:count]) for count in range(len(segments), 0, -1)]


def _below(folder: str, name: str, module_path: str) -> str:
    return join(folder, name.removeprefix(module_path).lstrip("/"))
