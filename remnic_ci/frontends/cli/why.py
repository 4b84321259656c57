"""`remnic-ci why`."""

from typing import Any

import click

from remnic_ci.commands import why as operations
from remnic_ci.commands.answers.finding import why_text
from remnic_ci.frontends.cli.common import emit, takes, with_format
from remnic_ci.project.opening import Invocation


@click.command()
@takes(operations.why)
@with_format
def why(invocation: Invocation, output: str, **arguments: Any) -> None:
    """List the decisions and rules that govern files or folders.

    The paths need not exist yet.
    """
    emit(operations.why(invocation, **arguments), output, why_text)
