"""Running an ecosystem's reader, once for all the sides on which its files are the same."""

from dataclasses import replace
from importlib import import_module
from typing import NamedTuple

from remnic_ci.codebase.files.scan import Scan
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.model import Package, Problem, merged
from remnic_ci.repo.cache import ParseCache
from remnic_ci.repo.snapshot import Selection, Snapshot

# Each round reads the side manifests that the packages of the round before need.
_MOST_ROUNDS = 5


class Reading(NamedTuple):
    packages: list[Package]
    problems: list[Problem]
    # Every file that the reader opened, and what they held.
    paths: list[str]
    contents: Selection


def read_ecosystem(ecosystem: str, snapshot: Snapshot, scan: Scan, cache: ParseCache) -> Reading:
    manifests = snapshot.selection(scan.manifests[ecosystem])
    reading = cache.call(_read, ecosystem, manifests, scan, cache)
    # A manifest can name any other file, so those are known only once it has been read.
    if snapshot.selection(reading.paths) != reading.contents:
        return _read(ecosystem, manifests, scan, cache)
    return reading


def read_side_manifests(
    ecosystem: str, paths: set[str], snapshot: Snapshot, scan: Scan, cache: ParseCache
) -> list[Package]:
    """Those among tests or examples, which the card leaves out."""
    sources = Sources(ecosystem, snapshot, scan, cache)
    sources.needed |= paths
    return [
        package for package in _read_with_needed(ecosystem, sources) if package.manifest in paths
    ]


def _read(ecosystem: str, manifests: Selection, scan: Scan, cache: ParseCache) -> Reading:
    snapshot = manifests.snapshot
    sources = Sources(ecosystem, snapshot, scan, cache)
    packages = _read_with_needed(ecosystem, sources)
    paths = sorted(sources.opened)
    return Reading(packages, list(sources.problems.values()), paths, snapshot.selection(paths))


def _read_with_needed(ecosystem: str, sources: Sources) -> list[Package]:
    """Sorted by manifest. What a main package needs at runtime is main too, wherever it lies."""
    # A repository needs one or two readers, and importing them all takes over 10 ms.
    reader = import_module(f"remnic_ci.codebase.ecosystems.{ecosystem}.manifests")
    for _ in range(_MOST_ROUNDS):
        packages = {package.manifest: package for package in reader.read(sources)}
        needed = _needed(packages)
        unread = set()
        for path in needed - packages.keys() - sources.needed:
            if sources.exists(path) and not sources.in_output(path):
                unread.add(path)
        if not unread:
            break
        sources.needed |= unread

    finished = []
    for path, package in sorted(packages.items()):
        if package.auxiliary and path in needed:
            package = replace(package, auxiliary=False)
        finished.append(_without_loose_edges(package, packages))
    return finished


def _needed(packages: dict[str, Package]) -> set[str]:
    """The manifests of the main packages, and of all that they need at runtime."""
    waiting = [package for package in packages.values() if not package.auxiliary]
    needed = {package.manifest for package in waiting}
    for package in waiting:  # The list grows as it is walked.
        for edge in package.edges:
            if edge.scope == "runtime" and edge.manifest and edge.manifest not in needed:
                needed.add(edge.manifest)
                if edge.manifest in packages:
                    waiting.append(packages[edge.manifest])
    return needed


def _without_loose_edges(package: Package, packages: dict[str, Package]) -> Package:
    """An edge to a manifest that made no package is an external dependency."""
    loose = [edge.on(None) for edge in package.edges if edge.manifest not in packages]
    if not loose:
        return package
    return replace(
        package,
        edges=tuple(edge for edge in package.edges if edge.manifest in packages),
        dependencies=tuple(merged([*package.dependencies, *loose])),
    )
