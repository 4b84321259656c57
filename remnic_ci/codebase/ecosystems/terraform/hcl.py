"""The outline of an HCL file: its blocks, and the attributes that are plain strings.

A parser of whole expressions would need a grammar library, which takes longer to load than a
check may take. Here every other expression is only checked for its brackets and passed over.
See https://github.com/hashicorp/hcl/blob/main/hclsyntax/spec.md
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from remnic_ci.codebase.manifests.tokens import Syntax, Token, split, tokens_of
from remnic_ci.core.errors import Unreadable

_SYNTAX = Syntax(
    token=r"""
      \#.* | //.* | /\*[\s\S]*?\*/ | (?P<unclosed_comment> /\* )
    | " (?P<string> (?: [^"\\\n$%] | \\. | [$%](?!\{) )* ) "   # "eu-west-1"
    | (?P<template> " )                                        # "${var.name}-db"
    | (?P<heredoc> <<-? (?P<marker>[\w-]+) [^\S\n]* \n [\s\S]*? ^[^\S\n]* (?P=marker) [^\S\n]* $ )
    | (?P<unclosed_heredoc> <<-? [\w-]+ [^\S\n]* \n )
    | (?P<word> [\w.-]+ )
    | (?P<sign> [\S\n] )
    """,
    in_template=r"\\. | \$\$\{ | %%\{ | [$%](?P<code>\{)",
)


class HclEntry(NamedTuple):
    """A block, `module "net" { … }`, or an attribute, `source = "./net"`."""

    name: str
    line: int
    # An attribute's value, if that is a plain string.
    text: str = ""
    labels: Sequence[str] = ()
    # Those of a block, or of an attribute whose value is `{ … }`.
    entries: Sequence["HclEntry"] = ()

    def named(self, name: str) -> list["HclEntry"]:
        return [entry for entry in self.entries if entry.name == name]

    def text_at(self, name: str) -> str:
        return next((entry.text for entry in self.named(name)), "")


def parse_hcl(text: str) -> HclEntry:
    return HclEntry("", 1, entries=list(_entries(tokens_of(text, _SYNTAX), at_top=True)))


def _entries(tokens: Iterable[Token], *, at_top: bool = False) -> Iterator[HclEntry]:
    for name, *rest in split(tokens, "\n", ","):
        match rest:
            case [Token("=" | ":"), Token("string", text)]:
                yield HclEntry(name.text, name.line, text)
            case [*header, Token("{", inside=body)]:
                labels = [each.text for each in header if each.kind in ("word", "string")]
                yield HclEntry(name.text, name.line, labels=labels, entries=list(_entries(body)))
            case [Token("=" | ":"), *_]:
                yield HclEntry(name.text, name.line)
            case _ if at_top:
                raise Unreadable("this line is neither a block nor an attribute", name.line)
