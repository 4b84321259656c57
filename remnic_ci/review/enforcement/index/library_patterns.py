"""Whether a name in a rule means a library, by its import name or its manifest's name."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import cache

from remnic_ci.codebase.catalogue import LANGUAGE_OF_ECOSYSTEM
from remnic_ci.codebase.imports.libraries import Segments, import_names, is_standard, segments
from remnic_ci.codebase.manifests.naming import NamePattern
from remnic_ci.core.paths import is_glob, matcher
from remnic_ci.review.enforcement.index.uses import Declared, Library

_MOST_SEGMENTS = 20


class LibraryPattern:
    def __init__(self, name: str, declared: Collection[Declared]) -> None:
        """`declared` holds the repository's dependencies, which tell `guava` its coordinates."""
        self._name = name
        self._declared = declared
        self._in_manifests = NamePattern(name)
        self._import_matcher = cache(self._find_import_matcher)
        self.match = cache(self._match)

    def _match(self, library: Library | Declared) -> str:
        """The library's own name, as `lodash` for `lodash/fp`. Empty if it is another."""
        if isinstance(library, Declared):
            return self._match_dependency(library)
        # "core must not import *" is about dependencies, and the standard library is none.
        if not self._name.strip("*") and is_standard(library.name, library.language):
            return ""
        if {self._name.partition(":")[0], library.name.partition(":")[0]} == {"node", "bun"}:
            return ""  # Each has a module `test`.
        parts = segments(library.name, library.language)
        found = _shortest_match(self._import_matcher(library.language), parts)
        # In Go's standard library, `math/rand/v2` is no version of `math/rand`, but its successor.
        is_successor = re.match(r"/v\d+(?:/|$)", "/".join(parts).removeprefix(found))
        if is_successor and is_standard(*library) and not is_glob(self._name):
            return ""
        return found

    def _match_dependency(self, declared: Declared) -> str:
        dependency, ecosystem = declared
        if self._in_manifests.matches_dependency(dependency, ecosystem):
            return dependency.name
        # `yaml` is PyYAML, and `org.slf4j` is `org.slf4j:slf4j-api`.
        language = LANGUAGE_OF_ECOSYSTEM.get(ecosystem, ecosystem)
        own_name = matcher(["/".join(segments(self._name, language))])
        if any(_shortest_match(own_name, name) for name in import_names(dependency.name, language)):
            return dependency.name
        return ""

    def clues(self, languages: Iterable[str]) -> list[str]:
        """Whatever it matches is spelled with the words of one of these."""
        return [self._name, *(name for each in languages for name in self._import_names(each))]

    def _find_import_matcher(self, language: str) -> Callable[[str], bool]:
        return matcher(self._import_names(language))

    def _import_names(self, language: str) -> list[str]:
        names = {segments(self._name, language)}
        if not is_glob(self._name):
            names |= import_names(self._name, language)
        for dependency, ecosystem in self._declared:
            in_this_language = LANGUAGE_OF_ECOSYSTEM.get(ecosystem) == language
            if in_this_language and self._in_manifests.matches_dependency(dependency, ecosystem):
                for spelling in (dependency.name, *dependency.aliases):
                    names |= import_names(spelling, language)
        return ["/".join(name) for name in names]


def _shortest_match(matches: Callable[[str], bool], name: Segments) -> str:
    """A library is matched with all that is below it."""
    start = ""
    for segment in name[:_MOST_SEGMENTS]:
        start = f"{start}/{segment}".removeprefix("/")
        if matches(start):
            return start
    return ""
