"""Updating the references that a branch added to a decision whose number moves."""

import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

from remnic_ci.core.errors import Refused, Unreadable
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Edit, TextFile, line_of, line_starts
from remnic_ci.project.files import load, save
from remnic_ci.project.opening import Project
from remnic_ci.review.sides.change import Change

# Given a file's path, a line's number and its text: the text with its references updated.
Rewrite = Callable[[str, int, str], str]

_DATA = lazy_pattern(r"(?i)\.(?:[ctp]sv|tab|dat|\w*json\w?|[a-z]{0,2}sql|dump|log|snap|lock)$")
# In these a citation is a comment or names a document, as in a site's navigation.
_SETTINGS = lazy_pattern(r"(?i)\.(?:ya?ml|toml|xml|ini|properties)$")
_CITES = lazy_pattern(r"^\s*(?:#|;|<!--)|^[^\d#]*\s#|\.(?:mdx?|adoc|rst)\b")


def id_rewrite(prefix: str, number: int, new_number: int) -> Rewrite:
    """Only in the id's own case, so that `ad_2` in source code is left alone."""
    citation = re.compile(
        rf"""
        (?<![\w-])
        ( {re.escape(prefix)} (?: - | [ ]\#? | (?=0) ) )   # AD-2, AD 2, AD #2 or AD002
        ( 0*{number} )
        (?! [^\W_] | \.\d )                                # but not AD-2a or AD-2.1
        """,
        re.VERBOSE,
    )

    def rewrite(_path: str, _line: int, text: str) -> str:
        return citation.sub(lambda found: respelled(found, new_number), text)

    return rewrite


def respelled(found: re.Match[str], number: int) -> str:
    """A match of a lead and digits, with another number of the same width."""
    lead, digits = found.groups()
    return lead + str(number).zfill(len(digits))


def updated_citations(
    project: Project, change: Change, rewrites: Sequence[Rewrite], edited: dict[str, TextFile]
) -> dict[str, TextFile]:
    """The files that need writing: `edited`, and those whose added lines cite a moved number."""
    files = dict(edited)
    if not rewrites:
        return files
    for old_path, path in change.files:
        if path is None or path not in project.snapshot:
            continue
        try:
            file = files.get(path) or load(project, path)
            before = _text_in_the_base(change, old_path)
        except (Refused, Unreadable):
            continue  # A binary or huge file cites nothing.
        if file is None:
            continue
        edits = citation_edits(before, file.text, path, rewrites)
        if values := [edit for edit in edits if _may_be_a_value(path, edit.text)]:
            project.plan.remarks.append(
                f"Left {path}:{line_of(file.text, values[0].start)} alone, since it may be data. "
                "If it cites the decision, change the number by hand."
            )
        if citations := [edit for edit in edits if not _may_be_a_value(path, edit.text)]:
            files[path] = file.edited(citations)
    return files


def _may_be_a_value(path: str, line: str) -> bool:
    """A part or an order may be numbered like a decision."""
    return bool(_DATA.search(path) or (_SETTINGS.search(path) and not _CITES.search(line)))


def save_all(project: Project, files: dict[str, TextFile]) -> None:
    for path, file in files.items():
        save(project, path, file)
        project.plan.remarks.append(f"Updated {path}.")


def citation_edits(before: str, text: str, path: str, rewrites: Sequence[Rewrite]) -> list[Edit]:
    """In a line that `before` had, a number means the base's decision, and stays."""
    lines, starts = text.split("\n"), line_starts(text)
    edits = {}
    for index, line in enumerate(lines):
        updated = line
        for rewrite in rewrites:
            updated = rewrite(path, index + 1, updated)
        if updated != line:
            edits[index] = Edit(starts[index], starts[index] + len(line), updated)
    if edits:
        matcher = SequenceMatcher(None, before.split("\n"), lines, autojunk=False)
        for _, start, size in matcher.get_matching_blocks():
            for index in range(start, start + size):
                edits.pop(index, None)
    return list(edits.values())


def _text_in_the_base(change: Change, path: str | None) -> str:
    if change.base is None or path is None or path not in change.base.snapshot:
        return ""
    return change.base.snapshot.text(path)
