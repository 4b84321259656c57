"""Resolving by what the files declare, for a language in which a file may declare anything."""

from functools import cached_property

from remnic_ci.codebase.files.modules import ROOT
from remnic_ci.codebase.imports.files import Files, Scanner
from remnic_ci.codebase.imports.languages import ImportResolver
from remnic_ci.codebase.imports.model import Offers, Scanned
from remnic_ci.core.paths import parent, with_ancestors

# A folder -> a name -> the files there that declare it. The name "" is the namespace itself.
Members = dict[str, dict[str, list[str]]]


class DeclaringResolver(ImportResolver):
    """Names have dots here. Every source file of the language is read, for its declarations."""

    def __init__(self, files: Files, language: str, scan_declarations: Scanner) -> None:
        super().__init__(files)
        self._paths = [path for source in files.sources(language) for path in source.paths()]
        self._scan_declarations = scan_declarations

    def namespaces(self) -> dict[str, str]:
        return {path: offers.package for path, offers in self._offers.items()}

    def locate(self, name: str) -> list[str]:
        return self._declaring.get(name.strip("\\").replace("\\", "."), [])

    def _places_of(self, namespace: str, folder: str, files: list[str]) -> list[str]:
        """A namespace's folder, or some files if the folder is not the namespace's alone."""
        return [folder or ROOT] if self._in_folder[folder] == {namespace} else files

    @cached_property
    def _declarations(self) -> dict[str, Scanned]:
        self._files.prefetch(self._paths)
        return {path: self._files.scanned(path, self._scan_declarations) for path in self._paths}

    @cached_property
    def _offers(self) -> dict[str, Offers]:
        return {path: scanned.offers for path, scanned in self._declarations.items()}

    @cached_property
    def _declaring(self) -> dict[str, list[str]]:
        """By whole name."""
        found: dict[str, list[str]] = {}
        for path, offers in self._offers.items():
            for name in offers.names:
                found.setdefault(name, []).append(path)
        return found

    @cached_property
    def _members(self) -> dict[str, Members]:
        """By namespace."""
        found: dict[str, Members] = {}
        for path, offers in self._offers.items():
            for whole_name in sorted({*offers.names, f"{offers.package}."}):
                namespace, _, name = whole_name.rpartition(".")
                members = found.setdefault(namespace, {}).setdefault(parent(path), {})
                members.setdefault(name, []).append(path)
        return found

    @cached_property
    def _outer_namespaces(self) -> set[str]:
        """`Shop`, for `Shop.Web`. To import one that has no members leads nowhere in particular."""
        above = with_ancestors(name.replace(".", "/") for name in self._members)
        return {name.replace("/", ".") for name in above}

    @cached_property
    def _in_folder(self) -> dict[str, set[str]]:
        """The namespaces that each folder has."""
        found: dict[str, set[str]] = {}
        for namespace, folders in self._members.items():
            for folder in folders:
                found.setdefault(folder, set()).add(namespace)
        return found
