"""Fitting text into a number of bytes."""

from bisect import bisect_right
from collections.abc import Callable, Mapping
from typing import Annotated

from remnic_ci.core.parameters import About
from remnic_ci.core.text.escaping import for_terminal

DEFAULT_MAX_BYTES = 8000
MaxBytes = Annotated[
    int,
    About("The most bytes of text; 0 lifts the limit. JSON stays whole.", minimum=0, metavar="N"),
]
# How many items of each part of a text are shown, by the part's name.
Shown = Mapping[str, int]

# A shorter line is dropped rather than cut.
_LONG_LINE = 200
_RAISE_THE_LIMIT = "…\n\nLeft out: the rest. Ask for less, or raise max-bytes to see it."


def size_of(text: str) -> int:
    """As it is printed: escaped, and with its last line ended."""
    return len(for_terminal(text).rstrip("\n").encode()) + len("\n")


class Budget:
    """A text starts with no item of any part, and parts are let in one by one."""

    def __init__(self, max_bytes: int, totals: Shown, render: Callable[[Shown], str]) -> None:
        self._max_bytes = max_bytes
        self._totals = totals
        self._render = render
        self._shown = dict.fromkeys(totals, 0)

    def admit(self, part: str, share: float = 1) -> None:
        """As many of its items as fit in a share of the bytes that are still free."""
        used = self._size_with(part, self._shown[part])
        limit = used + share * (self._max_bytes - used)
        if self.admit_whole(part, share):
            return
        # No item is smaller than a byte.
        counts = range(self._shown[part] + 1, min(self._totals[part], self._max_bytes))
        fitting = bisect_right(counts, limit, key=lambda count: self._size_with(part, count))
        self._shown[part] += fitting

    def admit_whole(self, part: str, share: float = 1) -> bool:
        """All of its items, or no more of them."""
        used = self._size_with(part, self._shown[part])
        fits = self._size_with(part, self._totals[part]) <= used + share * (self._max_bytes - used)
        if fits:
            self._shown[part] = self._totals[part]
        return fits

    def text(self) -> str:
        # A tiny budget may not even hold the headings.
        return clipped(self._render(self._shown), self._max_bytes)

    def _size_with(self, part: str, count: int) -> int:
        return size_of(self._render({**self._shown, part: count}))


def fits(text: str, max_bytes: int) -> bool:
    return not max_bytes or size_of(text) <= max_bytes


def clipped(text: str, max_bytes: int, ending: str = "") -> str:
    """The start of a text, a word on the rest, and an `ending` that must stay."""
    if fits(text + ending, max_bytes):
        return text + ending
    return _cut(text, max_bytes, _RAISE_THE_LIMIT + ending) or _cut(text, max_bytes, "…")


def _cut(text: str, max_bytes: int, ending: str) -> str:
    """As much as fits before an ending; nothing if even the ending does not fit."""
    lengths = range(min(len(text), max_bytes))
    fitting = bisect_right(lengths, max_bytes, key=lambda length: size_of(text[:length] + ending))
    if not fitting:
        return ""
    kept = text[: fitting - 1]
    whole_lines, newline, rest = kept.rpartition("\n")
    if newline and len(rest) < _LONG_LINE:
        kept = whole_lines + newline
    return kept + ending
