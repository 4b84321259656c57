"""Which manifests are packages, which belong to a workspace, and which name means which."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field

from remnic_ci.card.ecosystems.support.sources import Sources
from remnic_ci.core.paths import ancestors, in_side_folder, is_glob, join, matcher, parent


@dataclass
class Membership:
    """The manifests that count as packages, each with whether it is auxiliary."""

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
    waiting = [path for path in manifests if sources.stands_alone(path)]
    waiting.sort(key=lambda path: path.count("/"))
    sources.prefetch(waiting)
    seen, declared = set(waiting), set()
    for path in waiting:
        members = members_of(path)
        if members is not None:
            found.members[path] = members
            found.root_of.setdefault(path, path)
            found.root_of |= dict.fromkeys(set(members) - {path}, path)
            declared |= set(members) - {path}
            further = sorted(set(members) - seen)
            sources.prefetch(further)
            waiting += further
            seen.update(further)
    roots = {parent(path) for path in found.members}
    for path in sorted(seen):
        enclosed = not roots.isdisjoint(ancestors(parent(path)))
        found.auxiliary[path] = in_side_folder(parent(path)) if path in declared else enclosed
    return found


def matching(root: str, patterns: Iterable[str], by_folder: Mapping[str, str]) -> set[str]:
    """The manifests in the folders that a workspace's globs name. `!` negates."""
    patterns = list(patterns)
    wanted = [join(root, pattern) for pattern in patterns if not pattern.startswith("!")]
    unwanted = matcher(join(root, pattern[1:]) for pattern in patterns if pattern.startswith("!"))
    globs = [pattern for pattern in wanted if is_glob(pattern)]
    folders = by_folder.keys() & wanted
    if globs:
        folders.update(filter(matcher(globs), by_folder))
    return {by_folder[folder] for folder in folders if not unwanted(folder)}


def one_per_folder(manifests: Iterable[str]) -> dict[str, str]:
    """Each folder's manifest: the first by name, where it has several."""
    return {parent(path): path for path in sorted(manifests, reverse=True)}


class Siblings:
    """Packages by name. Where a name repeats, the nearest main package has it."""

    def __init__(self, names: Mapping[str, str | None], auxiliary: Mapping[str, bool]) -> None:
        # (name, a folder that holds it) -> manifest, so that a lookup is one walk upwards.
        self._nearest: dict[tuple[str, str], str] = {}
        self._auxiliary = auxiliary
        holders = Counter(names.values())
        self._only = {name: path for path, name in names.items() if name and holders[name] == 1}
        repeated = (path for path, name in names.items() if name and holders[name] > 1)
        for path in sorted(repeated, key=lambda path: (auxiliary[path], path.count("/"), path)):
            for folder in ancestors(path):
                self._nearest.setdefault((names[path] or "", folder), path)

    def find(self, name: str, asking: str) -> str | None:
        if (name, "") not in self._nearest:
            return self._only.get(name)
        keys = ((name, folder) for folder in ancestors(asking))
        found = [self._nearest[key] for key in keys if key in self._nearest]
        return min(found, key=lambda path: self._auxiliary[path] and not self._auxiliary[asking])


def outside_sources(manifests: Collection[str]) -> list[str]:
    """Leave out JVM manifests under a package's src/: those are resources and archetypes."""
    source_folders = {join(parent(path), "src") for path in manifests}
    return [path for path in manifests if source_folders.isdisjoint(ancestors(path))]
