"""Where text of one version of STATE.md belongs in another: after what it followed."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Mapping
from typing import Literal, NamedTuple

from remnic_ci.core.text.file import Span
from remnic_ci.core.text.outline import markdown_outline
from remnic_ci.decisions.state.model import Entry, StateFile


class _Unit(NamedTuple):
    """An entry, a block of code, or any other line that is not blank."""

    span: Span
    kind: Literal["entry", "heading", "row", "prose"]
    # Equal for units that are the same in both versions, however they are formatted.
    key: Hashable


class Placement:
    def __init__(self, source: StateFile, target: StateFile, pairs: Mapping[Entry, Entry]) -> None:
        """`pairs` leads from the source's entries to the target's."""
        source_units = _units(source, pairs)
        self._units = _units(target, {})
        self._in_source = Counter(unit.key for unit in source_units)
        self._starts = [unit.span.start for unit in source_units]
        # For each unit of the source, how many of the target's come before its place.
        self._positions = self._follow(source_units)

    def offset_for(self, source_offset: int) -> int:
        """The start of a line of the target, or its end."""
        position = self._positions[bisect_left(self._starts, source_offset)]
        if position == 0:
            return 0
        if self._units[position - 1].kind in ("heading", "prose"):
            # An introduction that only the target has stays above what it introduces.
            while position < len(self._units) and self._is_new_prose(self._units[position]):
                position += 1
        return self._units[position - 1].span.end

    def _follow(self, source_units: list[_Unit]) -> list[int]:
        """A unit that each version has once is a landmark. From there, walk both in step."""
        in_target = Counter(unit.key for unit in self._units)
        index_of = {unit.key: index for index, unit in enumerate(self._units)}
        positions = [0]
        for unit in source_units:
            position = positions[-1]
            if in_target[unit.key] == 1 and self._in_source[unit.key] == 1:
                position = index_of[unit.key] + 1
            elif position < len(self._units) and self._units[position].key == unit.key:
                position += 1
            positions.append(position)
        return positions

    def _is_new_prose(self, unit: _Unit) -> bool:
        return unit.kind == "prose" and unit.key not in self._in_source


def _units(state: StateFile, known_as: Mapping[Entry, Entry]) -> list[_Unit]:
    outline = markdown_outline(state.text)
    heading_lines = {heading.line for heading in outline.headings}
    entries = {entry.span.start: entry for entry in state.entries}
    units: list[_Unit] = []
    for line, start in enumerate(outline.starts):
        if units and start < units[-1].span.end:
            continue
        if entry := entries.get(start):
            units.append(_Unit(entry.span, "entry", known_as.get(entry, entry)))
            continue
        last_line = line
        while last_line in outline.code and last_line + 1 in outline.code:
            last_line += 1
        span = Span(start, outline.offset(last_line + 1))
        text = state.text[span.start : span.end].strip()
        if line in heading_lines:
            units.append(_Unit(span, "heading", _key(text)))
        elif text.startswith("|"):
            units.append(_Unit(span, "row", _key(text)))
        elif text:
            units.append(_Unit(span, "prose", _key(text)))
    return units


def _key(text: str) -> Hashable:
    """Its words; for a line that has none, such as `|---|:--|`, the mark that it starts with."""
    return tuple(re.findall(r"[^\W_]+", text)) or text[0]
