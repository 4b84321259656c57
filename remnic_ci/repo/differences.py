"""Which files differ between two states of a repository."""

from typing import NamedTuple

from remnic_ci.repo.git import fields


class FileChange(NamedTuple):
    """One file on both sides of a change. A side that lacks it is None."""

    old: str | None
    new: str | None


class Difference(NamedTuple):
    """A change, with enough of its old side to undo it."""

    change: FileChange
    old_mode: str
    old_id: str
    only_content: bool


def parse_differences(raw_diff: str) -> list[Difference]:
    """Read the output of `git diff --raw -z`.

    Each row is `:OLD-MODE NEW-MODE OLD-ID NEW-ID STATUS` and a path; a rename has two paths.
    """
    differences = []
    words = iter(fields(raw_diff))
    for header in words:
        old_mode, _new_mode, old_id, _new_id, status = header.removeprefix(":").split()
        path = next(words)
        if status == "A":
            change = FileChange(None, path)
        elif status == "D":
            change = FileChange(path, None)
        elif status.startswith("R"):
            change = FileChange(path, next(words))
        else:
            change = FileChange(path, path)
        differences.append(Difference(change, old_mode, old_id, only_content=status == "M"))
    return differences
