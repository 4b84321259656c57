"""What a main package needs at runtime is a main package too, wherever it lies."""

from dataclasses import replace
from importlib import import_module

from remnic_ci.codebase.ecosystem import Ecosystem
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.model import Package, merged

# Each round reads the side manifests that the packages of the round before need.
_MOST_ROUNDS = 5


def read_with_needed(ecosystem: Ecosystem, sources: Sources) -> list[Package]:
    """An ecosystem's packages, sorted by manifest. Each of their edges ends at one of them."""
    # A repository needs one or two readers, and importing them all takes over 10 ms.
    reader = import_module(f"remnic_ci.codebase.ecosystems.{ecosystem.name}.manifests")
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
