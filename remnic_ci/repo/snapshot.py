"""The files of a repository at one moment."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from remnic_ci.repo.git import decode_names, fields
from remnic_ci.repo.objects import Objects
from remnic_ci.text.file import TextFile

# Folder ("" for the root) -> file name -> blob id ("" where git has none).
Folders = dict[str, dict[str, str]]
FILE_MODES = ("100644", "100755", "100664")
SUBMODULE_MODE = "160000"


class FileChange(NamedTuple):
    """One file on both sides of a change. A side that lacks it is None."""

    old: str | None
    new: str | None


class Listing:
    """A snapshot's paths alone. Two with the same paths share one, and the work done on it."""

    def __init__(self, folders: Mapping[str, Collection[str]], submodules: Set[str]) -> None:
        self.folders, self.submodules = folders, submodules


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
            yield from (f"{folder}/{name}" if folder else name for name in names)

    def blob_id(self, path: str) -> str:
        folder, _, name = path.rpartition("/")
        return self.folders[folder][name]

    def selection(self, paths: Iterable[str]) -> Selection:
        return Selection(self.listing, tuple((path, self.blob_id(path)) for path in paths), self)

    def text(self, path: str) -> str:
        return TextFile.decode(self.read(path)).text

    def add(self, path: str, mode: str, blob_id: str = "") -> None:
        if mode in FILE_MODES:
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
        self.commit, self._objects = commit, objects

    @classmethod
    def listed(cls, commit: str, objects: Objects, ls_tree: bytes) -> "Commit":
        snapshot = cls(commit, objects)
        folders, id_end = snapshot.folders, len("100644 blob ") + len(commit)
        # The hottest loop of a run: `add` is inlined for ordinary files.
        names: dict[str, str] = {}
        current, path_start = None, id_end + 1
        for row in fields(decode_names(ls_tree)):
            if row[1] == "0":
                folder, _, name = row[path_start:].rpartition("/")
                if folder != current:
                    current, names = folder, folders.setdefault(folder, {})
                names[name] = row[12:id_end]
            else:
                snapshot.add(row.partition("\t")[2], row[:6])
        return snapshot

    def rewound(self, commit: str, differences: list["Difference"]) -> "Commit":
        """The older side of a diff that ends here, without listing its whole tree."""
        older = Commit(commit, self._objects)
        older.folders.update(self.folders)
        older.submodules.update(self.submodules)
        touched = {path.rpartition("/")[0] for row in differences for path in row.change if path}
        for folder in touched & older.folders.keys():
            older.folders[folder] = dict(older.folders[folder])
        for row in differences:
            older.discard(row.change.new or "")
        for row in differences:
            older.add(row.change.old or "", row.old_mode, row.old_id)
        if all(row.only_content for row in differences):
            older.listing = self.listing
        return older

    def read(self, path: str) -> bytes:
        return self._objects.read(self.blob_id(path))

    def prefetch(self, paths: Iterable[str]) -> None:
        self._objects.prefetch(self.commit, map(self.blob_id, paths))


class Difference(NamedTuple):
    change: FileChange
    old_mode: str
    old_id: str
    only_content: bool


def parse_differences(raw_diff: str) -> list[Difference]:
    """Read the output of `git diff --raw -z`."""
    rows, words = [], iter(fields(raw_diff))
    for header in words:
        old_mode, _, old_id, _, status = header[1:].split()
        first = next(words)
        last = next(words) if status[0] == "R" else first
        change = FileChange(None if status == "A" else first, None if status == "D" else last)
        rows.append(Difference(change, old_mode, old_id, status == "M"))
    return rows
