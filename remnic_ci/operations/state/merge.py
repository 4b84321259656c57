"""`state merge`: the git merge driver for STATE.md."""

from dataclasses import replace
from pathlib import Path

from remnic_ci.core.errors import Refused, Unreadable
from remnic_ci.project.files import unreadable
from remnic_ci.project.opening import Invocation, reading
from remnic_ci.repo.git import Git
from remnic_ci.repo.line_merge import merge_lines
from remnic_ci.repo.worktree import is_rebasing
from remnic_ci.repo.writing import write_output
from remnic_ci.state.merge import aligned
from remnic_ci.state.parser import parse_state
from remnic_ci.text.file import TextFile
from remnic_ci.text.three_way import Versions

# Git hands a driver temporary files, whose names mean nothing to the user.
_NAME = "STATE.md"


def merge(invocation: Invocation, base: Path, ours: Path, theirs: Path) -> None:
    """On a conflict, OURS gets conflict markers as git itself would leave."""
    with reading(invocation, "state") as project:
        repository = project.repository
        paths = Versions(base, ours, theirs).each(lambda path: repository.cwd / path)
        contents = paths.each(Path.read_bytes)
        try:
            files = contents.each(TextFile.decode)
            merged = merged_file(repository.git, files, prefer_theirs=is_rebasing(repository))
        except Unreadable as error:
            raise unreadable(_NAME, error) from None
        except Refused:
            marked = files.ours.rewritten(_with_markers(repository.git, files))
            write_output(paths.ours, marked.encode(_NAME))
            raise
        write_output(paths.ours, merged.encode(_NAME))


def merged_file(git: Git, files: Versions[TextFile], *, prefer_theirs: bool) -> TextFile:
    states = files.each(lambda file: parse_state(_NAME, file.text))
    result = merge_lines(git, aligned(states, prefer_theirs=prefer_theirs))
    if not result.clean:
        raise Refused("Both sides changed the same text outside the entries. Resolve it by hand.")
    return files.ours.rewritten(result.text)


def _with_markers(git: Git, files: Versions[TextFile]) -> str:
    texts = files.each(lambda file: file.text)
    result = merge_lines(git, texts)
    if result.clean:
        # What merges line by line is still unclear, and must not look settled.
        result = merge_lines(git, replace(texts, base=""))
    return result.text
