"""`remnic-ci github`."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Annotated

from remnic_ci.commands.check import CheckOptions
from remnic_ci.commands.common.command import Command
from remnic_ci.core.errors import RemnicError, choices_for
from remnic_ci.core.parameters import About
from remnic_ci.frontends.action.comment import CommentOptions
from remnic_ci.frontends.action.failure import announce_failure
from remnic_ci.frontends.action.forks import comment_from_report
from remnic_ci.frontends.action.job import run_check
from remnic_ci.frontends.action.runner import Runner
from remnic_ci.project.opening import Invocation
from remnic_ci.report.model import FAIL_ON

_WHEN_TO_COMMENT = ("auto", "always", "never")


# The choices are checked here and not by click, so that a typo is announced like any failure.
def github(
    invocation: Invocation,
    comment: Annotated[str, About("When to comment.", metavar="[auto|always|never]")] = "auto",
    comment_key: Annotated[
        str, About("Keep a separate comment under this name.", metavar="NAME")
    ] = "",
    include_inherited: Annotated[bool, About("Also fail on findings that the base had.")] = False,
    fail_on: Annotated[
        str, About("The mildest finding that fails.", metavar="[error|warning|never]")
    ] = "error",
    out: Annotated[
        Path | None,
        About(
            "Where the artifacts go. [default: remnic-report in the repository's root]",
            metavar="DIR",
        ),
    ] = None,
    base: Annotated[
        str | None, About("Compare with this, whatever the event.", metavar="REV")
    ] = None,
    from_report: Annotated[
        Path | None, About("Only comment, from a downloaded artifact.", metavar="DIR")
    ] = None,
    site: Annotated[bool, About("Also write the web page, index.html.")] = False,
) -> bool:
    """Run as a GitHub Actions step: check, annotate and comment."""
    runner = Runner.from_environment(os.environ)
    commenting = CommentOptions(comment, comment_key)
    try:
        _require_choice("comment", comment, _WHEN_TO_COMMENT)
        _require_choice("fail-on", fail_on, FAIL_ON)
        if from_report:
            comment_from_report(runner, invocation.folder / from_report, commenting)
            return True
        options = CheckOptions(base, None, include_inherited, fail_on, out)
        return run_check(invocation, runner, options, commenting, site=site)
    except (RemnicError, OSError) as error:
        announce_failure(runner, commenting, str(error))
        raise
    except Exception:
        announce_failure(runner, commenting, "This is a bug in remnic-ci. The log has the details.")
        raise


def _require_choice(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise RemnicError(f"`{name}` cannot be `{value}`. {choices_for(value, choices)}")


GITHUB = Command(github, succeeded=bool)
