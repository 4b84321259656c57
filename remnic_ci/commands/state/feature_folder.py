"""The feature in hand: its folder under .specs/features, and the tasks that are committed."""

import re
from contextlib import suppress
from typing import Literal, TypedDict

from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import is_within, name_of, on_disk
from remnic_ci.repo.git import fields
from remnic_ci.repo.repository import Repository
from remnic_ci.repo.snapshot import Snapshot
from remnic_ci.repo.worktree import current_branch, uncommitted_files

_FEATURES = ".specs/features"
_MOST_COMMITS_SEARCHED = 20


class FeatureFolder(TypedDict):
    path: str
    found_by: Literal["handoff", "branch", "last-change"]


def named_feature(snapshot: Snapshot, named: str) -> FeatureFolder | None:
    """As a Handoff names it: by its path, by its name, or by the first word of a sentence."""
    by_path = re.findall(r"features/([^/\s`]+)", named)
    first_word = re.findall(r"[\w.-]+", named)[:1]
    existing = _names(snapshot)
    for name in (*by_path, "-".join(named.lower().split()), *first_word):
        if name in existing:
            return FeatureFolder(path=f"{_FEATURES}/{name}", found_by="handoff")
    return None


def guessed_feature(repository: Repository, snapshot: Snapshot) -> FeatureFolder | None:
    existing = _names(snapshot)
    if not existing:
        return None
    if name := _named_by_branch(current_branch(repository) or "", existing):
        return FeatureFolder(path=f"{_FEATURES}/{name}", found_by="branch")
    for path in _last_changed_first(repository, snapshot):
        if _name_in(path) in existing:
            return FeatureFolder(path=f"{_FEATURES}/{_name_in(path)}", found_by="last-change")
    return None


def documents_in(snapshot: Snapshot, folder: str) -> dict[str, str]:
    documents = {}
    for name in sorted(snapshot.folders.get(folder, ())):
        if name.endswith(".md"):
            with suppress(Unreadable):
                documents[name] = snapshot.text(f"{folder}/{name}")
    return documents


def messages_since_the_plan(repository: Repository, folder: str) -> str:
    """Every feature has a T1, so only this branch's commits since tasks.md was made count."""
    head = repository.find("HEAD")
    if head is None:
        return ""
    planning = repository.git.text("rev-list", head, "--", f"{folder}/tasks.md").split()
    if not planning:
        return ""
    limits = [f"{planning[-1]}^!"]
    if default := repository.default_branch():
        fork = repository.merge_base(default, head)
        if fork and fork != head:
            limits.append(f"^{fork}")
    return repository.git.text("log", "--format=%B", head, *limits, "--")


def _names(snapshot: Snapshot) -> set[str]:
    return {_name_in(folder) for folder in snapshot.folders} - {""}


def _name_in(path: str) -> str:
    if not path.startswith(f"{_FEATURES}/"):
        return ""
    return path.removeprefix(f"{_FEATURES}/").partition("/")[0]


def _named_by_branch(branch: str, names: set[str]) -> str | None:
    """`feat/billing` names `billing` or `003-billing`, and so does `fix/billing-totals`."""
    topic = _dashed(name_of(branch))
    same = [name for name in names if _dashed(name) == topic]
    numbered = [name for name in names if branch and _dashed(name).endswith(topic)]
    within = [name for name in names if _dashed(name) in _dashed(branch)]
    return max(sorted(same or numbered or within), key=len, default=None)


def _dashed(name: str) -> str:
    """With a dash on each side of each word, so that only whole words match."""
    return re.sub(r"[\W_]+", "-", f"-{name.lower()}-")


def _last_changed_first(repository: Repository, snapshot: Snapshot) -> list[str]:
    """What is not committed is newest. A checkout gives every other file the same time."""
    if repository.find("HEAD") is None:
        return _newest_first(repository, snapshot, list(snapshot.paths()))
    options = ("-z", "--name-only", "--no-renames", "--format=", f"-{_MOST_COMMITS_SEARCHED}")
    committed = fields(repository.git.text("log", *options, "HEAD", "--", _FEATURES))
    return _newest_first(repository, snapshot, uncommitted_files(repository)) + committed


def _newest_first(repository: Repository, snapshot: Snapshot, paths: list[str]) -> list[str]:
    present = [path for path in paths if is_within(path, _FEATURES) and path in snapshot]
    return sorted(present, key=lambda path: -on_disk(repository.root, path).stat().st_mtime_ns)
