"""Matching a rule's glob against a name, under each spelling that its ecosystem's users go by."""

import re

from remnic_ci.codebase.catalogue import ECOSYSTEMS
from remnic_ci.codebase.model import Dependency, Package
from remnic_ci.core.paths import matcher

# Globs are made for paths. In a name a slash is just a character: `*` has to match `@scope/name`.
_NOT_A_SLASH = "\x01"
# And `*` never matches the path ".", which is the label of a root package with no name.
_NOT_A_DOT = "="


class NamePattern:
    def __init__(self, pattern: str) -> None:
        self._exactly = matcher([_plain(pattern)])
        self._with_dashes = matcher([_plain(pattern).replace(".", "-")])

    def matches_package(self, package: Package) -> bool:
        names = (package.label, *package.other_names)
        return any(self.matches(name, package.ecosystem) for name in names)

    def matches_dependency(self, dependency: Dependency, ecosystem: str) -> bool:
        names = (dependency.name, *dependency.aliases)
        return any(self.matches(name, ecosystem) for name in names)

    def matches(self, name: str, ecosystem: str) -> bool:
        spelling = ECOSYSTEMS[ecosystem].spelling
        forms = {_plain(name)}
        if spelling.optional_part:
            forms.add(_plain(re.sub(spelling.optional_part, "", name)))
        if spelling.dots_are_dashes_in and re.match(spelling.dots_are_dashes_in, name):
            return any(self._with_dashes(form.replace(".", "-")) for form in forms)
        return any(map(self._exactly, forms))


def _plain(name: str) -> str:
    return _NOT_A_DOT + name.replace("/", _NOT_A_SLASH).replace("_", "-").lower()
