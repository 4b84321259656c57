"""How many lines fit in some bytes."""

from bisect import bisect_right
from collections.abc import Callable, Sequence


def size_of(lines: Sequence[str]) -> int:
    return sum(len(line.encode()) + len("\n") for line in lines)


def most_that_fit(lines_for: Callable[[int], Sequence[str]], most: int, room: int) -> int:
    """The greatest count, up to `most`, whose lines fit the room.

    Size grows with the count, or nearly so. Doubling first keeps every trial small.
    """

    def size_for(count: int) -> int:
        return size_of(lines_for(count))

    limit = 1
    while limit < most and size_for(limit) <= room:
        limit *= 2
    if limit >= most and size_for(most) <= room:
        return most
    known_to_fit = limit // 2
    untried = range(known_to_fit + 1, min(limit, most))
    return known_to_fit + bisect_right(untried, room, key=size_for)
