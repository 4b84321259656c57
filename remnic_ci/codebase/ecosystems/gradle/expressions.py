"""The outermost shape of an expression. Its parts stay text, and are parsed if they are needed."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

# A double-quoted string may hold others: "a:b:${versions["c"]}".
STRING = r""" "(?: \$\{[^{}\n]*\} | [^"\\\n] | \\. )*"? | '(?: [^'\\\n] | \\. )*'? """
_STRING_OR_BRACKET = re.compile(rf"{STRING} | [(){{}}\[\]]", re.VERBOSE)
# These run on masked text, where all that is inside brackets or quotes reads `___`.
# The operators are in order of precedence, the loosest first.
_OPERATORS = [
    re.compile(pattern)
    for pattern in (
        r"(?<=\s)(?:\?:|\?|:)(?=\s)",
        r"\|\|",
        r"&&",
        r"[=!]=(?!~)",
        r"(?<=\s)(?:!?in|as\??)(?=\s)",
        r"\+|(?<=\s)-(?=\s)",
    )
]
_START = re.compile(r"""["'(\[]_*["')\]]""")
_STEP = re.compile(
    r"""
    (?: \s* (?:!!|\?)? \.? (?P<name> [A-Za-z_]\w* | `[\w-]+` ) (?: <[\w.,<>*?\ ]{1,100}> )? )?
    (?: [ ]? \( (?P<arguments>_*) \) )?
    (?: \s? \{ (?P<closure>_*) \} )?
    """,
    re.VERBOSE,
)
_INDEX = re.compile(r"\[(?P<key>_*)\]")
# What follows a name in Groovy's `include 'a', 'b'`.
_BARE_ARGUMENTS = re.compile(r"""[ \t]+(?=[\w"'\[])|(?=["'])""")
# name: "x", name = "x", 'name': "x" or "name" to "x"
_KEY = re.compile(r"""\s*(?P<key>\w+|["']_*["'])\s*(?::(?!:)|=(?!=)|\bto\b)""")


class Argument(NamedTuple):
    text: str
    key: str = ""
    # How many lines below the start of the expression it stands.
    lines_down: int = 0


class ChainStep(NamedTuple):
    """One link of `a.b(c).d { e }`. An index, `a["b"]`, is a call of `get`."""

    name: str
    arguments: tuple[Argument, ...] | None = None
    closure: str = ""


class Chain(NamedTuple):
    # The string, list or bracketed expression that it starts with, if it starts with no name.
    start: str
    steps: tuple[ChainStep, ...]


class Operation(NamedTuple):
    operands: tuple[str, ...]
    operators: tuple[str, ...]


@lru_cache(maxsize=8192)
def masked(text: str) -> str:
    """`f(____) + "_"` for `f(a, b) + "c"`. It is as long as the text, so positions carry over."""
    pieces = []
    copied_to = 0
    for start, end in _insides(text):
        pieces += [text[copied_to:start], "_" * (end - start)]
        copied_to = end
    return "".join(pieces) + text[copied_to:]


def _insides(text: str) -> Iterator[tuple[int, int]]:
    """Where the inside of each outermost pair of brackets or quotes starts and ends."""
    depth = 0
    opened_at = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        mark = token[0]
        if mark in "([{":
            if depth == 0:
                opened_at = token.end()
            depth += 1
        elif mark in ")]}":
            if depth == 1:
                yield opened_at, token.start()
            depth = max(0, depth - 1)
        elif depth == 0 and len(mark) > 1:
            yield token.start() + 1, token.end() - 1
    if depth:
        yield opened_at, len(text)


@lru_cache(maxsize=8192)
def operation(text: str) -> Operation | None:
    """The text split at its loosest operators: `a + b || c` gives `a + b` and `c`."""
    mask = masked(text)
    for operator in _OPERATORS:
        operands = []
        operators = []
        operand_start = 0
        for found in operator.finditer(mask):
            operands.append(text[operand_start : found.start()].strip())
            operators.append(found[0])
            operand_start = found.end()
        if operators:
            return Operation((*operands, text[operand_start:].strip()), tuple(operators))
    return None


@lru_cache(maxsize=8192)
def chain(text: str) -> Chain | None:
    """None for text that is no chain of names and calls."""
    mask = masked(text)
    start = ""
    if opening := _START.match(mask):
        start = text[: opening.end()]
    steps: list[ChainStep] = []
    position = len(start)
    while position < len(text) and mask[position:] != "!!":
        # In Groovy, all that follows a name or a string may be its arguments, without brackets.
        if bare := _BARE_ARGUMENTS.match(mask, position):
            if steps and steps[-1].arguments is None:
                steps[-1] = steps[-1]._replace(arguments=arguments(text[bare.end() :]))
                break
            if start and not steps:
                steps.append(ChainStep("", arguments(text[bare.end() :])))
                break
        found = _INDEX.match(mask, position) or _STEP.match(mask, position)
        if not found or found.end() == position:
            return None
        steps.append(_step(text, found))
        position = found.end()
    return Chain(start, tuple(steps))


def _step(text: str, found: re.Match[str]) -> ChainStep:
    if found.re is _INDEX:
        return ChainStep("get", arguments(_part(text, found, "key")))
    given = None
    if found["arguments"] is not None:
        given = arguments(_part(text, found, "arguments"))
    return ChainStep((found["name"] or "").strip("`"), given, _part(text, found, "closure").strip())


def _part(text: str, found: re.Match[str], group: str) -> str:
    """The real text of a group that was matched in the mask."""
    return text[found.start(group) : found.end(group)]


@lru_cache(maxsize=8192)
def arguments(text: str) -> tuple[Argument, ...]:
    """The items of a call, a list or a map."""
    found = []
    start = 0
    lines_down = 0
    for mask in masked(text).split(","):
        item = text[start : start + len(mask)]
        key = ""
        value = item
        if named := _KEY.match(mask):
            key = _part(item, named, "key").strip("\"'")
            value = item[named.end() :]
        if value.strip():
            blank_lines = item.count("\n", 0, len(item) - len(value.lstrip()))
            found.append(Argument(value.strip().removeprefix("*"), key, lines_down + blank_lines))
        lines_down += item.count("\n")
        start += len(mask) + len(",")
    return tuple(found)
