"""Carrying a plan out, all of it or none, and taking it back. Hold the lock while doing either."""

from contextlib import suppress
from typing import NamedTuple

from remnic_ci.core.errors import Refused, RemnicError
from remnic_ci.core.paths import on_disk
from remnic_ci.project import journal
from remnic_ci.project.journal import JournalEntry, WriteProgress, WrittenFile
from remnic_ci.project.plan import Plan, moved
from remnic_ci.repo.git_settings import local_setting, set_local_setting
from remnic_ci.repo.repository import Repository
from remnic_ci.repo.writing import contents_of, inside, remove, rename, write_durably


class Reversal(NamedTuple):
    """The writes of a command that stand now, and so are to be taken back."""

    files: list[WrittenFile]
    moves: dict[str, str]
    git_keys: list[str]


def carry_out(repository: Repository, plan: Plan) -> None:
    if plan.is_empty:
        return
    root = repository.root
    for path, contents in plan.files.items():
        # The lock keeps other commands out, but not an editor.
        if contents_of(inside(root, path)) != contents.before:
            raise Refused(f"{path} changed meanwhile, so nothing was written. Run this again.")
    entry = journal.begin(repository, plan)
    try:
        for path, contents in plan.files.items():
            write_durably(inside(root, path), contents.after)
        for source, target in plan.moves.items():
            rename(inside(root, source), inside(root, target))
        for key, values in plan.git_settings.items():
            set_local_setting(repository.git, key, values.after)
        entry.mark(WriteProgress.DONE)
    except (RemnicError, KeyboardInterrupt):
        _roll_back(repository, entry)
        raise
    journal.prune(repository)


def take_back(repository: Repository, entry: JournalEntry) -> Reversal:
    """Refuses, having written nothing, if anything has changed since."""
    reversal = _reversal(repository, entry)
    # Undoing is a write too, and so keeps what it replaces.
    for index, file in enumerate(reversal.files, 1):
        written = inside(repository.root, moved(file.path, reversal.moves)).read_bytes()
        copy = f"undone-{journal.copy_name(index, file.path)}"
        write_durably(on_disk(entry.folder, copy), written)
    entry.mark(WriteProgress.UNFINISHED)
    _reverse(repository, entry, reversal)
    entry.mark(WriteProgress.UNDONE)
    return reversal


def _roll_back(repository: Repository, entry: JournalEntry) -> None:
    try:
        _reverse(repository, entry, _reversal(repository, entry))
    except RemnicError as error:
        raise RemnicError(
            f"Only some of the files were written, and taking them back failed too: {error} "
            "Then run `remnic-ci undo`."
        ) from None
    entry.discard()


def _reverse(repository: Repository, entry: JournalEntry, reversal: Reversal) -> None:
    root = repository.root
    for key in reversal.git_keys:
        set_local_setting(repository.git, key, entry.git_settings[key].before)
    for source, target in reversal.moves.items():
        rename(inside(root, target), inside(root, source))
    for file in reversed(reversal.files):
        before = entry.replaced_content(file)
        if before is None:
            remove(inside(root, file.path))
        else:
            write_durably(inside(root, file.path), before)
    for folder in entry.new_folders:
        # One that has gained other files stays.
        with suppress(OSError):
            inside(root, folder).rmdir()


def _reversal(repository: Repository, entry: JournalEntry) -> Reversal:
    moves = _standing_moves(repository, entry)
    files = []
    for file in entry.files:
        path = moved(file.path, moves)
        before = entry.replaced_content(file)
        now = contents_of(inside(repository.root, path))
        if now is not None and journal.digest(now) == file.digest:
            files.append(file)
        else:
            _require_never_written(entry, path, is_as_before=now == before)
    git_keys = []
    for key, values in entry.git_settings.items():
        value = local_setting(repository.git, key)
        if value == values.after:
            git_keys.append(key)
        else:
            _require_never_written(entry, f"git config {key}", is_as_before=value == values.before)
    return Reversal(files, moves, git_keys)


def _standing_moves(repository: Repository, entry: JournalEntry) -> dict[str, str]:
    moves = {}
    for source, target in entry.moves.items():
        at_source = inside(repository.root, source).exists()
        at_target = inside(repository.root, target).exists()
        if at_target and not at_source:
            moves[source] = target
        else:
            _require_never_written(entry, target, is_as_before=at_source)
    return moves


def _require_never_written(entry: JournalEntry, name: str, *, is_as_before: bool) -> None:
    """Something is not as the command wrote it. Only an interruption excuses that."""
    if entry.progress is not WriteProgress.UNFINISHED or not is_as_before:
        raise Refused(
            f"{name} has changed since remnic-ci wrote it, so nothing was taken back. "
            f"What that command replaced is kept in {entry.folder}."
        )
