"""`state restore`: put back what was lost or rewritten since the merge base."""

from typing import TypedDict

from remnic_ci.core.errors import Refused, Unreadable
from remnic_ci.operations.state.backups import back_up
from remnic_ci.project.files import load, save, unreadable
from remnic_ci.project.opening import Invocation, writing
from remnic_ci.repo.base import find_base
from remnic_ci.review.comparing import change_since
from remnic_ci.state.parser import parse_state
from remnic_ci.state.restore import Restoration
from remnic_ci.text.file import TextFile


class Restored(TypedDict):
    path: str
    actions: list[str]
    backup: str | None


def restore(invocation: Invocation, base: str) -> Restored:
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
            return Restored(path=path, actions=["Restored the whole file."], backup=None)

        _require_repairable(path, file)
        tip = change.tip or before
        repair = Restoration(
            before.state, file, tip.state, lambda name: head.has(name) or before.has(name)
        )
        if not repair.actions:
            return Restored(path=path, actions=[], backup=None)
        backup = back_up(project, path, file)
        save(project, path, repair.file)
        return Restored(path=path, actions=repair.actions, backup=backup)


def _require_repairable(path: str, file: TextFile) -> None:
    try:
        state = parse_state(path, file.text)
    except Unreadable as error:
        raise unreadable(path, error) from None
    if state.conflict_line:
        raise Refused(f"{path}:{state.conflict_line}: settle this conflict first.")
    if state.unclosed_line:
        raise Refused(
            f"{path}:{state.unclosed_line}: settle this unclosed comment or code block first."
        )
