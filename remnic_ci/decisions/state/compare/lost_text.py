"""Which of the text that is no entry's, under a heading about decisions, a change lost."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise, zip_longest
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.corrections import Fix, corrected, shown
from remnic_ci.core.text.equivalence import (
    MARKS,
    comparable_tokens,
    differing_tokens,
    tokens_with_every_mark,
)
from remnic_ci.core.text.marks import changed_marks
from remnic_ci.core.text.outline import cell_texts
from remnic_ci.core.text.phrases import quote
from remnic_ci.core.text.tokens import STRIKE, changed_words, plain
from remnic_ci.core.text.word_index import WordIndex
from remnic_ci.decisions.state.model import STATUS, StateFile, TextBlock
from remnic_ci.decisions.state.read.labels import field_name
from remnic_ci.decisions.state.read.navigation import heads_an_index, is_placeholder
from remnic_ci.decisions.state.titles import Title
from remnic_ci.decisions.statuses import read_status

# Code is one passage with the line above it; else a blank line, item, row or heading starts one.
_PASSAGE = lazy_pattern(
    r"""
    [^\n]+
    (?: \n\s{0,80} (?P<fence>```|~~~) (?s:.*?) (?: (?P=fence) | \Z )
      | \n (?! [ \t>]* (?: $ | [-*+][ ] | \d{1,9}[.)][ ] | \| | \#+[ ] ) ) [^\n]+
    )*
    """,
    re.MULTILINE | re.VERBOSE,
)
_BETWEEN_CLAUSES = lazy_pattern(r"[.:;]\**\s|\s[—–|-]\s|\s\(|\)[\s.,]")
_STATUS_LINE = lazy_pattern(r"(?m)^[ \t*_+-]{0,12}(?P<label>\w{6,8})[*_]{0,2}:(?P<value>.*)")
# One of these before a decision keeps its words, and reverses it. "t" is from "don't".
_NEGATIONS = frozenset({"not", "never", "no", "t", "não", "nunca", "nicht", "nie", "pas", "jamais"})
_MOST_PASSAGES_TRIED = 50
_STEM_LENGTH = 5
_LONGEST_QUOTE = 160


def lost_blocks(blocks: Sequence[TextBlock], files: Sequence[StateFile]) -> list[TextBlock]:
    """Those whose words are in none of the files."""
    unchanged = {block.text.strip() for file in files for block in file.loose_text}
    in_doubt = [one for one in blocks if one.text.strip() not in unchanged and not is_free(one)]
    if not in_doubt:
        return []
    search = Search(passage for file in files for passage in _passages(file))
    return [block for block in in_doubt if not search.finds(protected_text(block))]


class Loss(NamedTuple):
    block: TextBlock
    # What took its place, if it was reworded.
    successor: TextBlock | None
    # If there are any, nothing else about it changed.
    fixes: list[Fix]

    @property
    def quoted(self) -> str:
        return quote(plain(self.block.text).strip("-*+#| "), _LONGEST_QUOTE)

    @property
    def message(self) -> str:
        if self.fixes:
            return f"This text about decisions was corrected: {shown(self.fixes)}."
        if self.successor is None:
            return f"This text about decisions is gone: {self.quoted}."
        difference = changed_words(*differing_tokens(self.block.text, self.successor.text))
        return f"This text about decisions was reworded: {self.quoted}. Changed: {difference}."


class Rewordings:
    """Finds, among the blocks that a change wrote, those that took the place of lost ones."""

    def __init__(self, old: Iterable[TextBlock], new: Iterable[TextBlock]) -> None:
        unchanged = {block.text for block in old}
        self._fresh = {block: _stems(block.text) for block in new if block.text not in unchanged}
        self._holders: dict[str, list[TextBlock]] = defaultdict(list)
        for block, stems in self._fresh.items():
            for stem in {*stems, *_words(block.text)}:
                self._holders[stem].append(block)

    def loss_of(self, lost: TextBlock) -> Loss:
        for nearest in self._likest_first(lost)[:1]:
            old, new, fixes = corrected(protected_text(lost), nearest.text)
            if fixes and Search([new]).finds(old):
                return Loss(lost, nearest, fixes)
        return Loss(lost, self._successor(lost), [])

    def gone(self, lost: Iterable[TextBlock]) -> Iterator[TextBlock]:
        """Those that were not even reworded, be it as one block or as several."""
        phrases = set(pairwise(chain.from_iterable(self._fresh.values())))
        # One new line is no rewording of a whole log, however alike its entries were.
        room = {block: 2 * len(stems) for block, stems in self._fresh.items()}
        for block in lost:
            stems = _stems(block.text)
            own = set(pairwise(stems))
            if successor := self._successor(block):
                if room[successor] <= 0:
                    yield block
                room[successor] -= len(stems)
            elif len(own & phrases) <= len(own) / 2:
                yield block

    def _successor(self, lost: TextBlock) -> TextBlock | None:
        """The new block that has most words in common with it, if that is half of them."""
        own = set(_stems(lost.text))
        for block in self._likest_first(lost):
            if len(own.difference(self._fresh[block])) <= len(own) / 2:
                return block
        return None

    def _likest_first(self, lost: TextBlock) -> list[TextBlock]:
        words = set(_words(lost.text))
        holders = (self._holders[word] for word in sorted(words.union(_stems(lost.text))))
        rarest_first = sorted(holders, key=len)
        tried = dict.fromkeys(islice(chain.from_iterable(rarest_first), _MOST_PASSAGES_TRIED))

        def likeness(block: TextBlock) -> float:
            other = set(_words(block.text))
            return len(words & other) / len(words | other)

        return sorted(tried, key=likeness, reverse=True)


def is_free(block: TextBlock) -> bool:
    """Whether it says nothing that could be lost."""
    text = block.text.strip()
    if is_placeholder(text) or heads_an_index(text):
        return True
    if text.startswith("#") and Title(text).names_the_usual_log:
        return True
    return not any(word[-1].isalnum() for word in _words(protected_text(block)))


def protected_text(block: TextBlock, free_columns: Collection[str] = (STATUS,)) -> str:
    """As in an entry, a status is free to change."""
    if block.table is None:
        return _STATUS_LINE.sub(_without_a_status, block.text)
    row = zip_longest(block.table.columns, cell_texts(block.text.rstrip("\n")))
    return " | ".join(cell for name, cell in row if name not in free_columns and cell is not None)


def _without_a_status(line: re.Match[str]) -> str:
    if field_name(line["label"]) == STATUS and read_status(line["value"]).status:
        return ""
    return line[0]


class Search:
    def __init__(self, passages: Iterable[str]) -> None:
        self._passages = list(passages)
        self._index = WordIndex(map(_words, self._passages))

    def finds(self, text: str) -> bool:
        for place in self._places(_words(text)):
            if self._keeps_the_marks(text, place):
                return True
        # A row may have become a bullet or an entry, or gained a column.
        clauses = [clause for clause in map(_words, _BETWEEN_CLAUSES.split(text)) if clause]
        for place in self._places(max(clauses, key=len, default=_words(text))):
            passage = _spaced(self._index.passage(self._index.passage_number(place)))
            whole = all(_spaced(clause) in passage for clause in clauses)
            if whole and self._keeps_the_marks(text, place):
                return True
        return False

    def _places(self, run: list[str]) -> Iterator[int]:
        for place in islice(self._index.places_of(run), _MOST_PASSAGES_TRIED):
            if self._index.word_before(place) not in _NEGATIONS:
                yield place

    def _keeps_the_marks(self, text: str, place: int) -> bool:
        """Whether the brackets of its code are there too, in code or not, and no mark changed."""
        marks = Counter(word for word in comparable_tokens(text) if word in MARKS)
        first = self._index.passage_number(place)
        last = self._index.passage_number(place + len(_words(text)) - 1)
        found = "\n\n".join(self._passages[first : last + 1])
        if marks and not marks <= Counter(tokens_with_every_mark(found)):
            return False
        return not any(changed_marks(text, found))


def passages_of(text: str) -> list[str]:
    return [found[0] for found in _PASSAGE.finditer(text)]


def _passages(file: StateFile) -> Iterator[str]:
    """Each entry as a whole, and each block of the rest."""
    done = 0
    for entry in file.entries:
        yield from passages_of(file.visible[done : entry.span.start])
        yield entry.visible
        done = entry.span.end
    yield from passages_of(file.visible[done:])


def _stems(text: str) -> list[str]:
    """The starts of its telling words: "the", "use" and a year are in every decision."""
    words = _words(text)
    telling = [word for word in words if word.isalpha() and (word[3:] or not word.isascii())]
    return [word[:_STEM_LENGTH] for word in telling or words]


@lru_cache(maxsize=256)
def _words(text: str) -> list[str]:
    """Striking a block through keeps it readable."""
    return [word for word in tokens_with_every_mark(text) if word not in MARKS and word != STRIKE]


def _spaced(words: list[str]) -> str:
    return f" {' '.join(words)} "
