"""`state restore`: put back what was lost or rewritten since the merge base."""

from typing import Annotated, TypedDict

from remnic_ci.core.errors import Refused
from remnic_ci.core.parameters import About
from remnic_ci.operations.state.backups import back_up
from remnic_ci.operations.state.conflict import Conflict
from remnic_ci.operations.state.entries import OpenState, state_of
from remnic_ci.project.files import load, save
from remnic_ci.project.opening import Invocation, Project, writing
from remnic_ci.repo.base import find_base
from remnic_ci.review.change import Change
from remnic_ci.review.comparing import change_since
from remnic_ci.state.comparison import Comparison
from remnic_ci.state.model import StateFile
from remnic_ci.state.restore import Restoration
from remnic_ci.text.file import TextFile

_WHOLE_FILE = "Restored the whole file."


class Restored(TypedDict):
    path: str
    actions: list[str]
    backup: str | None


def restore(
    invocation: Invocation,
    base: Annotated[str, About("The base branch, or auto.", metavar="REV")],
    supersede: Annotated[
        bool, About("Keep each reworded entry as a new one, which replaces the old.")
    ] = False,
) -> Restored:
    with writing(invocation, "state") as project:
        change = change_since(project, find_base(project.repository, base))
        before, head = change.base, change.head
        if before is None or before.state is None:
            raise Refused(f"The merge base with `{base}` has no readable STATE.md to restore from.")
        path = head.state_path
        if path not in head.snapshot:
            path = before.state_path
        file = load(project, path)
        if file is None or not file.text.strip():
            save(project, path, TextFile.decode(before.snapshot.read(before.state_path)))
            return Restored(path=path, actions=[_WHOLE_FILE], backup=None)

        repair = _Repair(project, change, supersede=supersede)
        if conflict := Conflict.of(OpenState(project, path), change):
            repair.settle(conflict)
        repair.restore(path, before.state)
        if not repair.actions:
            return Restored(path=path, actions=[], backup=None)
        actions = list(dict.fromkeys(repair.actions))
        return Restored(path=path, actions=actions, backup=back_up(project, path, file))


class _Repair:
    def __init__(self, project: Project, change: Change, *, supersede: bool) -> None:
        self._project = project
        self._change = change
        self._supersede = supersede
        self.actions: list[str] = []

    def settle(self, conflict: Conflict) -> None:
        conflict.branch = self._restored(conflict.base, conflict.branch)
        # What the other side reworded has been reviewed already, unless it also lost entries.
        if Comparison(conflict.base, conflict.parsed(conflict.other)).removed():
            conflict.other = self._restored(conflict.base, conflict.other)
        for moved in conflict.settle():
            self.actions.append(
                f"Kept the other decision that was {moved.entry.id} as {moved.new_id}."
            )
        self.actions.append("Settled the conflict.")

    def restore(self, path: str, base: StateFile) -> None:
        opened = OpenState(self._project, path)
        if line := opened.state.conflict_line:
            raise Refused(
                f"{path}:{line}: settle this conflict first, keeping both sides' entries."
            )
        if line := opened.state.unclosed_line:
            raise Refused(f"{path}:{line}: settle this unclosed comment or code block first.")
        save(self._project, path, self._restored(base, opened.file))

    def _restored(self, base: StateFile, file: TextFile) -> TextFile:
        if not file.text.strip():
            self.actions.append(_WHOLE_FILE)
            return file.rewritten(base.text)
        tip = state_of(self._change.tip)
        restoration = Restoration(base, file, tip, self._path_exists, supersede=self._supersede)
        self.actions += restoration.actions
        return restoration.file

    def _path_exists(self, path: str) -> bool:
        sides = (self._change.head, self._change.base)
        return any(side.has(path) for side in sides if side)
