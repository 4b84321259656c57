"""From a snapshot to the card's model."""

from collections.abc import Collection, Sequence

from remnic_ci.card.ecosystems import ECOSYSTEMS, reader_of
from remnic_ci.card.ecosystems.support.sources import Sources
from remnic_ci.card.model import Card, Package, Problem
from remnic_ci.card.scan import Scan
from remnic_ci.repo.cache import ParseCache
from remnic_ci.repo.snapshot import Selection, Snapshot


def read_card(
    snapshot: Snapshot, exclude: Sequence[str], ours: Collection[str], cache: ParseCache
) -> Card:
    scan = cache.call(Scan, snapshot.listing, tuple(exclude), frozenset(ours))
    packages: list[Package] = []
    problems: list[Problem] = []
    for ecosystem in ECOSYSTEMS:
        if ecosystem in scan.manifests:
            manifests = snapshot.selection(scan.manifests[ecosystem])
            sources, found = cache.call(_read_ecosystem, ecosystem, manifests, scan, cache)
            packages += found
            problems += sources.problems.values()
    title = next((p.name for p in packages if p.name and not p.folder), None)
    directories, languages = scan.census(package.folder for package in packages)
    by_manifest = {p.manifest: p for p in sorted(packages, key=lambda p: p.manifest)}
    return Card(title, by_manifest, directories, languages, tuple(sorted(problems)))


def _read_ecosystem(
    ecosystem: str, manifests: Selection, scan: Scan, cache: ParseCache
) -> tuple[Sources, list[Package]]:
    sources = Sources(ecosystem, manifests.snapshot, scan, cache)
    return sources, sorted(reader_of(ecosystem).read(sources), key=lambda p: p.manifest)
