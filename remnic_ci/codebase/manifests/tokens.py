"""A file's tokens, nested by their brackets. It is all the parsing that some formats need."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from remnic_ci.codebase.files.comments import end_of_comment
from remnic_ci.codebase.manifests.scripts import LineIndex
from remnic_ci.core.errors import Unreadable

_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class Syntax(NamedTuple):
    # A named group makes a token of that kind, and all other text is passed over. Some are special:
    # `sign`, `nested_comment` for a `/*`, `template` for the quote of a string with code in it,
    # and any whose name starts with `unclosed_`, which is an error.
    token: str
    # In a template: an escape, or as the group `code`, the bracket that starts some code.
    in_template: str = r"\\."
    # What an error calls an opening bracket.
    bracket: str = "`{}`"


class Token(NamedTuple):
    # A sign is its own kind.
    kind: str
    text: str
    line: int
    # What stands between an opening bracket and its closing one.
    inside: Sequence["Token"] = ()


def tokens_of(text: str, syntax: Syntax) -> Iterator[Token]:
    return _Scanner(text, syntax).tokens()


def split(tokens: Iterable[Token], *separators: str) -> Iterator[list[Token]]:
    """No piece is empty."""
    for is_separator, piece in groupby(tokens, lambda token: token.kind in separators):
        if not is_separator:
            yield list(piece)


class _Scanner:
    def __init__(self, text: str, syntax: Syntax) -> None:
        self._text = text
        self._syntax = syntax
        self._token = re.compile(syntax.token, re.VERBOSE | re.MULTILINE)
        self._lines = LineIndex(text)
        self._position = 0

    def tokens(self, opener: str = "", opened_in: int = 0) -> Iterator[Token]:
        """Up to the bracket that closes `opener`, or to the end of the file."""
        while found := self._next(self._token):
            if not found.lastgroup:
                continue
            kind, text = found.lastgroup, found[found.lastgroup]
            line = self._lines.line_at(found.start())
            if kind == "sign":
                kind = text
            if kind == _CLOSERS.get(opener):
                return
            if kind in _CLOSERS.values():
                raise Unreadable(f"this `{kind}` closes nothing", line)
            if kind.startswith("unclosed_"):
                raise _never_closed(kind.removeprefix("unclosed_"), line)
            if kind == "nested_comment":
                self._pass_comment(found.start(), line)
            elif kind == "template":
                self._pass_template(line)
                yield Token(kind, text, line)
            elif kind in _CLOSERS:
                yield Token(kind, text, line, list(self.tokens(kind, line)))
            else:
                yield Token(kind, text, line)
        if opener:
            raise _never_closed(self._syntax.bracket.format(opener), opened_in)

    def _next(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.search(self._text, self._position):
            self._position = found.end()
        return found

    def _pass_comment(self, start: int, line: int) -> None:
        end = end_of_comment(self._text, start, nests=True)
        if end is None:
            raise _never_closed("comment", line)
        self._position = end

    def _pass_template(self, line: int) -> None:
        mark = re.compile(rf'{self._syntax.in_template} | ["\n]', re.VERBOSE)
        while (found := self._next(mark)) and found[0] != "\n":
            if found[0] == '"':
                return
            if found.lastgroup == "code":
                list(self.tokens(found["code"], self._lines.line_at(found.start())))
        raise _never_closed("string", line)


def _never_closed(what: str, line: int) -> Unreadable:
    return Unreadable(f"this {what} is never closed", line)
