"""JavaScript and TypeScript, with the scripts of Vue and Svelte files.

See https://tc39.es/ecma262/#sec-imports
"""

import re
from collections.abc import Iterator

from remnic_ci.codebase.ecosystems.npm.node import Resolver as Resolver
from remnic_ci.codebase.imports.model import Scanned, Statement
from remnic_ci.codebase.imports.scanning import Lines
from remnic_ci.core.errors import Unreadable

# Each closing mark is optional, so that nothing is ever scanned twice.
_STRING = r""" " [^"\\\n]* (?: \\. [^"\\\n]* )* "? | ' [^'\\\n]* (?: \\. [^'\\\n]* )* '? """
_NOT_CODE = rf"//[^\n]* | /\*.*?(?:\*/|\Z) | {_STRING} | ` | /"
_TOKEN = re.compile(_NOT_CODE, re.VERBOSE | re.DOTALL)
# Inside the `${ }` of a template, braces must be counted too.
_TOKEN_OR_BRACE = re.compile(rf"{_NOT_CODE} | \{{ | \}}", re.VERBOSE | re.DOTALL)
_TEMPLATE_TEXT = re.compile(
    r"(?P<text> [^`\\$]* (?: (?: \\. | \$(?!\{) ) [^`\\$]* )* ) (?P<end> ` | \$\{ | \\?\Z )",
    re.VERBOSE | re.DOTALL,
)
# /a[/]b\/c/
_REGEX = re.compile(r"/(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\]?)*/?")
# After these a slash starts a regular expression. Elsewhere it divides, or closes a JSX tag.
_BEFORE_A_REGEX = (*"(,=:[&|?{;*%~^", "=>", " !", "(!", "!!", " +")
_KEYWORD_AT_END = re.compile(r"\b(?:return|typeof|case|of|in|else|yield|default)\Z")
_PLAIN_NAME = re.compile(r"[\w@#~$./:-]+")
# How far a statement may reach past its last keyword, comments included.
_LONGEST_TAIL = 1000
_LOOK_BEHIND = 40
_SMALLEST_MINIFIED = 2000
# Counting `(` and `;` rather than characters spares a file with one long string.
_MINIFIED_MARKS_PER_LINE = 40
# A search is far faster if each choice starts with a plain letter. So in place of `\bimport`
# stands `i(?<!\wi)mport`: the first letter, and only then a look at what comes before it.
_STATEMENT = re.compile(
    rf"""
      {_STRING}
    # import A, {{ b }} from "c"    export * as a from "b"
    | (?: i(?<![\w$.]i)mport | e(?<![\w$.]e)xport ) \b \s*
      (?P<clause>
        (?: (?:type|typeof|defer|source) \b \s* )?
        (?: [\w$]+ (?![\w$]) \s* (?:,\s*)? )?          # the default import
        (?: \* \s* (?: as \s+ [\w$]+ \s+ )? | \{{ [^{{}}]* \}} \s* )?
      )
      from \s* ["'] (?P<source> [^"'\n]+ ) ["']
    # import "a"
    | i(?<![\w$.]i)mport \s* ["'] (?P<effect> [^"'\n]+ ) ["']
    # import type A = require("a")
    | i(?<![\w$.]i)mport \s+ type \s+ [\w$]+ \s* = \s* require \s* \( \s*
      ["'] (?P<type_alias> [^"'\n]+ ) ["']
    # import("a")    require("a")
    | (?: i(?<![\w$]i)mport | r(?<![\w$]r)equire ) \s* \( \s*
      ["'] (?P<called> [^"'\n]+ ) ["'] \s* [,)]
    """,
    re.VERBOSE | re.DOTALL,
)
_LAST_KEYWORD = re.compile(r"(?s:.*)(?:import|require|from\s*[\"'/])")
_TYPE_KEYWORD = re.compile(r"type(?:of)?\b\s*[^\s,]")
# The `.Name` of `import("./a").Name`, which is a type. A promise's methods are not.
_TYPE_MEMBER = re.compile(r"\s*\.\s*(?!then\b|catch\b|finally\b)")
_SCRIPT = re.compile(
    r"""
      <!--.*?(?:-->|\Z)
    | <script (?=[\s>]) (?: [^>"'] | "[^"]*"? | '[^']*'? )* >? (?P<code>.*?) (?: </script | \Z )
    """,
    re.VERBOSE | re.DOTALL,
)
_SCRIPT_SOURCE = re.compile(r"""\ssrc=["']([^"'\n]+)["']""")


def scan(text: str, extension: str) -> Scanned:
    marks_per_line = (text.count("(") + text.count(";")) / (text.count("\n") + 1)
    if len(text) >= _SMALLEST_MINIFIED and marks_per_line > _MINIFIED_MARKS_PER_LINE:
        raise Unreadable("it is minified")
    if extension not in ("vue", "svelte"):
        return Scanned(tuple(_statements(text, first_line=1)))
    lines = Lines(text)
    statements: list[Statement] = []
    for script in _SCRIPT.finditer(text):
        if script["code"] is not None:
            line = lines.at(script.start("code"))
            source = _SCRIPT_SOURCE.search(text, script.start(), script.start("code"))
            if source and extension == "vue":
                statements.append(Statement(line, source[1]))
            statements += _statements(script["code"], line)
    return Scanned(tuple(statements))


def _statements(text: str, first_line: int) -> Iterator[Statement]:
    # Most files import only at their top, and the rest need not be looked at.
    last = _LAST_KEYWORD.match(text)
    if not last:
        return
    code = "".join(_code_pieces(text, last.end() + _LONGEST_TAIL))
    lines = Lines(code, first_line)
    for found in _STATEMENT.finditer(code):
        name = found["source"] or found["effect"] or found["type_alias"] or found["called"]
        if not name:
            continue
        before = code[max(0, found.start() - _LOOK_BEHIND) : found.start()]
        if _is_import(found, before):
            yield Statement(lines.at(found.start()), name, _is_type_only(found, before))


def _is_import(found: re.Match[str], before: str) -> bool:
    """Not a method, as in `loader.require("a")`, nor words in the text of JSX."""
    if found["called"]:
        return not before.endswith(".") or before.endswith("...")
    return before.rstrip(" \t")[-1:] in ("", "\n", ";", "{", "}")


def _is_type_only(found: re.Match[str], before: str) -> bool:
    if found["called"]:
        is_member = _TYPE_MEMBER.match(found.string, found.end())
        is_type = bool(is_member) or before.rstrip().endswith("typeof")
        return is_type and found[0].startswith("import")
    return bool(found["type_alias"]) or _is_type_clause(found["clause"] or "")


def _is_type_clause(clause: str) -> bool:
    """`type A`, `type { A }` and `{ type A, type B }`, but not a value that is named `type`."""
    if not clause.startswith("{"):
        return bool(_TYPE_KEYWORD.match(clause))
    names = [name.split() for name in clause.strip().strip("{}").split(",") if name.strip()]
    # `type A` and `type A as B` have an even number of words. `type as B` has not.
    return bool(names) and all(words[0] == "type" and len(words) % 2 == 0 for words in names)


def _code_pieces(text: str, stop: int) -> Iterator[str]:
    """The text without comments, regular expressions and the text of templates."""
    position = 0
    # For each open brace inside a template, whether it is the one of `${`.
    braces: list[bool] = []
    while position < stop:
        if braces:
            token = _TOKEN_OR_BRACE.search(text, position)
        else:
            token = _TOKEN.search(text, position)
        if not token:
            yield text[position:]
            return
        yield text[position : token.start()]
        mark, position = token[0], token.end()
        if mark == "`" or (mark == "}" and braces.pop()):
            replacement, position = _template_part(text, position, braces)
            yield replacement
        elif mark == "/":
            position = _end_of_slash(text, token.start())
            yield " 0 "
        elif mark[0] == "/":
            yield "\n" * mark.count("\n") or " "
        else:
            if mark == "{":
                braces.append(False)
            yield mark


def _template_part(text: str, start: int, braces: list[bool]) -> tuple[str, int]:
    """What stands for a stretch of a template's text, and where it ends."""
    part = _TEMPLATE_TEXT.match(text, start)
    assert part  # It matches any text.
    is_whole = text[start - 1] == "`" and part["end"] == "`"
    if is_whole and _PLAIN_NAME.fullmatch(part["text"]):
        return f'"{part["text"]}"', part.end()
    if part["end"] == "${":
        braces.append(True)
    return " 0 " + "\n" * part["text"].count("\n"), part.end()


def _end_of_slash(text: str, start: int) -> int:
    """The end of the regular expression that starts here, if one does."""
    before = text[max(0, start - _LOOK_BEHIND) : start].rstrip()
    literal = None
    if not before or before.endswith(_BEFORE_A_REGEX) or _KEYWORD_AT_END.search(before):
        literal = _REGEX.match(text, start)
    if literal:
        return literal.end()
    return start + 1
