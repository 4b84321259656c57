"""The files of a repository at one moment."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field

from remnic_ci.repo.differences import Difference
from remnic_ci.repo.differences import FileChange as FileChange
from remnic_ci.repo.git import decode_names, fields
from remnic_ci.repo.objects import Objects
from remnic_ci.text.file import TextFile

# Folder ("" for the root) -> file name -> blob id ("" where git has none).
Folders = dict[str, dict[str, str]]
FILE_MODE = "100644"
_FILE_MODES = (FILE_MODE, "100755", "100664")
SUBMODULE_MODE = "160000"


class Listing:
    """A snapshot's paths alone. Two with the same paths share one, and the work done on it."""

    def __init__(self, folders: Mapping[str, Collection[str]], submodules: Set[str]) -> None:
        self.folders = folders
        self.submodules = submodules


@dataclass(frozen=True)
class Selection:
    """Some files of a snapshot, as a cache key: equal if their paths and contents are."""

    listing: Listing
    blob_ids: tuple[tuple[str, str], ...]
    snapshot: "Snapshot" = field(compare=False)


class Snapshot(ABC):
    """Regular files only: a symbolic link is never listed, so it is never followed."""

    commit: str | None = None

    def __init__(self) -> None:
        self.folders: Folders = {}
        self.submodules: set[str] = set()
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
        blob_ids = tuple((path, self.blob_id(path)) for path in paths)
        return Selection(self.listing, blob_ids, self)

    def text(self, path: str) -> str:
        return TextFile.decode(self.read(path)).text

    def add(self, path: str, mode: str, blob_id: str = "") -> None:
        if mode in _FILE_MODES:
            folder, _, name = path.rpartition("/")
            self.folders.setdefault(folder, {})[name] = blob_id
        elif mode == SUBMODULE_MODE:
            self.submodules.add(path)

    def discard(self, path: str) -> None:
        folder, _, name = path.rpartition("/")
        self.submodules.discard(path)
        if path in self:
            del self.folders[folder][name]
            if not self.folders[folder]:
                del self.folders[folder]

    @abstractmethod
    def read(self, path: str) -> bytes:
        """A listed file's content. Raises Unreadable."""

    def prefetch(self, paths: Iterable[str]) -> None:  # noqa: B027  # most have nothing to fetch
        """Announce the files that will be read."""


class Commit(Snapshot):
    commit: str

    def __init__(self, commit: str, objects: Objects) -> None:
        super().__init__()
        self.commit = commit
        self._objects = objects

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
            elif row.startswith(SUBMODULE_MODE):
                _, _, path = row.partition("\t")
                snapshot.submodules.add(path)
        return snapshot

    def rewound(self, commit: str, differences: list[Difference]) -> "Commit":
        """The older side of a diff that ends here, without listing its whole tree."""
        older = Commit(commit, self._objects)
        older.folders.update(self.folders)
        older.submodules.update(self.submodules)
        # The two snapshots share every folder that the diff leaves alone.
        for folder in _touched_folders(differences) & older.folders.keys():
            older.folders[folder] = dict(older.folders[folder])
        for difference in differences:
            if difference.change.new:
                older.discard(difference.change.new)
        for difference in differences:
            if difference.change.old:
                older.add(difference.change.old, difference.old_mode, difference.old_id)
        if all(difference.only_content for difference in differences):
            older.listing = self.listing
        return older

    def read(self, path: str) -> bytes:
        return self._objects.read(self.blob_id(path))

    def prefetch(self, paths: Iterable[str]) -> None:
        self._objects.prefetch(self.commit, map(self.blob_id, paths))


def _touched_folders(differences: list[Difference]) -> set[str]:
    folders = set()
    for difference in differences:
        for path in (difference.change.old, difference.change.new):
            if path:
                folder, _, _ = path.rpartition("/")
                folders.add(folder)
    return folders
