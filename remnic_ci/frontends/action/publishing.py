"""A report as the comment, the step's summary and its outputs."""

from remnic_ci.frontends.action.comment import CommentOptions, PullRequest, keep_comment
from remnic_ci.frontends.action.links import FileLinks
from remnic_ci.frontends.action.runner import Runner
from remnic_ci.report.markdown import within
from remnic_ci.report.model import Report, count
from remnic_ci.report.news import is_news

_COMMENT_BYTES = 60_000
_COMMENT_ITEMS = 20
_SUMMARY_BYTES = 1_000_000
_SUMMARY_ITEMS = 400
NOTHING_FOUND = {"ok": True, "errors": 0, "warnings": 0, "card-changed": False}


def outputs_of(report: Report) -> dict[str, object]:
    return {
        "ok": report["ok"],
        "errors": count(report, "error"),
        "warnings": count(report, "warning"),
        "card-changed": bool(report["changes"]),
    }


def summary_of(report: Report, links: FileLinks) -> str:
    return within(
        report,
        _SUMMARY_BYTES,
        most=_SUMMARY_ITEMS,
        files_url=links.usual_url,
        files_elsewhere=links.other_urls,
        with_delta=True,
    )


def comment_on(
    runner: Runner, pull: PullRequest, options: CommentOptions, report: Report, links: FileLinks
) -> None:
    text = within(
        report,
        _COMMENT_BYTES - len(f"{options.marker}\n"),
        most=_COMMENT_ITEMS,
        files_url=links.usual_url,
        files_elsewhere=links.other_urls,
        # The delta would bring in the merge commit, which changes when the pull request has not.
        with_delta=False,
    )
    keep_comment(runner, pull, options, text, is_news=is_news(report))
