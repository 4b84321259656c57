"""`state handoff`: replace the snapshot in STATE.md's Handoff."""

from typing import Annotated, TypedDict

from remnic_ci.commands.common.command import Command
from remnic_ci.commands.state.opened import OpenState
from remnic_ci.core.errors import Refused
from remnic_ci.core.parameters import About
from remnic_ci.core.text.phrases import listed
from remnic_ci.decisions.state.write.compose import handoff_body
from remnic_ci.decisions.state.write.handoff import (
    entries_only_in_the_snapshot,
    snapshot_edits,
    snapshot_text,
)
from remnic_ci.project.opening import Invocation, required_text, writing
from remnic_ci.repo.worktree import current_branch, uncommitted_files

_MOST_FILES_LISTED = 20
_USUAL_SNAPSHOT_LINES = 8


class WrittenHandoff(TypedDict):
    path: str
    text: str


def handoff(
    invocation: Invocation,
    *,
    feature: Annotated[str, About("The feature in hand: its name, or its path under .specs.")],
    next_step: Annotated[str, About("What to do first on coming back, in one sentence.")],
    task: Annotated[str, About("The phase and task in hand.")] = "",
    completed: Annotated[str, About("What is done, such as the ids of tasks.")] = "",
    in_progress: Annotated[str, About("What is half done, as file:line.")] = "",
    blockers: Annotated[str, About("What the work is waiting for.")] = "",
) -> WrittenHandoff:
    """Replace the Handoff. The branch and uncommitted files come from git."""
    required_text(feature=feature, next_step=next_step)
    with writing(invocation, "state") as project:
        opened = OpenState.best(project, lambda file: file.section("handoff") is not None)
        opened.require_sound()
        _require_no_entry_in_handoff(opened)
        _tell_of_a_long_snapshot(opened)
        values = {
            "feature": feature,
            "task": task,
            "completed": completed,
            "in_progress": in_progress,
            "next_step": next_step,
            "blockers": blockers,
            "uncommitted_files": _uncommitted(opened),
            "branch": current_branch(project.repository) or "",
        }
        body = handoff_body(values)
        opened.write(snapshot_edits(opened.state, body))
        return WrittenHandoff(path=opened.path, text=body)


def _tell_of_a_long_snapshot(opened: OpenState) -> None:
    """Some keep a diary there, and may not expect it to go."""
    lines = [line for line in snapshot_text(opened.state).split("\n") if line.strip()]
    if len(lines) > _USUAL_SNAPSHOT_LINES:
        opened.project.plan.remarks.append(
            f"The Handoff that was replaced had {len(lines)} lines. "
            "`remnic-ci undo` brings it back."
        )


def _require_no_entry_in_handoff(opened: OpenState) -> None:
    for entry in entries_only_in_the_snapshot(opened.state):
        raise Refused(
            f"{opened.path}:{entry.line}: {entry.id} exists only in the Handoff and would "
            "be lost. Move it into Decisions first."
        )


def _uncommitted(opened: OpenState) -> str:
    files = [path for path in uncommitted_files(opened.project.repository) if path != opened.path]
    return listed([f"`{path}`" for path in files], _MOST_FILES_LISTED)


HANDOFF = Command(handoff, lambda written: written["text"])
