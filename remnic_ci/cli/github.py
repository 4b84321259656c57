"""`remnic-ci github`."""

import os
from pathlib import Path
from typing import Any

import click

from remnic_ci.cli.common import Choice, takes
from remnic_ci.github.comment import CommentOptions
from remnic_ci.github.job import comment_from_report, run_check
from remnic_ci.github.runner import Runner
from remnic_ci.operations.check import CheckOptions
from remnic_ci.project.opening import Invocation


@click.command()
@click.option(
    "--comment", type=Choice(["auto", "always", "never"]), default="auto", show_default=True
)
@click.option(
    "--comment-key", default="", metavar="NAME", help="Keep a separate comment under this name."
)
@takes(CheckOptions, without=("base", "head"))
@click.option("--base", metavar="REV", help="Compare with this, whatever the event.")
@click.option(
    "--from-report",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Only comment, from a downloaded artifact.",
)
@click.pass_obj
def github(
    invocation: Invocation,
    /,
    comment: str,
    comment_key: str,
    from_report: Path | None,
    **options: Any,
) -> int:
    """Run as a GitHub Actions step: check, annotate and comment."""
    runner = Runner.from_environment(os.environ)
    commenting = CommentOptions(comment, comment_key)
    if from_report:
        comment_from_report(runner, invocation.folder / from_report, commenting)
        return 0
    if run_check(invocation, runner, CheckOptions(**options), commenting):
        return 0
    return 1
