"""The five statuses, and which of them a text states."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from remnic_ci.core.errors import nearest
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.vocabulary import PARTLY, fold, known_statuses, unspaced_terms
from remnic_ci.project.config.settings import STATUSES

ACTIVE = ("proposed", "accepted")

_FILLERS = frozenset({"status", "fully", "now", "currently", "either"})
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
_WORD = lazy_pattern(r"(?:[^\W\d_]|[\u0300-\u036f\u3099\u309a])+|\d+[a-zA-Z]{0,2}")
# What may follow "superseded" in its sentence, and says that some of the decision stands.
_QUALIFIER = lazy_pattern(
    r"""(?:(?!\b(?:because|since|which|was:)|\.\s|\n\s*[\n*-])[^;]){0,200}?
    (?:
        # (in part) or ", partly."
        \b(?:in\s+part|partly|partially|partial|parcialmente|partiellement|teilweise)
        [*_]*[\ \t]*(?:[).:;,]|$|\s+by\b)
        # (fee table only) or (only the fee table)
        | \bonly[*_]*[\ \t]*(?:[).:;]|$|\s+by\b) | \(only\b
        # "— only the fee table". But "only the name survives" leaves nothing standing.
        | [,—–-]\ only\ (?:for\b|the(?:\ [\w-]+){1,3}(?<!s)(?<!ed)\.?$)
    )
    # "(section 3) by 7". After the 7, it would be a section of the successor.
    | [\s*_]*\((?:sections?\s+\d|§)
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LINK_LABEL = lazy_pattern(r"\[[^\[\]]*\](?=[(\[])")
# "ADR-5 により置き換え" and "ADR-5로 대체됨": Japanese and Korean name the successor first.
_REPLACED_BY = lazy_pattern(
    r"(?:により|によって|で|に|로|에\s?의해)\s?(?P<partly>一部|部分的に|일부|부분)?\s?"
    r"(?:置き?換|代替|差し替|대체|교체)"
)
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


def without_struck(text: str) -> str:
    """Blank out struck-through words, unless nothing else is there. Positions stay."""
    standing = _STRUCK.sub(_blank, text)
    if _WORD.search(standing):
        return standing
    return text


def read_status(text: str, own_words: Mapping[str, str] | None = None) -> StatusReading:
    """The leading word or phrase decides. An unknown one gives no status."""
    text = without_struck(text[:_MOST_CHARACTERS])
    visible = _NOT_WORDS.sub(_blank, text)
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
        if status is None:
            continue
        end = places[length - 1].end()
        if status == "superseded" and _is_qualified(words[length:], text[end:]):
            status = "accepted"
        return StatusReading(status, phrase, places[0].start(), end)
    status = _partial_status(words) or _unspaced_status(words) or _status_after_successor(visible)
    return StatusReading(status, words[0], places[0].start(), places[0].end())


def is_only_a_status(text: str, own_words: Mapping[str, str] | None = None) -> bool:
    """As "**Accepted**" and "Superseded by 7" are, and "Open questions remain" is not."""
    reading = read_status(text, own_words)
    rest = _NOT_WORDS.sub("", text[reading.end : _MOST_CHARACTERS])
    if reading.status and not re.search(r"[^\W\d_]", rest):
        return True
    names_a_successor = re.match(r"(?i)\W*(?:by|por|pel[oa]|par|durch|von)\b", rest)
    return reading.status in ("superseded", "deprecated") and bool(names_a_successor)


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


def _is_qualified(next_words: list[str], rest: str) -> bool:
    # The successor's title says nothing about how much it replaces.
    without_titles = _NOT_WORDS.sub(_blank, _LINK_LABEL.sub(" ]", rest))
    return _starts_with_partly(next_words) or bool(_QUALIFIER.match(without_titles))


def _partial_status(words: list[str]) -> str | None:
    """What is partly superseded or partly done still stands."""
    if _starts_with_partly(words) and any(word in known_statuses() for word in words[1:3]):
        return "accepted"
    return None


def _unspaced_status(words: list[str]) -> str | None:
    """Chinese, Japanese and Korean join endings to a word, and Chinese has no spaces at all."""
    first = words[0]
    if first.isascii():
        return None
    if first.startswith(PARTLY):
        return "accepted"
    stem = first.removeprefix("已经").removeprefix("已")  # "already"
    is_passive = stem.startswith(("被", "由"))  # "by", and the verb follows the successor
    sentence = "".join(words)
    for term in unspaced_terms():
        joined = term.replace(" ", "")
        if stem.startswith(joined) or (is_passive and joined in sentence):
            return known_statuses()[term]
    return None


def _status_after_successor(text: str) -> str | None:
    found = _REPLACED_BY.search(text)
    if found is None:
        return None
    if found["partly"]:
        return "accepted"
    return "superseded"


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])
