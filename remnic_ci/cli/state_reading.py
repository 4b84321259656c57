"""The `remnic-ci state …` commands that only read."""

import click

from remnic_ci.answers.resume import resume_text
from remnic_ci.cli.common import emit, with_format
from remnic_ci.operations.state import resume as resuming
from remnic_ci.project.opening import Invocation


@click.command()
@with_format
def resume(invocation: Invocation, output: str) -> None:
    """Test the Handoff against git, and name the next step."""
    emit(resuming.resume(invocation), output, resume_text)


COMMANDS = [resume]
