"""Small pieces of our own messages."""

import re
from collections.abc import Sequence

# A word, with any code marks or link that it is part of.
_UNBROKEN = r"(?:`[^`]*`|\[[^\[\]]*\]\([^()]*\)|\S)+"


def one_line(text: str) -> str:
    return " ".join(text.split())


def shorten(text: str, limit: int = 80) -> str:
    text = one_line(text)
    if len(text) <= limit:
        return text
    return text[: limit - 1].rstrip() + "…"


def clip(text: str, limit: int) -> str:
    """Prose, cut at a word and never inside code marks or a link."""
    text = one_line(text)
    if len(text) <= limit:
        return text
    ends = [word.end() for word in re.finditer(_UNBROKEN, text[: 3 * limit]) if word.end() < limit]
    if not ends:
        return shorten(text.replace("`", ""), limit)
    return text[: ends[-1]].rstrip(",;:") + "…"


def quote(text: str, limit: int = 80) -> str:
    """The repository's words inside one of our messages."""
    return f"`{shorten(text, limit).replace('`', '')}`"


def plural(count: int, noun: str) -> str:
    """As in "1 entry" and "1,200 entries"."""
    return f"{count:,} {noun_for(count, noun)}"


def noun_for(count: int, noun: str) -> str:
    if count == 1:
        return noun
    if noun.endswith(("ry", "cy")):
        return noun.removesuffix("y") + "ies"
    return noun + "s"


def listed(items: Sequence[str], most: int) -> str:
    """As in "a, b and 3 more"."""
    text = ", ".join(items[:most])
    if len(items) > most:
        text += f" and {len(items) - most} more"
    return text
