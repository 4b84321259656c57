"""Snapshots of what is on disk: a plain folder, or git's working tree."""

import hashlib
import os
import stat
from collections.abc import Iterable
from pathlib import Path

from remnic_ci.core.errors import BeyondLimits, Unreadable
from remnic_ci.core.paths import SKIPPED_FOLDERS, parent
from remnic_ci.repo.differences import Difference, FileChange, GitEntry
from remnic_ci.repo.git import decode_names
from remnic_ci.repo.objects import MAX_FILE_BYTES, TOO_LARGE, Objects
from remnic_ci.repo.snapshot import FILE_MODE, LINK_MODE, SUBMODULE_MODE, Commit, Snapshot

_SHA1_DIGITS = 40


def read_file(root: Path, path: str) -> bytes:
    try:
        with open(_name_on_disk(root, path), "rb", buffering=0) as file:  # noqa: PTH123
            if os.fstat(file.fileno()).st_size > MAX_FILE_BYTES:
                raise BeyondLimits(TOO_LARGE)
            return file.read()
    except OSError as error:
        raise Unreadable(f"it cannot be opened ({error.strerror})") from None


class Folder(Snapshot):
    def __init__(self, root: Path) -> None:
        super().__init__()
        self._root = root
        for folder, subfolders, names in os.walk(root):
            subfolders[:] = [name for name in subfolders if name not in SKIPPED_FOLDERS]
            for name in names:
                relative = Path(folder, name).relative_to(root).as_posix()
                path = decode_names(os.fsencode(relative))
                if mode := _mode_on_disk(root, path):
                    self.add(path, mode)

    def read(self, path: str) -> bytes:
        return read_file(self._root, path)


class WorkingTree(Snapshot):
    """Tracked files, and untracked ones that git does not ignore."""

    def __init__(
        self,
        root: Path,
        objects: Objects,
        origin: Commit,
        tracked: list[Difference],
        untracked: list[str],
    ) -> None:
        """`tracked` is how the tracked files differ from `origin`."""
        super().__init__()
        self._root = root
        self._objects = objects
        self._real_folders = {""}
        additions = []
        for path in untracked:
            if path.endswith("/"):  # A repository inside this one.
                additions.append(GitEntry(path.removesuffix("/"), SUBMODULE_MODE, ""))
            elif mode := _mode_on_disk(root, path):
                additions.append(GitEntry(path, mode, ""))
        self.untracked = [entry.path for entry in additions if entry.mode == FILE_MODE]
        self._derive_from(origin, [*tracked, *(Difference(None, entry) for entry in additions)])

    def read(self, path: str) -> bytes:
        if self._is_on_disk(path):
            return read_file(self._root, path)
        if blob_id := self.blob_id(path):  # A sparse checkout left it out.
            return self._objects.read(blob_id)
        raise Unreadable("it is no longer a file")

    def prefetch(self, paths: Iterable[str]) -> None:
        if self._objects.is_partial:
            left_out = [self.blob_id(path) for path in paths if not self._is_on_disk(path)]
            self._objects.prefetch(filter(None, left_out))

    def changes_since(self, base: Commit, tracked: list[Difference]) -> list[FileChange]:
        """The untracked files, with `tracked`: how the others differ from `base`."""
        changes = {difference.change for difference in tracked}
        deleted = {row.old.blob_id: row.old.path for row in tracked if row.old and not row.new}
        for path in self.untracked:
            old_path = None
            if path in base:  # As after `git rm --cached`.
                old_path = path
            elif deleted:
                # Git pairs a deleted file with an untracked one only once both are staged.
                old_path = deleted.pop(self._hashed(path, like=base.commit), None)
            changes.discard(FileChange(old_path, None))
            changes.add(FileChange(old_path, path))
        return sorted(changes, key=lambda change: change.new or change.old or "")

    def _hashed(self, path: str, like: str) -> str:
        """The id that git would give a file, in a repository whose ids are like that one."""
        try:
            data = self.read(path)
        except Unreadable:
            return ""
        blob = b"blob %d\0%b" % (len(data), data)
        if len(like) == _SHA1_DIGITS:
            return hashlib.sha1(blob).hexdigest()
        return hashlib.sha256(blob).hexdigest()

    def _is_on_disk(self, path: str) -> bool:
        """Whether it is a regular file, and no link leads to it."""
        return self._is_real_folder(parent(path)) and _mode_on_disk(self._root, path) == FILE_MODE

    def _is_real_folder(self, folder: str) -> bool:
        unchecked = []
        while folder not in self._real_folders:
            if _mode_on_disk(self._root, folder) == LINK_MODE:
                return False
            unchecked.append(folder)
            folder = parent(folder)
        self._real_folders.update(unchecked)
        return True


def _name_on_disk(root: Path, path: str) -> bytes:
    """Thousands of source files may be read, and a `Path` for each would double the time."""
    return os.fsencode(root) + b"/" + path.encode("utf-8", "surrogateescape")


def _mode_on_disk(root: Path, path: str) -> str | None:
    """None for what is neither a regular file nor a link."""
    try:
        mode = os.lstat(_name_on_disk(root, path)).st_mode
    except OSError:
        return None
    if stat.S_ISREG(mode):
        return FILE_MODE
    if stat.S_ISLNK(mode):
        return LINK_MODE
    return None
