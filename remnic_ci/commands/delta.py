"""`delta`: what happened since you last asked."""

import hashlib
import re
from pathlib import Path
from typing import Annotated

from remnic_ci.commands.common.command import Command, lines
from remnic_ci.core.errors import RemnicError
from remnic_ci.core.parameters import About
from remnic_ci.project.opening import Invocation, Project, reading, writing
from remnic_ci.repo.bookkeeping import local_folder
from remnic_ci.repo.repository import Repository
from remnic_ci.repo.writing import write_durably
from remnic_ci.report.model import CommitLine, Delta
from remnic_ci.review.sides.commits import measure, moved_back, nothing

DEFAULT_KEY = "default"
_COMMIT_ID = re.compile("[0-9a-f]{40}|[0-9a-f]{64}")
_NAME_LENGTH = 16
_SHORT_ID = 10


def delta(
    invocation: Invocation,
    key: Annotated[
        str, About("Whose marker to use, where several readers ask.", metavar="NAME")
    ] = DEFAULT_KEY,
    *,
    peek: Annotated[bool, About("Leave the marker where it is.")] = False,
) -> Delta:
    """Say what happened since you last asked."""
    if peek:
        with reading(invocation, "delta") as project:
            return since_marker(_with_history(project), key)
    with writing(invocation, "delta") as project:
        repository = _with_history(project)
        found = since_marker(repository, key)
        head = repository.find("HEAD")
        if head and found["status"] != "unchanged":
            write_durably(_path(repository, key), f"{head}\n".encode())
        return found


def since_marker(repository: Repository, key: str = DEFAULT_KEY) -> Delta:
    marked = _read_marker(repository, key)
    head = repository.find("HEAD")
    if marked is None or head is None:
        return nothing("first_run")
    base = None
    if repository.find(marked):
        base = repository.merge_base(marked, head)
    if base is None:
        summary = "delta unavailable: the commit of your last visit is gone or unrelated"
        return nothing("unreachable_head", summary)
    if base == head != marked:
        return moved_back(repository, marked, head)
    return measure(repository, base, head, repository.changes_between(base, head))


def _with_history(project: Project) -> Repository:
    repository = project.repository
    if repository.git_dir is None:
        raise RemnicError(f"{repository.root} is not a git repository, so it has no history.")
    return repository


def _read_marker(repository: Repository, key: str) -> str | None:
    """The commit at which someone last asked. None if the marker is absent or damaged."""
    try:
        commit = _path(repository, key).read_bytes().decode(errors="replace").strip()
    except OSError:
        return None
    if not _COMMIT_ID.fullmatch(commit):
        return None
    return commit


def _path(repository: Repository, key: str) -> Path:
    # A key may be any text, so it is not used as a file's name.
    name = hashlib.sha256(key.encode("utf-8", "surrogatepass")).hexdigest()[:_NAME_LENGTH]
    return local_folder(repository, "delta") / name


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


DELTA = Command(delta, delta_text)
