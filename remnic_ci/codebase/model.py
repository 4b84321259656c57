"""What the card knows about a repository."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Protocol

from remnic_ci.codebase.overview import Overview

Scope = Literal["runtime", "dev"]
_MOST_REPEATS = 20


class EntryPoint(NamedTuple):
    name: str
    kind: Literal["command", "library", "application"]
    target: str


class Runtime(NamedTuple):
    """What a package runs on, with the version as written: `python`, `>=3.11`."""

    name: str
    version: str


class Task(NamedTuple):
    """A script of a package, with the command that a person types to run it."""

    name: str
    command: str


class HasPlace(Protocol):
    """Something on a line of a file. The line may be worked out only when it is asked for."""

    @property
    def path(self) -> str: ...

    @property
    def line(self) -> int: ...


class FileLine(NamedTuple):
    path: str
    line: int


@dataclass(frozen=True)
class Dependency:
    """A dependency: on a package of the repository if it has a `manifest`, else external."""

    name: str
    scope: Scope
    # Moving a line changes nothing, so the place is not compared.
    place: HasPlace = field(compare=False)
    manifest: str | None = None
    # Other names that a rule may know it by, such as the real package behind an alias.
    aliases: tuple[str, ...] = ()
    # What version 0.1.0 called it, if not `name`: `libs.guava` for a Gradle catalog's library.
    former_name: str = ""
    # Each declaration, if its manifest has several. They may allow different versions.
    repeats: tuple["Dependency", ...] = field(default=(), compare=False)

    @property
    def path(self) -> str:
        return self.place.path

    @property
    def line(self) -> int:
        return self.place.line

    @property
    def waiver_name(self) -> str:
        """The name that goes into a fingerprint, which stored waivers rely on."""
        return self.former_name or self.name

    def on(self, manifest: str | None) -> "Dependency":
        """The same dependency, on that package of the repository. None makes it external."""
        return replace(self, manifest=manifest)


class Problem(NamedTuple):
    """A file that cannot be parsed."""

    path: str
    line: int
    reason: str
    ecosystem: str


@dataclass(frozen=True)
class Package:
    manifest: str
    # Nearly always the manifest's. Not so for `requirements/base.txt`.
    folder: str
    ecosystem: str
    name: str | None
    auxiliary: bool
    entry_points: tuple[EntryPoint, ...]
    # What it needs from this repository, and what from outside.
    edges: tuple[Dependency, ...]
    dependencies: tuple[Dependency, ...]
    is_workspace: bool
    description: str = ""
    runtimes: tuple[Runtime, ...] = ()
    tasks: tuple[Task, ...] = ()
    # Why some of its dependencies are unknown, as a clause: "setup.py computes its dependencies".
    unread_reason: str = ""
    # Further names that its build tool knows it by, such as Gradle's `:core:db`.
    other_names: tuple[str, ...] = ()
    # Its SDKs, build plugins and the development dependencies that end up in what it ships.
    built_with: tuple[str, ...] = ()
    # The files that it was read from, apart from its manifest.
    other_files: frozenset[str] = field(default=frozenset(), compare=False)

    @property
    def label(self) -> str:
        return self.name or self.folder or "."


@dataclass(frozen=True)
class Card:
    title: str | None
    packages: Mapping[str, Package]
    directories: tuple[str, ...]
    languages: Mapping[str, int]
    problems: tuple[Problem, ...]
    overview: Overview = field(default_factory=Overview)

    def main_packages(self) -> dict[str, Package]:
        return {path: package for path, package in self.packages.items() if not package.auxiliary}


def runtime_graph(packages: Mapping[str, Package]) -> dict[str, list[str]]:
    """For each package's manifest, those among `packages` that it needs at runtime."""
    graph: dict[str, list[str]] = {}
    for path, package in packages.items():
        graph[path] = []
        for edge in package.edges:
            if edge.scope == "runtime" and edge.manifest and edge.manifest in packages:
                graph[path].append(edge.manifest)
    return graph


def merged(dependencies: Iterable[Dependency]) -> list[Dependency]:
    """One dependency for each target, sorted. Needed at runtime anywhere means runtime."""
    by_target: dict[str, Dependency] = {}
    for dependency in dependencies:
        target = dependency.manifest or dependency.name
        first = by_target.setdefault(target, dependency)
        if first.scope == dependency.scope and first.aliases != dependency.aliases:
            aliases = tuple(sorted({*first.aliases, *dependency.aliases}))
            by_target[target] = replace(first, aliases=aliases)
        elif first.scope == "dev" and dependency.scope == "runtime":
            by_target[target] = dependency
        if first is not dependency:
            repeats = (*(first.repeats or [first]), dependency)[:_MOST_REPEATS]
            by_target[target] = replace(by_target[target], repeats=repeats)
    return [by_target[target] for target in sorted(by_target)]
