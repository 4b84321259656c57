"""The two jobs that the action does: check a commit, or comment from a finished check."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from remnic_ci.core.errors import GatedOff, RemnicError
from remnic_ci.core.http import field_of
from remnic_ci.github.api import Api, ApiTrouble, Forbidden
from remnic_ci.github.base import choose_base, refuse_wrong_events
from remnic_ci.github.comment import CommentOptions, comment_body, has_news, keep_comment
from remnic_ci.github.runner import Runner
from remnic_ci.operations.check import CheckOptions, judge, output_folder
from remnic_ci.project.opening import Invocation, Project
from remnic_ci.report.annotations import annotations, command
from remnic_ci.report.artifacts import write_artifacts
from remnic_ci.report.markdown import within
from remnic_ci.report.model import Report, count

_SUMMARY_BYTES = 1_000_000
_SUMMARY_ITEMS = 400


def run_check(
    invocation: Invocation, runner: Runner, options: CheckOptions, commenting: CommentOptions
) -> bool:
    """Returns the verdict."""
    refuse_wrong_events(runner)
    invocation = replace(invocation, git_environment=runner.git_environment())
    notes: list[str] = []
    with invocation.repository() as repository:
        if repository.git_dir is None:
            raise RemnicError(
                "There is no git checkout here. Add an actions/checkout step before this one."
            )
        project = Project(invocation, repository, "HEAD")
        base = choose_base(repository, runner, options.base, notes.append)
        try:
            report = judge(project, base, options, inherits=True)
        except GatedOff as closed:
            invocation.remark(str(closed))
            return True
        folder = output_folder(project, options.out)
    report["notes"] = [*notes, *report["notes"]]
    for note in notes:
        invocation.remark(note)
    write_artifacts(report, folder)
    sys.stdout.write(annotations(report))
    files_url = runner.files_url(
        runner.event_field("pull_request.head.sha") or report["head"] or ""
    )
    runner.write_summary(
        within(report, _SUMMARY_BYTES, most=_SUMMARY_ITEMS, files_url=files_url, with_delta=True)
    )
    runner.write_outputs(
        {**_outputs(report), "report-dir": folder, "artifact-name": commenting.artifact_name}
    )
    # With no base, as on a review event, the comment would lose all that it says of the change.
    if base and (number := runner.event_field("pull_request.number")):
        with _comment_trouble_as_warning():
            _comment(runner, number, report, commenting, files_url)
    return report["ok"]


def comment_from_report(runner: Runner, folder: Path, commenting: CommentOptions) -> None:
    """The report comes from a fork's run, so only the event says which pull request it is for."""
    from remnic_ci.report.untrusted import load_report

    head = runner.event_field("workflow_run.head_sha")
    if not head:
        raise RemnicError(
            "`from-report` is for the `workflow_run` event, which names the checked commit."
        )
    report = load_report(folder)
    runner.write_outputs(_outputs(report))
    with _comment_trouble_as_warning():
        numbers = _pull_requests_at(runner, head)
        if not numbers:
            message = f"No open pull request has {head[:10]} as its head, so none gets a comment."
            print(command("notice", message))
        for number in numbers:
            _comment(runner, number, report, commenting, runner.files_url(head))


def _pull_requests_at(runner: Runner, head: str) -> list[str]:
    """The numbers of the open pull requests from the run's branch that still end in `head`."""
    owner = runner.event_field("workflow_run.head_repository.owner.login")
    if not owner:
        owner, _, _ = runner.event_field("workflow_run.head_repository.full_name").partition("/")
    branch = runner.event_field("workflow_run.head_branch")
    path = f"/repos/{runner.repository}/pulls"
    pulls = _api(runner).pages(path, state="open", head=f"{owner}:{branch}")
    return [field_of(pull, "number") for pull in pulls if field_of(pull, "head.sha") == head]


def _outputs(report: Report) -> dict[str, object]:
    return {
        "ok": report["ok"],
        "errors": count(report, "error"),
        "warnings": count(report, "warning"),
        "card-changed": bool(report["changes"]),
    }


def _comment(
    runner: Runner, number: str, report: Report, options: CommentOptions, files_url: str
) -> None:
    if options.when == "never":
        return
    body = comment_body(report, options, files_url)
    create = options.when == "always" or has_news(report)
    keep_comment(_api(runner), runner.repository, number, body, create=create)


def _api(runner: Runner) -> Api:
    if not runner.token:
        raise ApiTrouble("GITHUB_TOKEN is not set")
    return Api(runner.api_url, runner.token)


@contextmanager
def _comment_trouble_as_warning() -> Iterator[None]:
    try:
        yield
    except Forbidden as refusal:
        remedy = "Give the job `pull-requests: write`; a fork's needs the `workflow_run` recipe."
        print(command("warning", f"The comment was not posted: {refusal}. {remedy}"))
    except ApiTrouble as trouble:
        print(command("warning", f"The comment was not posted: {trouble}. The verdict stands."))
