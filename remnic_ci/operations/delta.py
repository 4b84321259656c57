"""`delta`: what happened since you last asked."""

from remnic_ci.core.errors import RemnicError
from remnic_ci.delta.marker import move_marker, read_marker
from remnic_ci.delta.measure import measure, nothing
from remnic_ci.project.opening import Invocation, reading, writing
from remnic_ci.repo.repository import Repository
from remnic_ci.report.model import Delta

DEFAULT_KEY = "default"


def delta(invocation: Invocation, key: str = DEFAULT_KEY, *, peek: bool = False) -> Delta:
    with (reading if peek else writing)(invocation, "delta") as project:
        repository = project.repository
        if repository.git_dir is None:
            raise RemnicError(f"{repository.root} is not a git repository, so it has no history.")
        found, head = since_marker(repository, key), repository.find("HEAD")
        if head and not peek and found["status"] != "unchanged":
            move_marker(repository, key, head)
        return found


def since_marker(repository: Repository, key: str = DEFAULT_KEY) -> Delta:
    marked, head = read_marker(repository, key), repository.find("HEAD")
    if marked is None or head is None:
        return nothing("first_run")
    base = repository.merge_base(marked, head) if repository.find(marked) else None
    if base is None:
        summary = "delta unavailable: the commit of your last visit is gone or unrelated"
        return nothing("unreachable_head", summary)
    return measure(repository, base, head, repository.changes_between(base, head))
