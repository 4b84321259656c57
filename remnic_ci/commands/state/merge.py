"""`state merge`: the git merge driver for STATE.md. It is never worse than git."""

from dataclasses import replace
from pathlib import Path

from remnic_ci.commands.state.merging import FILE_NAME, HandoffChoice, both_paused, merged_file
from remnic_ci.core.errors import Refused, RemnicError, Unreadable
from remnic_ci.core.text.file import TextFile
from remnic_ci.core.text.three_way import Versions
from remnic_ci.decisions.state.write.merge import (
    NumbersDisagree,
)
from remnic_ci.project.config.settings import STATE_FILE
from remnic_ci.project.files import unreadable
from remnic_ci.project.guard import readable_bytes
from remnic_ci.project.opening import Invocation, Project, reading
from remnic_ci.repo.git import Git
from remnic_ci.repo.line_merge import is_committed, merge_lines
from remnic_ci.repo.worktree import is_rebasing
from remnic_ci.repo.writing import write_output
from remnic_ci.review.sides.side import Side


def merge(invocation: Invocation, base: Path, ours: Path, theirs: Path) -> None:
    """Leaves the result in OURS. Refuses if that has conflict markers."""
    git = Git(invocation.folder, invocation.git_environment)
    paths = Versions(base, ours, theirs).each(lambda path: invocation.folder / path)
    contents = paths.each(Path.read_bytes)
    # Git's result is written first, so that it stands even if this process dies.
    by_git = merge_lines(git, contents)
    write_output(paths.ours, by_git.content)
    try:
        merged = _merged_in_the_project(invocation, contents)
        # Where only the spacing differs, git's may be a side's reformatting or new line ends.
        if not by_git.clean or merged.split() != by_git.content.split():
            write_output(paths.ours, merged)
    except NumbersDisagree:
        if by_git.clean:
            # With no base, every difference gets markers.
            write_output(paths.ours, merge_lines(git, replace(contents, base=b"")).content)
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
        if both_paused(files) and _both_are_committed(project, contents):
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
