"""What both ways of searching take and give."""

import re
from typing import NamedTuple

# How many words of the text one word of the title is worth.
TITLE_WEIGHT = 8.0
EXCERPT_WORDS = 28
# Chinese and Japanese put no spaces between words, so each of their characters counts as one.
UNSPACED = "\u3040-\u30ff\u3400-\u9fff"

_MOST_TERMS = 100
_LONGEST_TERM = 200
# An id or a version, as in AD-012 or 3.11, stays in one piece.
_TERM = re.compile(rf"[{UNSPACED}]{{1,2}}|[^\W_{UNSPACED}]+(?:[-.]\d+)*")
_ASKING_WORDS = frozenset(
    """a about an and are as at be by can could did do does for from how i if in is it its may must
    my not of on or our s should that the their there this to under us use used was we were what
    when where which who why will with would you""".split()  # noqa: SIM905
)


class Searchable(NamedTuple):
    title: str
    text: str


class Hit(NamedTuple):
    # Of the document, in the list that was searched.
    position: int
    excerpt: str


def terms_of(query: str) -> list[str]:
    """Punctuation means nothing, so no query is malformed. Nor do the words that only ask."""
    terms = list(dict.fromkeys(term[:_LONGEST_TERM] for term in _TERM.findall(query.lower())))
    telling = [term for term in terms if term not in _ASKING_WORDS]
    return (telling or terms)[:_MOST_TERMS]
