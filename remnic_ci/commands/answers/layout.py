"""Rows of text."""

from collections.abc import Iterable

from remnic_ci.core.text.escaping import printable


def lines(rows: Iterable[str]) -> str:
    """Each row stays one line, whatever the repository put in it."""
    return "\n".join(map(printable, rows))
