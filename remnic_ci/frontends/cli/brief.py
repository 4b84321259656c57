"""`remnic-ci brief`."""

from functools import partial
from typing import Any

import click

from remnic_ci.commands import brief as operations
from remnic_ci.commands.answers.brief import brief_text
from remnic_ci.frontends.cli.common import emit, takes, with_format
from remnic_ci.project.opening import Invocation


@click.command()
@takes(operations.brief)
@takes(brief_text)
@with_format
def brief(invocation: Invocation, output: str, max_bytes: int, **arguments: Any) -> None:
    """Print the Handoff, the active decisions, the card and the delta."""
    if output == "text":
        arguments["room"] = max_bytes
    found = operations.brief(invocation, **arguments)
    emit(found, output, partial(brief_text, max_bytes=max_bytes))
