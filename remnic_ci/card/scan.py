"""Which folders and files of a snapshot the card looks at."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain

from remnic_ci.card.ecosystems import ECOSYSTEMS
from remnic_ci.card.languages import LANGUAGES
from remnic_ci.core.paths import (
    SKIPPED_FOLDERS,
    ancestors,
    is_glob,
    is_vendored,
    join,
    matcher,
    name_of,
    parent,
)
from remnic_ci.repo.snapshot import Listing

_OUTPUT_NAMES = frozenset({"build", "dist", "out", "target", "coverage", "env"})
_MOST_SEARCHES = 20
Census = tuple[tuple[str, ...], dict[str, int]]
_BY_NAME = {name: kind for kind, names in ECOSYSTEMS.items() for name in names if name[0] != "*"}
_BY_SUFFIX = {
    name[1:]: kind for kind, names in ECOSYSTEMS.items() for name in names if name[0] == "*"
}


class Scan:
    def __init__(self, listing: Listing, exclude: Sequence[str], ours: Collection[str]) -> None:
        """`ours` holds the stored card and the output folder."""
        self._listing, self._ours = listing, ours
        patterns = [join("", pattern.lstrip("/")) for pattern in exclude]
        # As in .gitignore, `*.gen.ts` applies at any depth.
        patterns += [f"**/{p}" for p in patterns if is_glob(p) and "/" not in p]
        self._excluded = matcher(patterns) if patterns else None
        places = [*listing.folders, *listing.submodules]
        # Splitting all the paths at once shows which few names need looking for.
        self._segments = set("/".join(places).split("/"))
        skipped = self._skipped(places)
        self._submodules = listing.submodules - skipped
        self.folders: dict[str, Collection[str]] = dict(listing.folders)
        for folder in skipped:
            self.folders.pop(folder, None)
        self._drop_files()
        self._censuses: dict[frozenset[str], Census] = {}
        self._name_counts = Counter(chain.from_iterable(self.folders.values()))
        self.manifests = self._find_manifests()
        self._beside = {"", *(parent(p) for paths in self.manifests.values() for p in paths)}

    def output_folders(self, folder: str) -> list[str]:
        """The build output folders that hold this one."""
        if _OUTPUT_NAMES.isdisjoint(folder.split("/")):
            return []
        above = (folder, *ancestors(folder))
        return [f for f in above if name_of(f) in _OUTPUT_NAMES and parent(f) in self._beside]

    def census(self, package_folders: Iterable[str]) -> Census:
        """Top-level directories, and files by language. Output that holds a package is source."""
        source = {output for folder in package_folders for output in self.output_folders(folder)}
        key = frozenset(source)
        if key not in self._censuses:
            self._censuses[key] = self._count(key)
        return self._censuses[key]

    def _count(self, source: frozenset[str]) -> Census:
        suspects = self._holding(self.folders, _OUTPUT_NAMES)
        output = {f for f in suspects if not source.issuperset(self.output_folders(f))}
        names = self._name_counts.copy()
        names.subtract(chain.from_iterable(self.folders[folder] for folder in output))
        languages: Counter[str] = Counter()
        for name, count in names.items():
            stem, _, extension = name.rpartition(".")
            if stem and count and (language := LANGUAGES.get(extension.lower())):
                languages[language] += count
        kept = chain(self.folders.keys() - output, self._submodules)
        directories = {folder.partition("/")[0] for folder in kept} - {""}
        return tuple(sorted(directories)), dict(sorted(languages.items()))

    def _holding(self, places: Collection[str], names: Iterable[str]) -> list[str]:
        """The places that may have one of the names as a segment."""
        present = self._segments.intersection(names)
        if len(present) > _MOST_SEARCHES:
            return list(places)
        pieces = [(name, f"/{name}/") for name in present]
        return [p for name, whole in pieces for p in places if name in p and whole in f"/{p}/"]

    def _skipped(self, places: Collection[str]) -> set[str]:
        environments = [f for f, names in self._listing.folders.items() if "pyvenv.cfg" in names]
        roots = {*self._ours, *environments} - {""}
        if self._excluded:
            above = set(places)
            for place in places:
                while (place := parent(place)) not in above:
                    above.add(place)
            roots.update(filter(self._excluded, above - {""}))
        below_roots = (
            p
            for p in self._holding(places, map(name_of, roots))
            if not roots.isdisjoint((p, *ancestors(p)))
        )
        return {*filter(is_vendored, self._holding(places, SKIPPED_FOLDERS)), *below_roots}

    def _drop_files(self) -> None:
        touched = self.folders.keys() if self._excluded else map(parent, self._ours)
        for folder in self.folders.keys() & touched:
            paths = {name: f"{folder}/{name}".lstrip("/") for name in self.folders[folder]}
            self.folders[folder] = {
                name
                for name, path in paths.items()
                if path not in self._ours and not (self._excluded and self._excluded(path))
            }
            if not self.folders[folder]:
                del self.folders[folder]

    def _find_manifests(self) -> Mapping[str, list[str]]:
        suffixes = tuple(_BY_SUFFIX)
        kinds = {name: _BY_NAME[name] for name in _BY_NAME if name in self._name_counts}
        for name in (name for name in self._name_counts if name.endswith(suffixes)):
            kinds[name] = _BY_SUFFIX[name[name.rindex(".") :]]
        wanted = frozenset(kinds)
        found: dict[str, list[str]] = {}
        for folder, names in self.folders.items():
            if not wanted.isdisjoint(names):
                for name in wanted.intersection(names):
                    found.setdefault(kinds[name], []).append(f"{folder}/{name}".lstrip("/"))
        return {kind: sorted(paths) for kind, paths in found.items()}


def is_manifest(path: str) -> bool:
    return name_of(path) in _BY_NAME or path.endswith(tuple(_BY_SUFFIX))
