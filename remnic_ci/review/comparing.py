"""Reading the sides of a change."""

from collections.abc import Collection

from remnic_ci.config.loading import default_config
from remnic_ci.config.model import Config
from remnic_ci.config.settings import ENABLED
from remnic_ci.core.errors import RemnicError
from remnic_ci.core.paths import is_within
from remnic_ci.project.opening import Project
from remnic_ci.repo.base import Base
from remnic_ci.repo.snapshot import Snapshot
from remnic_ci.review.change import Change
from remnic_ci.review.side import DEFAULT_OUT, Side


def base_config(project: Project, snapshot: Snapshot) -> tuple[Config, list[str]]:
    """A broken one is ignored, with a note: the change may well be its repair."""
    try:
        return project.config_of(snapshot), []
    except RemnicError as error:
        defaults = default_config(project.invocation.overrides)
        return defaults, [f"The base's configuration is broken and was ignored: {error}"]


def change_since(project: Project, base: Base | None, out: Collection[str] = ()) -> Change:
    # The caller has asked the master gate, which a change cannot close on itself.
    config = project.config.replacing(ENABLED, True)
    head = Side(project.snapshot, config, out)
    if base is None:
        return Change(head)
    repository = project.repository
    snapshot = repository.snapshot(base.merge_base, near=project.snapshot)
    older = tip = head.beside(snapshot, base_config(project, snapshot)[0])
    if base.tip != base.merge_base:
        landed = repository.snapshot(base.tip, near=snapshot)
        tip = head.beside(landed, base_config(project, landed)[0])
    files = [
        file
        for file in repository.changes(snapshot, project.snapshot)
        if not any(is_within(file.new or file.old or "", folder) for folder in (DEFAULT_OUT, *out))
    ]
    return Change(head, older, tip, files)


def default_branch_side(project: Project, head: Side) -> Side | None:
    """For new numbers, which must be free there too."""
    tip = project.repository.default_branch()
    if tip is None:
        return None
    snapshot = project.repository.snapshot(tip)
    return head.beside(snapshot, base_config(project, snapshot)[0])
