"""Settling a merge conflict in STATE.md: mend the two sides, and merge them afresh."""

from collections.abc import Iterable

from remnic_ci.commands.common.citations import (
    Rewrite,
    citation_edits,
    id_rewrite,
    save_all,
    updated_citations,
)
from remnic_ci.commands.state.merge import merged_file
from remnic_ci.commands.state.opened import OpenState, file_at
from remnic_ci.core.errors import Refused, Unreadable
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import TextFile
from remnic_ci.core.text.three_way import Versions
from remnic_ci.decisions.state.model import StateFile
from remnic_ci.decisions.state.read.parser import parse_state
from remnic_ci.decisions.state.write.edits import renumbering
from remnic_ci.decisions.state.write.renumbering import Renumbering, renumberings
from remnic_ci.project.files import hides_a_side, save, unreadable
from remnic_ci.repo.line_merge import INDEX_STAGES, is_committed, merge_texts
from remnic_ci.repo.worktree import is_rebasing
from remnic_ci.review.sides.change import Change

_MARKER = lazy_pattern(r"(?:<{7}|\|{7}|={7}|>{7})(?: .*)?")


class Conflict:
    """`branch` and `other` are the two sides. A caller may mend them before it settles."""

    @classmethod
    def of(cls, opened: OpenState, change: Change) -> "Conflict | None":
        """None unless the file is in a conflict, and git still has the versions of it."""
        repository = opened.project.repository
        in_conflict = opened.state.conflict_line or hides_a_side(opened.project, opened.path)
        if not in_conflict or repository.git_dir is None:
            return None
        contents = INDEX_STAGES.each(lambda stage: repository.file_at(f":{stage}:{opened.path}"))
        if not any(contents):
            return None
        try:
            return cls(opened, change, contents)
        except Unreadable as error:
            raise unreadable(opened.path, error) from None

    def __init__(self, opened: OpenState, change: Change, contents: Versions[bytes]) -> None:
        self._opened = opened
        self._change = change
        self._git = opened.project.repository.git
        self._staged = contents.each(TextFile.decode)
        self._tip = file_at(change.tip, opened.path)
        self._branch_is_theirs = self._is_the_branch_theirs(contents.theirs)
        self.base = self.parsed(self._staged.base)
        self.branch, self.other = self._staged.ours, self._staged.theirs
        if self._branch_is_theirs:
            self.branch, self.other = self.other, self.branch

    def parsed(self, file: TextFile) -> StateFile:
        return parse_state(self._opened.path, file.text)

    def settle(self) -> list[Renumbering]:
        """Renumber the branch's colliding entries, and save the merge of both sides."""
        project, path = self._opened.project, self._opened.path
        moved = renumberings(
            self.parsed(self.branch), self.base, self.parsed(self.other), self._tip
        )
        # A duplicate that both sides have is no part of this conflict.
        moved = [one for one in moved if one.entry.text not in self.base.text]
        rewrites = rewrites_for(moved)
        branch = self.branch.edited(renumbering(one.entry, one.new_id) for one in moved)
        branch = branch.edited(citation_edits(self.base.text, branch.text, path, rewrites))
        if self._branch_is_theirs:
            merged = merged_file(
                self._git, Versions(self._staged.base, self.other, branch), "theirs"
            )
        else:
            merged = merged_file(self._git, Versions(self._staged.base, branch, self.other), "ours")

        updated = updated_citations(project, self._change, rewrites, {})
        updated.pop(path, None)
        save(project, path, self._with_edits_by_hand(merged.text), settles=True)
        save_all(project, updated)
        project.plan.remarks.append(f"Both sides were merged afresh. Run `git add {path}`.")
        return moved

    def _is_the_branch_theirs(self, theirs: bytes) -> bool:
        """In a rebase, and in `git stash pop`, git calls the user's own work "theirs"."""
        if not is_committed(self._git, theirs, [self._opened.path]):
            return True
        ours_count = self._count_not_landed(self._staged.ours)
        theirs_count = self._count_not_landed(self._staged.theirs)
        if ours_count == theirs_count:
            return is_rebasing(self._opened.project.repository)
        return theirs_count > ours_count

    def _count_not_landed(self, side: TextFile) -> int:
        entries = self.parsed(side).entries
        if self._tip is None:
            return len(entries)
        landed = {entry.text.rstrip() for entry in self._tip.entries}
        return sum(entry.text.rstrip() not in landed for entry in entries)

    def _with_edits_by_hand(self, merged: str) -> TextFile:
        """The file on disk, holding the merged text and what was typed during the conflict."""
        on_disk = self._opened.file
        staged = self._staged.each(lambda file: file.text)
        staged_lines = set("\n".join(staged).split("\n"))
        typed, from_git = [], []
        for line in on_disk.text.split("\n"):
            if line in staged_lines or _MARKER.fullmatch(line):
                from_git.append(line)
            else:
                typed.append(line)
        if typed:
            untouched = staged.ours
            if self._opened.state.conflict_line:
                untouched = merge_texts(self._git, staged, "--ours") or ""
            touched = _our_side_of(on_disk.text)
            merged = merge_texts(self._git, Versions(untouched, touched, merged)) or merged
        if not set(typed) <= set(merged.split("\n")):
            raise Refused(
                f"{self._opened.path} was edited during the conflict, and merging afresh would "
                "lose that. Finish by hand, or drop those edits with "
                f"`git checkout --merge -- {self._opened.path}` and run this again."
            )
        return on_disk.rewritten(merged, replacing=from_git)


def rewrites_for(moved: Iterable[Renumbering]) -> list[Rewrite]:
    rewrites = []
    for one in moved:
        if one.citations_follow:
            rewrites.append(id_rewrite(one.entry.prefix, one.entry.slot.number, one.new_number))
    return rewrites


def _our_side_of(text: str) -> str:
    """A text with conflict markers, as if each conflict were settled for our side."""
    kept = []
    in_conflict = skipping = False
    for line in text.split("\n"):
        is_marker = _MARKER.fullmatch(line) and (in_conflict or line.startswith("<"))
        if is_marker:
            in_conflict = not line.startswith(">")
            skipping = line.startswith(("|", "="))
        elif not skipping:
            kept.append(line)
    return "\n".join(kept)
