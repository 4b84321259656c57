"""What each of the last commands wrote, with a copy of every file that it replaced.

A command has a numbered folder, such as `v1/writes/7/`. The name of the JSON file in it says how
far the command got. Hold the lock while using anything here.
"""

import hashlib
import json
import shutil
from dataclasses import dataclass
from enum import Enum
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple

from remnic_ci.core.errors import RemnicError
from remnic_ci.core.paths import ancestors, on_disk
from remnic_ci.project.plan import Plan, Values
from remnic_ci.repo.bookkeeping import local_folder
from remnic_ci.repo.repository import Repository
from remnic_ci.repo.writing import rename, write_durably

MOST_KEPT = 50


class WriteProgress(Enum):
    # Being written or taken back, or interrupted in either.
    UNFINISHED = "unfinished.json"
    DONE = "done.json"
    UNDONE = "undone.json"


class WrittenFile(NamedTuple):
    path: str
    # The name of the copy of what was there. None if the command created the file.
    copy: str | None
    # Of what was written.
    digest: str


@dataclass
class JournalEntry:
    folder: Path
    progress: WriteProgress
    files: list[WrittenFile]
    moves: dict[str, str]
    git_settings: dict[str, Values]
    new_folders: list[str]

    def replaced_content(self, file: WrittenFile) -> bytes | None:
        if file.copy is None:
            return None
        return on_disk(self.folder, file.copy).read_bytes()

    def mark(self, progress: WriteProgress) -> None:
        rename(self.folder / self.progress.value, self.folder / progress.value)
        self.progress = progress

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def copy_name(index: int, path: str) -> str:
    """As in `1-STATE.md`: two files of one command may have the same name."""
    longest_ending = 60
    return f"{index}-{PurePosixPath(path).name[-longest_ending:]}"


def begin(repository: Repository, plan: Plan) -> JournalEntry:
    """Keep what the plan will replace."""
    number = max(_folders(repository), default=0) + 1
    folder = local_folder(repository, "writes") / str(number)
    new_folders = _missing_folders(repository, plan)
    entry = JournalEntry(
        folder, WriteProgress.UNFINISHED, [], plan.moves, plan.git_settings, new_folders
    )
    try:
        for index, (path, contents) in enumerate(plan.files.items(), 1):
            copy = None
            if contents.before is not None:
                copy = copy_name(index, path)
                write_durably(on_disk(folder, copy), contents.before)
            entry.files.append(WrittenFile(path, copy, digest(contents.after)))
        write_durably(folder / entry.progress.value, _as_json(entry))
    except RemnicError:
        entry.discard()
        raise
    return entry


def prune(repository: Repository) -> None:
    """Drop the oldest, and the folder of a command that died before it could write."""
    folders = list(_folders(repository).values())
    kept = [folder for folder in folders if _progress(folder)][-MOST_KEPT:]
    for folder in folders:
        if folder not in kept:
            shutil.rmtree(folder, ignore_errors=True)


def last_not_undone(repository: Repository) -> JournalEntry | None:
    for folder in reversed(_folders(repository).values()):
        progress = _progress(folder)
        if progress and progress is not WriteProgress.UNDONE:
            return _read(folder, progress)
    return None


def _folders(repository: Repository) -> dict[int, Path]:
    """The oldest first."""
    found = {}
    for folder in local_folder(repository, "writes").glob("*"):
        if folder.name.isdecimal():
            found[int(folder.name)] = folder
    return dict(sorted(found.items()))


def _progress(folder: Path) -> WriteProgress | None:
    for progress in WriteProgress:
        if (folder / progress.value).is_file():
            return progress
    return None


def _missing_folders(repository: Repository, plan: Plan) -> list[str]:
    """Each before its parent."""
    missing = set()
    for path in (*plan.files, *plan.moves.values()):
        for folder in ancestors(path):
            if not on_disk(repository.root, folder).exists():
                missing.add(folder)
    return sorted(missing, reverse=True)


def _as_json(entry: JournalEntry) -> bytes:
    stored = {
        "files": [file._asdict() for file in entry.files],
        "moves": entry.moves,
        "git_settings": {key: values._asdict() for key, values in entry.git_settings.items()},
        "new_folders": entry.new_folders,
    }
    return json.dumps(stored, indent=2).encode()


def _read(folder: Path, progress: WriteProgress) -> JournalEntry:
    listing = folder / progress.value
    try:
        stored = json.loads(listing.read_bytes())
        entry = JournalEntry(
            folder,
            progress,
            [WrittenFile(**file) for file in stored["files"]],
            stored["moves"],
            {key: Values(**values) for key, values in stored["git_settings"].items()},
            stored["new_folders"],
        )
        _require_paths_inside(entry)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise RemnicError(
            f"{listing} is damaged. Copy what you need from its folder, then delete the folder."
        ) from None
    return entry


def _require_paths_inside(entry: JournalEntry) -> None:
    """A plain folder keeps its journal among its files, and may have come from anywhere."""
    paths = [*entry.moves, *entry.moves.values(), *entry.new_folders]
    for file in entry.files:
        paths += [file.path, file.copy or ""]
    for path in map(PureWindowsPath, paths):
        if path.anchor or ".." in path.parts:
            raise ValueError(path)
