"""Putting back decisions that have no number: rows, bullets and paragraphs."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence

from remnic_ci.core.text.file import Edit, Span
from remnic_ci.core.text.outline import TABLE_RULE, Heading, Outline, markdown_outline
from remnic_ci.core.text.tokens import words
from remnic_ci.decisions.state.model import Entry, StateFile
from remnic_ci.decisions.state.write.edits import gap_before, next_text_at
from remnic_ci.decisions.state.write.placing import Placement


def lost_text_edits(
    base: StateFile,
    state: StateFile,
    pairs: Mapping[Entry, Entry],
    blocks: Sequence[Span],
    entries: Sequence[Span],
) -> list[Edit]:
    """Put lost blocks of the base where they stood, and the headings over them or lost entries."""
    old, new = markdown_outline(base.text), markdown_outline(state.text)
    placement = Placement(base, state, pairs)
    offsets: dict[int, int] = {}
    for span in blocks:
        first, last = (bisect_right(old.starts, at) - 1 for at in (span.start, span.end - 1))
        for line in range(first, last + 1):
            offsets[line] = placement.offset_for(span.start)

    lost_starts = sorted(span.start for span in (*blocks, *entries))
    for heading, end in _headings_gone(base, old, new):
        start = old.offset(heading.line)
        at = placement.offset_for(start)
        held_a_loss = bisect_left(lost_starts, start) < bisect_left(lost_starts, old.offset(end))
        # If anything under it survives, the heading was renamed or dropped on purpose.
        if held_a_loss and at == placement.offset_for(old.offset(end)):
            at = _end_of_the_chapter(state, new, at, heading.level)
            for line in range(heading.line, end):
                if line < heading.body or line in offsets:
                    offsets[line] = at

    lines_at: dict[int, list[int]] = {}
    for line, at in sorted(offsets.items()):
        lines_at.setdefault(at, []).append(line)
    base_lines = base.text.split("\n")
    return [_insertion(state.text, at, base_lines, group) for at, group in lines_at.items()]


def _headings_gone(base: StateFile, old: Outline, new: Outline) -> list[tuple[Heading, int]]:
    """Each with the line where its text ends, the deepest first. An entry's own is left out."""
    titles = {tuple(words(heading.text)) for heading in new.headings}
    gone = []
    for index, heading in enumerate(old.headings):
        if tuple(words(heading.text)) in titles or _is_in_an_entry(base, old.offset(heading.line)):
            continue
        gone.append((heading, old.section_end(index)))
    return sorted(gone, key=lambda found: -found[0].level)


def _end_of_the_chapter(state: StateFile, outline: Outline, at: int, level: int) -> int:
    """A heading put back at `at` would take over the text below it, up to here."""
    for heading in outline.headings:
        start = outline.offset(heading.line)
        if start >= at and heading.level <= level and not _is_in_an_entry(state, start):
            return start
    return len(state.text)


def _is_in_an_entry(state: StateFile, offset: int) -> bool:
    following = bisect_right(state.entries, offset, key=lambda entry: entry.span.start)
    return following > 0 and offset < state.entries[following - 1].span.end


def _insertion(text: str, at: int, base_lines: list[str], group: list[int]) -> Edit:
    next_text = next_text_at(text, at)
    continues_above = _are_of_one_list(_line_before(text, at), base_lines[group[0]])
    if not continues_above and _are_of_one_list(base_lines[group[-1]], _line_at(text, next_text)):
        at = next_text
    above, below = _line_before(text, at), _line_at(text, at)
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


def _line_before(text: str, at: int) -> str:
    return text[text.rfind("\n", 0, max(at - 1, 0)) + 1 : at]


def _line_at(text: str, at: int) -> str:
    end = text.find("\n", at)
    if end < 0:
        return text[at:]
    return text[at:end]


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
