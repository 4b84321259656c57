"""`remnic-ci check`."""

import os
import sys
from collections.abc import Callable
from typing import Any

import click

from remnic_ci.commands import check as operations
from remnic_ci.commands.check import CheckOptions
from remnic_ci.core.errors import GatedOff
from remnic_ci.core.text.escaping import to_json
from remnic_ci.frontends.cli.common import Choice, takes
from remnic_ci.project.opening import Invocation
from remnic_ci.report.annotations import annotations
from remnic_ci.report.gitlab import code_quality
from remnic_ci.report.model import Report
from remnic_ci.report.sarif import sarif
from remnic_ci.report.terminal import report_text

_FORMATS = ("text", "json", "markdown", "github", "sarif", "gitlab")


@click.command()
@takes(CheckOptions)
@click.option("--format", "output", type=Choice(_FORMATS), default="text")
@click.pass_obj
def check(invocation: Invocation, /, output: str, **options: Any) -> int:
    """Check a change and write its artifacts."""
    try:
        report = operations.check(invocation, CheckOptions(**options))
    except GatedOff as closed:
        invocation.remark(str(closed))
        return 0
    sys.stdout.write(_rendered(report, output))
    if report["ok"]:
        return 0
    return 1


def _rendered(report: Report, output: str) -> str:
    renderers: dict[str, Callable[[Report], str]] = {
        "text": _text,
        "json": to_json,
        "markdown": _markdown,
        "github": annotations,
        "sarif": sarif,
        "gitlab": code_quality,
    }
    return renderers[output](report)


def _text(report: Report) -> str:
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        return report_text(report, lambda text, colour: click.style(text, fg=colour, bold=True))
    return report_text(report)


def _markdown(report: Report) -> str:
    # Jinja2 takes 20 ms to import, which `check` spends while it waits for git.
    from remnic_ci.report.markdown import report_markdown

    return report_markdown(report)
