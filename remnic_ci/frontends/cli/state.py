"""`remnic-ci state …`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from remnic_ci.commands.answers.decisions import (
    decision_lines,
    decision_text,
    renumbered_lines,
    written_line,
)
from remnic_ci.commands.answers.layout import lines
from remnic_ci.commands.answers.resume import resume_text
from remnic_ci.commands.get_decision import get_entry
from remnic_ci.commands.state import entries as operations
from remnic_ci.commands.state import handoff as pausing
from remnic_ci.commands.state import merge as merging
from remnic_ci.commands.state import renumber as renumbering
from remnic_ci.commands.state import restore as restoring
from remnic_ci.commands.state import resume as resuming
from remnic_ci.frontends.cli.common import Group, emit, takes, with_base, with_format
from remnic_ci.project.opening import Invocation


@click.group(cls=Group)
def state() -> None:
    """Read, write and repair STATE.md."""


@state.command()
@with_format
def init(invocation: Invocation, output: str) -> None:
    """Create the file, with both sections empty."""
    emit(operations.init(invocation), output, _creation_line)


@state.command("list")
@takes(operations.list_entries)
@with_format
def list_entries(invocation: Invocation, output: str, **arguments: Any) -> None:
    """List the active entries."""
    emit(operations.list_entries(invocation, **arguments), output, decision_lines)


@state.command()
@takes(get_entry)
@with_format
def get(invocation: Invocation, output: str, **arguments: Any) -> None:
    """Print an entry, by its id."""
    emit(get_entry(invocation, **arguments), output, decision_text)


@state.command()
@takes(resume_text)
@with_format
def resume(invocation: Invocation, output: str, max_bytes: int) -> None:
    """Test the Handoff against git, and name the next step."""
    emit(resuming.resume(invocation), output, partial(resume_text, max_bytes=max_bytes))


@state.command()
@takes(operations.add)
@with_format
def add(invocation: Invocation, output: str, **arguments: Any) -> None:
    """Append a decision.

    Record one only if it is project-wide, hard to reverse, surprising without context,
    and a real trade-off.
    """
    emit(operations.add(invocation, **arguments), output, written_line)


@state.command()
@takes(operations.supersede)
@with_format
def supersede(invocation: Invocation, output: str, **arguments: Any) -> None:
    """Append a decision that replaces entry ID."""
    emit(operations.supersede(invocation, **arguments), output, written_line)


@state.command()
@takes(pausing.handoff)
@with_format
def handoff(invocation: Invocation, output: str, **arguments: Any) -> None:
    """Replace the Handoff. The branch and uncommitted files come from git."""
    emit(pausing.handoff(invocation, **arguments), output, lambda written: written["text"])


@state.command()
@takes(restoring.restore)
@with_format
def restore(invocation: Invocation, output: str, **arguments: Any) -> None:
    """Put back what was lost or rewritten since the merge base, even in a conflict."""
    done = restoring.restore(invocation, **arguments)
    emit(done, output, lambda _: lines(done["actions"]) or "Nothing was lost.")


@state.command()
@with_base
@with_format
def renumber(invocation: Invocation, output: str, base: str) -> None:
    """Give colliding entries free numbers, even in a conflict."""
    emit(renumbering.renumber(invocation, base), output, renumbered_lines)


@state.command()
@click.argument("base", type=Path)
@click.argument("ours", type=Path)
@click.argument("theirs", type=Path)
@click.pass_obj
def merge(invocation: Invocation, base: Path, ours: Path, theirs: Path) -> None:
    """A git merge driver: pass it %O %A %B."""
    merging.merge(invocation, base, ours, theirs)


def _creation_line(creation: operations.Creation) -> str:
    if creation["created"]:
        return f"Created {creation['path']}"
    return f"Kept {creation['path']}"
