"""Ranking documents by how well they answer some words, with https://sqlite.org/fts5.html."""

import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from typing import NamedTuple

from remnic_ci.core.text.tokens import IDEOGRAPH

# How many words of the text one word of the title is worth.
_TITLE_WEIGHT = 8.0
_EXCERPT_WORDS = 28
_MOST_TERMS = 100
_LONGEST_TERM = 200
# An id or a version, as in AD-012 or 3.11, stays in one piece.
_TERM = re.compile(rf"[{IDEOGRAPH}]{{1,2}}|[^\W_{IDEOGRAPH}]+(?:[-.]\d+)*")
_ASKING_WORDS = frozenset(
    """a about an and are as at be by can could did do does for from how i if in is it its may must
    my not of on or our s should that the their there this to under us use used was we were what
    when where which who why will with would you""".split()  # noqa: SIM905
)
# It parts two words for SQLite, and is taken out of the excerpt again.
_INVISIBLE_SPACE = "\u200b"
_UNSPACED_CHARACTER = re.compile(f"[{IDEOGRAPH}]")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")

_CREATE = """
    CREATE VIRTUAL TABLE documents
    USING fts5(title, text, tokenize = 'porter unicode61 remove_diacritics 1')
"""
_INSERT = "INSERT INTO documents (rowid, title, text) VALUES (?, ?, ?)"
_RANK = f"""
    SELECT rowid FROM documents WHERE documents MATCH :any
    ORDER BY
        rowid IN (SELECT rowid FROM documents WHERE documents MATCH :all_in_title) DESC,
        bm25(documents, {_TITLE_WEIGHT}, 1),
        rowid
"""
_EXCERPT = f"""
    SELECT snippet(documents, 1, '', '', '…', {_EXCERPT_WORDS})
    FROM documents WHERE documents MATCH :any AND rowid = :position
"""


class Searchable(NamedTuple):
    title: str
    text: str


class Hit(NamedTuple):
    # Of the document, in the list that was searched.
    position: int
    excerpt: str


def search(documents: Sequence[Searchable], query: str, limit: int) -> list[Hit]:
    """Any of the words is enough. A document whose title has them all comes first."""
    phrases = [f'"{_prepared(term)}"' for term in _terms_of(query)]
    if not phrases:
        return []
    match = {"any": " OR ".join(phrases), "all_in_title": f"title: ({' AND '.join(phrases)})"}
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(_CREATE)
        for position, (title, text) in enumerate(documents):
            database.execute(_INSERT, (position, _prepared(title), _prepared(text)))
        hits = []
        for (position,) in database.execute(_RANK, match).fetchall()[:limit]:
            (excerpt,) = database.execute(_EXCERPT, {**match, "position": position}).fetchone()
            hits.append(Hit(position, excerpt.replace(_INVISIBLE_SPACE, "")))
        return hits


def _prepared(text: str) -> str:
    text = _UNSTORABLE.sub(" ", text)
    return _UNSPACED_CHARACTER.sub(rf"{_INVISIBLE_SPACE}\g<0>{_INVISIBLE_SPACE}", text)


def _terms_of(query: str) -> list[str]:
    """Punctuation means nothing, so no query is malformed. Nor do the words that only ask."""
    terms = list(dict.fromkeys(term[:_LONGEST_TERM] for term in _TERM.findall(query.lower())))
    telling = [term for term in terms if term not in _ASKING_WORDS]
    return (telling or terms)[:_MOST_TERMS]
