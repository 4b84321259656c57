"""`remnic-ci init`."""

from typing import Any

import click

from remnic_ci.answers.layout import lines
from remnic_ci.cli.common import emit, takes, with_format
from remnic_ci.operations import init as operations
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
