"""Which commit a link to a file's line must point at."""

from collections.abc import Mapping
from typing import NamedTuple

from remnic_ci.core.errors import RemnicError
from remnic_ci.frontends.action.runner import Runner
from remnic_ci.repo.base import Base
from remnic_ci.repo.git import fields
from remnic_ci.repo.history import fetch_commit
from remnic_ci.repo.repository import Repository


class FileLinks(NamedTuple):
    usual_url: str
    # By path, for the files that need another.
    other_urls: Mapping[str, str]


def file_links(runner: Runner, repository: Repository, base: Base | None) -> FileLinks:
    """Lines are counted in the checked commit, which GitHub makes anew as the base moves.

    A file that is the same in the pull request's head is linked there, so that a rerun leaves
    the comment as it is.
    """
    checked = repository.resolve("HEAD")
    try:
        proposed = fetch_commit(repository, runner.event_field("pull_request.head.sha"))
        options = ("-r", "-z", "--name-only", "--no-renames")
        differing = fields(repository.git.text("diff-tree", *options, proposed, checked))
    except RemnicError:  # This is no pull request, or its head is out of reach.
        proposed = checked
        differing = []
    other_urls = dict.fromkeys(differing, runner.files_url(checked))
    if base:
        for change in repository.changes_between(base.merge_base, checked):
            if change.old and change.old != change.new:
                other_urls[change.old] = runner.files_url(base.merge_base)
    return FileLinks(runner.files_url(proposed), other_urls)
