"""Reading the sides of a change."""

from collections.abc import Collection
from typing import NamedTuple

from remnic_ci.core.errors import GatedOff, RemnicError
from remnic_ci.core.paths import is_within
from remnic_ci.project.config.loading import default_config
from remnic_ci.project.config.model import Config
from remnic_ci.project.config.settings import ENABLED
from remnic_ci.project.opening import Project
from remnic_ci.repo.base import Base
from remnic_ci.repo.snapshot import FileChange, Snapshot
from remnic_ci.report.artifacts import DEFAULT_OUT
from remnic_ci.report.model import Delta
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.commits import measure
from remnic_ci.review.sides.config_in_force import stricter_of
from remnic_ci.review.sides.side import Side


class BaseConfig(NamedTuple):
    config: Config
    # Why the defaults stand in for it.
    problem: str = ""


def base_config(project: Project, snapshot: Snapshot) -> BaseConfig:
    """A broken one is ignored: the change may well be its repair."""
    try:
        return BaseConfig(project.config_of(snapshot))
    except RemnicError as error:
        return BaseConfig(default_config(project.invocation.overrides), str(error))


def change_to_check(
    project: Project, base: Base | None, out: Collection[str] = (), lists_inherited: bool = False
) -> Change:
    """Raises GatedOff if the master gate is off on both sides."""
    _require_enabled(project, base)
    change = change_since(project, base, out)
    change.lists_inherited = lists_inherited
    change.head.require_configured_logs()
    return change


def change_since(project: Project, base: Base | None, out: Collection[str] = ()) -> Change:
    if base is None:
        return Change(_side_of(project, project.config, out))
    repository = project.repository
    forked = newest = repository.snapshot(base.merge_base, near=project.snapshot)
    if base.tip != base.merge_base:
        newest = repository.snapshot(base.tip, near=forked)
    tip_config = base_config(project, newest).config
    head = _side_of(project, stricter_of(tip_config, project.config), out)
    older = tip = head.beside(newest, tip_config)
    if forked is not newest:
        older = _beside(project, head, forked)
    files = repository.changes(forked, project.snapshot)
    return Change(head, older, tip, [file for file in files if not _is_artifact(file, out)])


def change_delta(project: Project, change: Change) -> Delta | None:
    """The commits and files of a change, if it has a base."""
    base = change.base and change.base.snapshot.commit
    if not base or not change.head.config.allows("delta"):
        return None
    head = project.snapshot.commit or project.repository.checked_out()[0]
    return measure(project.repository, base, head, change.files)


def default_branch_side(project: Project, head: Side) -> Side | None:
    """For new numbers, which must be free there too."""
    tip = project.repository.default_branch()
    if tip is None:
        return None
    return _beside(project, head, project.repository.snapshot(tip))


def _side_of(project: Project, config: Config, out: Collection[str]) -> Side:
    # The caller has asked the master gate, which a change cannot close on itself.
    config = config.replacing(ENABLED, True)
    return Side(project.snapshot, config, out, project.config, project.repository.cache)


def _beside(project: Project, head: Side, snapshot: Snapshot) -> Side:
    return head.beside(snapshot, base_config(project, snapshot).config)


def _is_artifact(file: FileChange, out: Collection[str]) -> bool:
    path = file.new or file.old or ""
    return any(is_within(path, folder) for folder in (DEFAULT_OUT, *out))


def _require_enabled(project: Project, base: Base | None) -> None:
    """A change cannot close the gate on itself, nor escape it by starting before it opened."""
    if project.config[ENABLED]:
        return
    if base:
        for commit in (base.merge_base, base.tip):
            snapshot = project.repository.snapshot(commit, near=project.snapshot)
            if base_config(project, snapshot).config[ENABLED]:
                return
    place = project.config.place(ENABLED.key)
    raise GatedOff(f"{place}: `enabled` is false, so nothing was checked.")
