"""`remnic-ci state …`."""

from pathlib import Path
from typing import Any

import click

from remnic_ci.cli import common
from remnic_ci.cli.common import emit, with_format
from remnic_ci.operations.state import entries as operations
from remnic_ci.operations.state import repair as state_repair
from remnic_ci.operations.state import resume as resuming
from remnic_ci.project.opening import Invocation

with_fields = common.options(
    click.option("--decision", required=True, help="One sentence."),
    click.option("--reason", required=True, help="Why this option."),
    click.option("--trade-off", required=True, help="What was given up."),
    click.option("--scope", required=True, help="The features, packages or paths that it governs."),
    click.option("--date", help="[default: today]"),
)


@click.group(cls=common.Group)
def state() -> None:
    """Read, write and repair STATE.md."""


@state.command()
@with_format
def init(invocation: Invocation, output: str) -> None:
    """Create the file, with both sections empty."""
    made = operations.init(invocation)
    emit(made, output, lambda _: f"{'Created' if made['created'] else 'Kept'} {made['path']}")


@state.command("list")
@common.with_all
@with_format
def list_entries(invocation: Invocation, output: str, everything: bool) -> None:
    """List the active entries."""
    emit(operations.list_entries(invocation, everything=everything), output, common.decision_lines)


@state.command()
@with_fields
@with_format
def add(invocation: Invocation, output: str, **fields: Any) -> None:
    """Append a decision.

    Record one only if it is project-wide, hard to reverse, surprising without context,
    and a real trade-off.
    """
    emit(operations.add(invocation, **fields), output, common.written_line)


@state.command()
@click.argument("id")
@with_fields
@with_format
def supersede(invocation: Invocation, output: str, **fields: Any) -> None:
    """Append a decision that replaces entry ID."""
    emit(operations.supersede(invocation, **fields), output, common.written_line)


@state.command()
@click.option("--feature", required=True, help="Its name or .specs path.")
@click.option("--next-step", required=True, help="One sentence.")
@click.option("--task", default="", help="The phase and task in hand.")
@click.option("--completed", default="")
@click.option("--in-progress", default="", help="As file:line.")
@click.option("--blockers", default="")
@with_format
def handoff(invocation: Invocation, output: str, **fields: str) -> None:
    """Replace the Handoff. The branch and uncommitted files come from git."""
    emit(operations.handoff(invocation, **fields), output, lambda written: written["text"])


@state.command()
@with_format
def resume(invocation: Invocation, output: str) -> None:
    """Test the Handoff against git, and name the next step."""
    emit(resuming.resume(invocation), output, _resume_text)


@state.command()
@common.with_base
@with_format
def restore(invocation: Invocation, output: str, base: str) -> None:
    """Put back what was lost or rewritten since the merge base."""
    done = state_repair.restore(invocation, base)
    emit(done, output, lambda _: common.lines(done["actions"]) or "Nothing was lost.")


@state.command()
@common.with_base
@with_format
def renumber(invocation: Invocation, output: str, base: str) -> None:
    """Give this branch's colliding entries free numbers, even in a conflict."""
    emit(state_repair.renumber(invocation, base), output, common.renumbered_lines)


@state.command()
@click.argument("base", type=Path)
@click.argument("ours", type=Path)
@click.argument("theirs", type=Path)
@click.pass_obj
def merge(invocation: Invocation, base: Path, ours: Path, theirs: Path) -> None:
    """A git merge driver: pass it %O %A %B."""
    state_repair.merge(invocation, base, ours, theirs)


def _resume_text(found: dict[str, Any]) -> str:
    step = found["next"]
    sections = {
        "Active decisions": common.decision_lines(found["decisions"]),
        "Handoff": found["handoff"]["text"] if found["handoff"] else "",
        "Discrepancies": common.lines(
            f"{d['kind']}: {d['detail']}" for d in found["discrepancies"]
        ),
        "Next step": f"{step['step']}: {step['detail']}" if step else "",
    }
    return "\n\n".join(f"{heading}:\n{body or 'none'}" for heading, body in sections.items())
