"""Which package of the base is which package of the head."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from operator import attrgetter

from remnic_ci.codebase.files.scan import is_manifest
from remnic_ci.codebase.model import Card, Package
from remnic_ci.core.paths import is_within, nearest_folder, parent
from remnic_ci.repo.snapshot import FileChange

# What two packages must share to be the same one. None matches nothing.
_Key = Callable[[Package], Hashable]


def follow(base: Card, head: Card, files: Sequence[FileChange]) -> dict[str, str]:
    """Base manifest -> head manifest, through moves and renames."""
    # Those that have no partner yet, by manifest.
    old, new = dict(base.packages), dict(head.packages)
    pairs: dict[str, str] = {}

    def pair(old_key: _Key, new_key: _Key) -> None:
        candidates = _sole_holders(new.values(), new_key)
        for value, manifest in _sole_holders(old.values(), old_key).items():
            if value in candidates:
                pairs[manifest] = candidates[value]
                del old[manifest], new[candidates[value]]

    by_folder = attrgetter("ecosystem", "folder")
    for key in (attrgetter("manifest", "name"), _name, attrgetter("manifest"), by_folder):
        pair(key, key)
    if old and new:
        destinations = _destinations(old, new, files)
        pair(lambda package: (package.ecosystem, destinations.get(package.folder)), by_folder)
    return pairs


def uncertain(base: Card, head: Card, followed: Mapping[str, str]) -> set[str]:
    """Manifests that the diff must say nothing about, because one side cannot be read."""
    packages = [*base.packages.values(), *head.packages.values()]
    roots = {package.manifest for package in packages if package.is_workspace}
    manifests = {package.manifest for package in packages}
    found = set()
    for problem in {*base.problems, *head.problems}:
        found.add(problem.path)
        folder = parent(problem.path)
        # A file that is no package's manifest describes a workspace, or the package beside it.
        reaches_below = problem.path in roots or problem.path not in manifests
        for package in packages:
            if package.ecosystem != problem.ecosystem:
                continue
            is_near = package.folder == folder or problem.path in package.other_files
            if is_near or (reaches_below and is_within(package.folder, folder)):
                found.add(package.manifest)
    found |= _kept_only_by(found, base, head)
    # Each goes by its paths on both sides.
    return found.union(*(pair for pair in followed.items() if not found.isdisjoint(pair)))


def _kept_only_by(manifests: Collection[str], base: Card, head: Card) -> set[str]:
    """A package in a side folder is main while another needs it, which a broken one cannot say."""
    on_one_side = base.main_packages().keys() ^ head.main_packages().keys()
    kept: set[str] = set()
    for card in (base, head):
        waiting = [manifest for manifest in manifests if manifest in card.packages]
        for manifest in waiting:  # The list grows as it is walked.
            for edge in card.packages[manifest].edges:
                if edge.manifest and edge.manifest in on_one_side and edge.manifest not in kept:
                    kept.add(edge.manifest)
                    waiting.append(edge.manifest)
    return kept


def _name(package: Package) -> Hashable:
    if not package.name:
        return None
    return package.ecosystem, package.name, package.auxiliary


def _sole_holders(packages: Iterable[Package], key: _Key) -> dict[Hashable, str]:
    """For each value of the key that just one package has, that package's manifest."""
    holders: dict[Hashable, list[str]] = defaultdict(list)
    for package in packages:
        holders[key(package)].append(package.manifest)
    holders.pop(None, None)
    return {value: manifests[0] for value, manifests in holders.items() if len(manifests) == 1}


def _destinations(
    old_manifests: Iterable[str], new_manifests: Iterable[str], files: Sequence[FileChange]
) -> dict[str, str | None]:
    """For each vanished package's folder, the new package's folder that got most of its files.

    Any two small manifests look alike to git, so one votes only if its package has nothing else.
    """
    old_folders = {parent(manifest) for manifest in old_manifests}
    new_folders = {parent(manifest) for manifest in new_manifests}
    destinations: dict[str, str | None] = {}
    votes: dict[str, Counter[str | None]] = defaultdict(Counter)
    for file in files:
        source = nearest_folder(file.old or "", old_folders)
        if file.old is None or source is None:
            continue
        target = file.new and nearest_folder(file.new, new_folders)
        if is_manifest(file.old):
            destinations[source] = target
        else:
            votes[source][target] += 1
    for source, tally in votes.items():
        [(leader, count)] = tally.most_common(1)
        destinations[source] = None
        if count * 2 >= tally.total():
            destinations[source] = leader
    return destinations
