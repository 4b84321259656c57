"""The commits and files of a change, capped for reading but counted in full."""

from collections.abc import Sequence

from remnic_ci.core.text.phrases import plural
from remnic_ci.repo.git import fields
from remnic_ci.repo.repository import Repository
from remnic_ci.repo.snapshot import FileChange
from remnic_ci.report.model import CommitLine, Delta, DeltaStatus

MOST_COMMITS = 20
MOST_FILES = 50


def nothing(status: DeltaStatus, summary: str = "") -> Delta:
    return Delta(status=status, commit_count=0, file_count=0, commits=[], files=[], summary=summary)


def measure(repository: Repository, base: str, head: str, changes: Sequence[FileChange]) -> Delta:
    files = _paths(changes)
    if base == head and not files:
        return nothing("unchanged")
    count: int | None = 0
    commits: list[CommitLine] = []
    if base != head:
        count, commits = _commits(repository, base, head)
    summary = f"{plural(len(files), 'file')} changed"
    if count:
        summary = f"{plural(count, 'commit')}, {summary}"
    return Delta(
        status="changed",
        commit_count=count,
        file_count=len(files),
        commits=commits,
        files=files[:MOST_FILES],
        summary=summary,
    )


def moved_back(repository: Repository, marked: str, head: str) -> Delta:
    """After a reset there is no new commit, yet the files are not those of the last visit."""
    files = _paths(repository.changes_between(marked, head))
    undone = int(repository.git.text("rev-list", "--count", f"{head}..{marked}", "--"))
    return Delta(
        status="changed",
        commit_count=0,
        file_count=len(files),
        commits=[],
        files=files[:MOST_FILES],
        summary=f"moved back by {plural(undone, 'commit')}, {plural(len(files), 'file')} changed",
    )


def latest_commits(repository: Repository, revisions: str, most: int) -> list[CommitLine]:
    log = repository.git.text("log", "-z", f"-{most}", "--format=%H %s", revisions, "--")
    commits = []
    for row in fields(log):
        commit, _, subject = row.partition(" ")
        commits.append(CommitLine(id=commit, subject=subject))
    return commits


def _paths(changes: Sequence[FileChange]) -> list[str]:
    return sorted(change.new or change.old or "" for change in changes)


def _commits(repository: Repository, base: str, head: str) -> tuple[int | None, list[CommitLine]]:
    """How many there are, and the latest. A shallow clone may not know."""
    if not repository.has_history(base, head):
        return None, []
    span = f"{base}..{head}"
    commits = latest_commits(repository, span, MOST_COMMITS)
    if len(commits) < MOST_COMMITS:
        return len(commits), commits
    return int(repository.git.text("rev-list", "--count", span, "--")), commits
