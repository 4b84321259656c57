"""Finding the few things that a name may mean, so that no rule has to try them all."""

from bisect import bisect
from collections.abc import Callable, Iterable
from functools import cache
from itertools import accumulate
from typing import Generic, TypeVar

from remnic_ci.core.patterns import lazy_pattern

Item = TypeVar("Item")
# What stands in brackets or braces need not be in a match.
_WORD = lazy_pattern(r"\[.*\]|\{.*\}|([^\W_]+)")
# A path is spelled in one way only, so more of it can be sought: `.ts` is rarer than `ts`.
_PIECE_OF_A_PATH = lazy_pattern(r"\[.*\]|\{.*\}|([^/*?]+)")


class NameSearch(Generic[Item]):
    """Searching one long text is a hundred times faster than asking each item."""

    def __init__(self, items: Iterable[Item], names_of: Callable[[Item], str] = str) -> None:
        """Without `names_of`, the items are paths."""
        self.items = list(items)
        self._words = _PIECE_OF_A_PATH if names_of is str else _WORD
        names = [names_of(item).lower() for item in self.items]
        self._text = "\n".join(names)
        self._ends = list(accumulate(len(name) + 1 for name in names))
        self._count = cache(self._text.count)

    def near(self, *patterns: str) -> list[Item]:
        """Those whose names hold a pattern's rarest word: all that it matches, and a few more."""
        found = set()
        for pattern in patterns:
            words = filter(None, self._words.findall(pattern.lower()))
            rarest = min(words, key=self._count, default="")
            if not rarest:
                return self.items
            position = self._text.find(rarest)
            while position >= 0:
                number = bisect(self._ends, position)
                found.add(number)
                position = self._text.find(rarest, self._ends[number])
        return [self.items[number] for number in sorted(found)]
