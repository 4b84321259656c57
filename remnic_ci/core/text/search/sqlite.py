"""Searching with SQLite's FTS5, in memory."""

import re
from collections.abc import Sequence
from contextlib import closing

from remnic_ci.core.text.search.model import EXCERPT_WORDS, TITLE_WEIGHT, UNSPACED, Hit, Searchable

# It parts two words for SQLite, and is taken out of the excerpt again.
_INVISIBLE_SPACE = "\u200b"
_UNSPACED_CHARACTER = re.compile(f"[{UNSPACED}]")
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
        bm25(documents, {TITLE_WEIGHT}, 1),
        rowid
"""
_EXCERPT = f"""
    SELECT snippet(documents, 1, '', '', '…', {EXCERPT_WORDS})
    FROM documents WHERE documents MATCH :any AND rowid = :position
"""


class NoFullTextSearch(Exception):
    """This Python was built without SQLite, or its SQLite without FTS5."""


def sqlite_search(documents: Sequence[Searchable], terms: Sequence[str], limit: int) -> list[Hit]:
    try:
        import sqlite3
    except ImportError:
        raise NoFullTextSearch from None
    phrases = [f'"{_prepared(term)}"' for term in terms]
    query = {"any": " OR ".join(phrases), "all_in_title": f"title: ({' AND '.join(phrases)})"}
    with closing(sqlite3.connect(":memory:")) as database:
        try:
            database.execute(_CREATE)
        except sqlite3.OperationalError:
            raise NoFullTextSearch from None
        for position, (title, text) in enumerate(documents):
            database.execute(_INSERT, (position, _prepared(title), _prepared(text)))
        hits = []
        for (position,) in database.execute(_RANK, query).fetchall()[:limit]:
            (excerpt,) = database.execute(_EXCERPT, {**query, "position": position}).fetchone()
            hits.append(Hit(position, excerpt.replace(_INVISIBLE_SPACE, "")))
        return hits


def _prepared(text: str) -> str:
    text = _UNSTORABLE.sub(" ", text)
    return _UNSPACED_CHARACTER.sub(rf"{_INVISIBLE_SPACE}\g<0>{_INVISIBLE_SPACE}", text)
