"""The outline of an HCL file: its blocks, and the attributes that are plain strings.

A parser of whole expressions would need a grammar library, which takes longer to load than a
check may take. Here every other expression is only checked for its brackets and passed over.
See https://github.com/hashicorp/hcl/blob/main/hclsyntax/spec.md
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from remnic_ci.codebase.manifests.scripts import LineIndex
from remnic_ci.core.errors import Unreadable

_TOKEN = re.compile(
    r"""
      (?P<skip>     [^\S\n]+ | \#.* | //.* | /\*[\s\S]*?\*/ )
    | (?P<comment>  /\* )                                   # one that is never closed
    | (?P<plain>    " (?: [^"\\\n$%] | \\. | [$%](?!\{) )* " )  # "eu-west-1"
    | (?P<template> " )                                     # "${var.name}-db"
    | (?P<heredoc>  <<-? (?P<marker>[\w-]+) [^\S\n]* \n )   # <<-EOT
    | (?P<word>     [\w.-]+ )
    | (?P<sign>     [\s\S] )
    """,
    re.VERBOSE,
)
# What matters inside a string: an escape, the start of `${…}`, and its end.
_IN_STRING = re.compile(r"""\\. | \$\$\{ | %%\{ | [$%]\{ | ["\n]""", re.VERBOSE)
_CLOSERS = {"{": "}", "[": "]", "(": ")"}
# `resource "aws_vpc" "main"`
_LONGEST_HEADER = 3


class Attribute(NamedTuple):
    # None if it is not a plain string.
    text: str | None
    line: int


@dataclass
class HclBlock:
    """`module "net" { … }`. An attribute whose value is `{ … }` is a block too, without labels."""

    kind: str
    labels: list[str]
    line: int
    attributes: dict[str, Attribute] = field(default_factory=dict)
    blocks: list["HclBlock"] = field(default_factory=list)

    def named(self, kind: str) -> list["HclBlock"]:
        return [block for block in self.blocks if block.kind == kind]

    def text(self, attribute: str) -> str:
        if attribute not in self.attributes:
            return ""
        return self.attributes[attribute].text or ""


class _Token(NamedTuple):
    kind: str
    text: str
    offset: int


def parse_hcl(text: str) -> HclBlock:
    return _Parser(text).file()


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._position = 0
        self._lines = LineIndex(text)

    def file(self) -> HclBlock:
        whole = HclBlock("", [], 1)
        self._read_body(whole, opener=None)
        return whole

    def _read_body(self, block: HclBlock, opener: _Token | None) -> None:
        """Up to the bracket that closes `opener`, or to the end of the file."""
        statement: list[_Token] = []
        for token in self._tokens():
            if token.kind != "sign" or token.text not in "{[(}])\n,":
                statement.append(token)
            elif token.text in _CLOSERS:
                self._read_body(self._inner_block(block, statement, token), token)
                statement.append(token)
            else:
                self._end_statement(block, statement, at_top=opener is None)
                statement = []
                if opener and token.text == _CLOSERS[opener.text]:
                    return
                if token.text in _CLOSERS.values():
                    raise self._error(f"this `{token.text}` closes nothing", token.offset)
        if opener:
            raise self._error(f"this `{opener.text}` is never closed", opener.offset)
        self._end_statement(block, statement, at_top=True)

    def _inner_block(self, outer: HclBlock, statement: list[_Token], opener: _Token) -> HclBlock:
        """The block that a bracket opens. One that belongs to an expression is thrown away."""
        line = self._lines.line_at(opener.offset)
        # Only the first bracket of a statement can open a block: `kind "label" "label" {`.
        if opener.text != "{" or not statement or statement[-1].text in _CLOSERS:
            return HclBlock("", [], line)
        kind, *labels = statement[:_LONGEST_HEADER]
        inner = HclBlock(kind.text, [label.text for label in labels if label.kind != "sign"], line)
        outer.blocks.append(inner)
        return inner

    def _end_statement(self, block: HclBlock, statement: list[_Token], *, at_top: bool) -> None:
        if not statement:
            return
        name, *rest = statement
        if rest and rest[0].kind == "sign" and rest[0].text in "=:":
            value = rest[1:]
            text = None
            if len(value) == 1 and value[0].kind == "plain":
                text = value[0].text
            block.attributes[name.text] = Attribute(text, self._lines.line_at(name.offset))
        elif at_top and statement[-1].text != "{":
            raise self._error("this line is neither a block nor an attribute", name.offset)

    def _tokens(self) -> Iterator[_Token]:
        """From the current position on. Nested calls share that position."""
        while found := _TOKEN.match(self._text, self._position):
            self._position = found.end()
            kind, start = str(found.lastgroup), found.start()
            if kind == "comment":
                raise self._error("this comment is never closed", start)
            if kind == "template":
                self._pass_template(start)
            elif kind == "heredoc":
                self._pass_heredoc(found["marker"], start)
            if kind == "plain":
                yield _Token(kind, found[0][1:-1], start)
            elif kind != "skip":
                yield _Token(kind, found[0], start)

    def _pass_template(self, start: int) -> None:
        while (found := _IN_STRING.search(self._text, self._position)) and found[0] != "\n":
            self._position = found.end()
            if found[0] == '"':
                return
            if found[0] in ("${", "%{"):
                self._read_body(HclBlock("", [], 0), _Token("sign", "{", found.start()))
        raise self._error("this string is never closed", start)

    def _pass_heredoc(self, marker: str, start: int) -> None:
        last_line = re.compile(rf"^[^\S\n]*{re.escape(marker)}[^\S\n]*$", re.MULTILINE)
        found = last_line.search(self._text, self._position)
        if not found:
            raise self._error("this heredoc is never closed", start)
        self._position = found.end()

    def _error(self, reason: str, offset: int) -> Unreadable:
        return Unreadable(reason, self._lines.line_at(offset))
