"""`remnic-ci adr …`."""

from typing import Any

import click

from remnic_ci.commands.adr import records as operations
from remnic_ci.commands.adr.index import mend_indexes
from remnic_ci.commands.adr.renumber import renumber_records
from remnic_ci.commands.answers.decisions import (
    decision_lines,
    decision_text,
    renumbered_lines,
    written_line,
)
from remnic_ci.commands.answers.index import mended_lines
from remnic_ci.frontends.cli.common import Group, emit, takes, with_base, with_format
from remnic_ci.project.opening import Invocation


@click.group(cls=Group)
def adr() -> None:
    """Read and write decision records."""


@adr.command("list")
@takes(operations.list_records)
@with_format
def list_records(invocation: Invocation, output: str, **arguments: Any) -> None:
    """List the active records."""
    emit(operations.list_records(invocation, **arguments), output, decision_lines)


@adr.command()
@takes(operations.get)
@with_format
def get(invocation: Invocation, output: str, **arguments: Any) -> None:
    """Print a record, by id or path."""
    emit(operations.get(invocation, **arguments), output, decision_text)


@adr.command()
@takes(operations.record)
@with_format
def record(invocation: Invocation, output: str, **arguments: Any) -> None:
    """Write a new record in the log's own style."""
    emit(operations.record(invocation, **arguments), output, written_line)


@adr.command()
@takes(operations.supersede)
@with_format
def supersede(invocation: Invocation, output: str, **arguments: Any) -> None:
    """Write an accepted replacement and retire the old record."""
    emit(operations.supersede(invocation, **arguments), output, written_line)


@adr.command()
@takes(operations.set_status, without=("status", "reason"))
@with_format
def accept(invocation: Invocation, output: str, **arguments: Any) -> None:
    """Accept a proposal, and retire what it supersedes."""
    emit(operations.set_status(invocation, status="accepted", **arguments), output, written_line)


@adr.command()
@takes(operations.set_status, without=("status", "reason"))
@with_format
def reject(invocation: Invocation, output: str, **arguments: Any) -> None:
    """Reject a proposal."""
    emit(operations.set_status(invocation, status="rejected", **arguments), output, written_line)


@adr.command()
@takes(operations.deprecate)
@with_format
def deprecate(invocation: Invocation, output: str, **arguments: Any) -> None:
    """Retire a record that nothing replaces."""
    emit(operations.deprecate(invocation, **arguments), output, written_line)


@adr.command()
@with_base
@takes(renumber_records)
@with_format
def renumber(invocation: Invocation, output: str, **arguments: Any) -> None:
    """Give this branch's colliding records free numbers."""
    emit(renumber_records(invocation, **arguments), output, renumbered_lines)


@adr.command()
@with_format
def index(invocation: Invocation, output: str) -> None:
    """Mend the logs' indexes, each in its own style."""
    emit(mend_indexes(invocation), output, mended_lines)
