"""Choosing what a change is compared with."""

from typing import NamedTuple

from remnic_ci.core.errors import RemnicError
from remnic_ci.repo.repository import Repository


class Base(NamedTuple):
    tip: str
    merge_base: str
    # What a hint passes to `--base`.
    name: str = "auto"


def find_base(repository: Repository, revision: str | None, head: str | None = None) -> Base | None:
    """With no revision: the default branch, if it shares history with the head.

    With no `head` commit, the head is the working tree.
    """
    heads = [head] if head else repository.checked_out()
    if revision == "auto" and repository.git_dir and not heads:
        return None  # The first commit of a repository, seen from its pre-commit hook.
    tip = repository.resolve(revision) if revision else repository.default_branch()
    merge_base = repository.merge_base(tip, *heads) if tip and heads else None
    if tip and merge_base:
        return Base(tip, merge_base, revision or "auto")
    if revision:
        remedy = (
            "Run `git fetch --unshallow`." if repository.shallow else "Name a related revision."
        )
        raise RemnicError(f"`{revision}` and the head have no merge base in this clone. {remedy}")
    return None
