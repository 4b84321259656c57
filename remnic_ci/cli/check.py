"""`remnic-ci check`."""

import os
import sys
from importlib import import_module
from typing import Any

import click

from remnic_ci.cli.common import Choice, takes
from remnic_ci.core.errors import GatedOff
from remnic_ci.operations import check as operations
from remnic_ci.operations.check import CheckOptions
from remnic_ci.project.opening import Invocation
from remnic_ci.report.model import Report
from remnic_ci.report.terminal import report_text

_RENDERERS = {
    "json": ("text.escaping", "to_json"),
    "markdown": ("report.markdown", "report_markdown"),
    "github": ("report.annotations", "annotations"),
    "sarif": ("report.sarif", "sarif"),
    "gitlab": ("report.gitlab", "code_quality"),
}


@click.command()
@takes(CheckOptions)
@click.option("--format", "output", type=Choice(["text", *_RENDERERS]), default="text")
@click.pass_obj
def check(invocation: Invocation, /, output: str, **options: Any) -> int:
    """Check a change and write its artifacts."""
    try:
        report = operations.check(invocation, CheckOptions(**options))
    except GatedOff as closed:
        invocation.remark(str(closed))
        return 0
    sys.stdout.write(_rendered(report, output))
    return 0 if report["ok"] else 1


def _rendered(report: Report, output: str) -> str:
    if output in _RENDERERS:
        module, function = _RENDERERS[output]
        return str(getattr(import_module(f"remnic_ci.{module}"), function)(report))
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        return report_text(report, lambda text, colour: click.style(text, fg=colour, bold=True))
    return report_text(report)
