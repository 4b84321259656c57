"""Which folders and files of a snapshot the card looks at."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import chain, filterfalse
from typing import NamedTuple

from remnic_ci.codebase.catalogue import ECOSYSTEMS
from remnic_ci.codebase.files.languages import count_languages
from remnic_ci.core.paths import (
    SKIPPED_FOLDERS,
    ancestors,
    child,
    in_side_folder,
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

OUTPUT_FOLDERS = frozenset({"build", "dist", "out", "target", "coverage", "env"})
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
        skipped = self._skipped(places)
        self._submodules = listing.submodules - skipped
        self.folders = {f: names for f, names in listing.folders.items() if f not in skipped}
        self._drop_files()
        # Few names are distinct, so a name is tested once however many files have it.
        self._name_counts = Counter(chain.from_iterable(self.folders.values()))
        # Ecosystem -> the sorted paths of its manifests.
        self.manifests = self._find_manifests()
        self._project_folders = {""}
        for paths in self.manifests.values():
            self._project_folders.update(map(parent, paths))

    def holds(self, path: str) -> bool:
        return name_of(path) in self.folders.get(parent(path), ())

    def output_folders(self, folder: str) -> list[str]:
        """The build output folders that hold this one: those in the root or beside a manifest."""
        if OUTPUT_FOLDERS.isdisjoint(folder.split("/")):
            return []
        found = []
        for above in (folder, *ancestors(folder)):
            if name_of(above) in OUTPUT_FOLDERS and parent(above) in self._project_folders:
                found.append(above)
        return found

    def excludes(self, path: str) -> bool:
        """Whether `card.exclude` covers it."""
        return bool(self._is_excluded and any(map(self._is_excluded, (path, *ancestors(path)))))

    def paths_named(self, is_wanted: Callable[[str], object]) -> list[str]:
        wanted = set(filter(is_wanted, self._name_counts))
        paths = []
        for folder, names in self.folders.items():
            if wanted and not wanted.isdisjoint(names):
                paths += [child(folder, name) for name in wanted.intersection(names)]
        return sorted(paths)

    def main_paths(self, is_wanted: Callable[[str], object]) -> list[str]:
        """Like `paths_named`, outside side folders and build output."""
        paths = self.paths_named(is_wanted)
        folders = set(map(parent, paths))
        aside = {f for f in folders if in_side_folder(f.lower()) or self.output_folders(f)}
        return [path for path in paths if parent(path) not in aside]

    def census(self, package_folders: Iterable[str]) -> Census:
        """Top-level directories, and files by language. Output that holds a package is source."""
        really_source = frozenset(chain.from_iterable(map(self.output_folders, package_folders)))
        output = set()
        for folder in self._holding(self.folders, OUTPUT_FOLDERS):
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
        found = []
        for name in self._segments.intersection(names):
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
        roots.update(f for f, names in self._listing.folders.items() if "pyvenv.cfg" in names)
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
            if kept:
                self.folders[folder] = kept
            else:
                del self.folders[folder]

    def _keeps(self, path: str) -> bool:
        if self._is_excluded and self._is_excluded(path):
            return False
        return path not in self._ours

    def _find_manifests(self) -> dict[str, list[str]]:
        found: dict[str, set[str]] = {}
        for path in self.paths_named(_ecosystem_of):
            found.setdefault(_ecosystem_of(name_of(path)), set()).add(path)
        for record in ECOSYSTEMS.values():
            for folder in self._holding(self.folders, record.manifest_folders):
                if name_of(folder) in record.manifest_folders:
                    paths = (child(folder, name) for name in self.folders[folder])
                    found.setdefault(record.name, set()).update(paths)
        return {ecosystem: sorted(paths) for ecosystem, paths in found.items()}


def scan_of(
    snapshot: Snapshot, exclude: Sequence[str], ours: Collection[str], cache: ParseCache
) -> Scan:
    """Snapshots with the same paths share one."""
    return cache.call(Scan, snapshot.listing, tuple(exclude), frozenset(ours))


def is_manifest(path: str) -> bool:
    return bool(_ecosystem_of(name_of(path)))


def _ecosystem_of(file_name: str) -> str:
    """The ecosystem whose manifests have this name, if any."""
    if not file_name.endswith(_MANIFEST_ENDINGS):
        return ""
    for pattern in _MANIFEST_GLOBS:
        start, _, end = pattern.partition("*")
        if file_name.startswith(start) and file_name.endswith(end):
            return _MANIFEST_NAMES[pattern]
    return _MANIFEST_NAMES.get(file_name, "")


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
