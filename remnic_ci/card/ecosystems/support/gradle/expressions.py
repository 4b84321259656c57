"""The outermost shape of an expression. Its parts stay text, and are parsed if they are needed."""

import re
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


class Step(NamedTuple):
    """One link of `a.b(c).d { e }`. An index, `a["b"]`, is a call of `get`."""

    name: str
    arguments: tuple[Argument, ...] | None = None
    closure: str = ""


class Chain(NamedTuple):
    # The string, list or bracketed expression that it starts with, if it starts with no name.
    start: str
    steps: tuple[Step, ...]


class Operation(NamedTuple):
    operands: tuple[str, ...]
    operators: tuple[str, ...]


@lru_cache(maxsize=8192)
def masked(text: str) -> str:
    """The text with `_` for everything inside its outermost brackets and quotes."""
    pieces = []
    depth = 0
    done = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        mark = token[0]
        if depth == 0 and mark not in ")]}":
            pieces.append(text[done : token.start() + 1])
            done = token.start() + 1
        if mark in "([{":
            depth += 1
            continue
        if mark in ")]}":
            depth = max(0, depth - 1)
        if depth == 0 and done < token.end():
            pieces.append("_" * (token.end() - 1 - done))
            done = token.end() - 1
    if depth:
        return "".join(pieces) + "_" * (len(text) - done)
    return "".join(pieces) + text[done:]


@lru_cache(maxsize=8192)
def operation(text: str) -> Operation | None:
    mask = masked(text)
    for operator in _OPERATORS:
        operands = []
        operators = []
        done = 0
        for found in operator.finditer(mask):
            operands.append(text[done : found.start()].strip())
            operators.append(found[0])
            done = found.end()
        if operators:
            return Operation((*operands, text[done:].strip()), tuple(operators))
    return None


@lru_cache(maxsize=8192)
def chain(text: str) -> Chain | None:
    """None for text that is no chain of names and calls."""
    mask = masked(text)
    start = ""
    if opening := _START.match(mask):
        start = text[: opening.end()]
    steps: list[Step] = []
    position = len(start)
    while position < len(text) and mask[position:] != "!!":
        bare = _BARE_ARGUMENTS.match(mask, position)
        if bare and (steps or start) and not (steps and steps[-1].arguments is not None):
            last = Step("")
            if steps:
                last = steps.pop()
            steps.append(last._replace(arguments=arguments(text[bare.end() :])))
            break
        found = _INDEX.match(mask, position) or _STEP.match(mask, position)
        if not found or found.end() == position:
            return None
        steps.append(_step(text, found))
        position = found.end()
    return Chain(start, tuple(steps))


def _step(text: str, found: re.Match[str]) -> Step:
    if found.re is _INDEX:
        return Step("get", arguments(_part(text, found, "key")))
    given = None
    if found["arguments"] is not None:
        given = arguments(_part(text, found, "arguments"))
    return Step((found["name"] or "").strip("`"), given, _part(text, found, "closure").strip())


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
