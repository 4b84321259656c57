"""A record's YAML or TOML frontmatter, with each value's place in the file."""

import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from frontmatter.default_handlers import BaseHandler

from remnic_ci.core.errors import Unreadable
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.text.file import Span, line_of
from remnic_ci.text.formats import compose_yaml, parse_toml
from remnic_ci.text.phrases import quote

_PREAMBLE = lazy_pattern(r"\s*(?:<!--(?:(?!-->).){0,5000}-->\s*)?", re.DOTALL)
_KEY_LINE = lazy_pattern(r"""["']?[A-Za-z_][\w -]{0,40}["']?[ \t]*[:=](?:\s|$|["'\[])""")
_UNOPENED = lazy_pattern(r"(?:(?:[a-z][\w-]*:(?: .*)?|[ \t]+\S.*|- .*)\n){1,60}---[ \t]*(?:\n|$)")
_KNOWN_KEY = lazy_pattern(r"(?im)^(?:id|status|title|date)[ \t]*[:=]")
_NULLS = ("", "~", "null", "Null", "NULL")


class Value(NamedTuple):
    key: str
    line: int
    # A list holds scalars only; anything deeper is "other".
    kind: Literal["scalar", "list", "other"]
    # The scalar, or the list's items. Null and empty give none.
    items: tuple[str, ...]
    span: Span

    @property
    def text(self) -> str:
        return self.items[0] if self.kind == "scalar" and self.items else ""


class Frontmatter(NamedTuple):
    syntax: Literal["yaml", "toml"]
    # By key, in lower case and without `-` or `_`.
    values: dict[str, Value]
    # What lies between the fences, and how many lines the block takes up with them.
    span: Span
    lines: int


class _Handler(BaseHandler):
    """Finds the fences as python-frontmatter does, but loads positions and hides no error."""

    syntax: Literal["yaml", "toml"]

    def values(self, text: str, span: Span) -> Iterator[Value]:
        raise NotImplementedError

    def read(self, text: str, start: int) -> Frontmatter | None:
        opening_line = line_of(text, start)
        try:
            block, body = self.split(text[start:])
        except ValueError:
            first = text[start:].partition("\n")[2].lstrip()
            if not _KEY_LINE.match(first) and not _KNOWN_KEY.search(
                first[:200].partition("\n\n")[0]
            ):
                return None
            raise Unreadable("its closing fence is missing", opening_line) from None
        begin = text.index("\n", start)
        span = Span(begin, begin + len(block))
        if block.lstrip().startswith("# ") and "\n\n" in block and not _KNOWN_KEY.search(block):
            return None  # A document that opens with a rule and has another further down.
        values: dict[str, Value] = {}
        try:
            for value in self.values(text, span):
                if values.setdefault(re.sub("[-_]", "", value.key.lower()), value) is not value:
                    raise Unreadable(
                        f"the key {quote(value.key)} is repeated", value.line - opening_line + 1
                    )
        except Unreadable as error:
            error.line += opening_line - 1
            raise
        return Frontmatter(self.syntax, values, span, line_of(text, len(text) - len(body)))


class _Yaml(_Handler):
    syntax = "yaml"
    FM_BOUNDARY = re.compile(r"^(?:-{3}|\.{3})[ \t]*$", re.MULTILINE)

    def values(self, text: str, span: Span) -> Iterator[Value]:
        import yaml

        block, first_line = text[slice(*span)], line_of(text, span.start)
        root = compose_yaml(block)
        if root is None:
            return
        if not isinstance(root, yaml.MappingNode):
            raise Unreadable("it is not a mapping of keys to values", root.start_mark.line + 1)
        line, counted = first_line, 0
        for key, node in root.value:
            line += block.count("\n", counted, key.start_mark.index)
            counted = max(counted, key.start_mark.index)
            place = Span(span.start + node.start_mark.index, span.start + node.end_mark.index)
            listed = isinstance(node, yaml.SequenceNode)
            nodes = node.value if listed else [node]
            name = key.value if isinstance(key.value, str) else f"key at line {line}"
            if all(isinstance(item, yaml.ScalarNode) for item in nodes):
                said = (item.value for item in nodes if item.style or item.value not in _NULLS)
                items = tuple(item.strip() for item in said if item.strip())
                yield Value(name, line, "list" if listed else "scalar", items, place)
            else:
                yield Value(name, line, "other", (), place)


class _Toml(_Handler):
    syntax = "toml"
    FM_BOUNDARY = re.compile(r"^\+{3}[ \t]*$", re.MULTILINE)
    _ASSIGNMENT = re.compile(
        r"""(?m)^[ \t]*["']?([\w-]+)["']?[ \t]*=[ \t]*("[^"\n]*"|'[^'\n]*'|.*)"""
    )

    def values(self, text: str, span: Span) -> Iterator[Value]:
        places = {
            found[1]: found for found in reversed([*self._ASSIGNMENT.finditer(text, *span)][:500])
        }
        for key, value in parse_toml(text[slice(*span)]).items():
            place = Span(*places[key].span(2)) if key in places else Span(span.start, span.start)
            items: list[Any] = value if isinstance(value, list) else [value]
            line = line_of(text, place.start) if key in places else 1
            if any(isinstance(item, dict | list) for item in items):
                yield Value(key, line, "other", (), place)
            else:
                said = tuple(filter(None, (str(item).strip() for item in items)))
                yield Value(key, line, "list" if isinstance(value, list) else "scalar", said, place)


_HANDLERS = (_Yaml(), _Toml())


def read_frontmatter(text: str) -> Frontmatter | None:
    """None if there is none. Raises Unreadable if there is and it is broken."""
    preamble = _PREAMBLE.match(text)
    start = preamble.end() if preamble else 0
    opening = text[start : start + 100].partition("\n")[0]
    for handler in _HANDLERS:
        if handler.detect(opening) and not opening.startswith("."):
            return handler.read(text, start)
    unopened = _UNOPENED.match(text, start)
    if unopened and _KNOWN_KEY.search(unopened[0]):
        raise Unreadable("its opening fence is missing", line_of(text, start))
    return None
