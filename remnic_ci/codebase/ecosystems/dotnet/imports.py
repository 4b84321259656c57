"""C#: `using` directives, and the names of types in the code.

See "Namespaces" and "Lexical structure" in https://github.com/dotnet/csharpstandard
"""

import re
from collections.abc import Iterator
from functools import partial

from remnic_ci.codebase.ecosystems.dotnet.usings import UsingResolver
from remnic_ci.codebase.imports.files import Files
from remnic_ci.codebase.imports.model import Offers, Scanned, Statement
from remnic_ci.codebase.imports.scanning import Lines, code_pieces

# Each closing mark is optional, so that nothing is ever scanned twice.
_STRING = r""" " [^"\\\n]* (?: \\. [^"\\\n]* )* "? """
_HOLE = rf"""\{{ (?: \{{ | (?: [^{{}}"'] | '\\?.' | ' | {_STRING} )* \}}? )"""
_NOT_CODE = re.compile(
    rf"""
      //[^\n]* (?: \n[ \t]*//[^\n]* )* | /\* | \#[^\n]*                     # also #region
    | \$ (?<!\$\$) (?P<template>
        (?P<marks>"{{3,}}) .*? (?: (?P=marks) | \Z )                        # raw
      | (?: @ | (?<=@\$) ) " (?: [^"{{] | "" | {_HOLE} )* "?                # $@"verbatim {{a}}"
      | " (?: [^"\\{{\n] | \\. | {_HOLE} )* "?                              # $"text {{a}}"
      )
    | "" (?P<more>"+) .*? (?: ""(?P=more) | \Z )                            # raw
    | @" [^"]* (?: "" [^"]* )* "?
    | {_STRING}
    | ' (?: \\.\w{{0,8}} | [^'\\\n] ) '
    """,
    re.VERBOSE | re.DOTALL,
)
_NAME = r"@?\w+ (?: \s*\.\s* @?\w+ )*"
# Each choice starts with a plain letter, which makes the search far faster than `\b` would.
_STRUCTURE = re.compile(
    rf"""
      \{{ | \}}
    | n(?<![\w@.]n)amespace \s+ (?P<namespace>{_NAME}) \s* (?P<opener>[{{;])
    | u(?<![\w@.]u)sing \s+ (?: (?P<static>static) \s+ | unsafe \s+ )?
      (?: (?P<alias>@?\w+) \s*=\s* )?
      (?: global:: \s* (?P<from_root>) )? (?P<used>{_NAME}) (?= \s* [;<\[?] )
    | (?: c(?<![\w@.]c)lass | s(?<![\w@.]s)truct | i(?<![\w@.]i)nterface | e(?<![\w@.]e)num
        | r(?<![\w@.]r)ecord (?: \s+ (?:class|struct)\b )?
      ) \s+ (?!where\b) @?(?P<type>\w+)
    | d(?<![\w@.]d)elegate \s [^;{{}}=]{{1,200}}?
      \b (?!static\b|readonly\b) (?P<delegate>\w+) (?:<[\w\s,]{{1,200}}>)? \s*\(
    """,
    re.VERBOSE,
)
_GLOBAL = re.compile(r"\bglobal\s+\Z")
# The `Trim` of `static string Trim(this string text)`, which a `using` brings in like a type.
_THIS_PARAMETER = re.compile(r"\(\s*(?:\[\w+\]\s*)?this\s+\w")
_EXTENSION_METHOD = re.compile(rf"\b(\w+)(?:<[\w\s,]*>)?\s*{_THIS_PARAMETER.pattern}")
# `Shop.Web.View`, and a lone `View`. That may be a property, unless what follows shows a type.
_USE = re.compile(
    r"""
    [A-Z] (?<![\w.].) \w*
    (?: (?: \s*\.\s* \w+ )+
      | \b (?= \??[ ]+ (?!(?:is|as|in|and|or|not|with|when|switch|by|on|equals)\b) @?\w
             | \[\] | [<>](?![=\s\d]) | >[ ]\w )
      | \b (?P<lone>) )
    """,
    re.VERBOSE,
)
# `new View`, `typeof(View)`, `List<View`, `class Page : View`
_BEFORE_A_TYPE = re.compile(
    r"(?:\b(?:new|is|as) |\btypeof\(|\w<|\b(?:class|record|struct|interface) \w+ ?: ?)\Z"
)
# How those end: a quick test to put before the exact one.
_ENDS_BEFORE_A_TYPE = ("new ", "is ", "as ", "typeof(", "<", ":", ": ")
_WORD = re.compile(r"[A-Z](?<!\w.)\w*")
_LOOK_BEHIND = 60
_MOST_SEGMENTS = 20


def scan(text: str, extension: str, *, declarations_only: bool = False) -> Scanned:
    code = "".join(code_pieces(text, _NOT_CODE, comments_nest=False))
    file = _File(code, declarations_only)
    file.read()
    offers = Offers(file.first_namespace, frozenset(file.declared))
    return Scanned(tuple(file.statements), offers, words=frozenset(file.words))


# These have the `using` directives too, since a global one serves other files.
_scan_declarations = partial(scan, declarations_only=True)


class _File:
    """A statement's `member` is the name of an alias, `static`, `global`, or nothing."""

    def __init__(self, code: str, declarations_only: bool) -> None:
        self._code = code
        self._declarations_only = declarations_only
        self._lines = Lines(code)
        self.statements: list[Statement] = []
        self.first_namespace = ""
        self.declared: set[str] = set()
        self.words: set[str] = set()
        self._used: set[tuple[str, tuple[str, ...]]] = set()

    def read(self) -> None:
        # The namespaces that are open.
        scopes: list[tuple[str, ...]] = [()]
        position = start = 0
        while token := _STRUCTURE.search(self._code, position):
            position = token.end()
            if token[0] == "{":
                position = _end_of_block(self._code, position)
            elif name := token["type"] or token["delegate"]:
                if not self.declared:  # `namespace A { namespace B { class C` is in A.B alone.
                    self.first_namespace = ".".join(scopes[-1])
                self.declared.add(".".join((*scopes[-1], name)))
            else:
                self._read_code(start, token.start(), scopes[-1])
                start = token.end()
                self._read_directive(token, scopes)
        self._read_code(start, len(self._code), scopes[-1])

    def _read_directive(self, token: re.Match[str], scopes: list[tuple[str, ...]]) -> None:
        if token["namespace"]:
            scopes.append((*scopes[-1], *_plain(token["namespace"]).split("."))[:_MOST_SEGMENTS])
            self.first_namespace = self.first_namespace or ".".join(scopes[-1])
        elif token["used"]:
            start = token.start()
            is_global = _GLOBAL.search(self._code, max(0, start - _LOOK_BEHIND), start)
            kind = token["alias"] or token["static"] or ("global" if is_global else "")
            scope = scopes[-1] if token["from_root"] is None else ()
            line = self._lines.at(start)
            self.statements.append(Statement(line, _plain(token["used"]), False, kind, scope))
        elif len(scopes) > 1:
            scopes.pop()

    def _read_code(self, start: int, end: int, scope: tuple[str, ...]) -> None:
        code = self._code
        if code.find("static", start, end) >= 0 and _THIS_PARAMETER.search(code, start, end):
            methods = _EXTENSION_METHOD.findall(code, start, end)
            self.declared.update(".".join((*scope, name)) for name in methods)
        if self._declarations_only:
            return
        self.words.update(_WORD.findall(code, start, end))
        for found in self._uses(start, end, scope):
            line = self._lines.at(found.start())
            self.statements.append(Statement(line, _plain(found[0]), scope=scope, inline=True))

    def _uses(self, start: int, end: int, scope: tuple[str, ...]) -> Iterator[re.Match[str]]:
        """The first of each name."""
        for found in _USE.finditer(self._code, start, end):
            is_a_use = found["lone"] is None or self._expects_a_type(found.start())
            if is_a_use and (found[0], scope) not in self._used:
                self._used.add((found[0], scope))
                yield found

    def _expects_a_type(self, position: int) -> bool:
        before = self._code[max(0, position - _LOOK_BEHIND) : position]
        return before.endswith(_ENDS_BEFORE_A_TYPE) and bool(_BEFORE_A_TYPE.search(before))


def _end_of_block(code: str, position: int) -> int:
    """Past the brace that closes the one before `position`."""
    depth = 1
    while depth and (closer := code.find("}", position)) >= 0:
        depth += code.count("{", position, closer) - 1
        position = closer + 1
    return len(code) if depth else position


def _plain(name: str) -> str:
    return "".join(name.replace("@", "").split())


class Resolver(UsingResolver):
    def __init__(self, files: Files) -> None:
        super().__init__(files, scan, _scan_declarations)
