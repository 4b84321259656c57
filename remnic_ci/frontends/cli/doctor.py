"""`remnic-ci doctor`."""

import click

from remnic_ci.commands import doctor as operations
from remnic_ci.commands.answers.doctor import doctor_text
from remnic_ci.frontends.cli.common import emit, with_format
from remnic_ci.project.opening import Invocation


@click.command()
@with_format
def doctor(invocation: Invocation, output: str) -> None:
    """Show the repository, the configuration, the gates and the logs found."""
    emit(operations.doctor(invocation), output, doctor_text)
