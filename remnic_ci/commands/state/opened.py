"""STATE.md, opened to be read or edited."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property

from remnic_ci.core.errors import Refused, Unreadable
from remnic_ci.core.text.file import Edit, TextFile
from remnic_ci.decisions.state.checks.structure import broken_structure, had_a_log
from remnic_ci.decisions.state.compare.comparison import Comparison
from remnic_ci.decisions.state.compare.matching import pair_up
from remnic_ci.decisions.state.model import Entry, StateFile
from remnic_ci.decisions.state.read.parser import parse_state
from remnic_ci.decisions.state.write.compose import skeleton
from remnic_ci.decisions.state.write.edits import retirement
from remnic_ci.project.files import load, save, unreadable
from remnic_ci.project.opening import Project
from remnic_ci.repo.bookkeeping import keep_version, local_folder
from remnic_ci.review.sides.comparing import default_branch_side
from remnic_ci.review.sides.side import Side


class OpenState:
    """STATE.md as it is on disk, or the skeleton if there is none yet."""

    def __init__(self, project: Project, path: str | None = None) -> None:
        self.project = project
        self.side = Side(project.snapshot, project.config)
        self.path = path or self.side.state_path
        stored = load(project, self.path)
        self.exists = stored is not None
        self.file = stored or TextFile("")
        if not self.file.text.strip():
            self.file = self.file.edited([Edit(0, len(self.file.text), skeleton())])
        try:
            self.state = parse_state(self.path, self.file.text)
        except Unreadable as error:
            raise unreadable(self.path, error) from None

    @classmethod
    def best(cls, project: Project, rank: Callable[[StateFile], int]) -> "OpenState":
        """Where both of the usual places hold a file, the first of those that rank highest."""
        opened = cls(project)
        chosen = max([opened.state, *opened.other_files], key=rank)
        if chosen is opened.state:
            return opened
        return cls(project, chosen.path)

    @property
    def other_files(self) -> list[StateFile]:
        if len(self.side.state_paths) < 2:
            return []
        return [file for file in self.side.states if file.path != self.path]

    @cached_property
    def landed(self) -> list[StateFile]:
        """The files as the default branch has them."""
        side = default_branch_side(self.project, self.side)
        if side is None:
            return []
        return side.states

    @property
    def entries(self) -> list[Entry]:
        """Of both files, where both of the usual places hold one."""
        if self.other_files:
            return [entry for file in self.side.states for entry in file.entries]
        return list(self.state.entries)

    def require_sound(self) -> None:
        """A file that never had a log is sound. One that lost it is not."""
        for problem in broken_structure(self.state):
            hint = problem.hint.replace("BRANCH", "auto")
            raise Refused(f"{self.path}:{problem.line}: {problem.message} {hint}")
        if line := self.state.unclosed_line:
            raise Refused(
                f"{self.path}:{line}: this comment or code block is never closed. Close it."
            )
        has_a_log = any(file.section("decisions") for file in (self.state, *self.other_files))
        if not has_a_log and any(map(had_a_log, self.landed)):
            raise Refused(
                f"{self.path}:1: The file has no `## Decisions` section any more. "
                "Put it back with `remnic-ci state restore --base auto`."
            )

    def write(self, edits: Sequence[Edit], added: int = 0, amended: Entry | None = None) -> None:
        """Save, if exactly `added` entries appear and every other but `amended` stays as it was."""
        file = self.file.edited(edits)
        after = parse_state(self.path, file.text)
        comparison = Comparison(self.state, after)
        for entry in self.state.entries:
            if entry not in comparison.pairs or (
                entry is not amended and comparison.altered(entry)
            ):
                raise self.misread(entry.line)
        if len(after.entries) != len(self.state.entries) + added:
            raise self.misread()
        save(self.project, self.path, file)
        self.file, self.state = file, after

    def retire(self, old: Sequence[Entry], successor: str) -> None:
        """`old` may be from an earlier reading of the file."""
        retiring = pair_up(old, self.state.entries).values()
        self.write([retirement(entry, successor) for entry in retiring])
        for entry in pair_up(old, self.state.entries).values():
            if entry.status != "superseded":
                raise self.misread(entry.line)

    def misread(self, line: int = 1) -> Refused:
        return Refused(
            f"{self.path}:{line}: this would not read back as meant, so nothing was written. "
            "Reword the text, or make the edit by hand."
        )


def file_at(side: Side | None, path: str) -> StateFile | None:
    """A side's file at a path; if it has none there, the one that it has."""
    if side is None:
        return None
    return next((file for file in side.states if file.path == path), side.state)


def back_up(project: Project, path: str, file: TextFile) -> str:
    """Returns where the copy is."""
    backup = keep_version(local_folder(project.repository, "state-backups"), file.encode(path))
    project.plan.remarks.append(f"The file as it was is kept at {backup}.")
    return str(backup)


def retire_entries(project: Project, keys: Collection[str], successor: str) -> None:
    """For a record that supersedes entries. Hold the lock while calling this."""
    for file in Side(project.snapshot, project.config).states:
        if retiring := [entry for entry in file.entries if entry.key in keys]:
            opened = OpenState(project, file.path)
            opened.require_sound()
            opened.retire(retiring, successor)
