"""The Action's main job: check the commit that the workflow checked out."""

import sys
from dataclasses import replace

from remnic_ci.commands.check import SARIF_NAME, CheckOptions, judge, output_folder
from remnic_ci.core.errors import GatedOff, RemnicError
from remnic_ci.frontends.action.base import choose_base, refuse_wrong_events
from remnic_ci.frontends.action.checkout import git_environment
from remnic_ci.frontends.action.comment import CommentOptions, pull_request_of
from remnic_ci.frontends.action.links import file_links
from remnic_ci.frontends.action.publishing import NOTHING_FOUND, comment_on, outputs_of, summary_of
from remnic_ci.frontends.action.runner import Runner
from remnic_ci.project.opening import Invocation, Project
from remnic_ci.repo.base import Base
from remnic_ci.repo.writing import write_output
from remnic_ci.report.annotations import annotations
from remnic_ci.report.artifacts import write_artifacts
from remnic_ci.report.model import Report
from remnic_ci.report.sarif import sarif


def run_check(
    invocation: Invocation,
    runner: Runner,
    options: CheckOptions,
    commenting: CommentOptions,
    *,
    site: bool,
) -> bool:
    """Returns the verdict."""
    refuse_wrong_events(runner)
    invocation = replace(invocation, git_environment=git_environment(runner, invocation.folder))
    notes: list[str] = []
    with invocation.repository() as repository:
        if repository.git_dir is None:
            raise RemnicError(
                "There is no git checkout here. Add an actions/checkout step before this one; "
                "in a container, install git before that."
            )
        project = Project(invocation, repository, "HEAD")
        base = choose_base(repository, runner, options.base, notes.append)
        try:
            report = judge(project, base, options, inherits=True)
        except GatedOff as closed:
            invocation.remark(str(closed))
            runner.write_outputs(NOTHING_FOUND)
            return True
        report["notes"] = [*notes, *report["notes"]]
        for note in notes:
            invocation.remark(note)
        _leave_artifacts(project, runner, report, options, commenting)
        if site:
            from remnic_ci.commands.site.command import write_page

            # Links to the default branch leave the page the same for the same tree.
            write_page(project, options.out, runner.files_url("HEAD"))
        _publish(project, runner, report, base, commenting)
    return report["ok"]


def _leave_artifacts(
    project: Project,
    runner: Runner,
    report: Report,
    options: CheckOptions,
    commenting: CommentOptions,
) -> None:
    folder = output_folder(project, options.out)
    write_artifacts(report, folder, project.repository.root)
    write_output(folder / SARIF_NAME, sarif(report).encode())
    runner.write_outputs({"report-dir": folder, "artifact-name": commenting.artifact_name})


def _publish(
    project: Project, runner: Runner, report: Report, base: Base | None, commenting: CommentOptions
) -> None:
    links = file_links(runner, project.repository, base)
    sys.stdout.write(annotations(report))
    runner.write_summary(summary_of(report, links))
    runner.write_outputs(outputs_of(report))
    pull = pull_request_of(runner)
    # With no base, as on a review event, the comment would lose all that it says of the change.
    if base and pull:
        comment_on(runner, pull, commenting, report, links)
