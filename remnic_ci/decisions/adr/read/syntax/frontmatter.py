"""A record's YAML or TOML frontmatter, with each value's place in the file.

The fences are Hugo's: https://gohugo.io/content-management/front-matter/.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Literal, NamedTuple

from frontmatter.default_handlers import BaseHandler

from remnic_ci.core.errors import Unreadable
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Span, line_of
from remnic_ci.core.text.formats import compose_yaml, parse_toml
from remnic_ci.core.text.phrases import quote

# Importing PyYAML only for a log that has frontmatter saves 15 ms.
if TYPE_CHECKING:
    import yaml

Syntax = Literal["yaml", "toml"]
Shape = Literal["scalar", "list", "other"]

# Blank lines and a licence comment may stand above the frontmatter.
_PREAMBLE = lazy_pattern(r"\s*(?:<!--(?:(?!-->).){0,5000}-->\s*)?", re.DOTALL)
# `status: ` or `"status" = "`
_KEY_LINE = lazy_pattern(r"""["']?[A-Za-z_][\w -]{0,40}["']?[ \t]*[:=](?:\s|$|["'\[])""")
_UNOPENED = lazy_pattern(
    r"""(?:(?:[a-z][\w-]*:(?:\ .*)? | [\ \t]+\S.* | -\ .*)\n){1,60}     # lines of YAML
    ---[\ \t]*(?:\n|$)                                                  # and a closing fence
    """,
    re.VERBOSE,
)
_KNOWN_KEY = lazy_pattern(r"(?im)^(?:id|status|title|date)[ \t]*[:=]")
_TOML_ASSIGNMENT = lazy_pattern(
    r"""^[\ \t]*["']?(?P<key>[\w-]+)["']?[\ \t]*=[\ \t]*(?P<value>"[^"\n]*"|'[^'\n]*'|.*)""",
    re.MULTILINE | re.VERBOSE,
)
_NULLS = ("", "~", "null", "Null", "NULL")
_MOST_TOML_KEYS = 500
_LONGEST_FENCE = 100
_LONGEST_FIRST_KEYS = 200


class FrontValue(NamedTuple):
    key: str
    line: int
    # A list holds scalars only; anything deeper is "other".
    shape: Shape
    # The scalar, or the list's items. Null and empty give none.
    items: tuple[str, ...]
    span: Span
    # For a YAML list of mappings: the scalars of each, by key.
    rows: tuple[dict[str, str], ...] = ()

    @property
    def text(self) -> str:
        if self.shape == "scalar" and self.items:
            return self.items[0]
        return ""

    @property
    def is_filled(self) -> bool:
        return bool(self.items) or self.shape == "other"


class Frontmatter(NamedTuple):
    syntax: Syntax
    # By key, in lower case and without `-` or `_`.
    values: dict[str, FrontValue]
    # What lies between the fences, and how many lines the block takes up with them.
    span: Span
    lines: int


class _Handler(BaseHandler):
    """Finds the fences as python-frontmatter does, but loads positions and hides no error."""

    syntax: Syntax

    def values(self, text: str, span: Span) -> Iterator[FrontValue]:
        """An error's line counts from the opening fence."""
        raise NotImplementedError

    def read(self, text: str, start: int) -> Frontmatter | None:
        opening_line = line_of(text, start)
        try:
            block, body = self.split(text[start:])
        except ValueError:
            _, _, below_the_fence = text[start:].partition("\n")
            if _starts_with_keys(below_the_fence.lstrip()):
                raise Unreadable("its closing fence is missing", opening_line) from None
            return None
        if block.lstrip().startswith("# ") and "\n\n" in block and not _KNOWN_KEY.search(block):
            return None  # A document that opens with a rule and has another further down.

        block_start = text.index("\n", start)
        span = Span(block_start, block_start + len(block))
        values: dict[str, FrontValue] = {}
        try:
            for value in self.values(text, span):
                key = value.key.lower().replace("-", "").replace("_", "")
                if key in values:
                    line = value.line - opening_line + 1
                    raise Unreadable(f"the key {quote(value.key)} is repeated", line)
                values[key] = value
        except Unreadable as error:
            error.line += opening_line - 1
            raise
        return Frontmatter(self.syntax, values, span, line_of(text, len(text) - len(body)))


class _Yaml(_Handler):
    syntax = "yaml"
    FM_BOUNDARY = re.compile(r"^(?:-{3}|\.{3})[ \t]*$", re.MULTILINE)

    def values(self, text: str, span: Span) -> Iterator[FrontValue]:
        block = text[span.start : span.end]
        root = compose_yaml(block)
        if root is None:
            return
        if not _is_a(root, "mapping"):
            raise Unreadable("it is not a mapping of keys to values", root.start_mark.line + 1)
        # YAML's own line numbers also count breaks that are none to git, such as U+2028.
        line = line_of(text, span.start)
        counted = 0
        for key, node in root.value:
            line += block.count("\n", counted, key.start_mark.index)
            counted = max(counted, key.start_mark.index)
            name = f"key at line {line}"
            if _is_a(key, "scalar"):
                name = key.value
            place = Span(span.start + node.start_mark.index, span.start + node.end_mark.index)
            if _is_a(node, "scalar"):
                yield FrontValue(name, line, "scalar", _yaml_texts([node]), place)
            elif _is_a(node, "sequence") and all(_is_a(item, "scalar") for item in node.value):
                yield FrontValue(name, line, "list", _yaml_texts(node.value), place)
            else:
                yield FrontValue(name, line, "other", (), place, _yaml_rows(node))


class _Toml(_Handler):
    syntax = "toml"
    FM_BOUNDARY = re.compile(r"^\+{3}[ \t]*$", re.MULTILINE)

    def values(self, text: str, span: Span) -> Iterator[FrontValue]:
        places: dict[str, Span] = {}
        for found in islice(_TOML_ASSIGNMENT.finditer(text, *span), _MOST_TOML_KEYS):
            places.setdefault(found["key"], Span(*found.span("value")))
        for key, value in parse_toml(text[span.start : span.end]).items():
            place = Span(span.start, span.start)
            line = 1
            if key in places:
                place = places[key]
                line = line_of(text, place.start)
            if not _is_nested(value):
                yield FrontValue(key, line, "scalar", _toml_texts([value]), place)
            elif isinstance(value, list) and not any(map(_is_nested, value)):
                yield FrontValue(key, line, "list", _toml_texts(value), place)
            else:
                yield FrontValue(key, line, "other", (), place)


_HANDLERS = (_Yaml(), _Toml())


def read_frontmatter(text: str) -> Frontmatter | None:
    """None if there is none. Raises Unreadable if there is and it is broken."""
    start = 0
    if preamble := _PREAMBLE.match(text):
        start = preamble.end()
    opening, _, _ = text[start : start + _LONGEST_FENCE].partition("\n")
    for handler in _HANDLERS:
        # Three dots can only close YAML.
        if handler.detect(opening) and not opening.startswith("."):
            return handler.read(text, start)
    unopened = _UNOPENED.match(text, start)
    if unopened and _KNOWN_KEY.search(unopened[0]):
        raise Unreadable("its opening fence is missing", line_of(text, start))
    return None


def _starts_with_keys(text: str) -> bool:
    first_paragraph, _, _ = text[:_LONGEST_FIRST_KEYS].partition("\n\n")
    return bool(_KEY_LINE.match(text) or _KNOWN_KEY.search(first_paragraph))


def _is_a(node: "yaml.Node", kind: str) -> bool:
    return getattr(node, "id", None) == kind


def _yaml_texts(nodes: "list[yaml.ScalarNode]") -> tuple[str, ...]:
    texts = []
    for node in nodes:
        is_null = not node.style and node.value in _NULLS
        if node.value.strip() and not is_null:
            texts.append(node.value.strip())
    return tuple(texts)


def _yaml_rows(node: "yaml.Node") -> tuple[dict[str, str], ...]:
    items = node.value if _is_a(node, "sequence") else ()
    return tuple(
        {
            key.value: it.value
            for key, it in item.value
            if _is_a(key, "scalar") and _is_a(it, "scalar")
        }
        for item in items
        if _is_a(item, "mapping")
    )


def _is_nested(value: object) -> bool:
    return isinstance(value, dict | list)


def _toml_texts(values: list[object]) -> tuple[str, ...]:
    texts = [str(value).strip() for value in values]
    return tuple(text for text in texts if text)
