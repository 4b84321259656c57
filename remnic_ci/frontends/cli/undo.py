"""`remnic-ci undo`."""

import click

from remnic_ci.commands import undo as operations
from remnic_ci.commands.answers.layout import lines
from remnic_ci.frontends.cli.common import emit, with_format
from remnic_ci.project.opening import Invocation


@click.command()
@with_format
def undo(invocation: Invocation, output: str) -> None:
    """Take back the last command's writes.

    Run it again for the command before. It refuses if one of the files has changed since.
    """
    emit(operations.undo(invocation), output, _undone_lines)


def _undone_lines(undone: operations.Undone) -> str:
    rows = [f"restored {name}" for name in undone["restored"]]
    rows += [f"removed {name}" for name in undone["removed"]]
    rows += [f"moved back {name}" for name in undone["moved_back"]]
    return lines(rows) or "The last command was interrupted before it wrote anything."
