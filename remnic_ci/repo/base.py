"""Choosing what a change is compared with."""

import re
from typing import NamedTuple

from remnic_ci.core.errors import RemnicError
from remnic_ci.repo.repository import Repository

# A line of FETCH_HEAD, such as `3f2a…<tab><tab>branch 'main' of https://example.com/app`.
_FETCHED_BRANCH = r"\w+\t[\w-]*\tbranch '(?P<branch>\S+)' of "


class Base(NamedTuple):
    # The newest commit of the branch that the change is for.
    tip: str
    # The commit at which the change left that branch.
    merge_base: str
    # What a hint passes to `--base`.
    name: str = "auto"


def find_base(repository: Repository, revision: str | None, head: str | None = None) -> Base | None:
    """With no revision: the default branch, if it shares history with the head.

    With no `head` commit, the head is the working tree.
    """
    if head:
        heads = [head]
    else:
        heads = repository.checked_out()
    if not revision:
        return _shared_with(repository, repository.default_branch(head), heads, "auto")
    if revision == "auto" and repository.git_dir and not heads:
        return None  # The first commit of a repository, seen from its pre-commit hook.
    tip = repository.resolve(revision, head)
    base = _shared_with(repository, tip, heads, _lasting_name(repository, revision, tip))
    if base:
        return base
    if revision == "auto" and not head and not repository.shallow:
        # An orphan branch, such as gh-pages, must not have every commit refused by its hook.
        return Base(heads[0], heads[0], name="HEAD")
    remedy = "Name a related revision."
    if repository.shallow:
        remedy = "Run `git fetch --unshallow`."
    raise RemnicError(f"`{revision}` and the head have no merge base in this clone. {remedy}")


def _lasting_name(repository: Repository, revision: str, tip: str) -> str:
    """FETCH_HEAD means something else in the clone of whoever reads a hint."""
    if revision != "FETCH_HEAD" or repository.git_dir is None:
        return revision
    fetched = (repository.git_dir / "FETCH_HEAD").read_text("utf-8", "replace")
    if found := re.match(_FETCHED_BRANCH, fetched):
        return f"origin/{found['branch']}"
    return tip


def _shared_with(
    repository: Repository, tip: str | None, heads: list[str], name: str
) -> Base | None:
    if tip is None or not heads:
        return None
    merge_base = repository.merge_base(tip, *heads)
    if not merge_base:
        return None
    return Base(tip, merge_base, name)
