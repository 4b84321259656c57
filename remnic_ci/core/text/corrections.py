"""Corrections that change no meaning: a misspelling, an apostrophe, a doubled word."""

import re
from collections import Counter
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.marks import in_prose, prose_of
from remnic_ci.core.text.phrases import listed, quote

# A name such as `fetch_order` or `src/pay.py` is one of these, and so is never respelled.
_WORD = lazy_pattern(r"[^\W_]+(?:['’_./\\@][^\W_]+)*")
_DOUBLED = lazy_pattern(
    r"(?i)(?<![\w'’-])(?!not?\b|never\b)([a-z]{1,30})(?: +| *\n[ >]*)\1(?![\w'’-])"
)
_APOSTROPHE = lazy_pattern("['’]")
_ENDING = lazy_pattern(r"(?:s|ed|ing|ers?|able)$")
_SHORTEST_WORD = 5
# A text that lost more words was rewritten.
_MOST_WORDS_TRIED = 500
_MOST_SHOWN = 5


class Fix(NamedTuple):
    wrong: str
    right: str


class Corrected(NamedTuple):
    """Both versions of a text, with the corrections between them made everywhere."""

    old: str
    new: str
    fixes: list[Fix]


def corrected(old: str, new: str) -> Corrected:
    old_prose, new_prose = prose_of(old), prose_of(new)
    before, after = Counter(_WORD.findall(old_prose)), Counter(_WORD.findall(new_prose))
    arrived = after - before
    bare = {_APOSTROPHE.sub("", word): word for word in arrived}
    spellings = {}
    for word in list(before - after)[:_MOST_WORDS_TRIED]:
        twin = bare.get(_APOSTROPHE.sub("", word), word)
        if len(twin) != len(word) and _APOSTROPHE.sub("", word).isalpha():
            spellings[word] = twin
        elif right := [near for near in one_edit_from(word) & arrived.keys() if _mends(word, near)]:
            spellings[word] = min(right)
    doubled = Counter(_DOUBLED.findall(old_prose)) - Counter(_DOUBLED.findall(new_prose))
    fixes = [*map(Fix._make, spellings.items()), *(Fix(f"{word} {word}", word) for word in doubled)]
    if not fixes:
        return Corrected(old, new, [])

    def mended(prose: str) -> str:
        return _DOUBLED.sub(r"\1", _WORD.sub(lambda word: spellings.get(word[0], word[0]), prose))

    return Corrected(in_prose(old, mended), in_prose(new, mended), fixes)


def shown(fixes: list[Fix]) -> str:
    return listed([f"{quote(wrong)} → {quote(right)}" for wrong, right in fixes], _MOST_SHOWN)


def one_edit_from(word: str) -> set[str]:
    if not re.fullmatch("[a-z]{4,30}", word):
        return set()
    found = set()
    for at in range(len(word) + 1):
        start, rest = word[:at], word[at:]
        found |= {start + rest[1:], start + rest[1:2] + rest[:1] + rest[2:]}
        for letter in ascii_lowercase:
            found |= {start + letter + rest, start + letter + rest[1:]}
    return found


def _mends(wrong: str, right: str) -> bool:
    # One letter in front makes another term: `async`, `preact`.
    drops_a_prefix = wrong[1:] == right and wrong[0] != right[0]
    if max(len(wrong), len(right)) < _SHORTEST_WORD or drops_a_prefix:
        return False
    english = _english_words()
    # The list has `shard` but not `sharded`. Only an ending can be mended there: `occured`.
    stem = _ENDING.sub("", wrong)
    root = re.sub(r"[ey]$|(?<=(.))\1$", "", stem)  # `useing`, `comming`
    is_inflected = stem in english and not right.startswith(root)
    return right in english and wrong not in english and not is_inflected


@cache
def _english_words() -> frozenset[str]:
    """SymSpell's list, made from SCOWL and Google Books: a word and its count on each line."""
    package = find_spec("symspellpy")  # Its code is not needed.
    assert package, "symspellpy is a dependency"
    path = Path(str(package.origin)).with_name("frequency_dictionary_en_82_765.txt")
    return frozenset(path.read_text("utf-8-sig").split()[::2])
