"""From a snapshot to the card's model."""

from collections.abc import Collection, Sequence

from remnic_ci.card.ecosystems import ECOSYSTEMS, reader_of
from remnic_ci.card.ecosystems.support.sources import ParseCache, Sources
from remnic_ci.card.model import Card, Package, Problem
from remnic_ci.card.scan import Scan
from remnic_ci.repo.snapshot import Snapshot


def read_card(
    snapshot: Snapshot, exclude: Sequence[str], ours: Collection[str], cache: ParseCache
) -> Card:
    key = (snapshot.listing, tuple(exclude), frozenset(ours))
    scan: Scan = cache.get(key) or cache.setdefault(key, Scan(snapshot, exclude, ours))
    packages: list[Package] = []
    problems: list[Problem] = []
    for ecosystem in filter(scan.manifests.__contains__, ECOSYSTEMS):
        # With the same paths, an ecosystem whose files are the same needs no second reading.
        reading = (key, ecosystem, *map(snapshot.blob_id, scan.manifests[ecosystem]))
        if reading not in cache:
            sources = Sources(ecosystem, snapshot, scan, cache)
            found = sorted(reader_of(ecosystem).read(sources), key=lambda p: p.manifest)
            cache[reading] = found, sources.problems.values()
        packages += cache[reading][0]
        problems += cache[reading][1]
    title = next((p.name for p in packages if p.name and not p.folder), None)
    directories, languages = scan.census(package.folder for package in packages)
    by_manifest = {p.manifest: p for p in sorted(packages, key=lambda p: p.manifest)}
    return Card(title, by_manifest, directories, languages, tuple(sorted(problems)))
