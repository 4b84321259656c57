"""Snapshots of what is on disk: a plain folder, or git's working tree."""

import os
import stat
from pathlib import Path

from remnic_ci.core.errors import BeyondLimits, Unreadable
from remnic_ci.core.paths import SKIPPED_FOLDERS, on_disk
from remnic_ci.repo.git import Git, fields
from remnic_ci.repo.objects import MAX_FILE_BYTES, TOO_LARGE, Objects
from remnic_ci.repo.snapshot import FILE_MODES, SUBMODULE_MODE, Snapshot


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
                path = os.fsencode(relative).decode("utf-8", "surrogateescape")
                if _is_regular(root, path):
                    self.add(path, FILE_MODES[0])

    def read(self, path: str) -> bytes:
        return read_file(self._root, path)


class WorkingTree(Snapshot):
    """Tracked files, and untracked ones that git does not ignore."""

    def __init__(self, root: Path, git: Git, objects: Objects) -> None:
        super().__init__()
        self._root, self._objects = root, objects
        self._index_only: set[str] = set()
        tracked = git.start("ls-files", "-z", "-t", "--stage")
        # Unlike `ls-files --modified`, this sees a folder that became a link.
        dirty = git.start("diff-files", "-z", "--name-only", "--ignore-submodules=all")
        others = git.text("ls-files", "-z", "--others", "--exclude-standard")
        for row in fields(tracked.output().decode("utf-8", "surrogateescape")):
            details, _, path = row.partition("\t")
            tag, mode, blob_id, _ = details.split()
            self.add(path, mode, blob_id)
            if tag == "S":
                self._index_only.add(path)
        for path in fields(dirty.output().decode("utf-8", "surrogateescape")):
            self.discard(path)
            if _is_regular(root, path) and not _behind_a_link(root, path):
                self.add(path, FILE_MODES[0])
        for path in fields(others):
            if path.endswith("/"):
                self.add(path[:-1], SUBMODULE_MODE)
            elif _is_regular(root, path):
                self.add(path, FILE_MODES[0])
                self.untracked.append(path)

    def read(self, path: str) -> bytes:
        if path in self._index_only and (
            not _is_regular(self._root, path) or _behind_a_link(self._root, path)
        ):
            return self._objects.read(self.blob_id(path))
        return read_file(self._root, path)


def _is_regular(root: Path, path: str) -> bool:
    try:
        return stat.S_ISREG(on_disk(root, path).lstat().st_mode)
    except OSError:
        return False


def _behind_a_link(root: Path, path: str) -> bool:
    folder = on_disk(root, path).parent
    return folder.resolve() != folder
