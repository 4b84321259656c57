"""On which line each key and list item of a JSON or TOML file stands.

The parsers keep no positions. This runs only on text that one of them has accepted.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

from remnic_ci.codebase.manifests.tokens import Syntax, Token, split, tokens_of
from remnic_ci.core.errors import Unreadable

# The way from the top of a file to a value: ("project", "dependencies", 0).
KeyPath = tuple[str | int, ...]
Lines = dict[KeyPath, int]

_SYNTAX = Syntax(
    r"""
      \#.* | //.* | /\*[\s\S]*?(?:\*/|\Z)
    | (?P<string>
          "{3} (?:[^\\]|\\[\s\S])*? "{3,5} | '{3} [\s\S]*? '{3,5}
        | " (?:[^"\\\n]|\\[\s\S])* "? | ' [^'\n]* '?
      )
    | (?P<sign> [{}\[\],:=] )
    | (?P<word> [^\s{}\[\],:=."'\#/]+ )
    """
)


def key_lines(text: str) -> Lines:
    lines: Lines = {}
    section: KeyPath = ()
    repeats: Counter[KeyPath] = Counter()
    with suppress(Unreadable, RecursionError):
        for line, statement in groupby(tokens_of(text, _SYNTAX), lambda token: token.line):
            match list(statement):
                case [Token("{") as whole_file]:
                    _note_value(whole_file, (), lines)
                case [Token("[", inside=[Token("[", inside=header)])]:  # Adds an item to a list.
                    path = _note_entry(header, (), lines)
                    section = (*path, repeats[path])
                    repeats[path] += 1
                    lines[section] = line
                case [Token("[", inside=header)]:
                    section = _note_entry(header, (), lines)
                case entry:
                    _note_entry(entry, section, lines)
    return lines


def _note_entry(entry: Sequence[Token], table: KeyPath, lines: Lines) -> KeyPath:
    """`"a": 1`, `a.b = 1` or a header's `a.b`. Returns the way to its last key."""
    path = table
    for token in entry:
        if token.kind in (":", "="):
            _note_value(entry[-1], path, lines)
            break
        path = (*path, token.text.strip("\"'").replace("\\/", "/"))
        lines.setdefault(path, token.line)
    return path


def _note_value(value: Token, path: KeyPath, lines: Lines) -> None:
    lines.setdefault(path, value.line)
    for index, item in enumerate(split(value.inside, ",")):
        if value.kind == "{":
            _note_entry(item, path, lines)
        else:
            _note_value(item[0], (*path, index), lines)
