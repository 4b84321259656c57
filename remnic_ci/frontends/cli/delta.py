"""`remnic-ci delta`."""

from typing import Any

import click

from remnic_ci.commands.answers.delta import delta_text
from remnic_ci.commands.delta import command as operations
from remnic_ci.frontends.cli.common import emit, takes, with_format
from remnic_ci.project.opening import Invocation


@click.command()
@takes(operations.delta)
@with_format
def delta(invocation: Invocation, output: str, **arguments: Any) -> None:
    """Say what happened since you last asked."""
    emit(operations.delta(invocation, **arguments), output, delta_text)
