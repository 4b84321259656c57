"""What the card knows about a repository."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from remnic_ci.core.paths import parent

Scope = Literal["runtime", "dev"]


class EntryPoint(NamedTuple):
    name: str
    kind: Literal["command", "library", "application"]
    target: str


class Dependency(NamedTuple):
    """A dependency: on a package of the repository if it has a `manifest`, else external."""

    name: str
    scope: Scope
    manifest: str | None = None
    # Another name that the manifest gives it, such as an alias. It also finds its line.
    written: str = ""


class Problem(NamedTuple):
    path: str
    line: int
    reason: str
    ecosystem: str


@dataclass(frozen=True)
class Package:
    manifest: str
    ecosystem: str
    name: str | None
    auxiliary: bool
    entry_points: tuple[EntryPoint, ...]
    edges: tuple[Dependency, ...]
    dependencies: tuple[Dependency, ...]
    is_workspace: bool
    # The manifest says that a build step supplies its dependencies.
    computed_needs: bool

    @property
    def folder(self) -> str:
        return parent(self.manifest)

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

    def main_packages(self) -> dict[str, Package]:
        return {path: p for path, p in self.packages.items() if not p.auxiliary}


def runtime_graph(packages: Mapping[str, Package]) -> dict[str, list[str]]:
    return {
        path: [
            e.manifest
            for e in p.edges
            if e.scope == "runtime" and e.manifest and e.manifest in packages
        ]
        for path, p in packages.items()
    }


def merged(needs: Iterable[Dependency]) -> tuple[Dependency, ...]:
    """One need for each target, in order. Needed at runtime anywhere means runtime."""
    ordered = sorted(needs, key=lambda n: (n.manifest or n.name, n.scope == "runtime", n.written))
    return tuple({need.manifest or need.name: need for need in ordered}.values())
