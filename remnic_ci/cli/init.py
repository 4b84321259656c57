"""`remnic-ci init`."""

from typing import Any

import click

from remnic_ci.cli.common import emit, lines, with_format
from remnic_ci.operations import init as operations
from remnic_ci.project.opening import Invocation


@click.command()
@click.option(
    "--action",
    default=operations.PLACEHOLDER_ACTION,
    metavar="OWNER/REPO@REF",
    help="Where the action is hosted.",
)
@click.option("--state", is_flag=True, help="Also create STATE.md.")
@click.option("--merge-driver", is_flag=True, help="Also set up the merge driver for STATE.md.")
@with_format
def init(invocation: Invocation, output: str, **options: Any) -> None:
    """Write the workflow file. Nothing is overwritten."""
    done = operations.init(invocation, **options)
    emit(
        done,
        output,
        lambda _: lines(f"{fate} {name}" for fate, names in done.items() for name in names),
    )
