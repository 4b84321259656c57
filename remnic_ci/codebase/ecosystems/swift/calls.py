"""The calls in a Swift file, such as `.package(path: "../Cart")`, found without running it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from remnic_ci.codebase.manifests.tokens import Syntax, Token, split, tokens_of

_SYNTAX = Syntax(
    token=r"""
      //.* | (?P<nested_comment> /\* )
    | (?P<raw>      (?P<hashes>\#{1,9}) " [\s\S]*? (?: "(?P=hashes) | \Z ) )  # #"a "quote""#
    | (?P<long>     "{3} [\s\S]*? (?: "{3} | \Z ) )
    | " (?P<string> (?: [^"\\\n] | \\[^(\n] )* ) "                           # "Shop"
    | (?P<template> " )                                                      # "\(host)/shop"
    | (?P<word>     \w+ )
    | (?P<sign>     \S )
    """,
    in_template=r"\\(?P<code>\() | \\.",
    bracket="bracket",
)


@dataclass
class Call:
    """`name` is the word before the bracket: `package` for `.package(…)`."""

    name: str
    line: int
    # The call among whose arguments it stands.
    outer: "Call | None"
    # By label ("" for none): the string or the `.member` that is given, or "" if it is computed.
    arguments: dict[str, str] = field(default_factory=dict)
    # The strings that stand alone in its lists.
    listed: list[str] = field(default_factory=list)

    def text(self, label: str) -> str:
        return self.arguments.get(label, "")


def parse_calls(text: str) -> list[Call]:
    return list(_calls(list(tokens_of(text, _SYNTAX)), None, {}))


def _calls(
    tokens: Sequence[Token], outer: Call | None, constants: dict[str, str]
) -> Iterator[Call]:
    for end, token in enumerate(tokens, 1):
        match tokens[max(0, end - 4) : end]:
            case [Token("word", "let"), constant, Token("="), Token("string", text)]:
                constants[constant.text] = text
            case [constant, Token("="), Token("string"), Token("+")]:
                constants.pop(constant.text, None)  # That string was only its beginning.
            case [*_, Token("word", name), Token("(")]:
                call = Call(name, token.line, outer)
                yield call
                yield from _calls(token.inside, call, constants)
                for argument in split(token.inside, ","):
                    _add_argument(call, argument, constants)
            case _ if token.inside:
                yield from _calls(token.inside, outer, constants)
                for item in split(token.inside, ","):
                    if outer and (text := _value_of(item, constants)):
                        outer.listed.append(text)


def _add_argument(call: Call, argument: list[Token], constants: dict[str, str]) -> None:
    match argument:
        case [Token("word", label), Token(":"), *value]:
            call.arguments[label] = _value_of(value, constants)
        case _:
            call.arguments.setdefault("", _value_of(argument, constants))


def _value_of(tokens: list[Token], constants: dict[str, str]) -> str:
    match tokens:
        case [Token("string", text)] | [Token("."), Token("word", text)]:
            return text
        case [Token("word", name)]:
            return constants.get(name, "")
    return ""
