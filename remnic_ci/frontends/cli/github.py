"""`remnic-ci github`."""

import os
from collections.abc import Collection
from pathlib import Path

import click

from remnic_ci.commands.check import CheckOptions
from remnic_ci.core.errors import RemnicError, choices_for
from remnic_ci.frontends.action.comment import CommentOptions
from remnic_ci.frontends.action.failure import announce_failure
from remnic_ci.frontends.action.forks import comment_from_report
from remnic_ci.frontends.action.job import run_check
from remnic_ci.frontends.action.runner import Runner
from remnic_ci.project.opening import Invocation
from remnic_ci.report.model import FAIL_ON

_WHEN_TO_COMMENT = ("auto", "always", "never")
_FOLDER = click.Path(path_type=Path, readable=False)


# The choices are checked below and not by click, so that a typo is announced like any failure.
@click.command()
@click.option("--comment", default="auto", metavar="[auto|always|never]", show_default=True)
@click.option(
    "--comment-key", default="", metavar="NAME", help="Keep a separate comment under this name."
)
@click.option("--include-inherited", is_flag=True, help="Also fail on findings that the base had.")
@click.option("--fail-on", default="error", metavar="[error|warning|never]", show_default=True)
@click.option(
    "--out",
    type=_FOLDER,
    metavar="DIR",
    help="Where the artifacts go. [default: remnic-report in the repository's root]",
)
@click.option("--base", metavar="REV", help="Compare with this, whatever the event.")
@click.option(
    "--from-report", type=_FOLDER, metavar="DIR", help="Only comment, from a downloaded artifact."
)
@click.pass_obj
def github(
    invocation: Invocation,
    /,
    comment: str,
    comment_key: str,
    include_inherited: bool,
    fail_on: str,
    out: Path | None,
    base: str | None,
    from_report: Path | None,
) -> int:
    """Run as a GitHub Actions step: check, annotate and comment."""
    runner = Runner.from_environment(os.environ)
    commenting = CommentOptions(comment, comment_key)
    try:
        _require_choice("comment", comment, _WHEN_TO_COMMENT)
        _require_choice("fail-on", fail_on, FAIL_ON)
        if from_report:
            comment_from_report(runner, invocation.folder / from_report, commenting)
            return 0
        options = CheckOptions(base, None, include_inherited, fail_on, out)
        passed = run_check(invocation, runner, options, commenting)
    except (RemnicError, OSError) as error:
        announce_failure(runner, commenting, str(error))
        raise
    except Exception:
        announce_failure(runner, commenting, "This is a bug in remnic-ci. The log has the details.")
        raise
    if passed:
        return 0
    return 1


def _require_choice(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise RemnicError(f"`{name}` cannot be `{value}`. {choices_for(value, choices)}")
