"""Fetching just the history that a comparison needs. A clone never gets shallower."""

import re

from remnic_ci.core.errors import RemnicError
from remnic_ci.repo.git import GitFailed
from remnic_ci.repo.repository import Repository

_DEEPENINGS = ("--deepen=32", "--deepen=256", "--deepen=2048", "--unshallow")
_ACCESS = "Check that the job has `contents: read`, or check out with `fetch-depth: 0`."


class Unfetchable(RemnicError):
    """The remote does not have the commit, or will not give it."""


class Unrelated(Unfetchable):
    """Two commits share no history."""


def fetch_commit(repository: Repository, commit: str) -> str:
    if not re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", commit) or not commit.strip("0"):
        raise Unfetchable(f"The event names no base commit (`{commit}`). Pass one as `base`.")
    if not _is_here(repository, commit):
        # --depth would turn a full clone into a shallow one.
        _fetch(repository, *(["--depth=1"] if repository.shallow else []), "origin", commit)
    return commit


def fetch_branch(repository: Repository, branch: str) -> str:
    """A branch's or tag's commit on the remote; failing that, as the checkout last saw it."""
    refs = (f"refs/heads/{branch}", f"refs/tags/{branch}^{{}}", f"refs/tags/{branch}")
    rows = (repository.git.attempt("ls-remote", "origin", *refs) or "").split("\n")
    commits = {ref: commit for commit, _, ref in (row.partition("\t") for row in rows)}
    tip = next(filter(None, map(commits.get, refs)), None) or repository.find(
        f"refs/remotes/origin/{branch}"
    )
    if tip is None:
        raise Unfetchable(f"No branch or tag `{branch}` could be fetched from origin. {_ACCESS}")
    return fetch_commit(repository, tip)


def fetch_merge_base(repository: Repository, base: str, head: str) -> str:
    for deepening in (*_DEEPENINGS, None):
        found = repository.merge_base(base, head)
        # With part of the history cut off, an older ancestor can pass for the merge base.
        if found and repository.has_history(found, base, head):
            return found
        if deepening is None or not repository.shallow:
            break
        _fetch(repository, deepening, "origin", base, *_on_the_remote(repository, head))
    raise Unrelated(f"The head and its base {base[:10]} share no history. Pass another `base`.")


def _on_the_remote(repository: Repository, head: str) -> list[str]:
    """Where the head's history is cut off. An earlier step may have committed on top of it."""
    edge = set((repository.common_dir / "shallow").read_text().split())
    return sorted(edge.intersection(repository.git.text("rev-list", head, "--").split()))


def _is_here(repository: Repository, commit: str) -> bool:
    # In a partial clone, asking for an object would fetch it with its whole history.
    return (
        repository.git.attempt("rev-list", "--missing=print", "--no-walk", commit, "--") == commit
    )


def _fetch(repository: Repository, *arguments: str) -> None:
    quietly = (
        "--quiet",
        "--no-tags",
        "--no-write-fetch-head",
        "--no-recurse-submodules",
        "--no-auto-gc",
    )
    try:
        repository.git.text("fetch", *quietly, *arguments)
    except GitFailed as error:
        raise Unfetchable(
            f"The base could not be fetched: {str(error).rstrip('.')}. {_ACCESS}"
        ) from None
