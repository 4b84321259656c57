"""Which lines of the Handoff are a snapshot's own fields, as against what stands beside them."""

from collections.abc import Iterator
from itertools import pairwise

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.outline import TABLE_RULE, THEMATIC_BREAK, Outline
from remnic_ci.decisions.state.read.handoff import field_named_by
from remnic_ci.decisions.state.read.status_line import end_of_line

_LIST_ITEM = lazy_pattern(r"(?:[-*+]|\d{1,3}[.)]) ")
# Under a heading or a rule, a lone "Next:" or "Done:" is as likely to be a note.
_FIELDS_OF_A_SNAPSHOT = 3


def lines_of_fields(outline: Outline) -> set[int]:
    """With the heading, rule or table header that holds nothing else. Empty if it has no field."""
    borders = {heading.line: heading.body for heading in outline.headings}
    for line in range(len(outline.lines)):
        if THEMATIC_BREAK.match(outline.prose(line)) and line + 1 not in borders.values():
            borders[line] = line + 1
    own: set[int] = set()
    for top, end in pairwise(sorted({0, *borders, len(outline.lines)})):
        part = range(borders.get(top, top), end)
        fields = list(_fields(outline, part))
        names = {name for name, _ in fields}
        is_a_snapshot = len(names) >= _FIELDS_OF_A_SNAPSHOT or names > {"feature"}
        if not names or (top in borders and not is_a_snapshot):
            continue
        own.update(line for _, lines in fields for line in lines)
        own.update(_emptied_table_headers(outline, part, own))
        if all(line in own or not outline.lines[line].strip() for line in part):
            own.update(range(top, part.start))
    return own


def _fields(outline: Outline, part: range) -> Iterator[tuple[str, range]]:
    line = part.start
    while line < part.stop:
        text = outline.prose(line)
        # What is indented under a note is the note's.
        name = None if text.startswith(("  ", "\t")) else field_named_by(text)
        end = line + 1
        if name:
            end = _end_of_field(outline, line, part.stop)
            yield name, range(line, end)
        line = end


def _end_of_field(outline: Outline, first: int, limit: int) -> int:
    """Past its wrapped and indented lines, and the list that a bare label introduces."""
    label = outline.lines[first]
    is_bare = label.rstrip(" *_").endswith(":") and not _LIST_ITEM.match(label)
    end = first + 1
    for line in range(end, limit):
        text = outline.lines[line]
        if not text.strip():
            continue
        above = outline.lines[line - 1]
        pair = f"{above}\n{text}"
        goes_on = above.strip() and end_of_line(pair, 0, len(pair)) > len(above)
        is_introduced = is_bare and (_LIST_ITEM.match(text) or line == first + 1)
        is_more = (goes_on or is_introduced) and not field_named_by(text)
        if not is_more and not text.startswith(("  ", "\t")):
            break
        end = line + 1
    return end


def _emptied_table_headers(outline: Outline, part: range, own: set[int]) -> list[int]:
    """A header stays as long as one of its rows does."""
    headers = []
    for rule in part[1:]:
        if TABLE_RULE.match(outline.prose(rule)):
            end = rule + 1
            while end in own:
                end += 1
            if end > rule + 1 and not (end in part and "|" in outline.lines[end]):
                headers += [rule - 1, rule]
    return headers
