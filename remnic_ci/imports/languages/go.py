"""Go: the import declarations at the top of a file. The target is a package's folder."""

import re
from collections.abc import Collection

from remnic_ci.card.model import Package
from remnic_ci.card.modules import ROOT
from remnic_ci.core.paths import join, parent
from remnic_ci.imports.files import Files, nearest_package
from remnic_ci.imports.languages.support.text import Lines
from remnic_ci.imports.model import NOWHERE, Destination, Scanned, Statement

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


def resolver(files: Files) -> "_Resolver":
    return _Resolver(files)


class _Resolver:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._by_folder = files.packages("go")
        self._by_name: dict[str, list[Package]] = {}
        for module in sorted(self._by_folder.values(), key=lambda module: module.auxiliary):
            self._by_name.setdefault(module.name or "", []).append(module)
        self._required = {
            folder: {dependency.name for dependency in module.dependencies}
            for folder, module in self._by_folder.items()
        }
        self._known: dict[tuple[str, str], Destination] = {}

    def prepare(self, paths: Collection[str]) -> None:
        """The card has read every go.mod already."""

    def settings(self, path: str) -> object:
        module = self._by_folder.get(parent(path))
        return module and module.name

    def resolve(self, path: str, statement: Statement) -> Destination:
        if statement.name.startswith(("./", "../")):
            return self._package_in(join(parent(path), statement.name))
        key = (parent(path), statement.name)
        if key not in self._known:
            own = nearest_package(path, self._by_folder)
            self._known[key] = self._resolve(own, statement.name)
        return self._known[key]

    def locate(self, name: str) -> list[str]:
        places = []
        for prefix in _prefixes(name):
            for module in self._by_name.get(prefix, ()):
                folder = _folder_in(module, name)
                if self._files.has_folder(folder):
                    places.append(folder or ROOT)
        return places

    def _resolve(self, own: Package | None, name: str) -> Destination:
        """The module with the longest matching path that has the package provides it."""
        looks_local = False
        for prefix in _prefixes(name):
            if own and prefix in self._required[own.folder] and not looks_local:
                break
            modules = self._by_name.get(prefix, [])
            if own and own.name == prefix:
                modules = [own]
            for module in modules:
                looks_local = True
                found = self._package_in(_folder_in(module, name))
                if found.target:
                    return found
        if looks_local:
            return NOWHERE
        return Destination(external=name)

    def _package_in(self, folder: str) -> Destination:
        if any(name.endswith(".go") for name in self._files.names_in(folder)):
            return Destination(folder or ROOT)
        return NOWHERE


def _prefixes(name: str) -> list[str]:
    """`a/b/c`, `a/b` and `a`."""
    segments = name.split("/", _MOST_SEGMENTS)
    return ["/".join(segments[:count]) for count in range(len(segments), 0, -1)]


def _folder_in(module: Package, name: str) -> str:
    return join(module.folder, name.removeprefix(module.name or "").lstrip("/"))
