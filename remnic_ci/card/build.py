"""From a snapshot to the card's model."""

from collections.abc import Collection, Iterable, Sequence

from remnic_ci.card.ecosystems import ECOSYSTEMS
from remnic_ci.card.ecosystems.reading import read_ecosystem
from remnic_ci.card.model import Card, Package, Problem
from remnic_ci.card.scan import Scan
from remnic_ci.repo.cache import ParseCache
from remnic_ci.repo.snapshot import Snapshot


def read_card(
    snapshot: Snapshot, exclude: Sequence[str], ours: Collection[str], cache: ParseCache
) -> Card:
    scan = cache.call(Scan, snapshot.listing, tuple(exclude), frozenset(ours))
    packages: list[Package] = []
    problems: list[Problem] = []
    for ecosystem in ECOSYSTEMS.values():
        if ecosystem.name in scan.manifests:
            reading = read_ecosystem(ecosystem, snapshot, scan, cache)
            packages += reading.packages
            problems += reading.problems
    census = scan.census(package.folder for package in packages)
    by_manifest = {package.manifest: package for package in packages}
    return Card(
        title=_title(packages),
        packages={manifest: by_manifest[manifest] for manifest in sorted(by_manifest)},
        directories=census.directories,
        languages=census.languages,
        problems=tuple(sorted(problems)),
    )


def _title(packages: Iterable[Package]) -> str | None:
    for package in packages:
        if package.name and not package.folder:
            return package.name
    return None
