"""`remnic-ci search`."""

from typing import Any

import click

from remnic_ci.commands import search as operations
from remnic_ci.commands.answers.finding import search_text
from remnic_ci.core.errors import NotFound
from remnic_ci.frontends.cli.common import emit, takes, with_format
from remnic_ci.project.opening import Invocation


# A word may start with a dash: people search for flags.
@click.command(context_settings={"ignore_unknown_options": True})
@takes(operations.search)
@with_format
def search(invocation: Invocation, output: str, **arguments: Any) -> int:
    """Find decisions by their words, in both logs."""
    found = operations.search(invocation, **arguments)
    emit(found, output, search_text)
    if not found:
        return NotFound.exit_code
    return 0
