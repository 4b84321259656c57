"""The calls in a Swift file, such as `.package(path: "../Cart")`, found without running it."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from remnic_ci.codebase.imports.scanning import end_of_comment
from remnic_ci.codebase.manifests.scripts import LineIndex
from remnic_ci.core.errors import Unreadable

_TOKEN = re.compile(
    r"""
      (?P<skip>    \s+ | //.* )
    | (?P<comment> /\* )
    | (?P<raw>     (?P<hashes>\#{1,9}) " [\s\S]*? (?: "(?P=hashes) | \Z ) )  # #"a "quote""#
    | (?P<long>    "{3} [\s\S]*? (?: "{3} | \Z ) )
    | (?P<plain>   " (?: [^"\\\n] | \\[^(\n] )* " )                         # "Shop"
    | (?P<template> " )                                                     # "\(host)/shop"
    | (?P<word>    \w+ )
    | (?P<sign>    . )
    """,
    re.VERBOSE,
)
_IN_STRING = re.compile(r'\\.|["\n]')
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class _Token(NamedTuple):
    kind: str
    text: str


@dataclass
class Call:
    """`name` is the word before the bracket: `package` for `.package(…)`."""

    name: str
    line: int
    # The call among whose arguments it stands.
    outer: "Call | None"
    # By label ("" for none): the string or the `.member` that is given, or None if it is computed.
    arguments: dict[str, str | None] = field(default_factory=dict)
    # The strings that stand alone in its lists.
    listed: list[str] = field(default_factory=list)

    def text(self, label: str) -> str:
        return self.arguments.get(label) or ""


def parse_calls(text: str) -> list[Call]:
    parser = _Parser(text)
    parser.read_group(closer="", opened_at=0, call=None)
    return parser.calls


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._position = 0
        self._lines = LineIndex(text)
        # From `let name = "Shop"`.
        self._constants: dict[str, str] = {}
        self.calls: list[Call] = []

    def read_group(self, closer: str, opened_at: int, call: Call | None) -> list[list[_Token]]:
        """Up to the closing bracket. Returns the pieces between its commas."""
        pieces: list[list[_Token]] = [[]]
        while token := self._next_token():
            sign = ""
            if token.kind == "sign":
                sign = token.text
            if sign in _CLOSERS:
                self._read_brackets(sign, pieces[-1], call)
            if sign == ",":
                pieces.append([])
            elif sign and sign == closer:
                return pieces
            elif sign in _CLOSERS.values():
                raise self._error(f"this `{sign}` closes nothing", self._position - 1)
            else:
                pieces[-1].append(token)
                self._note_constant(pieces[-1])
        if closer:
            raise self._error("this bracket is never closed", opened_at)
        return pieces

    def _read_brackets(self, opener: str, before: list[_Token], outer: Call | None) -> None:
        start = self._position - 1
        if opener == "(" and before and before[-1].kind == "word":
            call = Call(before[-1].text, self._lines.line_at(start), outer)
            self.calls.append(call)
            for piece in self.read_group(")", start, call):
                self._add_argument(call, piece)
            return
        for piece in self.read_group(_CLOSERS[opener], start, outer):
            if outer and (text := self._value_of(piece)):
                outer.listed.append(text)

    def _add_argument(self, call: Call, piece: list[_Token]) -> None:
        match piece:
            case [_Token("word", label), _Token("sign", ":"), *value]:
                call.arguments[label] = self._value_of(value)
            case [_, *_]:
                call.arguments.setdefault("", self._value_of(piece))

    def _value_of(self, tokens: list[_Token]) -> str | None:
        match tokens:
            case [_Token("plain", text)] | [_Token("sign", "."), _Token("word", text)]:
                return text
            case [_Token("word", name)]:
                return self._constants.get(name)
        return None

    def _note_constant(self, piece: list[_Token]) -> None:
        match piece[-4:]:
            case [_Token("word", "let"), name, _Token("sign", "="), _Token("plain", text)]:
                self._constants[name.text] = text
            case [name, _Token("sign", "="), _Token("plain", _), _Token("sign", "+")]:
                self._constants.pop(name.text, None)  # That string was only its beginning.

    def _next_token(self) -> _Token | None:
        while found := _TOKEN.match(self._text, self._position):
            self._position = found.end()
            kind = str(found.lastgroup)
            if kind == "comment":
                self._pass_comment(found.start())
            elif kind == "plain":
                return _Token(kind, found[0][1:-1])
            elif kind != "skip":
                if kind == "template":
                    self._pass_template(found.start())
                return _Token(kind, found[0])
        return None

    def _pass_comment(self, start: int) -> None:
        end = end_of_comment(self._text, start, nests=True)
        if end is None:
            raise self._error("this comment is never closed", start)
        self._position = end

    def _pass_template(self, start: int) -> None:
        while (found := _IN_STRING.search(self._text, self._position)) and found[0] != "\n":
            self._position = found.end()
            if found[0] == '"':
                return
            if found[0] == "\\(":
                self.read_group(")", found.start(), None)
        raise self._error("this string is never closed", start)

    def _error(self, reason: str, offset: int) -> Unreadable:
        return Unreadable(reason, self._lines.line_at(offset))
