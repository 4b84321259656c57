"""The repository's text stays text, wherever we write it."""

import json
import re
from typing import Any

from remnic_ci.core.patterns import lazy_pattern

# Controls, line separators, direction overrides, and the bytes of an undecodable file name.
_UNSAFE = "\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff"
_UNPRINTABLE = lazy_pattern(f"[\x00-\x08\x0a-\x1f{_UNSAFE}]")
_UNSAFE_IN_JSON = lazy_pattern(f"[{_UNSAFE}]")
_CODE_SPAN = lazy_pattern(r"`([^`]+)`")
# What GitHub would turn into a mention, a link, a reference or an emoji.
_LIVE = lazy_pattern(r"@|://|www\.|#\d|\bGH-\d|:[a-z][\w+-]{0,40}:", re.IGNORECASE)
_MARKUP = lazy_pattern(r"[\\`*\[\]<>~&$]|(?<![^\W_])_|_(?![^\W_])|^[#+=-]|(?<=\s)#+$")
_encode = json.JSONEncoder(ensure_ascii=False).encode


class Markdown(str):
    """Text that is already safe to put in Markdown."""

    __slots__ = ()


def printable(text: str) -> str:
    """One line that neither a terminal nor the Actions runner acts on."""
    visible = text if text.isprintable() else _UNPRINTABLE.sub(_spell_out, text)
    return visible.replace("##[", "## [")


def for_terminal(text: str) -> str:
    lines = (printable(line) for line in text.split("\n"))
    return "\n".join(re.sub(r"^(\s*):(?=:)", r"\1\\:", line) for line in lines)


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
    pieces = _CODE_SPAN.split(printable(" ".join(str(value).split())))
    parts = [code(piece) if n % 2 else _prose(piece) for n, piece in enumerate(pieces)]
    # Two code spans that touch would read as one run of backticks.
    text = ""
    for part in filter(None, parts):
        text += " " + part if text.endswith("`") and part.startswith("`") else part
    return Markdown(re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", text))


def cell(value: object) -> Markdown:
    return Markdown(markdown(value).replace("|", "\\|"))


def fenced(text: str, language: str = "") -> Markdown:
    fence = "`" * max(3, _longest_run(text) + 1)
    body = "\n".join(map(printable, text.rstrip("\n").split("\n")))
    return Markdown(f"{fence}{language}\n{body}\n{fence}")


def mermaid_label(text: str) -> str:
    """A quoted label in which everything but plain characters is an entity."""
    plain = re.sub(r"[^\w ./+-]", lambda found: f"#{ord(found[0])};", printable(text))
    return f'"{plain}"'


def to_json(data: Any) -> str:
    text = _laid_out(data, "").replace("##[", "#\\u0023[")
    return _UNSAFE_IN_JSON.sub(_json_escape, text) + "\n"


def _laid_out(data: Any, indent: str) -> str:
    """One line for each item of a list. `indent=` would cost json its C encoder."""
    inner = indent + "  "
    if isinstance(data, dict) and data:
        rows = (f"{inner}{_encode(key)}: {_laid_out(value, inner)}" for key, value in data.items())
        return "{\n" + ",\n".join(rows) + f"\n{indent}}}"
    if isinstance(data, list) and data:
        return "[\n" + ",\n".join(inner + _encode(item) for item in data) + f"\n{indent}]"
    return _encode(data)


def _prose(text: str) -> str:
    words = text.split(" ")
    return " ".join(
        code(word) if _LIVE.search(word) else _MARKUP.sub(_backslashed, word) for word in words
    )


def _backslashed(found: re.Match[str]) -> str:
    return "&lt;" if found[0] == "<" else "\\" + found[0]


def _longest_run(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)


def _spell_out(found: re.Match[str]) -> str:
    return found[0].encode("unicode_escape").decode()


def _json_escape(found: re.Match[str]) -> str:
    # Strict JSON readers refuse a lone surrogate.
    return "\ufffd" if "\ud800" <= found[0] <= "\udfff" else f"\\u{ord(found[0]):04x}"
