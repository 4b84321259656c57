"""How alike a change is to each decision: the cosine of their TF-IDF vectors."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from statistics import median

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.model import Decision
from remnic_ci.review.sides.decision_text import text_of

# Each term with its weight. Its length is 1.
Vector = dict[str, float]

_NAME = lazy_pattern(r"\w+")
# `CffExporter`, `cff_exporter` and `CFFExporter` have the same two.
_WORD = lazy_pattern(r"[^\W\d_]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])")
_ENDING = lazy_pattern(r"(?<=\w{3})(?:ies|ied|ing|ed|es|(?<!s)s|e|y)$")
_SHORTEST_WORD = 3
# How many more times the words of a title or a path count.
_EMPHASIS = 3
# The files share this many characters, so that a huge change takes no longer than a large one.
_MOST_CHARACTERS = 1_000_000
_MOST_SHARED_WORDS = 3


class Similarity:
    def __init__(self, decisions: Sequence[Decision], texts: Mapping[str, str]) -> None:
        """`texts` has what changed in each file, by its path."""
        counts = {each: _terms(text_of(each), each.title) for each in decisions}
        holders = Counter(term for terms in counts.values() for term in terms)
        self._rarity = {
            term: math.log((len(decisions) + 1) / (count + 1)) for term, count in holders.items()
        }
        self._decisions = {each: self._weighted(terms) for each, terms in counts.items()}

        # Each file has an equal say, and repeats count less, or one generated file would decide.
        self._files: dict[str, Vector] = {}
        total: Vector = {}
        for path, text in texts.items():
            terms = _terms(text[: _MOST_CHARACTERS // len(texts)], path)
            self._files[path] = self._weighted({term: math.sqrt(n) for term, n in terms.items()})
            for term, weight in self._files[path].items():
                total[term] = total.get(term, 0) + weight
        self._change = _of_length_one(total)

        cosines = {each: _cosine(own, self._change) for each, own in self._decisions.items()}
        usual = median(cosines.values())
        # How far each decision stands above the median one.
        self.lead = {each: cosine - usual for each, cosine in cosines.items()}

    def shared_words(self, decision: Decision) -> list[str]:
        """Those that count most, as the decision spells them."""
        own = self._decisions[decision]
        shared = sorted(own, key=lambda term: -own[term] * self._change.get(term, 0))
        spellings: dict[str, str] = {}
        for name in _NAME.findall(f"{decision.title} {text_of(decision)}"):
            for term, spelling in _terms_of_name(name):
                spellings.setdefault(term, spelling)
        words: list[str] = []
        for term in filter(self._change.__contains__, shared):
            # `retry` adds nothing to `RetryPolicy`.
            if not any(term in word.lower() or word.lower() in term for word in words):
                words.append(spellings[term])
            if len(words) == _MOST_SHARED_WORDS:
                break
        return words

    def closest_files(self, decision: Decision) -> list[str]:
        own = self._decisions[decision]
        cosines = {path: _cosine(own, file) for path, file in self._files.items()}
        least = max(cosines.values()) / 2
        closest = [path for path in cosines if cosines[path] > least]
        return sorted(closest, key=lambda path: -cosines[path])

    def _weighted(self, counts: Mapping[str, float]) -> Vector:
        """A term that no decision has, or every one, weighs nothing."""
        rarity = self._rarity
        return _of_length_one({t: n * rarity[t] for t, n in counts.items() if rarity.get(t)})


def _terms(text: str, title: str) -> Counter[str]:
    terms: Counter[str] = Counter()
    for name, count in Counter(_NAME.findall(text) + _NAME.findall(title) * _EMPHASIS).items():
        for term, _ in _terms_of_name(name):
            terms[term] += count
    return terms


@lru_cache(maxsize=65536)
def _terms_of_name(name: str) -> list[tuple[str, str]]:
    """The stem of each word, and a compound name as a whole; each with its spelling."""
    words = [word.lower() for word in _WORD.findall(name)]
    terms = [(_ENDING.sub("", word), word) for word in words if len(word) >= _SHORTEST_WORD]
    if len(words) > 1:
        terms.append(("".join(words), name))
    return terms


def _of_length_one(weights: Vector) -> Vector:
    length = math.hypot(*weights.values())
    return {term: weight / length for term, weight in weights.items()}


def _cosine(one: Vector, other: Vector) -> float:
    return sum(weight * other.get(term, 0) for term, weight in one.items())
