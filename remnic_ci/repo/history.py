"""Fetching just the history that a comparison needs. A clone never gets shallower."""

import re

from remnic_ci.core.errors import RemnicError
from remnic_ci.repo.git import GitFailed
from remnic_ci.repo.repository import Repository

_DEEPENINGS = ("--deepen=32", "--deepen=256", "--deepen=2048", "--unshallow")
_QUIETLY = (
    "--quiet",
    "--no-tags",
    "--no-write-fetch-head",
    "--no-recurse-submodules",
    "--no-auto-gc",
)
_COMMIT_ID = "[0-9a-f]{40}|[0-9a-f]{64}"  # SHA-1 or SHA-256
_ACCESS = "Check that the job has `contents: read`, or check out with `fetch-depth: 0`."


class Unfetchable(RemnicError):
    """The remote does not have the commit, or will not give it."""


class Unrelated(Unfetchable):
    """Two commits share no history."""


def fetch_commit(repository: Repository, commit: str) -> str:
    # An event says "no commit" with an id that is all zeros.
    if not re.fullmatch(_COMMIT_ID, commit) or not commit.strip("0"):
        raise Unfetchable(f"The event names no base commit (`{commit}`). Pass one as `base`.")
    if _is_here(repository, commit):
        return commit
    if repository.shallow:
        _fetch(repository, "--depth=1", "origin", commit)
    else:  # --depth would turn a full clone into a shallow one.
        _fetch(repository, "origin", commit)
    return commit


def fetch_branch(repository: Repository, branch: str) -> str:
    """A branch's or tag's commit on the remote; failing that, as the checkout last saw it."""
    tip = _tip_on_the_remote(repository, branch) or repository.find(f"refs/remotes/origin/{branch}")
    if tip is None:
        raise Unfetchable(f"No branch or tag `{branch}` could be fetched from origin. {_ACCESS}")
    return fetch_commit(repository, tip)


def fetch_merge_base(repository: Repository, base: str, head: str) -> str:
    found = _certain_merge_base(repository, base, head)
    for deepening in _DEEPENINGS:
        if found or not repository.shallow:
            break
        _fetch(repository, deepening, "origin", base, *_where_history_ends(repository, head))
        found = _certain_merge_base(repository, base, head)
    if not found:
        raise Unrelated(f"The head and its base {base[:10]} share no history. Pass another `base`.")
    return found


def _certain_merge_base(repository: Repository, base: str, head: str) -> str | None:
    """With part of the history cut off, an older ancestor can pass for the merge base."""
    found = repository.merge_base(base, head)
    if found and repository.has_history(found, base, head):
        return found
    return None


def _tip_on_the_remote(repository: Repository, name: str) -> str | None:
    # `^{}` is the commit that an annotated tag points at.
    candidates = (f"refs/heads/{name}", f"refs/tags/{name}^{{}}", f"refs/tags/{name}")
    listing = repository.git.attempt("ls-remote", "origin", *candidates) or ""
    commits = {}
    for row in listing.split("\n"):
        commit, _, ref = row.partition("\t")
        commits[ref] = commit
    for ref in candidates:
        if ref in commits:
            return commits[ref]
    return None


def _where_history_ends(repository: Repository, head: str) -> list[str]:
    """The remote has these. It may lack the head, which an earlier step may have committed."""
    history = repository.git.text("rev-list", head, "--").split()
    return sorted(repository.shallow_edge().intersection(history))


def _is_here(repository: Repository, commit: str) -> bool:
    # In a partial clone, asking for an object would fetch it with its whole history.
    found = repository.git.attempt("rev-list", "--missing=print", "--no-walk", commit, "--")
    return found == commit


def _fetch(repository: Repository, *arguments: str) -> None:
    try:
        repository.git.text("fetch", *_QUIETLY, *arguments)
    except GitFailed as error:
        cause = str(error).rstrip(".")
        raise Unfetchable(f"The base could not be fetched: {cause}. {_ACCESS}") from None
