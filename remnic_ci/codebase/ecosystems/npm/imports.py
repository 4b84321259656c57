"""JavaScript and TypeScript, with the scripts of Vue, Svelte and Astro files.

See https://tc39.es/ecma262/#sec-imports
"""

import re
from collections.abc import Iterator

from remnic_ci.codebase.ecosystems.npm.lexing import STRING, code_of
from remnic_ci.codebase.ecosystems.npm.node import Resolver as Resolver
from remnic_ci.codebase.imports.model import Scanned, Statement
from remnic_ci.codebase.imports.scanning import Lines
from remnic_ci.core.errors import Unreadable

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
      {STRING}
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
    | (?: i(?<![\w$]i)mport | r(?<![\w$]r)equire (?:\?\.)? ) \s* \( \s*
      ["'] (?P<called> [^"'\n]+ ) ["'] \s* (?: [,)] | as \s+ (?:string|any) \s* \) )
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
_FRONTMATTER = re.compile(r"\s*(?:<!--.*?-->\s*)?---(?P<code>.*?)(?:\n---|\Z)", re.DOTALL)
_SCRIPT_SOURCE = re.compile(r"""\ssrc=["']([^"'\n]+)["']""")


def scan(text: str, extension: str) -> Scanned:
    marks_per_line = (text.count("(") + text.count(";")) / (text.count("\n") + 1)
    if len(text) >= _SMALLEST_MINIFIED and marks_per_line > _MINIFIED_MARKS_PER_LINE:
        raise Unreadable("it is minified")
    if extension not in ("vue", "svelte", "astro"):
        return Scanned(tuple(_statements(text, 1, has_jsx=not extension.endswith("ts"))))
    lines = Lines(text)
    statements: list[Statement] = []
    frontmatter = _FRONTMATTER.match(text) if extension == "astro" else None
    if frontmatter:
        statements += _statements(frontmatter["code"], lines.at(frontmatter.start("code")))
    for script in _SCRIPT.finditer(text, frontmatter.end() if frontmatter else 0):
        if script["code"] is not None:
            line = lines.at(script.start("code"))
            source = _SCRIPT_SOURCE.search(text, script.start(), script.start("code"))
            if source and (extension == "vue" or source[1].startswith(".")):
                statements.append(Statement(line, source[1]))
            statements += _statements(script["code"], line)
    return Scanned(tuple(statements))


def _statements(text: str, first_line: int, *, has_jsx: bool = True) -> Iterator[Statement]:
    # Most files import only at their top, and the rest need not be looked at.
    last = _LAST_KEYWORD.match(text)
    if not last:
        return
    code = code_of(text, last.end() + _LONGEST_TAIL, has_jsx=has_jsx)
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
        return not before.endswith(".") or before.endswith(("...", "module."))
    return before.rstrip(" \t")[-1:] in ("", "\n", "\u2028", "\u2029", ";", "{", "}")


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
