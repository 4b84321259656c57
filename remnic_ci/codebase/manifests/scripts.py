"""Manifests that are programs: read as text, never run."""

import re
from bisect import bisect_right
from typing import NamedTuple

from remnic_ci.codebase.model import Dependency, FileLine, Scope
from remnic_ci.core.paths import join
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import line_starts

# A string that is never closed ends with its line, and a long string with the file.
STRING = r""" "(?:[^"\\\n]|\\.)*"? | '(?:[^'\\\n]|\\.)*'? """
_LONG_STRING = r""" "{3}[\s\S]*?(?:"{3}|\Z) | '{3}[\s\S]*?(?:'{3}|\Z) """
# Strings are matched only so that the `//` in "https://" starts no comment.
_SLASH_COMMENTS = lazy_pattern(
    rf"(?P<drop> {_LONG_STRING} | //.* | /\*[\s\S]*?(?:\*/|\Z) ) | {STRING}", re.VERBOSE
)
_HASH_COMMENTS = lazy_pattern(
    rf"(?P<drop> {_LONG_STRING} | \#.* | ^=begin\b[\s\S]*?(?:^=end|\Z) ) | {STRING}",
    re.VERBOSE | re.MULTILINE,
)
QUOTED = lazy_pattern(r"""["']([^"'\n]*)["']""")


class NamedDependency(NamedTuple):
    """A dependency as a parser finds it. A parser sees the text alone, and not its path."""

    name: str
    scope: Scope
    line: int

    def in_file(self, path: str, manifest: str | None = None) -> Dependency:
        return Dependency(self.name, self.scope, FileLine(path, self.line), manifest)


class LineIndex:
    """Finds the lines of many offsets without counting from the top each time."""

    def __init__(self, text: str) -> None:
        self._starts = line_starts(text)

    def line_at(self, offset: int) -> int:
        return bisect_right(self._starts, offset)


def without_slash_comments(text: str) -> str:
    """Long strings go too. Every line keeps its number."""
    return _SLASH_COMMENTS.sub(_unless_dropped, text)


def without_hash_comments(text: str) -> str:
    """Long strings go too. Every line keeps its number."""
    return _HASH_COMMENTS.sub(_unless_dropped, text)


def first(pattern: str, text: str) -> str:
    """The first group of the first match, or nothing."""
    found = re.search(pattern, text, re.MULTILINE)
    if not found:
        return ""
    return found[1]


def _unless_dropped(found: re.Match[str]) -> str:
    if found["drop"]:
        return "\n" * found[0].count("\n")
    return found[0]


def script_path(folder: str, written: str) -> str:
    """The path that a build script means. The readers write the repository's root as `/`."""
    return join(folder, written).lstrip("/")
