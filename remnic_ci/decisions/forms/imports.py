"""Rules about who imports what."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement, permutations, product

from remnic_ci.decisions.forms.form import (
    AT_RUNTIME,
    EVEN_INDIRECTLY,
    EVERYTHING,
    INCLUDING_TESTS,
    Clause,
    Form,
)
from remnic_ci.decisions.forms.lists import Names, items_in, names_in, spelled

_ANY_LIBRARY = "any library"


class ImportForm(Form):
    TAKES = (AT_RUNTIME, INCLUDING_TESTS, EVEN_INDIRECTLY)


@dataclass(frozen=True)
class Ban(ImportForm):
    PATTERN = "(.+?) (?:must|may) not import (.+)"
    SHAPE = "A must not import B, C"
    EXAMPLE = "src/domain must not import src/web, sqlalchemy"
    NAMING = ("subjects", "targets")

    targets: Names

    def demand(self) -> str:
        return f"No {self._files(self.subjects)} may import {spelled(self.targets, 'or')}."

    def own_clauses(self) -> Iterator[Clause]:
        return _bans(self.subjects, self.targets)


@dataclass(frozen=True)
class Only(ImportForm):
    PATTERN = "only (.+?) may import (.+)"
    SHAPE = "only A may import B"
    EXAMPLE = "only src/db may import sqlalchemy"
    NAMING = ("allowed", "targets")

    allowed: Names
    targets: Names

    @classmethod
    def read(cls, *parts: str) -> Form:
        return cls((EVERYTHING,), names_in(parts[0]), names_in(parts[1]))

    def demand(self) -> str:
        outside = f" outside {spelled(self.allowed)}" if self.allowed else ""
        return f"No file{outside} may import {spelled(self.targets, 'or')}."

    def own_clauses(self) -> Iterator[Clause]:
        for target in self.targets:
            yield Clause(("import", target), EVERYTHING, frozenset(self.allowed))


class Nobody(Only):
    PATTERN = "nothing may import (.+)"
    SHAPE = "nothing may import B"
    EXAMPLE = "nothing may import moment"

    @classmethod
    def read(cls, *parts: str) -> Form:
        return cls((EVERYTHING,), (), names_in(parts[0]))


@dataclass(frozen=True)
class AllowList(ImportForm):
    PATTERN = "(.+?) (?:may|must) (?:only import|import only) (.+)"
    SHAPE = "A may only import B, C"
    EXAMPLE = "src/domain may only import src/shared, pydantic"
    NAMING = ("subjects", "allowed")

    allowed: Names
    any_library: bool

    @classmethod
    def read(cls, *parts: str) -> Form:
        items = items_in(parts[1])
        named = [item for item in items if item.lower() != _ANY_LIBRARY]
        allowed = tuple(name for item in named for name in names_in(item))
        return cls(names_in(parts[0]), allowed, any_library=len(named) < len(items))

    def demand(self) -> str:
        allowed = spelled(tuple(dict.fromkeys(self.subjects + self.allowed)))
        libraries = "any library" if self.any_library else "the standard library"
        return f"A {self._files(self.subjects)} may import only {allowed}, and {libraries}."

    def own_clauses(self) -> Iterator[Clause]:
        leeway = frozenset(self.subjects + self.allowed)
        if self.any_library:
            leeway |= {_ANY_LIBRARY}
        return (Clause(("only import",), subject, leeway) for subject in self.subjects)


@dataclass(frozen=True)
class Layered(ImportForm):
    PATTERN = "layers:? (.+[>|].+)"
    SHAPE = "layers A > B | C > D"
    EXAMPLE = "layers src/cli > src/http | src/jobs > src/core"
    NAMING = ("subjects", "layers")

    # From the top. Each layer holds the groups that `|` keeps apart.
    layers: tuple[tuple[Names, ...], ...]

    @classmethod
    def read(cls, *parts: str) -> Form:
        layers = tuple(tuple(map(names_in, layer.split("|"))) for layer in parts[0].split(">"))
        return cls(tuple(name for layer in layers for group in layer for name in group), layers)

    def demand(self) -> str:
        layers = "; ".join(" beside ".join(map(spelled, layer)) for layer in self.layers)
        return f"No layer may import one above it or beside it. From the top, they are {layers}."

    def own_clauses(self) -> Iterator[Clause]:
        above: Names = ()
        for layer in self.layers:
            for group, beside in permutations(layer, 2):
                yield from _bans(group, beside)
            names = tuple(name for group in layer for name in group)
            yield from _bans(names, above)
            above += names


class Independent(ImportForm):
    PATTERN = "(.+) are independent"
    SHAPE = "A, B are independent"
    EXAMPLE = "src/features/* are independent"

    def demand(self) -> str:
        return f"No module of {spelled(self.subjects)} may import another."

    def own_clauses(self) -> Iterator[Clause]:
        for pair in combinations_with_replacement(self.subjects, 2):
            yield Clause((self.SHAPE, frozenset(pair)), EVERYTHING)


class Acyclic(Independent):
    PATTERN = "no cycles (?:among|between) (.+)"
    SHAPE = "no cycles among A/*"
    EXAMPLE = "no cycles among src/*"

    def demand(self) -> str:
        return f"The imports among the modules of {spelled(self.subjects)} may form no circle."


def _bans(importers: Names, targets: Names) -> Iterator[Clause]:
    for importer, target in product(importers, targets):
        yield Clause(("import", target), importer, is_a_ban=True)
