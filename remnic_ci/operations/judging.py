"""From a project and its base to a report."""

from pathlib import Path

from remnic_ci.config.settings import ENABLED
from remnic_ci.core.errors import GatedOff
from remnic_ci.core.paths import is_within, join
from remnic_ci.delta.measure import measure
from remnic_ci.operations.check_options import CheckOptions
from remnic_ci.operations.summary import summarised
from remnic_ci.project.opening import Project
from remnic_ci.repo.base import Base
from remnic_ci.repo.writing import inside
from remnic_ci.report.artifacts import ARTIFACTS
from remnic_ci.report.model import Report
from remnic_ci.review.comparing import base_config, change_since
from remnic_ci.review.loosening import loosened
from remnic_ci.review.side import DEFAULT_OUT
from remnic_ci.review.verdict import Policy, build_report


def judge(project: Project, base: Base | None, options: CheckOptions, *, inherits: bool) -> Report:
    repository, config = project.repository, project.config
    before, notes = config, list[str]()
    if base:
        before, notes = base_config(
            project, repository.snapshot(base.merge_base, near=project.snapshot)
        )
        if (
            options.base == "auto"
            and base.name == "auto"
            and not repository.default_branch(or_head=False)
        ):
            notes.append(
                "No default branch was found, so the base is HEAD and no commit is compared."
            )
    if not config[ENABLED] and not before[ENABLED] and not _enabled_on_tip(project, base):
        raise GatedOff(f"{config.place('enabled')}: `enabled` is false, so nothing was checked.")
    change = change_since(project, base, _unscanned(project, options.out))
    change.head.require_configured_logs()
    delta = None
    if base and change.head.config.allows("delta"):
        head = project.snapshot.commit or repository.checked_out()[0]
        delta = measure(repository, base.merge_base, head, change.files)
    policy = Policy(
        options.fail_on, options.include_inherited, inherits, base.name if base else "auto"
    )
    report = build_report(change, policy, loosened(before, config), delta, notes)
    if report["card"]:
        report["card"]["text"] = summarised(project, report["card"]["text"])
    return report


def _enabled_on_tip(project: Project, base: Base | None) -> bool:
    """A branch that started before the check was switched on is checked like any other."""
    return bool(base and base_config(project, project.repository.snapshot(base.tip))[0][ENABLED])


def _unscanned(project: Project, out: Path | None) -> list[str]:
    """The output folder; or only the artifacts, if it is one of the repository's own folders."""
    folder = project.relative(out) if out else None
    if folder is None:
        return []
    artifacts = [join(folder, name) for name in (*ARTIFACTS, ".gitignore")]
    snapshot = project.snapshot
    inside_it = (
        join(f, name)
        for f, names in snapshot.folders.items()
        if is_within(f, folder)
        for name in names
    )
    ours = {*artifacts, *snapshot.untracked}
    return [folder] if folder and all(path in ours for path in inside_it) else artifacts


def output_folder(project: Project, out: Path | None) -> Path:
    path = project.relative(out) if out else DEFAULT_OUT
    # Inside the repository, a committed link could lead the artifacts anywhere.
    return (
        project.repository.cwd / (out or "")
        if path is None
        else inside(project.repository.root, path)
    )
