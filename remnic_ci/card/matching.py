"""Which package of the base is which package of the head."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence

from remnic_ci.card.model import Card, Package
from remnic_ci.card.scan import is_manifest
from remnic_ci.core.paths import ancestors, is_within, parent
from remnic_ci.repo.snapshot import FileChange


def follow(base: Card, head: Card, files: Sequence[FileChange]) -> dict[str, str]:
    """Base manifest -> head manifest, through moves and renames."""
    old, new = dict(base.packages), dict(head.packages)
    pairs: dict[str, str] = {}

    def pair_by(key: Callable[[Package], Hashable], old_key: Callable[[Package], Hashable]) -> None:
        candidates = _unique(new.values(), key)
        for value, before in _unique(old.values(), old_key).items():
            if value in candidates:
                pairs[old.pop(before).manifest] = new.pop(candidates[value]).manifest

    keys: tuple[Callable[[Package], Hashable], ...] = (
        lambda p: (p.manifest, p.name),
        lambda p: p.name and (p.ecosystem, p.name, p.auxiliary),
        lambda p: p.manifest,
        lambda p: (p.ecosystem, p.folder),
    )
    for key in keys:
        pair_by(key, key)
    went = _destinations(old, new, files)
    pair_by(keys[-1], lambda p: (p.ecosystem, went.get(p.folder)))
    return pairs


def uncertain(base: Card, head: Card) -> set[str]:
    """Manifests that the diff must say nothing about, because one side cannot be read."""
    packages = [*base.packages.values(), *head.packages.values()]
    roots = {package.manifest for package in packages if package.is_workspace}
    manifests = {package.manifest for package in packages}
    found = set()
    for problem in {*base.problems, *head.problems}:
        found.add(problem.path)
        # A file that is no package's manifest describes a workspace, or the package beside it.
        wide = problem.path in roots or problem.path not in manifests
        folder = parent(problem.path)
        found.update(
            p.manifest
            for p in packages
            if p.ecosystem == problem.ecosystem
            and (is_within(p.folder, folder) if wide else p.folder == folder)
        )
    return found


def _unique(packages: Iterable[Package], key: Callable[[Package], Hashable]) -> dict[Hashable, str]:
    keyed = [(key(package), package.manifest) for package in packages]
    counts = Counter(value for value, _ in keyed)
    return {value: manifest for value, manifest in keyed if value and counts[value] == 1}


def _destinations(
    old: Mapping[str, Package], new: Mapping[str, Package], files: Sequence[FileChange]
) -> dict[str, str | None]:
    """Where most of each vanished package's files went.

    Any two small manifests look alike to git, so one votes only if its package has nothing else.
    """
    old_folders, new_folders = set(map(parent, old)), set(map(parent, new))
    votes: dict[str, Counter[str | None]] = {}
    manifest_votes: dict[str, str | None] = {}
    for before, after in files if old and new else ():
        source = next((f for f in ancestors(before or "") if f in old_folders), None)
        target = next((f for f in ancestors(after or "") if f in new_folders), None)
        if source is not None and is_manifest(before or ""):
            manifest_votes[source] = target
        elif source is not None:
            votes.setdefault(source, Counter())[target] += 1
    leaders = {folder: (*tally.most_common(1)[0], tally.total()) for folder, tally in votes.items()}
    return manifest_votes | {
        folder: target if count * 2 >= total else None
        for folder, (target, count, total) in leaders.items()
    }
