"""The paths that decisions refer to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from remnic_ci.core.paths import ancestors, is_glob, join, matcher, plain_folder
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.model import Decision

# A longer one matches nothing.
_LONGEST_GLOB = 1024
# Trying a glob on so few is quicker than searching all the others.
_FEW_FILES = 20
# No path holds it.
_SEPARATOR = "\0"
# A wildcard or a choice in braces, with the slashes around it: `a/**/b` also matches `a/b`.
_BETWEEN_PLAIN_PIECES = lazy_pattern(r"(?s)/?(?:[*?\0]|\{(?:.*\})?)/?")
_LINE_ANCHOR = lazy_pattern(r"L\d+(?:-L?\d+)?")
_LINES_AT_THE_END = lazy_pattern(r":\d+(?:-\d+)?$")
# In `src/C#/a.cs` the # is part of a folder's name.
_HASH_BEFORE_A_SYMBOL = lazy_pattern(r"#(?![^#]*/)")


class PathRef(NamedTuple):
    written: str
    path: str
    symbol: str
    line: int


def path_refs(decision: Decision) -> Iterator[PathRef]:
    for written, line in decision.refs:
        path = path_of(written)
        _, symbol = _split_at_hash(written.strip())
        # `#L12` is a line, and `#intro` after a document is an anchor.
        if _LINE_ANCHOR.fullmatch(symbol) or path.endswith((".md", ".html")):
            symbol = ""
        if path:
            yield PathRef(written, path, symbol, line)


def path_of(reference: str) -> str:
    """`src/a.py` for `/src/a.py:12` and `./src/a.py#rate`; nothing for a web address."""
    if "://" in reference:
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
        candidates = self._candidates(pattern)
        if not candidates:
            return set()
        # Brackets are literal, as in the route `app/[id]/**`.
        pattern = pattern.replace("[", "[[]")
        if "/" not in pattern:
            pattern = f"**/{pattern}"
        matches = matcher([pattern])
        found: set[str] = set()
        for place in candidates:
            if place and matches(place):
                found |= self._under[place]
        return found

    def _candidates(self, glob: str) -> list[str]:
        """The places that a glob may match."""
        folder = plain_folder(glob)
        files = self._under.get(folder, set())
        if len(files) > _FEW_FILES:
            return self._with_rarest_piece(glob)
        return [place for file in files for place in (file, *ancestors(file))]

    def _with_rarest_piece(self, glob: str) -> list[str]:
        """The places that hold the rarest piece of a glob's plain text.

        Searching one long text is a hundred times faster than trying the glob on each place.
        """
        pieces = filter(None, _BETWEEN_PLAIN_PIECES.split(glob[:_LONGEST_GLOB]))
        rarest = min(pieces, key=self._all_places.count, default="")
        if not rarest:
            return list(self._under)
        text, candidates = self._all_places, []
        position = text.find(rarest)
        while position >= 0:
            start = text.rfind(_SEPARATOR, 0, position) + 1
            end = text.index(_SEPARATOR, position)
            candidates.append(text[start:end])
            position = text.find(rarest, end + 1)
        return candidates

    @cached_property
    def _all_places(self) -> str:
        return _SEPARATOR.join(self._under) + _SEPARATOR

    @cached_property
    def _under(self) -> dict[str, set[str]]:
        under = defaultdict(set)
        for file in self._files:
            for place in (file, *ancestors(file)):
                under[place].add(file)
        return under
