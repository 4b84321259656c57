"""The paths that decisions refer to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from remnic_ci.core.paths import ancestors, is_glob, join, matcher
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.model import Decision

# A longer one matches nothing.
_LONGEST_GLOB = 1024
# A wildcard or a choice in braces, with the slashes around it: `a/**/b` also matches `a/b`.
_BETWEEN_PLAIN_PIECES = lazy_pattern(r"(?s)/?(?:[*?]|\{(?:.*\})?)/?")
_LINE_ANCHOR = lazy_pattern(r"L\d+(?:-L?\d+)?")
_LINES_AT_THE_END = lazy_pattern(r":\d+(?:-\d+)?$")
# In `src/C#/a.cs` the # is part of a folder's name.
_HASH_BEFORE_A_SYMBOL = lazy_pattern(r"#(?![^#]*/)")


class PathRef(NamedTuple):
    written: str
    path: str
    symbol: str
    line: int
    # What the decision's `!path` references take away from it.
    excluded: tuple[str, ...] = ()


def path_refs(decision: Decision) -> Iterator[PathRef]:
    excluded = tuple(path_of(ref.text[1:]) for ref in decision.refs if ref.text.startswith("!"))
    for written, line in decision.refs:
        path = path_of(written)
        _, symbol = _split_at_hash(written.strip())
        # `#L12` is a line, and `#intro` after a document is an anchor.
        if _LINE_ANCHOR.fullmatch(symbol) or path.endswith((".md", ".html")):
            symbol = ""
        if path:
            yield PathRef(written, path, symbol, line, excluded)


def path_of(reference: str) -> str:
    """`src/a.py` for `/src/a.py:12` and `./src/a.py#rate`; nothing for a web address or `!a`."""
    if "://" in reference or reference.startswith("!"):
        return ""
    place, _ = _split_at_hash(reference.strip())
    without_lines = _LINES_AT_THE_END.sub("", place)
    return join("", without_lines.lstrip("/"))


def _split_at_hash(reference: str) -> tuple[str, str]:
    if found := _HASH_BEFORE_A_SYMBOL.search(reference):
        return reference[: found.start()], reference[found.end() :]
    return reference, ""


class FileIndex:
    """Files, by themselves and by each folder above them."""

    def __init__(self, files: Iterable[str]) -> None:
        self._files = files

    def matching(self, pattern: str) -> set[str]:
        """The files that a path, folder or glob covers, on whole segments."""
        if pattern in self._under or not is_glob(pattern):
            return self._under.get(pattern, set())
        # Looking for its plain text is a hundred times faster than trying the glob.
        plain = max(_BETWEEN_PLAIN_PIECES.split(pattern[:_LONGEST_GLOB]), key=len)
        candidates = [place for place in self._under if plain in place]
        # Brackets are literal, as in the route `app/[id]/**`.
        pattern = pattern.replace("[", "[[]")
        if "/" not in pattern:
            pattern = f"**/{pattern}"
        matches = matcher([pattern])
        places = [place for place in candidates if place and matches(place)]
        return {file for place in places for file in self._under[place]}

    @cached_property
    def _under(self) -> dict[str, set[str]]:
        under = defaultdict(set)
        for file in self._files:
            for place in (file, *ancestors(file)):
                under[place].add(file)
        return under
