"""From a project and its base to a report."""

from pathlib import Path

from remnic_ci.core.errors import GatedOff
from remnic_ci.core.loosening import loosened
from remnic_ci.core.writing import inside
from remnic_ci.delta.measure import measure
from remnic_ci.operations.base import Base
from remnic_ci.operations.check_options import CheckOptions
from remnic_ci.operations.comparing import base_config, change_since
from remnic_ci.operations.project import Project
from remnic_ci.operations.summary import summarised
from remnic_ci.report.build import Policy, build_report
from remnic_ci.report.model import Report
from remnic_ci.review.side import DEFAULT_OUT


def judge(project: Project, base: Base | None, options: CheckOptions, *, inherits: bool) -> Report:
    repository, config = project.repository, project.config
    before, notes = config, list[str]()
    if base:
        before, notes = base_config(
            project, repository.snapshot(base.merge_base, near=project.snapshot)
        )
    if not config["enabled"] and not before["enabled"]:
        raise GatedOff(f"{config.place('enabled')}: `enabled` is false, so nothing was checked.")
    out = project.relative(options.out) if options.out else None
    change = change_since(project, base, [out] if out else [])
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


def output_folder(project: Project, out: Path | None) -> Path:
    path = project.relative(out) if out else DEFAULT_OUT
    # Inside the repository, a committed link could lead the artifacts anywhere.
    return (
        project.repository.cwd / (out or "")
        if path is None
        else inside(project.repository.root, path)
    )
