"""JavaScript without comments, regular expressions, and the text in templates and JSX.

See https://tc39.es/ecma262/#sec-ecmascript-language-lexical-grammar, https://facebook.github.io/jsx/
"""

import re
from collections.abc import Iterator
from functools import cached_property

# Each closing mark is optional, so that nothing is ever scanned twice.
STRING = r""" " [^"\\\n]* (?: \\. [^"\\\n]* )* "? | ' [^'\\\n]* (?: \\. [^'\\\n]* )* '? """
_COMMENT = r"//[^\n\u2028\u2029]* | /\*.*?(?:\*/|\Z)"
_IN_CODE = rf"{_COMMENT} | {STRING} | ` (?: [\w@\#~$./:-]+ ` )? | / | < (?=[A-Za-z>])"
# What matters at the top, and inside braces, a template, a JSX tag and an element's children.
_TOKENS = {
    place: re.compile(pattern, re.VERBOSE | re.DOTALL)
    for place, pattern in {
        "": _IN_CODE,
        "{": rf"{_IN_CODE} | \{{ | \}}",
        "`": r"\\. | ` | \$\{",
        "<": rf"""{_COMMENT} | "[^"]*"? | '[^']*'? | => | /?> | < | \{{""",
        ">": r"</ [^<>]* >? | < | \{",
    }.items()
}
_TAG_NAME = re.compile(r"[\w.:$-]*")
_CLOSING_TAG = re.compile(r"</\s*([\w.:$-]*)")
# /a[/]b\/c/
_REGEX = re.compile(r"/(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\]?)*/?")
# After these, `/` starts a regular expression and `<` an element. Elsewhere they are operators.
_BEFORE_A_VALUE = (*"(,=:[&|?{;*%~^", "=>", " !", "(!", "!!", " +")
_KEYWORD_AT_END = re.compile(r"\b(?:return|typeof|case|of|in|else|yield|default)\Z")
_LOOK_BEHIND = 10
# `@param {import("a").A}` and `@import { A } from "a"`, up to the next tag.
_JSDOC_TAG = re.compile(
    r"""
    (?<=[\s*]) @ (?: (?P<statement>import) \s | (?!example|see|link) \w+ \s* \{ )
    (?: [^@] | (?<![\s*])@ )*
    """,
    re.VERBOSE,
)
_JSDOC_SOURCE = re.compile(r"""\bfrom\s*(["'][^"'\n]+["'])""")
_JSDOC_TYPE = re.compile(r"""\bimport\(\s*(["'][^"'\n]+["'])\s*\)""")


def code_of(text: str, stop: int, *, has_jsx: bool) -> str:
    """As far as `stop`, or a little further. Every line keeps its number."""
    return "".join(_Lexer(text, has_jsx).pieces(stop))


class _Lexer:
    def __init__(self, text: str, has_jsx: bool) -> None:
        self._text = text
        self._has_jsx = has_jsx
        self._position = 0
        # What is open, as keys of `_TOKENS`. A tag has its name after the `<`.
        self._open = [""]
        # How the code before the current token ends.
        self._before = ""

    def pieces(self, stop: int) -> Iterator[str]:
        text = self._text
        while self._position < min(stop, len(text)):
            place, start = self._open[-1][:1], self._position
            token = _TOKENS[place].search(text, start)
            self._position = token.end() if token else len(text)
            if place in ("", "{"):
                code = text[start : token.start() if token else None]
                self._before = code.rstrip()[-_LOOK_BEHIND:] or self._before
                yield code + (self._in_code(token[0]) if token else "")
            else:
                yield " 0 " + "\n" * text.count("\n", start, self._position)
                self._in_text(token[0] if token else "")

    def _in_code(self, mark: str) -> str:
        """Act on a token, and give what stands for it."""
        if mark.startswith("/**") and "import" in mark:
            return "".join(_types_in_jsdoc(mark))
        if mark.startswith(("//", "/*")):
            return "\n" * mark.count("\n") or " "
        before, self._before = self._before, mark[-1]
        if mark in ("{", "`"):
            self._open.append(mark)
        elif mark == "}":
            self._open.pop()
        elif mark == "<" and self._has_jsx and _expects_a_value(before):
            self._in_text(mark)
        elif mark == "/":
            if _expects_a_value(before) and (regex := _REGEX.match(self._text, self._position - 1)):
                self._position = regex.end()
            return " 0 "
        return mark.replace("`", '"') if mark[0] == "`" and mark != "`" else mark.strip("`")

    def _in_text(self, mark: str) -> None:
        self._before = "{" if mark.endswith("{") else "0"
        if mark in ("{", "${"):
            self._open.append("{")
        elif mark == "<":
            name = _TAG_NAME.match(self._text, self._position)
            self._open.append(f"<{name and name[0]}")
        elif mark in ("`", "/>") or mark.startswith("</"):
            self._open.pop()
        elif mark == ">":
            name_of_tag = self._open.pop().removeprefix("<")
            # Nothing closes the `<T>` of a generic function.
            if self._last_closing.get(name_of_tag, -1) >= self._position:
                self._open.append(">")

    @cached_property
    def _last_closing(self) -> dict[str, int]:
        return {tag[1]: tag.start() for tag in _CLOSING_TAG.finditer(self._text)}


def _expects_a_value(before: str) -> bool:
    return not before or before.endswith(_BEFORE_A_VALUE) or bool(_KEYWORD_AT_END.search(before))


def _types_in_jsdoc(comment: str) -> Iterator[str]:
    """Each of its imports as the code `typeof import("a")`, on its own line."""
    position = 0
    for tag in _JSDOC_TAG.finditer(comment):
        pattern, end = _JSDOC_SOURCE, tag.end()
        if not tag["statement"]:
            pattern, end = _JSDOC_TYPE, comment.rfind("}", *tag.span())
        for found in pattern.finditer(comment, tag.start(), end):
            yield "\n" * comment.count("\n", position, found.start())
            yield f" typeof import({found[1]});"
            position = found.start()
    yield "\n" * comment.count("\n", position) or " "
