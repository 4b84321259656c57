"""The Action's second job: comment for a fork's run, whose own token is read-only."""

from pathlib import Path

from remnic_ci.core.errors import RemnicError
from remnic_ci.core.http import field_of
from remnic_ci.frontends.action.comment import (
    CommentOptions,
    PullRequest,
    api_of,
    keep_comment,
    trouble_as_warning,
)
from remnic_ci.frontends.action.failure import failure_markdown
from remnic_ci.frontends.action.links import FileLinks
from remnic_ci.frontends.action.publishing import comment_on, outputs_of
from remnic_ci.frontends.action.runner import Runner
from remnic_ci.repo.history import is_commit_id
from remnic_ci.report.annotations import command
from remnic_ci.report.untrusted import load_report


def comment_from_report(runner: Runner, folder: Path, commenting: CommentOptions) -> None:
    """A fork wrote the report, so only the event says which pull request it is for."""
    head = runner.event_field("workflow_run.head_sha")
    if not head:
        raise RemnicError(
            "`from-report` is for the `workflow_run` event, which names the checked commit."
        )
    conclusion = runner.event_field("workflow_run.conclusion")
    if conclusion and not (folder / "report.json").exists():
        _explain_no_report(runner, folder, conclusion, commenting)
        return
    report = load_report(folder)
    runner.write_outputs(outputs_of(report))
    # The report's lines are counted in the commit that it names.
    checked = report["head"] or ""
    if not is_commit_id(checked):
        checked = head
    for pull in _pull_requests(runner):
        comment_on(runner, pull, commenting, report, FileLinks(runner.files_url(checked), {}))


def _explain_no_report(
    runner: Runner, folder: Path, conclusion: str, commenting: CommentOptions
) -> None:
    if conclusion in ("failure", "timed_out", "startup_failure"):
        reason = "The check's run failed and left no report."
        log = runner.run_url(runner.event_field("workflow_run.id"))
        text = f"{failure_markdown(reason)}\n[Its log]({log}) says why.\n"
        runner.write_outputs({"ok": False, "failure": reason})
        for pull in _pull_requests(runner):
            keep_comment(runner, pull, commenting, text, is_news=True)
    elif conclusion == "success":
        causes = "The check is switched off, or its artifact was not uploaded or downloaded."
        print(command("warning", f"There is no report in {folder}, so no comment. {causes}"))
    else:
        print(command("notice", f"The check's run ended as `{conclusion}` and left no report."))


def _pull_requests(runner: Runner) -> list[PullRequest]:
    """The open ones from the run's branch that still end in the commit that it checked."""
    head = runner.event_field("workflow_run.head_sha")
    branch = runner.event_field("workflow_run.head_branch")
    owner = runner.event_field("workflow_run.head_repository.owner.login")
    if not owner:
        owner, _, _ = runner.event_field("workflow_run.head_repository.full_name").partition("/")
    found = []
    with trouble_as_warning():
        path = f"/repos/{runner.repository}/pulls"
        for pull in api_of(runner).pages(path, state="open", head=f"{owner}:{branch}"):
            if field_of(pull, "head.sha") == head:
                found.append(PullRequest(field_of(pull, "number"), head))
        if not found:
            message = f"No open pull request has {head[:10]} as its head, so none gets a comment."
            print(command("notice", message))
    return found
