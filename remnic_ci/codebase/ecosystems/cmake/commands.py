"""The commands of a CMake file, and the variables in their arguments.

See https://cmake.org/cmake/help/latest/manual/cmake-language.7.html
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from remnic_ci.codebase.manifests.scripts import LineIndex
from remnic_ci.core.errors import Unreadable

_TOKEN = re.compile(
    r"""
      (?P<skip>     \s+ | \#\[(?P<a>=*)\[ [\s\S]*? \](?P=a)\] | \#(?!\[=*\[).* )
    | (?P<bracket>  \[(?P<b>=*)\[ (?P<inside>[\s\S]*?) \](?P=b)\] )      # [=[ any text ]=]
    | " (?P<quoted> (?: [^"\\] | \\[\s\S] )* ) "
    | (?P<unclosed> \#?\[=*\[ | " )
    | (?P<paren>    [()] )
    | (?P<word>     (?: [^\s()\#"\\] | \\[\s\S] )+ | \\ )
    """,
    re.VERBOSE,
)
_COMMAND_NAME = re.compile(r"[A-Za-z_]\w*")
# The innermost of `${${NAME}_DIR}`.
_VARIABLE = re.compile(r"\$\{([^${}]*)\}")
_DEEPEST_VARIABLE = 3
# A value may be set from itself twice over, again and again.
_LONGEST_VALUE = 500


class Command(NamedTuple):
    # In lower case: CMake ignores the case of a command's name.
    name: str
    arguments: tuple[str, ...]
    line: int


def parse_commands(text: str) -> list[Command]:
    lines = LineIndex(text)
    commands = []
    tokens = _tokens(text, lines)
    for name in tokens:
        line = lines.line_at(name.start())
        opener = next(tokens, None)
        if not _COMMAND_NAME.fullmatch(name[0]) or not opener or opener[0] != "(":
            raise Unreadable("this line is not a CMake command", line)
        commands.append(Command(name[0].lower(), _arguments(tokens, line), line))
    return commands


def expanded(arguments: Iterable[str], variables: Mapping[str, str]) -> Iterator[str]:
    """With the known variables filled in. The others stay as they are written."""
    for argument in arguments:
        if "${" not in argument:
            yield argument
            continue
        for _ in range(_DEEPEST_VARIABLE):
            if len(argument) <= _LONGEST_VALUE:
                argument = _VARIABLE.sub(lambda used: variables.get(used[1], used[0]), argument)
        if len(argument) > _LONGEST_VALUE:
            argument = "${}"
        yield from filter(None, argument.split(";"))  # A variable may hold a list.


def is_literal(argument: str) -> bool:
    """Whether no variable or generator expression is left in it."""
    return "$" not in argument


def _tokens(text: str, lines: LineIndex) -> Iterator[re.Match[str]]:
    for token in _TOKEN.finditer(text):
        if token.lastgroup == "unclosed":
            raise Unreadable("this string or comment is never closed", lines.line_at(token.start()))
        if token.lastgroup != "skip":
            yield token


def _arguments(tokens: Iterator[re.Match[str]], line: int) -> tuple[str, ...]:
    arguments = []
    depth = 1
    for token in tokens:
        if token[0] == "(":
            depth += 1
        elif token[0] == ")":
            depth -= 1
        else:
            arguments.append(token["word"] or token["quoted"] or token["inside"] or "")
        if depth == 0:
            return tuple(arguments)
    raise Unreadable("this command's `(` is never closed", line)
