"""What `delta` says."""

from remnic_ci.commands.answers.layout import lines
from remnic_ci.report.model import CommitLine, Delta

_SHORT_ID = 10


def delta_text(found: Delta) -> str:
    commits = [commit_line(commit) for commit in found["commits"]]
    commit_rows = _indented(commits, found["commit_count"] or 0)
    file_rows = _indented(found["files"], found["file_count"])
    rows = [found["summary"], *commit_rows]
    if commit_rows and file_rows:
        rows.append("")
    return lines(rows + file_rows)


def commit_line(commit: CommitLine) -> str:
    return f"{commit['id'][:_SHORT_ID]} {commit['subject']}"


def _indented(shown: list[str], total: int) -> list[str]:
    rows = [f"  {item}" for item in shown]
    if total > len(shown):
        rows.append(f"  and {total - len(shown)} more")
    return rows
