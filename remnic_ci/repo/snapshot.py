"""The files of a repository at one moment."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from remnic_ci.core.text.file import TextFile
from remnic_ci.repo.differences import Difference, GitEntry
from remnic_ci.repo.differences import FileChange as FileChange
from remnic_ci.repo.git import decode_names, fields
from remnic_ci.repo.objects import Objects

# Folder ("" for the root) -> file name -> blob id ("" where git has none).
Folders = dict[str, dict[str, str]]
FILE_MODE = "100644"
_FILE_MODES = (FILE_MODE, "100755", "100664")
LINK_MODE = "120000"
SUBMODULE_MODE = "160000"


class Listing:
    """A snapshot's paths alone. Two with the same paths share one, and the work done on it."""

    def __init__(self, folders: Mapping[str, Collection[str]], submodules: Set[str]) -> None:
        self.folders = folders
        self.submodules = submodules

    def named(self, is_wanted: Callable[[str], object]) -> Iterator[tuple[str, list[str]]]:
        """Each folder that has wanted file names, with those. Few names are distinct."""
        if wanted := set(filter(is_wanted, self._names)):
            for folder, names in self.folders.items():
                if not wanted.isdisjoint(names):
                    yield folder, sorted(wanted.intersection(names))

    @cached_property
    def _names(self) -> set[str]:
        return set(chain.from_iterable(self.folders.values()))


@dataclass(frozen=True)
class Selection:
    """Some files of a snapshot, as a cache key: equal if their paths and contents are."""

    listing: Listing
    contents: tuple[tuple[str, Hashable], ...]
    snapshot: "Snapshot" = field(compare=False)


class Snapshot(ABC):
    """Regular files only: a symbolic link is never listed, so it is never followed."""

    commit: str | None = None

    def __init__(self) -> None:
        self.folders: Folders = {}
        self.submodules: set[str] = set()
        # Symbolic links, only so that they can be named.
        self.links: set[str] = set()
        self.untracked: list[str] = []
        self.listing = Listing(self.folders, self.submodules)

    def __contains__(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        return name in self.folders.get(folder, ())

    def paths(self) -> Iterator[str]:
        for folder, names in self.folders.items():
            if folder:
                yield from (f"{folder}/{name}" for name in names)
            else:
                yield from names

    def blob_id(self, path: str) -> str:
        folder, _, name = path.rpartition("/")
        return self.folders[folder][name]

    def selection(self, paths: Iterable[str]) -> Selection:
        # A file with no blob id equals only itself, in this snapshot.
        contents = tuple((path, self.blob_id(path) or self) for path in paths)
        return Selection(self.listing, contents, self)

    def text(self, path: str) -> str:
        return TextFile.decode(self.read(path)).text

    def add(self, path: str, mode: str, blob_id: str = "") -> None:
        if mode in _FILE_MODES:
            folder, _, name = path.rpartition("/")
            self.folders.setdefault(folder, {})[name] = blob_id
        elif mode == SUBMODULE_MODE:
            self.submodules.add(path)
        elif mode == LINK_MODE:
            self.links.add(path)

    def discard(self, path: str) -> None:
        folder, _, name = path.rpartition("/")
        self.submodules.discard(path)
        self.links.discard(path)
        if path in self:
            del self.folders[folder][name]
            if not self.folders[folder]:
                del self.folders[folder]

    @abstractmethod
    def read(self, path: str) -> bytes:
        """A listed file's content. Raises Unreadable."""

    def prefetch(self, paths: Iterable[str]) -> None:  # noqa: B027  # most have nothing to fetch
        """Announce the files that will be read."""

    def _derive_from(self, origin: "Snapshot", differences: list[Difference]) -> None:
        """Become `origin` with the differences applied, which spares listing a whole tree."""
        self.folders.update(origin.folders)
        self.submodules.update(origin.submodules)
        self.links.update(origin.links)
        # The two snapshots share every folder that the differences leave alone.
        for folder in _touched_folders(differences) & self.folders.keys():
            self.folders[folder] = dict(self.folders[folder])
        for difference in differences:
            if difference.old:
                self.discard(difference.old.path)
        for difference in differences:
            if new := difference.new:
                self.add(new.path, new.mode, new.blob_id)
        if all(difference.only_content for difference in differences):
            self.listing = origin.listing


class _Stored(Snapshot):
    """Its files are among git's objects."""

    def __init__(self, objects: Objects) -> None:
        super().__init__()
        self._objects = objects

    def read(self, path: str) -> bytes:
        return self._objects.read(self.blob_id(path))

    def prefetch(self, paths: Iterable[str]) -> None:
        self._objects.prefetch(map(self.blob_id, paths))


class Index(_Stored):
    """What the next commit would hold."""

    def __init__(self, objects: Objects, origin: Snapshot, staged: list[Difference]) -> None:
        super().__init__(objects)
        self.changes = [difference.change for difference in staged]
        self._derive_from(origin, staged)


class Proposed(Snapshot):
    """Another snapshot as it would be with some files written. None removes a file."""

    def __init__(self, origin: Snapshot, files: Mapping[str, bytes | None]) -> None:
        super().__init__()
        self.origin, self.files, self.untracked = origin, files, origin.untracked
        differences = []
        for path, content in files.items():
            entry = GitEntry(path, FILE_MODE, "")
            if content is None:
                differences.append(Difference(entry, None))
            else:
                differences.append(Difference(entry, entry, only_content=path in origin))
        self._derive_from(origin, differences)

    def read(self, path: str) -> bytes:
        if path in self.files:
            return self.files[path] or b""
        return self.origin.read(path)

    def changes_since(self, base: Snapshot, of_origin: list[FileChange]) -> list[FileChange]:
        old_paths = {path: path for path in self.files if path in base}
        old_paths |= {new: old for old, new in of_origin if old and new}
        changes = [row for row in of_origin if (row.new or row.old) not in self.files]
        for path in self.files:
            if path in self:
                changes.append(FileChange(old_paths.get(path), path))
            elif path in old_paths:
                changes.append(FileChange(old_paths[path], None))
        return changes


class Commit(_Stored):
    commit: str

    def __init__(self, commit: str, objects: Objects) -> None:
        super().__init__(objects)
        self.commit = commit

    @classmethod
    def listed(cls, commit: str, objects: Objects, ls_tree: bytes) -> "Commit":
        """Each row of `git ls-tree -r -z` is `MODE TYPE ID`, a tab and the path."""
        snapshot = cls(commit, objects)
        # The hottest loop of a run, so `add` is inlined, and a file's row is cut by position.
        id_start = len("100644 blob ")
        id_end = id_start + len(commit)
        path_start = id_end + len("\t")
        current_folder = None
        names: dict[str, str] = {}
        for row in fields(decode_names(ls_tree)):
            if row.startswith(_FILE_MODES):
                folder, _, name = row[path_start:].rpartition("/")
                if folder != current_folder:
                    current_folder = folder
                    names = snapshot.folders.setdefault(folder, {})
                names[name] = row[id_start:id_end]
            else:
                details, _, path = row.partition("\t")
                mode, _type, _id = details.split()
                snapshot.add(path, mode)
        return snapshot

    def rewound(self, commit: str, differences: list[Difference]) -> "Commit":
        """The older side of a diff that ends here."""
        older = Commit(commit, self._objects)
        older._derive_from(self, [difference.reversed() for difference in differences])
        return older


def _touched_folders(differences: list[Difference]) -> set[str]:
    folders = set()
    for difference in differences:
        for entry in (difference.old, difference.new):
            if entry:
                folder, _, _ = entry.path.rpartition("/")
                folders.add(folder)
    return folders
