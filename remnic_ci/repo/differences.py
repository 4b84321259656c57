"""Which files differ between two states of a repository."""

from typing import NamedTuple

from remnic_ci.repo.git import Git, GitFailed, decode_names, fields

_RAW = ("--raw", "-z", "--no-abbrev", "--no-ext-diff", "--no-textconv", "--no-relative")
_FIND_RENAMES = ("-M", "-l1000")


class FileChange(NamedTuple):
    """One file on both sides of a change. A side that lacks it is None."""

    old: str | None
    new: str | None


class GitEntry(NamedTuple):
    """A path as git records it."""

    path: str
    mode: str
    # Empty for what is only on disk.
    blob_id: str


class Difference(NamedTuple):
    old: GitEntry | None
    new: GitEntry | None
    only_content: bool = False

    @property
    def change(self) -> FileChange:
        return FileChange(_path_of(self.old), _path_of(self.new))

    def reversed(self) -> "Difference":
        return Difference(self.new, self.old, self.only_content)


class Diff:
    """A run of `git diff` or one of its kin. It works in the background until it is read."""

    def __init__(self, git: Git, command: str, *arguments: str) -> None:
        self._git = git
        self._command = (command, *_RAW)
        self._arguments = (*arguments, "--")
        self._running = git.start(*self._command, *_FIND_RENAMES, *self._arguments)

    def read(self) -> list[Difference]:
        try:
            output = decode_names(self._running.output())
        except GitFailed:
            # Finding renames reads content, which a partial clone may not be able to supply.
            output = self._git.text(*self._command, "--no-renames", *self._arguments)
        return _parse(output)


def _parse(raw_diff: str) -> list[Difference]:
    """Each row is `:OLD-MODE NEW-MODE OLD-ID NEW-ID STATUS` and a path; a rename has two paths."""
    differences = []
    words = iter(fields(raw_diff))
    for header in words:
        old_mode, new_mode, old_id, new_id, status = header.removeprefix(":").split()
        old_path = new_path = next(words)
        if status.startswith("R"):
            new_path = next(words)
        old = _entry(old_path, old_mode, old_id)
        new = _entry(new_path, new_mode, new_id)
        differences.append(Difference(old, new, only_content=status == "M"))
    return differences


def _entry(path: str, mode: str, blob_id: str) -> GitEntry | None:
    """Git writes zeros for the mode of an absent file, and for the id of one it has not hashed."""
    if not mode.strip("0"):
        return None
    if not blob_id.strip("0"):
        return GitEntry(path, mode, "")
    return GitEntry(path, mode, blob_id)


def _path_of(entry: GitEntry | None) -> str | None:
    if entry is None:
        return None
    return entry.path
