"""Snapshots of what is on disk: a plain folder, or git's working tree."""

import os
import stat
from pathlib import Path

from remnic_ci.core.errors import BeyondLimits, Unreadable
from remnic_ci.core.paths import SKIPPED_FOLDERS, on_disk
from remnic_ci.repo.git import Git, decode_names, fields
from remnic_ci.repo.objects import MAX_FILE_BYTES, TOO_LARGE, Objects
from remnic_ci.repo.snapshot import FILE_MODE, SUBMODULE_MODE, Snapshot

# How `git ls-files -t` marks a file that a sparse checkout leaves off the disk.
_SKIP_WORKTREE = "S"


def read_file(root: Path, path: str) -> bytes:
    try:
        with on_disk(root, path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"it cannot be opened ({error.strerror})") from None
    if len(data) > MAX_FILE_BYTES:
        raise BeyondLimits(TOO_LARGE)
    return data


class Folder(Snapshot):
    def __init__(self, root: Path) -> None:
        super().__init__()
        self._root = root
        for folder, subfolders, names in os.walk(root):
            subfolders[:] = [name for name in subfolders if name not in SKIPPED_FOLDERS]
            for name in names:
                relative = Path(folder, name).relative_to(root).as_posix()
                path = decode_names(os.fsencode(relative))
                if _is_regular(root, path):
                    self.add(path, FILE_MODE)

    def read(self, path: str) -> bytes:
        return read_file(self._root, path)


class WorkingTree(Snapshot):
    """Tracked files, and untracked ones that git does not ignore."""

    def __init__(self, root: Path, git: Git, objects: Objects) -> None:
        super().__init__()
        self._root = root
        self._objects = objects
        self._outside_sparse_checkout: set[str] = set()
        tracked = git.start("ls-files", "-z", "-t", "--stage")
        # Unlike `ls-files --modified`, this sees a folder that became a link.
        modified = git.start("diff-files", "-z", "--name-only", "--ignore-submodules=all")
        untracked = git.text("ls-files", "-z", "--others", "--exclude-standard")
        self._add_tracked(fields(decode_names(tracked.output())))
        self._refresh_modified(fields(decode_names(modified.output())))
        self._add_untracked(fields(untracked))

    def read(self, path: str) -> bytes:
        if path in self._outside_sparse_checkout and not self._is_on_disk(path):
            return self._objects.read(self.blob_id(path))
        return read_file(self._root, path)

    def _add_tracked(self, rows: list[str]) -> None:
        for row in rows:
            details, _, path = row.partition("\t")
            tag, mode, blob_id, _stage = details.split()
            self.add(path, mode, blob_id)
            if tag == _SKIP_WORKTREE:
                self._outside_sparse_checkout.add(path)

    def _refresh_modified(self, paths: list[str]) -> None:
        """Git's blob id no longer describes these, and some are gone."""
        for path in paths:
            self.discard(path)
            if self._is_on_disk(path):
                self.add(path, FILE_MODE)

    def _add_untracked(self, paths: list[str]) -> None:
        for path in paths:
            if path.endswith("/"):  # A repository inside this one.
                self.add(path.removesuffix("/"), SUBMODULE_MODE)
            elif _is_regular(self._root, path):
                self.add(path, FILE_MODE)
                self.untracked.append(path)

    def _is_on_disk(self, path: str) -> bool:
        return _is_regular(self._root, path) and not _behind_a_link(self._root, path)


def _is_regular(root: Path, path: str) -> bool:
    try:
        return stat.S_ISREG(on_disk(root, path).lstat().st_mode)
    except OSError:
        return False


def _behind_a_link(root: Path, path: str) -> bool:
    folder = on_disk(root, path).parent
    return folder.resolve() != folder
