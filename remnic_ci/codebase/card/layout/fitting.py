"""How much fits in some bytes."""

from bisect import bisect_right
from collections.abc import Callable, Sequence

from remnic_ci.core.text.escaping import markdown
from remnic_ci.core.text.phrases import shorten


def size_of(lines: Sequence[str]) -> int:
    return sum(len(line.encode()) + len("\n") for line in lines)


def most_that_fit(size_for: Callable[[int], int], most: int, room: int) -> int:
    """The greatest count, up to `most`, whose size fits the room.

    Size grows with the count, or nearly so. Doubling first keeps every trial small.
    """
    limit = 1
    while limit < most and size_for(limit) <= room:
        limit *= 2
    if limit >= most and size_for(most) <= room:
        return most
    known_to_fit = limit // 2
    untried = range(known_to_fit + 1, min(limit, most))
    return known_to_fit + bisect_right(untried, room, key=size_for)


def prose_within(text: str, most_characters: int, room: int) -> str:
    """As Markdown of at most `room` bytes. Escaping can make one character many bytes."""
    for limit in range(most_characters, 1, -1):
        written = markdown(shorten(text, limit))
        if len(written.encode()) <= room:
            return written
    return ""
