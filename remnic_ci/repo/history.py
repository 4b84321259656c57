"""Fetching just the history that a comparison needs. A clone never gets shallower."""

import re

from remnic_ci.core.errors import RemnicError
from remnic_ci.repo.git import QUIET_FETCH, GitFailed
from remnic_ci.repo.repository import Repository

_DEEPENINGS = ("--deepen=32", "--deepen=256", "--deepen=2048", "--unshallow")
_COMMIT_ID = "[0-9a-f]{40}|[0-9a-f]{64}"  # SHA-1 or SHA-256
_ACCESS = "Check that the job has `contents: read`, or check out with `fetch-depth: 0`."


class Unfetchable(RemnicError):
    """The remote does not have the commit, or will not give it."""


class Unrelated(Unfetchable):
    """Two commits share no history."""


def is_commit_id(text: str) -> bool:
    # An event says "no commit" with an id that is all zeros.
    return bool(re.fullmatch(_COMMIT_ID, text) and text.strip("0"))


def fetch_commit(repository: Repository, commit: str) -> str:
    if not is_commit_id(commit):
        raise Unfetchable(f"The event names no base commit (`{commit}`). Pass one as `base`.")
    if _is_here(repository, commit):
        return commit
    if repository.shallow:
        _fetch(repository, "--depth=1", "origin", commit)
    else:  # --depth would turn a full clone into a shallow one.
        _fetch(repository, "origin", commit)
    return commit


def fetch_branch(repository: Repository, name: str) -> str | None:
    """The commit of a branch or tag as the remote has it now, if it has one of that name."""
    # `^{}` is the commit that an annotated tag points at.
    candidates = (f"refs/heads/{name}", f"refs/tags/{name}^{{}}", f"refs/tags/{name}")
    commits = {}
    for row in _ask_the_remote(repository, "ls-remote", "origin", *candidates).splitlines():
        commit, _, ref = row.partition("\t")
        commits[ref] = commit
    for ref in candidates:
        if ref in commits:
            return fetch_commit(repository, commits[ref])
    return None


def fetch_until_found(repository: Repository, revision: str, tip: str) -> str | None:
    """A commit in the history of `tip`, such as `TIP~3`, which a shallow clone may lack."""
    found = repository.find(revision)
    for deepening in _DEEPENINGS:
        edge = not found and repository.shallow and _where_history_ends(repository, tip)
        if not edge:
            break
        _fetch(repository, deepening, "origin", *edge)
        found = repository.find(revision)
    return found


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


def _where_history_ends(repository: Repository, head: str) -> list[str]:
    """The remote has these. It may lack the head, which an earlier step may have committed."""
    history = repository.git.text("rev-list", head, "--").split()
    return sorted(repository.shallow_edge().intersection(history))


def _is_here(repository: Repository, commit: str) -> bool:
    # In a partial clone, asking for an object would fetch it with its whole history.
    found = repository.git.attempt("rev-list", "--missing=print", "--no-walk", commit, "--")
    return found == commit


def _fetch(repository: Repository, *arguments: str) -> None:
    _ask_the_remote(repository, "fetch", *QUIET_FETCH, *arguments)
    # A running reader would keep its old idea of where history ends.
    repository.objects.close()


def _ask_the_remote(repository: Repository, *command: str) -> str:
    try:
        return repository.git.text(*command)
    except GitFailed as error:
        cause = str(error).rstrip(".")
        raise Unfetchable(f"The base could not be fetched: {cause}. {_ACCESS}") from None
