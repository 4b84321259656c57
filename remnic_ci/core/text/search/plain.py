"""Searching without SQLite: a word matches those that start as it does."""

import math
import re
import unicodedata
from collections.abc import Sequence

from remnic_ci.core.text.search.model import EXCERPT_WORDS, TITLE_WEIGHT, UNSPACED, Hit, Searchable

# Without it, `cache`, `caches` and `caching` all start with `cach`.
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ing|ed|ies|es|s|e|y)$")
_ACCENT = re.compile("[\u0300-\u036f]")
_WORDS_BEFORE_A_MATCH = 5


def plain_search(documents: Sequence[Searchable], terms: Sequence[str], limit: int) -> list[Hit]:
    patterns = [_pattern(term) for term in terms]
    folded = [Searchable(_folded(title), _folded(text)) for title, text in documents]
    scores: dict[int, float] = {}
    for pattern in patterns:
        counts = _counts(pattern, folded)
        for position, count in counts.items():
            # A rare word tells more, and each further use of a word tells less.
            rarity = math.log(1 + len(documents) / len(counts))
            scores[position] = scores.get(position, 0) + rarity * count / (count + 1)

    def rank(position: int) -> tuple[bool, float]:
        all_in_title = all(pattern.search(folded[position].title) for pattern in patterns)
        return not all_in_title, -scores[position]

    best = sorted(scores, key=rank)[:limit]
    return [Hit(position, _excerpt(documents[position].text, patterns)) for position in best]


def _pattern(term: str) -> re.Pattern[str]:
    start = re.escape(_ENDING.sub("", _folded(term)))
    if re.match(f"[{UNSPACED}]", term):
        return re.compile(start)
    return re.compile(rf"(?<![^\W_]){start}")


def _folded(text: str) -> str:
    return _ACCENT.sub("", unicodedata.normalize("NFD", text.lower()))


def _counts(pattern: re.Pattern[str], documents: Sequence[Searchable]) -> dict[int, float]:
    """For the documents that match, by position."""
    counts = {}
    for position, (title, text) in enumerate(documents):
        if count := TITLE_WEIGHT * len(pattern.findall(title)) + len(pattern.findall(text)):
            counts[position] = count
    return counts


def _excerpt(text: str, patterns: Sequence[re.Pattern[str]]) -> str:
    words = text.split()
    start = 0
    for position, word in enumerate(words):
        if any(pattern.search(_folded(word)) for pattern in patterns):
            start = max(0, position - _WORDS_BEFORE_A_MATCH)
            break
    return " ".join(words[start : start + EXCERPT_WORDS])
