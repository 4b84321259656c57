"""`state renumber`: give colliding entries free numbers, even in a conflict."""

from remnic_ci.operations.citations import save_all, updated_citations
from remnic_ci.operations.state.backups import back_up
from remnic_ci.operations.state.conflict import Conflict, rewrites_for
from remnic_ci.operations.state.entries import OpenState, state_of
from remnic_ci.project.opening import Invocation, writing
from remnic_ci.repo.base import find_base
from remnic_ci.review.comparing import change_since
from remnic_ci.state.edits import renumbering
from remnic_ci.state.renumbering import Renumbering, renumberings

# With the keys `from`, `id` and `path`.
Move = dict[str, str]


def renumber(invocation: Invocation, base: str) -> list[Move]:
    with writing(invocation, "state") as project:
        opened = OpenState(project)
        change = change_since(project, find_base(project.repository, base))
        if conflict := Conflict.of(opened, change):
            moved = conflict.settle()
            back_up(project, opened.path, opened.file)
            return [_move(one, opened.path) for one in moved]

        opened.require_sound()
        older = state_of(change.base)
        tip = state_of(change.tip)
        moved = renumberings(opened.state, older, tip)
        if moved:
            file = opened.file.edited(renumbering(one.entry, one.new_id) for one in moved)
            files = updated_citations(project, change, rewrites_for(moved), {opened.path: file})
            save_all(project, files)
        return [_move(one, opened.path) for one in moved]


def _move(moved: Renumbering, path: str) -> Move:
    return {"from": moved.entry.id, "id": moved.new_id, "path": path}
