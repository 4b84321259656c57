"""Running an ecosystem's reader, once for all the sides on which its files are the same."""

from typing import NamedTuple

from remnic_ci.codebase.ecosystem import Ecosystem
from remnic_ci.codebase.files.scan import Scan
from remnic_ci.codebase.manifests.needed import read_with_needed
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.model import Package, Problem
from remnic_ci.repo.cache import ParseCache
from remnic_ci.repo.snapshot import Selection, Snapshot


class Reading(NamedTuple):
    packages: list[Package]
    problems: list[Problem]
    # Every file that the reader opened, and what they held.
    paths: list[str]
    contents: Selection


def read_ecosystem(
    ecosystem: Ecosystem, snapshot: Snapshot, scan: Scan, cache: ParseCache
) -> Reading:
    manifests = snapshot.selection(scan.manifests[ecosystem.name])
    reading = cache.call(_read, ecosystem, manifests, scan, cache)
    # A manifest can name any other file, so those are known only once it has been read.
    if snapshot.selection(reading.paths) != reading.contents:
        return _read(ecosystem, manifests, scan, cache)
    return reading


def _read(ecosystem: Ecosystem, manifests: Selection, scan: Scan, cache: ParseCache) -> Reading:
    snapshot = manifests.snapshot
    sources = Sources(ecosystem.name, snapshot, scan, cache)
    packages = read_with_needed(ecosystem, sources)
    paths = sorted(sources.opened)
    return Reading(packages, list(sources.problems.values()), paths, snapshot.selection(paths))
