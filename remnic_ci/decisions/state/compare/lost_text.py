"""Which of the text that is no entry's, under a heading about decisions, a change lost."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.equivalence import MARKS, comparable_tokens, tokens_with_every_mark
from remnic_ci.core.text.outline import cells
from remnic_ci.core.text.tokens import STRIKE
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


def lost_blocks(blocks: Sequence[TextBlock], files: Sequence[StateFile]) -> list[TextBlock]:
    """Those whose words are in none of the files."""
    unchanged: set[str] = set()
    for file in files:
        unchanged.update(block.text.strip() for block in file.loose_text)
    in_doubt = []
    for block in blocks:
        if block.text.strip() not in unchanged and not is_free(block):
            in_doubt.append(block)
    if not in_doubt:
        return []
    search = _Search(files)
    return [block for block in in_doubt if not search.finds(_protected_text(block))]


class Rewordings:
    """Finds the block of the head that took the place of a lost one."""

    def __init__(self, base: StateFile, head: StateFile) -> None:
        old = {block.text for block in base.loose_text}
        fresh = [block for block in head.loose_text if block.text not in old]
        self._fresh = {block: set(_words(block.text)) for block in fresh[:_MOST_PASSAGES_TRIED]}

    def of(self, lost: TextBlock) -> TextBlock | None:
        """The new block that has most words in common with it, if that is half of them."""
        own = set(_words(lost.text))

        def likeness(block: TextBlock) -> float:
            return len(own & self._fresh[block]) / len(own | self._fresh[block])

        nearest = max(self._fresh, key=likeness, default=None)
        if nearest is None or len(own & self._fresh[nearest]) < len(own) / 2:
            return None
        return nearest


def is_free(block: TextBlock) -> bool:
    """Whether it says nothing that could be lost."""
    text = block.text.strip()
    if is_placeholder(text) or heads_an_index(text):
        return True
    if text.startswith("#") and Title(text).names_the_usual_log:
        return True
    return not any(word[-1].isalnum() for word in _words(_protected_text(block)))


def _protected_text(block: TextBlock) -> str:
    """As in an entry, a status is free to change."""
    if block.table is None:
        return _STATUS_LINE.sub(_without_a_status, block.text)
    row = block.text.rstrip("\n")
    kept = []
    for column, cell in enumerate(cells(row)):
        if block.table.columns[column : column + 1] != (STATUS,):
            kept.append(row[cell.start : cell.end])
    return " | ".join(kept)


def _without_a_status(line: re.Match[str]) -> str:
    if field_name(line["label"]) == STATUS and read_status(line["value"]).status:
        return ""
    return line[0]


class _Search:
    def __init__(self, files: Sequence[StateFile]) -> None:
        self._passages = [passage for file in files for passage in _passages(file)]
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
        """Whether the brackets of its code are there too, in code or not."""
        marks = Counter(word for word in comparable_tokens(text) if word in MARKS)
        if not marks:
            return True
        first = self._index.passage_number(place)
        last = self._index.passage_number(place + len(_words(text)) - 1)
        found = "\n\n".join(self._passages[first : last + 1])
        return marks <= Counter(tokens_with_every_mark(found))


def _passages(file: StateFile) -> Iterator[str]:
    """Each entry as a whole, and each block of the rest."""
    done = 0
    for entry in file.entries:
        yield from (found[0] for found in _PASSAGE.finditer(file.visible, done, entry.span.start))
        yield entry.visible
        done = entry.span.end
    yield from (found[0] for found in _PASSAGE.finditer(file.visible, done))


def _words(text: str) -> list[str]:
    """Striking a block through keeps it readable."""
    return [word for word in tokens_with_every_mark(text) if word not in MARKS and word != STRIKE]


def _spaced(words: list[str]) -> str:
    return f" {' '.join(words)} "
