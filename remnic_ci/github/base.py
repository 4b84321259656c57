"""What each event compares the checked-out commit with."""

import re
from collections.abc import Callable
from contextlib import suppress

from remnic_ci.core.errors import RemnicError
from remnic_ci.github.runner import Runner
from remnic_ci.repo.base import Base
from remnic_ci.repo.history import (
    Unfetchable,
    Unrelated,
    fetch_branch,
    fetch_commit,
    fetch_merge_base,
)
from remnic_ci.repo.repository import Repository

_REFUSED = {
    "pull_request_target": "On `pull_request_target` the checkout is not the pull request, so a "
    "pass would be false. Use `pull_request`; to comment on forks, add a `workflow_run` workflow.",
    "workflow_run": "On `workflow_run` there is nothing to check. Download the check's artifact "
    "and pass its folder as `from-report`.",
}


def refuse_wrong_events(runner: Runner) -> None:
    if runner.event_name in _REFUSED:
        raise RemnicError(_REFUSED[runner.event_name])


def choose_base(
    repository: Repository, runner: Runner, given: str | None, note: Callable[[str], None]
) -> Base | None:
    head = repository.resolve("HEAD")
    if given:
        return _given(repository, runner, head, given)
    if runner.event_name == "pull_request":
        return _pull_request(repository, runner, head)
    if runner.event_name == "merge_group":
        commit = fetch_commit(repository, runner.event_field("merge_group.base_sha"))
        return Base(commit, commit)
    if runner.event_name == "push" and runner.event_field("ref").startswith("refs/heads/"):
        default = runner.event_field("repository.default_branch")
        if not default or runner.event_field("ref") == f"refs/heads/{default}":
            return _before_the_push(repository, runner, head, note)
        with suppress(Unrelated):  # An orphan branch, such as gh-pages, stands alone.
            return _against_branch(repository, head, default)
    return None


def _given(repository: Repository, runner: Runner, head: str, revision: str) -> Base:
    if revision == "auto" and (default := runner.event_field("repository.default_branch")):
        return _against_branch(repository, head, default)
    tip = _commit_named(repository, revision)
    return Base(tip, fetch_merge_base(repository, tip, head), revision)


def _commit_named(repository: Repository, revision: str) -> str:
    with suppress(Unfetchable):
        return fetch_commit(repository, revision)
    if revision == "auto":
        local = repository.default_branch()
    else:
        local = repository.find(revision)
    name = re.sub("^(origin|refs/heads|refs/tags)/", "", revision)
    return local or fetch_branch(repository, name)


def _pull_request(repository: Repository, runner: Runner, head: str) -> Base:
    branch = runner.event_field("pull_request.base.ref")
    parents = repository.parents(head)
    if _is_test_merge(runner, head, parents) or _has_landed(runner, head, parents):
        # The event's base.sha goes stale, and would blame the PR for what landed since.
        commit = fetch_commit(repository, parents[0])
        return Base(commit, commit, f"origin/{branch}")
    base = _against_branch(repository, head, branch)
    if base.merge_base == head and head != runner.event_field("pull_request.head.sha"):
        raise RemnicError(
            "The checkout is the base branch, not the pull request, so a pass would be false. "
            "Remove `ref:` from the checkout step."
        )
    return base


def _is_test_merge(runner: Runner, head: str, parents: list[str]) -> bool:
    """Whether the head is the commit in which GitHub tries the pull request on its base."""
    proposed = runner.event_field("pull_request.head.sha")
    if head == proposed or len(parents) != 2:
        return False
    _base, merged = parents
    return merged == proposed or head == runner.sha


def _has_landed(runner: Runner, head: str, parents: list[str]) -> bool:
    """Whether the head is what the pull request became when it was merged."""
    is_merged = runner.event_field("pull_request.merged") == "True"
    return is_merged and head == runner.sha and bool(parents)


def _against_branch(repository: Repository, head: str, branch: str) -> Base:
    tip = fetch_branch(repository, branch)
    return Base(tip, fetch_merge_base(repository, tip, head), f"origin/{branch}")


def _before_the_push(
    repository: Repository, runner: Runner, head: str, note: Callable[[str], None]
) -> Base | None:
    try:
        before = fetch_commit(repository, runner.event_field("before"))
        return Base(before, fetch_merge_base(repository, before, head), name=before)
    except Unfetchable:
        parents = repository.parents(head)
    if not parents:
        return None
    note("The commit before this push is not available, so the head's first parent is the base.")
    parent = fetch_commit(repository, parents[0])
    return Base(parent, parent, name=parent)
