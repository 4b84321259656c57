"""`state renumber`: give colliding entries free numbers, even in a conflict."""

from remnic_ci.commands.common.citations import save_all, updated_citations
from remnic_ci.commands.common.command import Command
from remnic_ci.commands.common.decisions import BaseBranch, renumbered_lines
from remnic_ci.commands.state.conflict import Conflict, rewrites_for
from remnic_ci.commands.state.opened import OpenState, back_up, file_at
from remnic_ci.decisions.state.write.edits import renumbering
from remnic_ci.decisions.state.write.renumbering import Renumbering, renumberings
from remnic_ci.project.opening import Invocation, writing
from remnic_ci.repo.base import find_base
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.comparing import change_since


def renumber(invocation: Invocation, base: BaseBranch) -> list[dict[str, str]]:
    """Give colliding entries free numbers, even in a conflict."""
    with writing(invocation, "state") as project:
        change = change_since(project, find_base(project.repository, base))
        moves = []
        # A file that git ignores is in no snapshot.
        for path in change.head.state_paths or [change.head.state_path]:
            for moved in _renumber_file(OpenState(project, path), change):
                moves.append({"from": moved.entry.id, "id": moved.new_id, "path": path})
        return moves


def _renumber_file(opened: OpenState, change: Change) -> list[Renumbering]:
    project, path = opened.project, opened.path
    if conflict := Conflict.of(opened, change):
        moved = conflict.settle()
        back_up(project, path, opened.file)
        return moved
    opened.require_sound()
    base, tip = file_at(change.base, path), file_at(change.tip, path)
    moved = renumberings(opened.state, base, tip, *opened.other_files)
    if moved:
        file = opened.file.edited(renumbering(one.entry, one.new_id) for one in moved)
        save_all(project, updated_citations(project, change, rewrites_for(moved), {path: file}))
    return moved


RENUMBER = Command(renumber, renumbered_lines)
