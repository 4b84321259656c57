"""Which manifests are packages, which belong to a workspace, and which name means which."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field

from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.core.paths import ancestors, in_side_folder, is_glob, join, matcher, parent

_AMONG_TESTS = re.compile(r"[Tt]est|fixture|template|e2e|fuzz")
# Each has to be fetched and parsed, and some repositories have hundreds of examples.
_MOST_SHOWCASES = 20


@dataclass
class Membership:
    # The manifests that count as packages, each with whether it is auxiliary.
    auxiliary: dict[str, bool] = field(default_factory=dict)
    # Each workspace root's members, and the root that each member or root answers to.
    members: dict[str, Collection[str]] = field(default_factory=dict)
    root_of: dict[str, str] = field(default_factory=dict)


def membership(
    sources: Sources,
    manifests: Iterable[str],
    members_of: Callable[[str], Collection[str] | None],
) -> Membership:
    """`members_of` answers None for a manifest that is no workspace root.

    It is asked only about manifests that count, so that a fixture is never parsed.
    """
    found = Membership()
    waiting = sorted(filter(sources.stands_alone, manifests), key=_depth)
    sources.prefetch(waiting)
    seen = set(waiting)
    declared = set()
    for path in waiting:  # The list grows as it is walked.
        members = members_of(path)
        if members is None:
            continue
        found.members[path] = members
        found.root_of.setdefault(path, path)
        for member in set(members) - {path}:
            found.root_of[member] = path
            declared.add(member)
        further = sorted(set(members) - seen)
        sources.prefetch(further)
        waiting += further
        seen.update(further)

    root_folders = set(map(parent, found.members))
    for path in sorted(seen):
        if path in declared:
            found.auxiliary[path] = in_side_folder(parent(path))
        else:
            # It lies inside a workspace that does not declare it.
            found.auxiliary[path] = not root_folders.isdisjoint(ancestors(parent(path)))
    return found


def matching(root: str, patterns: Iterable[str], by_folder: Mapping[str, str]) -> set[str]:
    """The manifests in the folders that a workspace's globs name. `!` negates."""
    wanted = []
    unwanted = []
    for pattern in patterns:
        if pattern.startswith("!"):
            unwanted.append(join(root, pattern.removeprefix("!")))
        else:
            wanted.append(join(root, pattern))
    folders = by_folder.keys() & wanted
    if globs := list(filter(is_glob, wanted)):
        folders.update(filter(matcher(globs), by_folder))
    is_unwanted = matcher(unwanted)
    return {by_folder[folder] for folder in folders if not is_unwanted(folder)}


def one_per_folder(manifests: Iterable[str]) -> dict[str, str]:
    """Each folder's manifest: the first by name, where it has several."""
    return {parent(path): path for path in sorted(manifests, reverse=True)}


class Siblings:
    """Packages by name. Where a name repeats, the nearest main package has it."""

    def __init__(self, names: Mapping[str, str | None], auxiliary: Mapping[str, bool]) -> None:
        self._auxiliary = auxiliary
        # A name -> each folder above its holders -> the best of those in that folder.
        self._best_in: dict[str | None, dict[str, str]] = {}
        for path in sorted(names, key=lambda path: (auxiliary[path], _depth(path), path)):
            for folder in ancestors(path):
                self._best_in.setdefault(names[path], {}).setdefault(folder, path)

    def find(self, name: str, asking: str) -> str | None:
        """The manifest of the package that the manifest `asking` means by a name."""
        if not name or name not in self._best_in:
            return None
        best_in = self._best_in[name]
        nearest_first = [best_in[folder] for folder in ancestors(asking) if folder in best_in]
        for path in nearest_first:
            if self._auxiliary.get(asking) or not self._auxiliary[path]:
                return path
        return nearest_first[0]


def outside_sources(manifests: Collection[str]) -> list[str]:
    """Leave out JVM manifests under a package's src/: those are resources and archetypes."""
    source_folders = {join(parent(path), "src") for path in manifests}
    return [path for path in manifests if source_folders.isdisjoint(ancestors(path))]


def in_showcases(sources: Sources, manifests: Iterable[str]) -> list[str]:
    """Unread manifests that a main package may still need by name: `sample/seed.gemspec`.

    Never those among tests, whose fixtures borrow the names of real packages.
    """
    found = []
    for path in manifests:
        if sources.stands_alone(path) or sources.in_output(path):
            continue
        if not _AMONG_TESTS.search(parent(path)):
            found.append(path)
    return sorted(found, key=_depth)[:_MOST_SHOWCASES]


def _depth(path: str) -> int:
    return path.count("/")
