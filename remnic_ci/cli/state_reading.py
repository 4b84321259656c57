"""The `remnic-ci state …` commands that only read."""

from functools import partial
from typing import Any

import click

from remnic_ci.answers.decisions import decision_text
from remnic_ci.answers.resume import resume_text
from remnic_ci.cli.common import emit, takes, with_format
from remnic_ci.operations.get_decision import get_entry
from remnic_ci.operations.state import resume as resuming
from remnic_ci.project.opening import Invocation


@click.command()
@takes(get_entry)
@with_format
def get(invocation: Invocation, output: str, **arguments: Any) -> None:
    """Print an entry, by its id."""
    emit(get_entry(invocation, **arguments), output, decision_text)


@click.command()
@takes(resume_text)
@with_format
def resume(invocation: Invocation, output: str, max_bytes: int) -> None:
    """Test the Handoff against git, and name the next step."""
    emit(resuming.resume(invocation), output, partial(resume_text, max_bytes=max_bytes))


COMMANDS = [get, resume]
