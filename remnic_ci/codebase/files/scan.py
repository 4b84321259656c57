"""Which folders and files of a snapshot the card looks at."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain, filterfalse
from typing import NamedTuple

from remnic_ci.codebase.catalogue import ECOSYSTEMS
from remnic_ci.codebase.files.languages import count_languages
from remnic_ci.core.paths import (
    SKIPPED_FOLDERS,
    ancestors,
    child,
    is_glob,
    is_vendored,
    join,
    matcher,
    name_of,
    parent,
    with_ancestors,
)
from remnic_ci.repo.cache import ParseCache
from remnic_ci.repo.snapshot import Listing, Snapshot

_OUTPUT_NAMES = frozenset({"build", "dist", "out", "target", "coverage", "env"})
# With more names than this, testing every folder is quicker than searching for each name.
_MOST_SEARCHES = 20
_MANIFEST_NAMES = {
    pattern: ecosystem.name for ecosystem in ECOSYSTEMS.values() for pattern in ecosystem.manifests
}
_MANIFEST_GLOBS = [pattern for pattern in _MANIFEST_NAMES if "*" in pattern]
# How the name of any manifest ends: a quick test to put before the exact one.
_MANIFEST_ENDINGS = tuple({pattern.rpartition("*")[2] for pattern in _MANIFEST_NAMES})


class Census(NamedTuple):
    directories: tuple[str, ...]
    languages: dict[str, int]


class Scan:
    def __init__(self, listing: Listing, exclude: Sequence[str], ours: Collection[str]) -> None:
        """`ours` holds the stored card and the output folder."""
        self._listing = listing
        self._ours = ours
        self._is_excluded = _exclusion(exclude)
        places = [*listing.folders, *listing.submodules]
        # Splitting all the paths at once shows which few names need looking for.
        self._segments = set("/".join(places).split("/"))
        # Likewise, counting all the file names at once.
        self._name_counts = Counter(chain.from_iterable(listing.folders.values()))
        skipped = self._skipped(places)
        self._submodules = listing.submodules - skipped
        self.folders: dict[str, Collection[str]] = dict(listing.folders)
        for folder in skipped:
            self._forget(self.folders.pop(folder, ()))
        self._drop_files()
        self._censuses: dict[frozenset[str], Census] = {}
        # Every name that some scanned file has.
        self.file_names = self._name_counts.keys()
        # Ecosystem -> the sorted paths of its manifests.
        self.manifests = self._find_manifests()
        self._project_folders = {""}
        for paths in self.manifests.values():
            self._project_folders.update(map(parent, paths))

    def output_folders(self, folder: str) -> list[str]:
        """The build output folders that hold this one: those in the root or beside a manifest."""
        if _OUTPUT_NAMES.isdisjoint(folder.split("/")):
            return []
        found = []
        for above in (folder, *ancestors(folder)):
            if name_of(above) in _OUTPUT_NAMES and parent(above) in self._project_folders:
                found.append(above)
        return found

    def census(self, package_folders: Iterable[str]) -> Census:
        """Top-level directories, and files by language. Output that holds a package is source."""
        really_source = frozenset(chain.from_iterable(map(self.output_folders, package_folders)))
        if really_source not in self._censuses:
            self._censuses[really_source] = self._count(really_source)
        return self._censuses[really_source]

    def _count(self, really_source: frozenset[str]) -> Census:
        output = set()
        for folder in self._holding(self.folders, _OUTPUT_NAMES):
            if not really_source.issuperset(self.output_folders(folder)):
                output.add(folder)
        name_counts = self._name_counts.copy()
        for folder in output:
            name_counts.subtract(list(self.folders[folder]))
        kept = chain(filterfalse(output.__contains__, self.folders), self._submodules)
        directories = {folder.partition("/")[0] for folder in kept} - {""}
        return Census(tuple(sorted(directories)), count_languages(name_counts))

    def _holding(self, places: Collection[str], names: Iterable[str]) -> list[str]:
        """The places that may have one of the names as a segment."""
        present = self._segments.intersection(names)
        if len(present) > _MOST_SEARCHES:
            return list(places)
        found = []
        for name in present:
            segment = f"/{name}/"
            found += [place for place in places if name in place and segment in f"/{place}/"]
        return found

    def _skipped(self, places: Collection[str]) -> set[str]:
        skipped = set(filter(is_vendored, self._holding(places, SKIPPED_FOLDERS)))
        roots = self._skipped_roots(places)
        for place in self._holding(places, map(name_of, roots)):
            if place in roots or not roots.isdisjoint(ancestors(place)):
                skipped.add(place)
        return skipped

    def _skipped_roots(self, places: Collection[str]) -> set[str]:
        """Our own output, virtual environments and excluded folders."""
        roots = set(self._ours)
        if "pyvenv.cfg" in self._name_counts:
            folders = self._listing.folders
            roots.update(folder for folder in folders if "pyvenv.cfg" in folders[folder])
        if self._is_excluded:
            roots.update(filter(self._is_excluded, with_ancestors(places)))
        return roots - {""}

    def _drop_files(self) -> None:
        """Take our own files and the excluded ones out of `folders`."""
        touched = set(map(parent, self._ours))
        if self._is_excluded:
            touched = set(self.folders)
        for folder in touched & self.folders.keys():
            kept = {name for name in self.folders[folder] if self._keeps(child(folder, name))}
            self._forget(name for name in self.folders[folder] if name not in kept)
            if kept:
                self.folders[folder] = kept
            else:
                del self.folders[folder]

    def _forget(self, names: Iterable[str]) -> None:
        """Take files that are not scanned out of the counts."""
        for name in names:
            self._name_counts[name] -= 1
            if not self._name_counts[name]:
                del self._name_counts[name]

    def _keeps(self, path: str) -> bool:
        if self._is_excluded and self._is_excluded(path):
            return False
        return path not in self._ours

    def _find_manifests(self) -> dict[str, list[str]]:
        # Few distinct names are a manifest's, so most folders are passed over in one step.
        ecosystem_of = {}
        for name in self._name_counts:
            if name.endswith(_MANIFEST_ENDINGS) and (ecosystem := _ecosystem_of(name)):
                ecosystem_of[name] = ecosystem
        manifest_names = set(ecosystem_of)
        found: dict[str, set[str]] = {}
        for folder, names in self.folders.items():
            if not manifest_names.isdisjoint(names):
                for name in manifest_names.intersection(names):
                    found.setdefault(ecosystem_of[name], set()).add(child(folder, name))
        for record in ECOSYSTEMS.values():
            for path in self._files_in_folders_named(record.manifest_folders):
                found.setdefault(record.name, set()).add(path)
        return {ecosystem: sorted(paths) for ecosystem, paths in found.items()}

    def _files_in_folders_named(self, names: Collection[str]) -> Iterator[str]:
        for folder in self._holding(self.folders, names):
            if name_of(folder) in names:
                yield from (child(folder, name) for name in self.folders[folder])


def scan_of(
    snapshot: Snapshot, exclude: Sequence[str], ours: Collection[str], cache: ParseCache
) -> Scan:
    """Snapshots with the same paths share one."""
    return cache.call(Scan, snapshot.listing, tuple(exclude), frozenset(ours))


def is_manifest(path: str) -> bool:
    return path.endswith(_MANIFEST_ENDINGS) and bool(_ecosystem_of(name_of(path)))


def _ecosystem_of(file_name: str) -> str | None:
    """The ecosystem whose manifests have this name, if any."""
    for pattern in _MANIFEST_GLOBS:
        start, _, end = pattern.partition("*")
        if file_name.startswith(start) and file_name.endswith(end):
            return _MANIFEST_NAMES[pattern]
    return _MANIFEST_NAMES.get(file_name)


def _exclusion(exclude: Sequence[str]) -> Callable[[str], bool] | None:
    if not exclude:
        return None
    patterns = []
    for written in exclude:
        pattern = join("", written.lstrip("/"))
        patterns.append(pattern)
        # As in .gitignore, `*.gen.ts` applies at any depth.
        if is_glob(pattern) and "/" not in pattern:
            patterns.append(f"**/{pattern}")
    return matcher(patterns)
