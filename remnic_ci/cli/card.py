"""`remnic-ci card …`."""

from typing import Any

import click

from remnic_ci.cli.common import Group, emit, lines, with_format
from remnic_ci.operations import card as operations
from remnic_ci.project.opening import Invocation
from remnic_ci.report.summary import change_rows


@click.group(cls=Group)
def card() -> None:
    """Build, store and compare the architecture card."""


@card.command()
@click.option("--head", metavar="REV", help="Of this commit. [default: the working tree]")
@with_format
def show(invocation: Invocation, output: str, head: str | None) -> None:
    """Build a card and print it."""
    emit(operations.show(invocation, head), output, lambda built: built["text"])


@card.command()
@with_format
def get(invocation: Invocation, output: str) -> None:
    """Print the stored card."""
    emit(operations.get(invocation), output, lambda stored: stored["text"])


@card.command()
@click.option("--check", is_flag=True, help="Write nothing; exit 1 if it is absent or stale.")
@with_format
def refresh(invocation: Invocation, output: str, check: bool) -> None:
    """Store a fresh card, keeping the old one as a version."""
    emit(
        (operations.check_fresh if check else operations.refresh)(invocation), output, _stored_text
    )


@card.command()
@click.option("--base", metavar="REV", help="[default: the default branch]")
@click.option("--version", type=int, help="Compare with a kept version instead.")
@with_format
def diff(invocation: Invocation, output: str, base: str | None, version: int | None) -> None:
    """Show how the card has changed."""
    if base and version is not None:
        raise click.UsageError("Give --base or --version, not both.")
    emit(operations.diff(invocation, base, version), output, _diff_text)


@card.command()
@with_format
def history(invocation: Invocation, output: str) -> None:
    """List the kept versions."""
    kept = operations.history(invocation)
    emit(kept, output, lambda _: lines(f"{row['version']}  {row['bytes']} bytes" for row in kept))


@card.command()
@click.argument("version", type=int)
@with_format
def revert(invocation: Invocation, output: str, version: int) -> None:
    """Restore a kept version, keeping the current card first."""
    emit(operations.revert(invocation, version), output, _stored_text)


def _stored_text(stored: dict[str, Any]) -> str:
    kept = f"; the card that was there is version {stored['version']}" if stored["version"] else ""
    return (
        f"Wrote {stored['path']}{kept}."
        if stored["changed"]
        else f"{stored['path']} is up to date."
    )


def _diff_text(found: dict[str, Any]) -> str:
    structure = lines(row.sentence for row in change_rows(found["changes"]))
    return "\n\n".join(filter(None, [structure, found["diff"]]))
