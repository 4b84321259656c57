"""`state restore`: put back what was lost or rewritten since the merge base."""

from collections.abc import Iterator
from typing import Annotated, TypedDict

from remnic_ci.commands.common.command import Command, lines
from remnic_ci.commands.common.decisions import (
    BaseBranch,
)
from remnic_ci.commands.state.conflict import Conflict
from remnic_ci.commands.state.opened import OpenState, back_up, file_at
from remnic_ci.core.errors import Refused
from remnic_ci.core.parameters import About
from remnic_ci.core.text.file import Edit, TextFile
from remnic_ci.core.text.phrases import plural
from remnic_ci.decisions.state.compare.comparison import Comparison
from remnic_ci.decisions.state.model import StateFile
from remnic_ci.decisions.state.read.parser import parse_state
from remnic_ci.decisions.state.write.restore import Restoration
from remnic_ci.decisions.state.write.restore_moved import as_if_only_moved
from remnic_ci.decisions.state.write.restore_text import lost_text_edits
from remnic_ci.project.files import load, save
from remnic_ci.project.opening import Invocation, Project, writing
from remnic_ci.repo.base import find_base
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.comparing import change_since
from remnic_ci.review.sides.log_changes import log_changes

_WHOLE_FILE = "Restored the whole file."


class Restored(TypedDict):
    path: str
    actions: list[str]
    backup: str | None


def restore(
    invocation: Invocation,
    base: BaseBranch,
    *,
    supersede: Annotated[
        bool, About("Keep each reworded entry as a new one, which replaces the old.")
    ] = False,
) -> Restored:
    """Put back what was lost or rewritten since the merge base, even in a conflict."""
    with writing(invocation, "state") as project:
        change = change_since(project, find_base(project.repository, base))
        repairs = []
        for comparison in change.state_comparisons:
            if comparison.base.text.strip():
                repairs.append(_Repair(project, change, comparison, supersede=supersede))
        for path in change.head.state_errors:
            # Opening it says what is wrong with it.
            OpenState(project, path)
        results = [repair.run() for repair in repairs] + list(_restored_logs(project, change))
        if not results:
            raise Refused(f"The merge base with `{base}` has no readable STATE.md to restore from.")
        for repair in repairs:
            results += repair.run_on_what_moved()
        first = next((result for result in results if result["actions"]), results[0])
        actions = [action for result in results for action in result["actions"]]
        return Restored(path=first["path"], actions=actions, backup=first["backup"])


def _restored_logs(project: Project, change: Change) -> Iterator[Restored]:
    """DECISIONS.md and the other logs that are guarded by their text."""
    assert change.base, "a base was found"
    changed = {log.base.path: log for log in log_changes(change)}
    for path in change.base.text_log_kinds:
        log = changed.get(path)
        lost = {loss.block for loss in log.losses if not loss.fixes} if log else set()
        if not log or not lost:
            yield Restored(path=path, actions=[], backup=None)
            continue
        if file := load(project, log.path):
            old, new = (StateFile(path, text, text) for text in (log.base.text, file.text))
            file = file.edited(lost_text_edits(old, new, {}, log.base.with_labels(lost), []))
        save(project, log.path, file or TextFile.decode(change.base.snapshot.read(path)))
        action = f"Restored {plural(len(lost), 'block')} of text in {log.path}."
        yield Restored(path=log.path, actions=[action], backup=None)


class _Repair:
    """Of one file. Both of the usual places may hold one."""

    def __init__(
        self, project: Project, change: Change, comparison: Comparison, *, supersede: bool
    ) -> None:
        self._project = project
        self._change = change
        self._comparison = comparison
        self._supersede = supersede
        self._path = comparison.head.path
        self._actions: list[str] = []

    def run(self) -> Restored:
        project, path = self._project, self._path
        file = load(project, path)
        if file is None or not file.text.strip():
            self._restore_whole_file()
            return Restored(path=path, actions=self._actions, backup=None)
        if conflict := Conflict.of(OpenState(project, path), self._change):
            self._settle(conflict)
        self._restore(OpenState(project, path))
        if not self._actions:
            return Restored(path=path, actions=[], backup=None)
        actions = list(dict.fromkeys(self._actions))
        return Restored(path=path, actions=actions, backup=back_up(project, path, file))

    def run_on_what_moved(self) -> list[Restored]:
        """An entry that moved to the other file is restored there."""
        project, results = self._project, []
        for path in sorted({new.path for new in self._comparison.pairs_in_other_files.values()}):
            opened = OpenState(project, path)
            base = as_if_only_moved(self._comparison, opened.state)
            source = OpenState(project, self._path).state
            restoration = self._restoration(
                Comparison(base, opened.state, other_files=[source]), opened.file
            )
            if restoration.actions:
                save(project, path, restoration.file)
                backup = back_up(project, path, opened.file)
                results.append(Restored(path=path, actions=restoration.actions, backup=backup))
        return results

    def _restore_whole_file(self) -> None:
        comparison, base = self._comparison, self._change.base
        assert base, "the base has the file"
        if comparison.other_files and not comparison.removed() and not comparison.lost_text():
            return  # It was joined with the other file.
        file = TextFile.decode(base.snapshot.read(comparison.base.path))
        moved = comparison.pairs_in_other_files
        save(self._project, self._path, file.edited(Edit(*entry.span, "") for entry in moved))
        self._actions.append(_WHOLE_FILE)

    def _settle(self, conflict: Conflict) -> None:
        conflict.branch = self._restored(conflict.base, conflict.branch)
        # What the other side reworded has been reviewed already, unless it also lost entries.
        if Comparison(conflict.base, conflict.parsed(conflict.other)).removed():
            conflict.other = self._restored(conflict.base, conflict.other)
        for moved in conflict.settle():
            self._actions.append(
                f"Kept the other decision that was {moved.entry.id} as {moved.new_id}."
            )
        self._actions.append("Settled the conflict.")

    def _restore(self, opened: OpenState) -> None:
        if line := opened.state.conflict_line:
            raise Refused(
                f"{self._path}:{line}: settle this conflict first, keeping both sides' entries."
            )
        if line := opened.state.unclosed_line:
            raise Refused(f"{self._path}:{line}: settle this unclosed comment or code block first.")
        save(self._project, self._path, self._restored(self._comparison.base, opened.file))

    def _restored(self, base: StateFile, file: TextFile) -> TextFile:
        if not file.text.strip():
            self._actions.append(_WHOLE_FILE)
            return file.rewritten(base.text)
        comparison = self._comparison.again(base, parse_state(self._path, file.text))
        restoration = self._restoration(comparison, file)
        self._actions += restoration.actions
        return restoration.file

    def _restoration(self, comparison: Comparison, file: TextFile) -> Restoration:
        tip = file_at(self._change.tip, comparison.head.path)
        restoration = Restoration(comparison, file, tip, supersede=self._supersede)
        if restoration.has_kept_another_decision:
            self._project.plan.remarks.append(
                "If the changed decision is meant to replace the restored one, run "
                "`remnic-ci undo` and repeat this command with --supersede."
            )
        return restoration


RESTORE = Command(restore, lambda done: lines(done["actions"]) or "Nothing was lost.")
