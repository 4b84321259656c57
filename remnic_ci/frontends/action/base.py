"""What each event compares the checked-out commit with."""

import re
from collections.abc import Callable
from contextlib import suppress

from remnic_ci.core.errors import RemnicError
from remnic_ci.frontends.action.runner import Runner
from remnic_ci.repo.base import Base
from remnic_ci.repo.git import fields
from remnic_ci.repo.history import (
    Unfetchable,
    Unrelated,
    fetch_branch,
    fetch_commit,
    fetch_merge_base,
    fetch_until_found,
    is_commit_id,
)
from remnic_ci.repo.repository import Repository

Note = Callable[[str], None]
_REFUSED = {
    "pull_request_target": "On `pull_request_target` the checkout is not the pull request, so a "
    "pass would be false. Use `pull_request`; to comment on forks, add a `workflow_run` workflow.",
    "workflow_run": "On `workflow_run` there is nothing to check. Download the check's artifact "
    "and pass its folder as `from-report`.",
}
_BEFORE_A_BRANCH = r"^(?:(?:refs/)?(?:remotes/)?origin/|refs/heads/|refs/tags/)"
_SHORT_ID = "[0-9a-f]{7,}"


def refuse_wrong_events(runner: Runner) -> None:
    if runner.event_name in _REFUSED:
        raise RemnicError(_REFUSED[runner.event_name])


def choose_base(
    repository: Repository, runner: Runner, given: str | None, note: Note
) -> Base | None:
    head = repository.resolve("HEAD")
    default = runner.event_field("repository.default_branch")
    if given in ("auto", "origin/HEAD") and default:
        return _against_branch(repository, head, default, note)
    if given:
        return _given(repository, head, given, note)
    if runner.event_name == "pull_request":
        return _pull_request(repository, runner, head, note)
    if runner.event_name == "merge_group":
        commit = fetch_commit(repository, runner.event_field("merge_group.base_sha"))
        return Base(commit, commit)
    ref = runner.event_field("ref")
    if runner.event_name == "push" and ref.startswith("refs/heads/"):
        if not default or ref == f"refs/heads/{default}":
            return _before_the_push(repository, runner, head, note)
        with suppress(Unrelated):  # An orphan branch, such as gh-pages, stands alone.
            return _against_branch(repository, head, default, note)
    return None


def _given(repository: Repository, head: str, revision: str, note: Note) -> Base:
    # `main~2` is the name `main` and the steps `~2`.
    name, *_ = re.split("[~^]", revision)
    steps = revision.removeprefix(name)
    start = _commit_named(repository, head, name, note)
    tip = start and fetch_until_found(repository, start + steps, start)
    if not tip:
        raise Unfetchable(
            f"The base `{revision}` is neither on origin nor in the checkout. "
            "Name a branch, a tag or a commit."
        )
    merge_base = fetch_merge_base(repository, tip, head)
    if steps or name in ("HEAD", "@", "FETCH_HEAD"):
        # These mean something else in the clone of whoever reads a hint.
        return Base(tip, merge_base, name=tip)
    return Base(tip, merge_base, name=revision)


def _commit_named(repository: Repository, head: str, name: str, note: Note) -> str | None:
    if name in ("HEAD", "@", "FETCH_HEAD"):
        return repository.find(name)
    if name == "auto":
        return repository.default_branch()
    if is_commit_id(name):
        return fetch_commit(repository, name)
    commit = _newest(repository, re.sub(_BEFORE_A_BRANCH, "", name), name, note)
    if commit is None and re.fullmatch(_SHORT_ID, name):
        return fetch_until_found(repository, name, head)
    return commit


def _newest(repository: Repository, branch: str, local_name: str, note: Note) -> str | None:
    """A branch or tag as origin has it; failing that, as the checkout last saw it."""
    local = repository.find(local_name) or repository.find(f"refs/remotes/origin/{branch}")
    try:
        return fetch_branch(repository, branch) or local
    except Unfetchable:
        if local is None:
            raise
    note(f"`{branch}` could not be fetched from origin, so the checkout's copy of it is the base.")
    return local


def _against_branch(repository: Repository, head: str, branch: str, note: Note) -> Base:
    tip = _newest(repository, branch, f"refs/remotes/origin/{branch}", note)
    if tip is None:
        raise Unfetchable(f"There is no branch `{branch}` on origin. Pass another as `base`.")
    return Base(tip, fetch_merge_base(repository, tip, head), f"origin/{branch}")


def _pull_request(repository: Repository, runner: Runner, head: str, note: Note) -> Base:
    branch = runner.event_field("pull_request.base.ref")
    parents = repository.parents(head)
    # The event's base.sha goes stale, and would blame the PR for what landed since.
    if _is_test_merge(runner, head, parents):
        commit = fetch_commit(repository, parents[0])
        return Base(commit, commit, f"origin/{branch}")
    if _has_landed(runner, head, parents):
        commit = fetch_commit(repository, _landed_on(repository, runner, head, note))
        return Base(commit, commit, f"origin/{branch}")
    base = _against_branch(repository, head, branch, note)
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


def _landed_on(repository: Repository, runner: Runner, head: str, note: Note) -> str:
    """The commit below all that a merged pull request left: a merge, a squash, or rebased copies.

    The event does not say which it was, but a copy keeps its original's author, date and subject.
    """
    try:
        proposed = fetch_commit(repository, runner.event_field("pull_request.head.sha"))
        if proposed == head:  # A fast-forward.
            old_tip = fetch_commit(repository, runner.event_field("pull_request.base.sha"))
            return fetch_merge_base(repository, old_tip, head)
        fork = fetch_merge_base(repository, proposed, head)
    except Unfetchable:
        note(
            "The pull request's commits are not available, so only the last that landed is judged."
        )
        return repository.parents(head)[0]
    originals = _authorships(repository, "--no-merges", f"{fork}..{proposed}")
    copies = 0
    for landed in _authorships(repository, "--first-parent", f"{fork}..{head}"):
        if landed not in originals:
            break
        originals.remove(landed)
        copies += 1
    return repository.resolve(f"{head}~{max(copies, 1)}")


def _authorships(repository: Repository, *range_: str) -> list[str]:
    return fields(repository.git.text("log", "-z", "--format=%ae %at %s", *range_, "--"))


def _before_the_push(repository: Repository, runner: Runner, head: str, note: Note) -> Base | None:
    """Not the merge base: that would overlook all that a forced push drops."""
    try:
        before = fetch_commit(repository, runner.event_field("before"))
        if not _builds_on(repository, head, before):
            note(
                "This push dropped commits. To get them back, run "
                f"`git fetch origin {before}` and `git merge FETCH_HEAD`."
            )
        return Base(before, before, name=before)
    except Unfetchable:
        parents = repository.parents(head)
    if not parents:
        return None
    note("The commit before this push is not available, so the head's first parent is the base.")
    parent = fetch_commit(repository, parents[0])
    return Base(parent, parent, name=parent)


def _builds_on(repository: Repository, head: str, commit: str) -> bool:
    try:
        return fetch_merge_base(repository, commit, head) == commit
    except Unrelated:
        return False
