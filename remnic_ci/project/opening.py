"""Opening a repository for an operation: its files, its configuration and its gates."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from remnic_ci.core.errors import GatedOff, RemnicError
from remnic_ci.project.applying import carry_out
from remnic_ci.project.config.loading import load_config
from remnic_ci.project.config.model import Config
from remnic_ci.project.config.settings import ENABLED, Feature
from remnic_ci.project.invocation import Invocation as Invocation
from remnic_ci.project.plan import Plan
from remnic_ci.repo.bookkeeping import lock
from remnic_ci.repo.repository import Repository
from remnic_ci.repo.snapshot import Snapshot
from remnic_ci.repo.writing import inside


class Project:
    def __init__(
        self, invocation: Invocation, repository: Repository, head: str | Snapshot | None = None
    ) -> None:
        """`head` is a revision or a snapshot; without one, the working tree."""
        self.invocation = invocation
        self.repository = repository
        self.plan = Plan()
        self.snapshot: Snapshot
        if isinstance(head, Snapshot):
            self.snapshot = head
        elif head:
            self.snapshot = repository.snapshot(repository.resolve(head))
        else:
            self.snapshot = repository.working_tree()
        self._config_file = self._locate_config()
        self.config = load_config(self.snapshot, invocation.overrides, self._config_file)

    def config_of(self, other: Snapshot) -> Config:
        """The configuration as another commit had it."""
        file = self._config_file
        if isinstance(file, str) and file not in other:
            file = None
        return load_config(other, self.invocation.overrides, file)

    def require(self, feature: Feature | None = None) -> None:
        if not self.config[ENABLED]:
            raise self._gated_off("enabled")
        if feature and not self.config.allows(feature):
            raise self._gated_off(f"{feature}.enabled")

    def relative(self, path: Path) -> str | None:
        """A path given on the command line, as the repository names it; None if outside."""
        whole = self.repository.cwd / path
        for spelling in (whole, whole.resolve()):
            if spelling.is_relative_to(self.repository.root) and ".." not in spelling.parts:
                return "/".join(spelling.relative_to(self.repository.root).parts)
        return None

    def _gated_off(self, key: str) -> GatedOff:
        return GatedOff(f"{self.config.place(key)}: `{key}` is false. Set it to true to use this.")

    def _locate_config(self) -> str | Path | None:
        """A file of the repository is read from each side, so that a change to it is seen."""
        given = self.invocation.config_file
        if given is None:
            return None
        path = self.relative(given)
        if path is None:
            return self.repository.cwd / given
        if path in self.snapshot:
            return path
        return inside(self.repository.root, path)


@contextmanager
def reading(
    invocation: Invocation, feature: Feature | None = None, head: str | None = None
) -> Iterator[Project]:
    with invocation.repository() as repository:
        project = Project(invocation, repository, head)
        project.require(feature)
        yield project


@contextmanager
def writing(invocation: Invocation, feature: Feature | None = None) -> Iterator[Project]:
    """What the block saves is written when it ends, unless it raises.

    The gates are asked before the lock is made, and the files are listed after it is held.
    """
    with reading(invocation, feature) as gated, lock(gated.repository):
        project = Project(invocation, gated.repository)
        yield project
        carry_out(project.repository, project.plan)
    for remark in project.plan.remarks:
        invocation.remark(remark)


def required_text(**values: str | None) -> None:
    for name, value in values.items():
        if not (value or "").strip():
            raise RemnicError(f"`{name.replace('_', '-')}` cannot be empty. Say it in a sentence.")
