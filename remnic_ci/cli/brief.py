"""`remnic-ci brief`."""

import click

from remnic_ci.answers.brief import brief_text
from remnic_ci.cli.common import emit, with_format
from remnic_ci.operations import brief as operations
from remnic_ci.project.opening import Invocation


@click.command()
@with_format
def brief(invocation: Invocation, output: str) -> None:
    """Print the card, the active decisions, the Handoff and the delta."""
    emit(operations.brief(invocation), output, brief_text)
