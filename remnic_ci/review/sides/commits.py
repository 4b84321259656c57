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
    if base == head and not changes:
        return nothing("unchanged")
    count, commits = _commits(repository, base, head)
    return _changed(changes, count, commits, plural(count, "commit") if count else "")


def moved_back(repository: Repository, marked: str, head: str) -> Delta:
    """After a reset there is no new commit, yet the files are not those of the last visit."""
    undone = int(repository.git.text("rev-list", "--count", f"{head}..{marked}", "--"))
    changes = repository.changes_between(marked, head)
    return _changed(changes, 0, [], f"moved back by {plural(undone, 'commit')}")


def latest_commits(repository: Repository, revisions: str, most: int) -> list[CommitLine]:
    log = repository.git.text("log", "-z", f"-{most}", "--format=%H %s", revisions, "--")
    commits = []
    for row in fields(log):
        commit, _, subject = row.partition(" ")
        commits.append(CommitLine(id=commit, subject=subject))
    return commits


def _changed(
    changes: Sequence[FileChange], count: int | None, commits: list[CommitLine], how: str
) -> Delta:
    files = sorted(change.new or change.old or "" for change in changes)
    return Delta(
        status="changed",
        commit_count=count,
        file_count=len(files),
        commits=commits,
        files=files[:MOST_FILES],
        summary=", ".join(filter(None, (how, f"{plural(len(files), 'file')} changed"))),
    )


def _commits(repository: Repository, base: str, head: str) -> tuple[int | None, list[CommitLine]]:
    """How many there are, and the latest. A shallow clone may not know."""
    if base == head:
        return 0, []
    if not repository.has_history(base, head):
        return None, []
    span = f"{base}..{head}"
    commits = latest_commits(repository, span, MOST_COMMITS)
    if len(commits) < MOST_COMMITS:
        return len(commits), commits
    return int(repository.git.text("rev-list", "--count", span, "--")), commits
