"""On which line each key and list item of a JSON or TOML file stands.

The parsers keep no positions. This runs only on text that one of them has accepted.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from remnic_ci.codebase.manifests.scripts import LineIndex
from remnic_ci.core.patterns import lazy_pattern

# The way from the top of a file to a value: ("project", "dependencies", 0).
KeyPath = tuple[str | int, ...]

_TOKEN = lazy_pattern(
    r"""
      (?P<comment> \#.* | //.* | /\*[\s\S]*?(?:\*/|\Z) )
    | (?P<string>
          "{3} (?:[^\\]|\\[\s\S])*? "{3,5} | '{3} [\s\S]*? '{3,5}
        | " (?:[^"\\\n]|\\.)* "? | ' [^'\n]* '?
      )
    | (?P<mark> [{}\[\],:=.] )
    | (?P<word> [^\s{}\[\],:=."'\#/]+ )
    """,
    re.VERBOSE,
)


class _Token(NamedTuple):
    # A mark such as `{` or `=`, or else "" for a string or a word.
    mark: str
    text: str
    line: int


_END = _Token("end", "", 0)


def key_lines(text: str) -> dict[KeyPath, int]:
    finder = _Finder(text)
    with suppress(RecursionError):
        finder.read_file()
    return finder.lines


def _tokens(text: str) -> Iterator[_Token]:
    lines = LineIndex(text)
    for found in _TOKEN.finditer(text):
        line = lines.line_at(found.start())
        if found["mark"]:
            yield _Token(found["mark"], "", line)
        elif not found["comment"]:
            yield _Token("", found[0].strip("\"'").replace("\\/", "/"), line)


class _Finder:
    def __init__(self, text: str) -> None:
        self.lines: dict[KeyPath, int] = {}
        self._tokens = _tokens(text)
        self._next = next(self._tokens, _END)
        # How many times each `[[header]]` has come so far.
        self._repeats: dict[KeyPath, int] = {}

    def read_file(self) -> None:
        if self._next.mark == "{":
            self._value(())
            return
        section: KeyPath = ()
        while self._next is not _END:
            if self._next.mark == "[":
                section = self._header()
            else:
                self._entry(section)

    def _header(self) -> KeyPath:
        """TOML's `[a.b]`, or `[[a.b]]`, which adds an item to a list."""
        self._take()
        adds_item = self._skip("[")
        line = self._next.line
        path = self._key(())
        self._skip("]")
        if adds_item:
            self._skip("]")
            index = self._repeats.get(path, 0)
            self._repeats[path] = index + 1
            path = (*path, index)
            self.lines[path] = line
        return path

    def _entry(self, table: KeyPath) -> None:
        path = self._key(table)
        if self._skip(":") or self._skip("="):
            self._value(path)

    def _key(self, table: KeyPath) -> KeyPath:
        path = table
        while True:
            token = self._take()
            path = (*path, token.text)
            self.lines.setdefault(path, token.line)
            if not self._skip("."):
                return path

    def _value(self, path: KeyPath) -> None:
        first = self._take()
        self.lines.setdefault(path, first.line)
        if first.mark == "{":
            while not self._closes("}"):
                self._entry(path)
                self._skip(",")
        elif first.mark == "[":
            index = 0
            while not self._closes("]"):
                self._value((*path, index))
                self._skip(",")
                index += 1
        else:
            # A number or a date comes in several pieces: 1.5, 07:32:00.
            while self._next.line == first.line and self._next.mark in ("", ".", ":"):
                self._take()

    def _closes(self, mark: str) -> bool:
        return self._next is _END or self._skip(mark)

    def _skip(self, mark: str) -> bool:
        if self._next.mark != mark:
            return False
        self._take()
        return True

    def _take(self) -> _Token:
        token = self._next
        self._next = next(self._tokens, _END)
        return token
