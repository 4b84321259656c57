"""Ranking documents by how well they answer some words."""

from collections.abc import Sequence

from remnic_ci.core.text.search.model import Hit, Searchable, terms_of
from remnic_ci.core.text.search.plain import plain_search
from remnic_ci.core.text.search.sqlite import NoFullTextSearch, sqlite_search


def search(documents: Sequence[Searchable], query: str, limit: int) -> list[Hit]:
    """Any of the words is enough. A document whose title has them all comes first."""
    terms = terms_of(query)
    if not terms:
        return []
    try:
        return sqlite_search(documents, terms, limit)
    except NoFullTextSearch:
        return plain_search(documents, terms, limit)
