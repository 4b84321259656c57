"""Putting back decisions that have no number: rows, bullets and paragraphs."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from remnic_ci.state.edits import gap_before
from remnic_ci.state.model import StateFile
from remnic_ci.state.placing import Placement
from remnic_ci.text.file import Edit, Span
from remnic_ci.text.outline import TABLE_RULE, Outline, markdown_outline
from remnic_ci.text.words import words


def lost_text_edits(
    base: StateFile, state: StateFile, placement: Placement, lost: Sequence[Span]
) -> list[Edit]:
    """`lost` has spans of the base. Each returns to where it stood, under its heading."""
    old, new = markdown_outline(base.text), markdown_outline(state.text)
    lines: set[int] = set()
    for span in lost:
        first = bisect_right(old.starts, span.start) - 1
        last = bisect_right(old.starts, span.end - 1) - 1
        lines.update(range(first, last + 1))
    lines |= _lost_headings(old, new, lines)

    lines_at: dict[int, list[int]] = {}
    for line in sorted(lines):
        lines_at.setdefault(placement.offset_for(old.starts[line]), []).append(line)
    base_lines = base.text.split("\n")
    return [_insertion(state.text, at, base_lines, group) for at, group in lines_at.items()]


def _lost_headings(old: Outline, new: Outline, lost_lines: set[int]) -> set[int]:
    """The lines of each heading that is gone, if it stood over lost text."""
    titles = {tuple(words(heading.text)) for heading in new.headings}
    in_order = sorted(lost_lines)
    found: set[int] = set()
    for index, heading in enumerate(old.headings):
        if heading.level == 1 or tuple(words(heading.text)) in titles:
            continue
        section_end = old.section_end(index)
        if bisect_right(in_order, heading.line) < bisect_right(in_order, section_end - 1):
            found.update(range(heading.line, heading.body))
    return found


def _insertion(text: str, at: int, base_lines: list[str], group: list[int]) -> Edit:
    above = text[text.rfind("\n", 0, max(at - 1, 0)) + 1 : at]
    below = text[at : text.find("\n", at) + 1 or None]
    written = ""
    if above and not above.endswith("\n"):
        written = "\n"
    previous, previous_line = above, None
    for line in group:
        piece = base_lines[line]
        follows_on = previous_line == line - 1 or _are_of_one_list(previous, piece)
        if not follows_on:
            if previous_line is None:
                written = gap_before(text, at)
            else:
                written += "\n"
            if _is_row(piece):
                written += _header_above(base_lines, line)
        written += piece + "\n"
        previous, previous_line = piece, line
    if below.strip() and not _are_of_one_list(previous, below):
        written += "\n"
    return Edit(at, at, written)


def _header_above(lines: list[str], row: int) -> str:
    """A row that does not rejoin its table needs the table's first two lines."""
    top = row
    while top > 0 and _is_row(lines[top - 1]):
        top -= 1
    if top + 2 <= row and TABLE_RULE.match(lines[top + 1]):
        return f"{lines[top]}\n{lines[top + 1]}\n"
    return ""


def _are_of_one_list(above: str, below: str) -> bool:
    """Whether no blank line belongs between two lines: both are rows, or both are items."""
    if _is_row(above):
        return _is_row(below)
    return _is_in_a_list(above) and _is_in_a_list(below)


def _is_row(line: str) -> bool:
    return line.lstrip().startswith("|")


def _is_in_a_list(line: str) -> bool:
    return bool(re.match(r"(?:[-*+]|\d+[.)]| +)\s+\S", line))
