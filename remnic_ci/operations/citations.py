"""Updating the references that a branch added to a decision whose number moves."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from difflib import SequenceMatcher

from remnic_ci.core.errors import Refused, Unreadable
from remnic_ci.project.files import load, save
from remnic_ci.project.opening import Project
from remnic_ci.review.change import Change
from remnic_ci.text.file import TextFile

# Given a file's path, a line's number and its text: the text with its references updated.
Rewrite = Callable[[str, int, str], str]


def id_rewrite(prefix: str, number: int, new_number: int) -> Rewrite:
    """Only in the id's own case, so that `ad_2` in source code is left alone."""
    cited = re.compile(
        rf"(?<![\w-])({re.escape(prefix)}(?:-| #?|(?=0)))(0*{number})(?![^\W_]|\.\d)"
    )
    return lambda _path, _line, text: cited.sub(lambda found: respelled(found, new_number), text)


def respelled(found: re.Match[str], number: int) -> str:
    return f"{found[1]}{number:0{len(found[2])}}"


def updated_citations(
    project: Project, change: Change, rewrites: Sequence[Rewrite], edited: dict[str, TextFile]
) -> dict[str, TextFile]:
    """The files that need writing: `edited`, and those whose added lines cite a moved number."""
    files = dict(edited)
    changed = {new: old for old, new in change.files if new and new in project.snapshot}
    for path, old_path in changed.items() if rewrites else ():
        # A binary or huge file cites nothing.
        with suppress(Refused, Unreadable):
            file = files.get(path) or load(project, path)
            base = change.base.snapshot if change.base else None
            before = base.text(old_path) if base and old_path and old_path in base else ""
            if file and (text := cited_anew(before, file.text, path, rewrites)) != file.text:
                files[path] = file.rewritten(text)
    return files


def save_all(project: Project, files: dict[str, TextFile]) -> None:
    for path, file in files.items():
        save(project, path, file)
        project.invocation.remark(f"Updated {path}.")


def cited_anew(before: str, text: str, path: str, rewrites: Sequence[Rewrite]) -> str:
    """In a line that `before` had, a number means the base's decision, and stays."""
    lines = text.split("\n")
    updated = lines
    for rewrite in rewrites:
        updated = [rewrite(path, number, line) for number, line in enumerate(updated, 1)]
    if updated != lines:
        matcher = SequenceMatcher(None, before.split("\n"), lines, autojunk=False)
        for _, start, size in matcher.get_matching_blocks():
            updated[start : start + size] = lines[start : start + size]
    return "\n".join(updated)
