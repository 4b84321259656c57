"""The repository's text stays text, wherever we write it."""

import json
import re
from collections.abc import Iterator

from remnic_ci.core.patterns import lazy_pattern

# Controls, line separators, direction overrides, and the bytes of an undecodable file name.
_UNSAFE = "\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff"
_UNPRINTABLE = lazy_pattern(f"[\x00-\x08\x0a-\x1f{_UNSAFE}]")
_UNSAFE_IN_JSON = lazy_pattern(f"[{_UNSAFE}]")
_CODE_SPAN = lazy_pattern(r"`([^`]+)`")
_RUNNER_COMMAND = lazy_pattern(r"^(\s*)::")  # ::error::
_LIST_NUMBER = lazy_pattern(r"^(\d+)([.)])(?= |$)")  # 1. or 1)
# What GitHub would act on, even behind a backslash.
_LIVE = lazy_pattern(
    r"""
      @                      # @team
    | :// | www\.            # https://example.com
    | \#\d | \bGH-\d         # #12
    | :\d{0,2}[a-z][\w+-]{0,40}:    # :tada: or :8ball:
    | :(?:[+-]1|100|1234):   # the emoji with no letter, but not 12:30:45
    """,
    re.IGNORECASE | re.VERBOSE,
)
_MARKUP = lazy_pattern(
    r"""
      [\\`*\[\]<>~&$]
    | (?<![^\W_])_ | _(?![^\W_])    # _emphasis_, but not snake_case
    | ^[#+=-]                       # the start of a heading or a list
    | (?<=\s)\#+$                   # the end of a heading
    """,
    re.VERBOSE,
)
_MERMAID_SYNTAX = lazy_pattern(
    r"""
      [^\w\ ./+-]
    | (?<=direction)\                # `direction LR` is a statement, even between quotes
    | (?<![^\W_])_ | _(?![^\W_])     # a label is Markdown: _emphasis_,
    | ^[+-] | (?<=\d)\.(?=\ |$)      # a list,
    | (?<=www)\.                     # or a link
    """,
    re.VERBOSE,
)
_encode = json.JSONEncoder(ensure_ascii=False).encode


class Markdown(str):
    """Text that is already safe to put in Markdown."""

    __slots__ = ()


def printable(text: str) -> str:
    """One line that neither a terminal nor the Actions runner acts on."""
    return _UNPRINTABLE.sub(_spell_out, text).replace("##[", "## [")


def for_terminal(text: str) -> str:
    """Many lines, of which none is a command to the Actions runner."""
    lines = [printable(line) for line in text.split("\n")]
    return "\n".join(_RUNNER_COMMAND.sub(r"\1\\::", line) for line in lines)


def code(value: object) -> Markdown:
    text = printable(str(value)).strip() or " "
    if "`" not in text:
        return Markdown(f"`{text}`")
    ticks = "`" * (_longest_run(text) + 1)
    return Markdown(f"{ticks} {text} {ticks}")


def markdown(value: object) -> Markdown:
    """Inline Markdown that shows the text as it is. Only its code spans take effect."""
    if isinstance(value, Markdown):
        return value
    line = printable(" ".join(str(value).split()))
    text = ""
    for position, piece in enumerate(_CODE_SPAN.split(line)):
        # The pieces alternate: prose, then the inside of a code span.
        if position % 2 == 0:
            part = " ".join(map(_inert_word, piece.split(" ")))
        else:
            part = code(piece)
        # Two code spans that touch would read as one run of backticks.
        if text.endswith("`") and part.startswith("`"):
            text += " "
        text += part
    return Markdown(_LIST_NUMBER.sub(r"\1\\\2", text))


def cell(value: object) -> Markdown:
    return Markdown(markdown(value).replace("|", "\\|"))


def fenced(text: str, language: str = "") -> Markdown:
    fence = "`" * max(len("```"), _longest_run(text) + 1)
    body = "\n".join(map(printable, text.rstrip("\n").split("\n")))
    return Markdown(f"{fence}{language}\n{body}\n{fence}")


def mermaid_label(text: str) -> str:
    """A quoted label in which everything but plain characters is an entity."""
    plain = _MERMAID_SYNTAX.sub(lambda found: f"#{ord(found[0])};", printable(text))
    return f'"{plain}"'


def to_json(data: object) -> str:
    text = "".join([*_laid_out(data, ""), "\n"]).replace("##[", "#\\u0023[")
    return _UNSAFE_IN_JSON.sub(_json_escape, text)


def _laid_out(data: object, indent: str) -> Iterator[str]:
    """One line for each item of a list. `indent=` would cost json its C encoder."""
    inner = indent + "  "
    if isinstance(data, dict) and data:
        before = "{"
        for key, value in data.items():
            yield f"{before}\n{inner}{_encode(key)}: "
            yield from _laid_out(value, inner)
            before = ","
        yield f"\n{indent}}}"
    elif isinstance(data, list) and data:
        before = "["
        for item in data:
            yield f"{before}\n{inner}{_encode(item)}"
            before = ","
        yield f"\n{indent}]"
    else:
        yield _encode(data)


def _inert_word(word: str) -> str:
    if _LIVE.search(word):
        return code(word)
    return _MARKUP.sub(_backslashed, word)


def _backslashed(found: re.Match[str]) -> str:
    if found[0] == "<":
        return "&lt;"
    return "\\" + found[0]


def _longest_run(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)


def _spell_out(found: re.Match[str]) -> str:
    return found[0].encode("unicode_escape").decode()


def _json_escape(found: re.Match[str]) -> str:
    character = found[0]
    if "\ud800" <= character <= "\udfff":
        return "\N{REPLACEMENT CHARACTER}"  # Strict JSON readers refuse a lone surrogate.
    return f"\\u{ord(character):04x}"
