"""Finding a run of words in a long text, by looking only where its rarest word is."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence


class WordIndex:
    """The words of several passages, one after the other."""

    def __init__(self, passages: Iterable[Sequence[str]]) -> None:
        self._words: list[str] = []
        self._starts: list[int] = []
        self._places: dict[str, list[int]] = defaultdict(list)
        for passage in passages:
            self._starts.append(len(self._words))
            for word in passage:
                self._places[word].append(len(self._words))
                self._words.append(word)

    def places_of(self, run: Sequence[str]) -> Iterator[int]:
        """Where a run, which is not empty, starts."""
        run = list(run)
        rarest = min(range(len(run)), key=lambda at: len(self._places.get(run[at], ())))
        for place in self._places.get(run[rarest], ()):
            start = place - rarest
            if start >= 0 and self._words[start : start + len(run)] == run:
                yield start

    def holds(self, run: Sequence[str]) -> bool:
        return not run or next(self.places_of(run), None) is not None

    def passage_number(self, place: int) -> int:
        return bisect_right(self._starts, place) - 1

    def passage(self, number: int) -> list[str]:
        if number == len(self._starts) - 1:
            return self._words[self._starts[number] :]
        return self._words[self._starts[number] : self._starts[number + 1]]

    def word_before(self, place: int) -> str:
        """In the same passage."""
        if self._starts[self.passage_number(place)] == place:
            return ""
        return self._words[place - 1]
