"""Which line of a section such as Status holds its value, past any guidance."""

import re
from collections.abc import Collection

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.outline import THEMATIC_BREAK, Outline
from remnic_ci.decisions.adr.read.syntax.fields import DATED_LINE
from remnic_ci.decisions.statuses import read_status

# A link's definition, or an anchor in AsciiDoc or reStructuredText.
_DEFINITION = lazy_pattern(r"\[[^\]]+\]: |\[\[|\.\. _")
_TICKED = lazy_pattern(r"\s*[-*+] \[[xX]\]")
_UNTICKED = lazy_pattern(r"\s*[-*+] \[ \]")
_STRUCK_OUT = lazy_pattern(r"[\s>*+-]*~~[^~]+~~\W*$")
_DIGITS_OF_A_DATE = len("20240506")


def statement_line(outline: Outline, start: int, end: int, skipped: Collection[int]) -> int | None:
    lines = outline.lines
    filled = [n for n in range(start, end) if n not in skipped and _says_something(lines[n])]
    filled = [n for n in filled if not _STRUCK_OUT.match(lines[n])] or filled
    quoted = [n for n in filled if lines[n].lstrip().startswith(">")]
    guidance = _guidance(lines, quoted, end)
    plain = [n for n in filled if n not in guidance and n not in outline.code]
    if plain and _is_simply_a_status(lines[plain[0]]):
        return plain[0]

    for line in filled:
        if _TICKED.match(lines[line]):
            return line
    # A list of dated statuses is a history, and its newest line holds.
    history = [n for n in filled if _is_dated_status(lines[n])]
    if history:
        return max(history, key=lambda n: (re.sub(r"\D", "", lines[n])[:_DIGITS_OF_A_DATE], n))
    candidates = [*quoted[:1], *filled[:1]]
    if not filled and end < len(lines):
        candidates.append(end)  # The next heading, as in "### Accepted".
    for line in candidates:
        if read_status(lines[line]).status:
            return line
    return next(iter(plain), None)


def _says_something(text: str) -> bool:
    return bool(text.strip()) and not THEMATIC_BREAK.match(text) and not _DEFINITION.match(text)


def _guidance(lines: list[str], quoted: list[int], end: int) -> set[int]:
    """A template's advice is a quotation, which may run on for a line without its `>`."""
    guidance = set(quoted)
    for line in quoted:
        if line + 1 < end and not read_status(lines[line + 1]).status:
            guidance.add(line + 1)
    return guidance


def _is_simply_a_status(text: str) -> bool:
    if DATED_LINE.match(text) or _UNTICKED.match(text):
        return False
    return bool(read_status(text).status)


def _is_dated_status(text: str) -> bool:
    return bool(DATED_LINE.match(text) and read_status(text).status)
