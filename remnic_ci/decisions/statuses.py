"""The five statuses, and which of them a text states."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from remnic_ci.core.errors import nearest
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.vocabulary import PARTLY, known_statuses

STATUSES = ("proposed", "accepted", "superseded", "rejected", "deprecated")
ACTIVE = ("proposed", "accepted")

_FILLERS = frozenset({"status", "fully", "now", "currently"})
_MONTH = lazy_pattern(r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*$")
_NOT_WORDS = lazy_pattern(
    r"""\]\([^()\n]*\)                  # a link's target
    | </?[a-zA-Z][^<>\n]*>              # <b>
    | (?<!\w):[a-z0-9_+-]{1,40}:        # :white_check_mark:
    | \[[ xX]\]                         # a tick box
    """,
    re.VERBOSE,
)
_STRUCK = lazy_pattern(r"~~[^~]+~~|<(del|s|strike)>[^<]*</\1>")
# Letters with their accents, or a number such as 6 or 6th.
_WORD = lazy_pattern(r"(?:[^\W\d_]|[\u0300-\u036f])+|\d+[a-zA-Z]{0,2}")
_MOST_CHARACTERS = 1000
_MOST_WORDS = 20
_LONGEST_PHRASE = 4


class StatusReading(NamedTuple):
    """What a status text says. `start` and `end` locate the deciding words in it."""

    status: str | None
    word: str
    start: int = 0
    end: int = 0


NO_STATUS = StatusReading(None, "")


def fold(text: str) -> str:
    """Lower case, without accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def without_struck(text: str) -> str:
    """Blank out struck-through words, unless nothing else is there. Positions stay."""
    standing = _STRUCK.sub(_blank, text)
    if _WORD.search(standing):
        return standing
    return text


def read_status(text: str, own_words: Mapping[str, str] | None = None) -> StatusReading:
    """The leading word or phrase decides. An unknown one gives no status."""
    visible = _NOT_WORDS.sub(_blank, without_struck(text[:_MOST_CHARACTERS]))
    places = list(_WORD.finditer(visible))[:_MOST_WORDS]
    words = [fold(place[0]) for place in places]
    while words and _starts_with_preamble(words):
        del words[0], places[0]
    if not words:
        return NO_STATUS

    own = _as_phrases(own_words or {})
    for length in range(min(_LONGEST_PHRASE, len(words)), 0, -1):
        phrase = " ".join(words[:length])
        status = own.get(phrase) or known_statuses().get(phrase)
        if status == "superseded" and _starts_with_partly(words[length:]):
            status = "accepted"
        if status:
            return StatusReading(status, phrase, places[0].start(), places[length - 1].end())
    status = _partial_status(words) or _unspaced_status(words)
    return StatusReading(status, words[0], places[0].start(), places[0].end())


def nearest_status(word: str) -> str | None:
    return nearest(word, (*STATUSES, "active", "draft", "approved", "implemented"))


def _as_phrases(own_words: Mapping[str, str]) -> dict[str, str]:
    phrases = {}
    for written, status in own_words.items():
        phrases[" ".join(_WORD.findall(fold(written)))] = status
    return phrases


def _starts_with_preamble(words: list[str]) -> bool:
    """As in "2024-05-06: done", "May 6 - approved" and "Now accepted"."""
    first = words[0]
    if first[0].isdigit():
        return True
    if first in known_statuses() or len(words) == 1:
        return False
    is_date = bool(_MONTH.match(first)) and words[1][0].isdigit()
    return is_date or first in _FILLERS


def _starts_with_partly(words: list[str]) -> bool:
    return " ".join(words[:1]) in PARTLY or " ".join(words[:2]) in PARTLY


def _partial_status(words: list[str]) -> str | None:
    """What is partly superseded or partly done still stands."""
    if _starts_with_partly(words) and any(word in known_statuses() for word in words[1:3]):
        return "accepted"
    return None


def _unspaced_status(words: list[str]) -> str | None:
    """Chinese has no spaces, and names the successor before the verb."""
    first = words[0]
    if first.isascii():
        return None
    if first.startswith("部分"):  # "in part"
        return "accepted"
    stem = first.removeprefix("已经").removeprefix("已")  # "already"
    is_passive = stem.startswith(("被", "由"))  # "by"
    sentence = "".join(words)
    for term, status in known_statuses().items():
        if term.isascii():
            continue
        if stem.startswith(term) or (is_passive and term in sentence):
            return status
    return None


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])
