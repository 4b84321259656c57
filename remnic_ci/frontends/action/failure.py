"""Saying that the check could not run, wherever a verdict would have been."""

from remnic_ci.core.text.escaping import markdown
from remnic_ci.core.text.phrases import shorten
from remnic_ci.frontends.action.comment import CommentOptions, keep_comment, pull_request_of
from remnic_ci.frontends.action.runner import Runner
from remnic_ci.report.annotations import command

_TITLE = "remnic-ci could not run"
_LONGEST_REASON = 2000


def announce_failure(runner: Runner, commenting: CommentOptions, reason: str) -> None:
    text = failure_markdown(reason)
    print(command("error", reason, title=_TITLE))
    runner.write_summary(text)
    runner.write_outputs({"ok": False, "failure": reason})
    pull = pull_request_of(runner)
    # Other events about a pull request, such as a review, never write the comment.
    if pull and runner.event_name in ("pull_request", "pull_request_target"):
        keep_comment(runner, pull, commenting, text, is_news=True)


def failure_markdown(reason: str) -> str:
    explanation = markdown(shorten(reason, _LONGEST_REASON))
    return f"## ❌ {_TITLE}\n\nThis commit was not checked.\n\n{explanation}\n"
