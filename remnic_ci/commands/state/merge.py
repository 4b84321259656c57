"""`state merge`: the git merge driver for STATE.md. It is never worse than git."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from remnic_ci.commands.common.command import Command
from remnic_ci.core.errors import Refused, RemnicError, Unreadable
from remnic_ci.core.parameters import About
from remnic_ci.core.text.file import TextFile
from remnic_ci.core.text.loss import lost_in_merge
from remnic_ci.core.text.phrases import quote
from remnic_ci.core.text.three_way import Versions
from remnic_ci.decisions.state.model import StateFile
from remnic_ci.decisions.state.read.parser import parse_state
from remnic_ci.decisions.state.write.handoff import snapshot_text
from remnic_ci.decisions.state.write.merge import (
    NumbersDisagree,
    require_every_entry,
    require_numbers_that_agree,
    with_one_snapshot,
    with_the_same_entries,
)
from remnic_ci.decisions.state.write.merge_entry import BY_HAND
from remnic_ci.project.config.settings import STATE_FILE
from remnic_ci.project.files import unreadable
from remnic_ci.project.guard import readable_bytes
from remnic_ci.project.opening import Invocation, Project, reading
from remnic_ci.repo.git import Git
from remnic_ci.repo.line_merge import is_committed, merge_any_encoding, merge_texts
from remnic_ci.repo.worktree import is_rebasing
from remnic_ci.repo.writing import write_output
from remnic_ci.review.sides.side import Side

# Git hands a driver temporary files, whose names mean nothing to the user.
FILE_NAME = "STATE.md"
# Whose snapshot stays if both sides wrote one. "both" leaves them to the line merge.
HandoffChoice = Literal["ours", "theirs", "both"]
File = Annotated[Path, About("One version of the file.", positional=True)]


def merge(invocation: Invocation, base: File, ours: File, theirs: File) -> None:
    """A git merge driver: pass it %O %A %B."""
    # Leaves the result in OURS. Refuses if that has conflict markers.
    git = Git(invocation.folder, invocation.git_environment)
    paths = Versions(base, ours, theirs).each(lambda path: invocation.folder / path)
    contents = paths.each(Path.read_bytes)
    # Git's result is written first, so that it stands even if this process dies.
    by_git = merge_any_encoding(git, contents)
    write_output(paths.ours, by_git.content)
    try:
        merged = _merged_in_the_project(invocation, contents)
        # Where only the spacing differs, git's may be a side's reformatting or new line ends.
        if not by_git.clean or merged.split() != by_git.content.split():
            write_output(paths.ours, merged)
    except NumbersDisagree:
        if by_git.clean:
            # With no base, every difference gets markers.
            write_output(paths.ours, merge_any_encoding(git, replace(contents, base=b"")).content)
        raise
    except Exception as error:
        # Not even a bug of ours may fail a merge that git can do.
        if not by_git.clean:
            raise Refused(_reason(error)) from None
        invocation.remark(f"{FILE_NAME} was merged line by line, as git does. {_reason(error)}")


def _merged_in_the_project(invocation: Invocation, contents: Versions[bytes]) -> bytes:
    with reading(invocation, "state") as project:
        files = contents.each(TextFile.decode)
        keep_handoff: HandoffChoice = "both"
        if _snapshots_conflict(files.each(_parsed)) and _both_are_committed(project, contents):
            keep_handoff = "ours"
            if is_rebasing(project.repository):
                keep_handoff = "theirs"
        merged = readable_bytes(FILE_NAME, merged_file(project.repository.git, files, keep_handoff))
    if keep_handoff != "both":
        invocation.remark(
            f"Both sides changed the Handoff in {FILE_NAME}. One is kept, and "
            "the other is still in its commit."
        )
    return merged


def _both_are_committed(project: Project, contents: Versions[bytes]) -> bool:
    """Git runs a driver for `stash pop` and `checkout -m` too, and does not say which it is."""
    git = project.repository.git
    if project.repository.git_dir is None:
        return False
    paths = [project.config[STATE_FILE], *Side(project.snapshot, project.config).state_paths]
    return is_committed(git, contents.ours, paths) and is_committed(git, contents.theirs, paths)


def _reason(error: Exception) -> str:
    if isinstance(error, Unreadable):
        return str(unreadable(FILE_NAME, error))
    if isinstance(error, RemnicError):
        return str(error)
    return f"remnic-ci failed with {error!r}. Please report this bug."


def merged_file(git: Git, files: Versions[TextFile], keep_handoff: HandoffChoice) -> TextFile:
    states = files.each(_parsed)
    require_numbers_that_agree(states)
    if keep_handoff != "both" and _snapshots_conflict(states):
        files = with_one_snapshot(files, states, prefer_theirs=keep_handoff == "theirs")
        states = files.each(_parsed)
    by_lines = merge_texts(git, files.each(lambda file: file.text))
    try:
        text = _merged_by_entry(git, states)
    except Refused:
        if by_lines is None:
            raise
        text = by_lines
    if by_lines is not None and by_lines.split() == text.split():
        text = by_lines
    return files.ours.rewritten(text)


def _merged_by_entry(git: Git, states: Versions[StateFile]) -> str:
    for side in (states.ours, states.theirs):
        if side.conflict_line or side.unclosed_line:
            raise Refused(f"One side has conflict markers, or a block that never closes. {BY_HAND}")
    text = merge_texts(git, with_the_same_entries(states))
    if text is None:
        if _snapshots_conflict(states):
            raise Refused(
                "Both sides changed the Handoff, and one of them is in no commit. "
                "Keep what still holds of each."
            )
        raise Refused("Both sides changed the same text outside the entries. Resolve it by hand.")
    require_every_entry(states, parse_state(FILE_NAME, text))
    if lost := lost_in_merge(states.each(lambda state: state.text), text):
        raise Refused(f"Merging entry by entry would lose {quote(' '.join(lost), 60)}. {BY_HAND}")
    return text


def _parsed(file: TextFile) -> StateFile:
    return parse_state(FILE_NAME, file.text)


def _snapshots_conflict(states: Versions[StateFile]) -> bool:
    """Whether each side has a new snapshot of its own."""
    if not (states.ours.section("handoff") and states.theirs.section("handoff")):
        return False
    return states.each(snapshot_text).conflict


MERGE = Command(merge)
