"""`delta`: what happened since you last asked."""

from typing import Annotated

from remnic_ci.commands.delta.marker import move_marker, read_marker
from remnic_ci.core.errors import RemnicError
from remnic_ci.core.parameters import About
from remnic_ci.project.opening import Invocation, Project, reading, writing
from remnic_ci.repo.repository import Repository
from remnic_ci.report.model import Delta
from remnic_ci.review.sides.commits import measure, moved_back, nothing

DEFAULT_KEY = "default"


def delta(
    invocation: Invocation,
    key: Annotated[
        str, About("Whose marker to use, where several readers ask.", metavar="NAME")
    ] = DEFAULT_KEY,
    *,
    peek: Annotated[bool, About("Leave the marker where it is.")] = False,
) -> Delta:
    if peek:
        with reading(invocation, "delta") as project:
            return since_marker(_with_history(project), key)
    with writing(invocation, "delta") as project:
        repository = _with_history(project)
        found = since_marker(repository, key)
        head = repository.find("HEAD")
        if head and found["status"] != "unchanged":
            move_marker(repository, key, head)
        return found


def since_marker(repository: Repository, key: str = DEFAULT_KEY) -> Delta:
    marked = read_marker(repository, key)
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
