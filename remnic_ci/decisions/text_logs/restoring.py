"""Putting lost blocks back where they stood, and keeping all that the change wrote."""

from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Edit, line_starts
from remnic_ci.decisions.state.model import TextBlock
from remnic_ci.decisions.text_logs.reading import TextLog

_ITEM_OR_ROW = lazy_pattern(r"\s*(?:[-*+] |\d+[.)] |\|)")


def restoring_edits(
    base: TextLog, lost: Sequence[TextBlock], records: Collection[range], text: str
) -> Iterator[Edit]:
    """The headings and blank lines that went with the blocks come back too."""
    old, new = base.text.split("\n"), text.split("\n")
    wanted = _lines_of(lost)
    # These are still somewhere, or have rules of their own.
    unwanted = (_lines_of(base.guarded()) | {line for lines in records for line in lines}) - wanted
    # A lost block comes back whole, even if a line of it is still there.
    sought = [None if line in wanted else written for line, written in enumerate(old)]
    starts = [*line_starts(text), len(text)]
    for _, first, last, at, _ in SequenceMatcher(None, sought, list(new)).get_opcodes():
        if wanted.isdisjoint(range(first, last)):
            continue
        lines = [old[line] for line in range(first, last) if line not in unwanted]
        above, below = new[at - 1] if at else "", "".join(new[at : at + 1])
        gap = "\n" * (at == len(new) and bool(above)) + _gap(above, lines[0])
        yield Edit(starts[at], starts[at], gap + "\n".join(lines) + "\n" + _gap(lines[-1], below))


def _lines_of(blocks: Sequence[TextBlock]) -> set[int]:
    return {
        block.line - 1 + offset
        for block in blocks
        for offset in range(len(block.text.rstrip("\n").split("\n")))
    }


def _gap(above: str, below: str) -> str:
    """A blank line, where two paragraphs would else run together."""
    in_one_list = _ITEM_OR_ROW.match(below) and (_ITEM_OR_ROW.match(above) or above[:1] == " ")
    return "\n" if above.strip() and below.strip() and not in_one_list else ""
