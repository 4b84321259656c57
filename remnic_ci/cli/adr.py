"""`remnic-ci adr …`."""

from typing import Any

import click

from remnic_ci.cli import common
from remnic_ci.cli.common import emit, with_format
from remnic_ci.operations.adr import records as operations
from remnic_ci.operations.adr.renumber import renumber_records
from remnic_ci.project.opening import Invocation, required_text

with_dir = click.option("--dir", metavar="DIR", help="The log, where there are several.")
with_id = common.options(click.argument("id"), with_dir)
with_content = common.options(
    click.option("--title", required=True),
    click.option("--context", required=True, help="What forces the decision."),
    click.option("--decision", required=True, help="What was decided."),
    click.option("--consequences", default=""),
    click.option(
        "--ref", "refs", multiple=True, help="A path or package that it governs; repeatable."
    ),
)


@click.group(cls=common.Group)
def adr() -> None:
    """Read and write decision records."""


@adr.command("list")
@common.with_all
@with_format
def list_records(invocation: Invocation, output: str, everything: bool) -> None:
    """List the active records."""
    emit(operations.list_records(invocation, everything=everything), output, common.decision_lines)


@adr.command()
@with_id
@with_format
def get(invocation: Invocation, output: str, id: str, dir: str | None) -> None:
    """Print a record, by id or path."""
    found = operations.get(invocation, id, dir)
    pointer = f"{found['id']} is {found['status']}; {', '.join(found['standing'])} stands now.\n\n"
    emit(found, output, lambda record: pointer * bool(record["standing"]) + str(record["text"]))


@adr.command()
@with_content
@click.option(
    "--status", type=common.Choice(operations.NEW_STATUSES), default="proposed", show_default=True
)
@click.option("--supersedes", metavar="ID", help="The record that it replaces once accepted.")
@with_dir
@with_format
def record(invocation: Invocation, output: str, **fields: Any) -> None:
    """Write a new record in the log's own style."""
    emit(operations.record(invocation, **fields), output, common.written_line)


@adr.command()
@with_id
@with_content
@with_format
def supersede(invocation: Invocation, output: str, **fields: Any) -> None:
    """Write an accepted replacement and retire the old record."""
    emit(operations.supersede(invocation, **fields), output, common.written_line)


@adr.command()
@with_id
@with_format
def accept(invocation: Invocation, output: str, id: str, dir: str | None) -> None:
    """Accept a proposal, and retire what it supersedes."""
    emit(operations.set_status(invocation, id, "accepted", dir=dir), output, common.written_line)


@adr.command()
@with_id
@with_format
def reject(invocation: Invocation, output: str, id: str, dir: str | None) -> None:
    """Reject a proposal."""
    emit(operations.set_status(invocation, id, "rejected", dir=dir), output, common.written_line)


@adr.command()
@with_id
@click.option("--reason", required=True)
@with_format
def deprecate(invocation: Invocation, output: str, id: str, reason: str, dir: str | None) -> None:
    """Retire a record that nothing replaces."""
    required_text(reason=reason)
    emit(
        operations.set_status(invocation, id, "deprecated", reason, dir),
        output,
        common.written_line,
    )


@adr.command()
@common.with_base
@with_format
def renumber(invocation: Invocation, output: str, base: str) -> None:
    """Give this branch's colliding records free numbers."""
    emit(renumber_records(invocation, base), output, common.renumbered_lines)
