"""`remnic-ci init`."""

from typing import Any

import click

from remnic_ci.commands.answers.layout import lines
from remnic_ci.commands.init import command as operations
from remnic_ci.frontends.cli.common import emit, takes, with_format
from remnic_ci.project.opening import Invocation


@click.command()
@takes(operations.init)
@with_format
def init(invocation: Invocation, output: str, **arguments: Any) -> None:
    """Write the workflow file. Nothing is overwritten."""
    emit(operations.init(invocation, **arguments), output, _setup_lines)


def _setup_lines(setup: operations.Initialised) -> str:
    created = [f"created {name}" for name in setup["created"]]
    kept = [f"kept {name}" for name in setup["kept"]]
    return lines(created + kept)
