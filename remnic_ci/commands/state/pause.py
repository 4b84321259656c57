"""A pause in the work. The Handoff is a guess, so it is tested against git."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import TypedDict

from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import is_within, join, matcher
from remnic_ci.core.text.file import TextFile
from remnic_ci.core.text.phrases import listed, plural
from remnic_ci.decisions.state.model import StateFile
from remnic_ci.decisions.state.read.handoff import handoff_fields
from remnic_ci.decisions.state.read.parser import parse_state
from remnic_ci.repo.git import fields
from remnic_ci.repo.repository import Repository
from remnic_ci.repo.worktree import current_branch, uncommitted_files

_MOST_COMMITS_SEARCHED = 200
_MOST_FILES_NAMED = 10
_NOTHING = re.compile(
    r"""
    \W* (?: (?:none|nenhuma?|n/a|clean|nothing) (?![\w/-]|\.\w)     # but not `clean.py`
          | $ )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LIKE_A_PATH = re.compile(r"/|\.\w")
_UNLISTED_COUNT = re.compile(r"and (\d{1,9}) more$")


class Discrepancy(TypedDict):
    kind: str
    detail: str


class Pause:
    def __init__(self, repository: Repository, state: StateFile) -> None:
        self._repository = repository
        self._path = state.path
        self.text = state.body("handoff").strip()
        self.fields = handoff_fields(state)

    def says(self, field: str) -> str:
        """A field's value; nothing if it is absent or says "none"."""
        value = self.fields.get(field, "")
        if _NOTHING.match(value):
            return ""
        return value

    @cached_property
    def commit(self) -> str | None:
        """The one that wrote this Handoff; None if it is not committed yet."""
        head = self._repository.find("HEAD")
        if head is None:
            return None
        oldest = None
        for commit in self._commits(f"-{_MOST_COMMITS_SEARCHED}", head, "--", self._path):
            if self._handoff_at(commit) != self.text:
                break
            oldest = commit
        return oldest

    def discrepancies(self) -> Iterator[Discrepancy]:
        if not self.text:
            detail = "The Handoff is empty. Write one with `remnic-ci state handoff`."
            yield Discrepancy(kind="no-handoff", detail=detail)
        elif self._repository.git_dir:
            yield from self._other_branch()
            yield from self._other_files()
            yield from self._later_commits()

    def _other_branch(self) -> Iterator[Discrepancy]:
        if not self.says("branch"):
            return
        named = self.says("branch").split()[0].strip("`*,;")
        branch = current_branch(self._repository)
        if named and named != branch:
            detail = f"It names {named}, but {branch or 'no branch'} is checked out."
            yield Discrepancy(kind="branch", detail=detail)

    def _other_files(self) -> Iterator[Discrepancy]:
        said = self.says("uncommitted_files")
        names = [join("", name) for name in _file_names(said)]
        dirty = [path for path in uncommitted_files(self._repository) if path != self._path]
        unlisted = [path for path in dirty if not any(_covers(name, path) for name in names)]
        if len(unlisted) > _counted_but_not_listed(said):
            detail = f"Uncommitted, but not in the Handoff: {listed(unlisted, _MOST_FILES_NAMED)}."
            yield Discrepancy(kind="unexplained-changes", detail=detail)
        explained = [self._path, *dirty]
        # The commit that ended the pause may have taken the listed files with it.
        if self.commit:
            explained += self._files_of(self.commit)
        # The field may be prose, whose words are no files.
        paths = [name for name in names if _LIKE_A_PATH.search(name) or f"`{name}" in said]
        if clean := [name for name in paths if not any(_covers(name, path) for path in explained)]:
            detail = f"Listed as uncommitted, but clean now: {listed(clean, _MOST_FILES_NAMED)}."
            yield Discrepancy(kind="missing-changes", detail=detail)

    def _later_commits(self) -> Iterator[Discrepancy]:
        if self.commit is None:
            return
        since = ("--no-merges", f"{self.commit}..HEAD", "--")
        later = len(self._commits(*since))
        # A commit that changes only STATE.md is bookkeeping, not progress.
        for commit in self._commits(*since, self._path):
            if self._files_of(commit) == [self._path]:
                later -= 1
        if later:
            detail = f"{plural(later, 'commit')} came after the Handoff was written."
            yield Discrepancy(kind="stale", detail=detail)

    def _handoff_at(self, commit: str) -> str:
        try:
            text = TextFile.decode(self._repository.file_at(f"{commit}:{self._path}")).text
            return parse_state(self._path, text).body("handoff").strip()
        except Unreadable:
            return ""

    def _commits(self, *arguments: str) -> list[str]:
        return self._repository.git.text("rev-list", *arguments).split()

    def _files_of(self, commit: str) -> list[str]:
        options = ("-r", "-z", "--root", "--no-commit-id", "--name-only")
        return fields(self._repository.git.text("diff-tree", *options, commit))


def _file_names(text: str) -> list[str]:
    """The code spans of a field, else the first word of each item."""
    if code_spans := re.findall(r"`([^`]+)`", text):
        return code_spans
    names: list[str] = []
    for item in re.split(r"[,;\n]", text):
        names += item.strip(" \t-*").split()[:1]
    return names


def _counted_but_not_listed(text: str) -> int:
    if found := _UNLISTED_COUNT.search(text):
        return int(found[1])
    return 0


def _covers(name: str, path: str) -> bool:
    return is_within(path, name) or matcher([name])(path)
