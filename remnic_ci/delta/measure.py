"""The commits and files of a change, capped for reading but counted in full."""

from collections.abc import Sequence

from remnic_ci.repo.git import fields
from remnic_ci.repo.repository import Repository
from remnic_ci.repo.snapshot import FileChange
from remnic_ci.report.model import CommitLine, Delta, DeltaStatus
from remnic_ci.text.phrases import plural

MOST_COMMITS, MOST_FILES = 20, 50


def nothing(status: DeltaStatus, summary: str = "") -> Delta:
    return Delta(status=status, commit_count=0, file_count=0, commits=[], files=[], summary=summary)


def measure(repository: Repository, base: str, head: str, changes: Sequence[FileChange]) -> Delta:
    files = sorted(change.new or change.old or "" for change in changes)
    if base == head and not files:
        return nothing("unchanged")
    count, commits = (0, []) if base == head else _commits(repository, base, head)
    summary = f"{plural(len(files), 'file')} changed"
    return Delta(
        status="changed",
        commit_count=count,
        file_count=len(files),
        commits=commits,
        files=files[:MOST_FILES],
        summary=f"{plural(count, 'commit')}, {summary}" if count else summary,
    )


def _commits(repository: Repository, base: str, head: str) -> tuple[int | None, list[CommitLine]]:
    if not repository.has_history(base, head):
        return None, []
    span = f"{base}..{head}"
    log = repository.git.text("log", "-z", f"-{MOST_COMMITS}", "--format=%H %s", span, "--")
    rows = (row.partition(" ") for row in fields(log))
    commits = [CommitLine(id=commit, subject=subject) for commit, _, subject in rows]
    if len(commits) < MOST_COMMITS:
        return len(commits), commits
    return int(repository.git.text("rev-list", "--count", span, "--")), commits
