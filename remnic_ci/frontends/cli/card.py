"""`remnic-ci card …`."""

from typing import Any

import click

from remnic_ci.commands import card as operations
from remnic_ci.commands.answers.card import card_itself, diff_text, history_lines, storing_line
from remnic_ci.frontends.cli.common import Group, emit, takes, with_format
from remnic_ci.project.opening import Invocation


@click.group(cls=Group)
def card() -> None:
    """Build, store and compare the architecture card."""


@card.command()
@takes(operations.show)
@with_format
def show(invocation: Invocation, output: str, **arguments: Any) -> None:
    """Build a card and print it."""
    emit(operations.show(invocation, **arguments), output, card_itself)


@card.command()
@with_format
def get(invocation: Invocation, output: str) -> None:
    """Print the stored card."""
    emit(operations.get(invocation), output, card_itself)


@card.command()
@takes(operations.refresh)
@with_format
def refresh(invocation: Invocation, output: str, **arguments: Any) -> None:
    """Store a fresh card, keeping the old one as a version."""
    emit(operations.refresh(invocation, **arguments), output, storing_line)


@card.command()
@takes(operations.diff)
@with_format
def diff(invocation: Invocation, output: str, **arguments: Any) -> None:
    """Show how the card has changed."""
    if arguments["base"] and arguments["version"] is not None:
        raise click.UsageError("Give --base or --version, not both.")
    emit(operations.diff(invocation, **arguments), output, diff_text)


@card.command()
@with_format
def history(invocation: Invocation, output: str) -> None:
    """List the kept versions."""
    emit(operations.history(invocation), output, history_lines)


@card.command()
@takes(operations.revert)
@with_format
def revert(invocation: Invocation, output: str, **arguments: Any) -> None:
    """Restore a kept version, keeping the current card first."""
    emit(operations.revert(invocation, **arguments), output, storing_line)
