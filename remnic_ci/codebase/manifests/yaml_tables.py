"""YAML as the plain data that JSON gives, with every scalar as a string.

Merge keys are as in https://yaml.org/type, `!!merge`.
"""

import re
from functools import cache
from typing import Any

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from remnic_ci.codebase.manifests.key_lines import KeyPath, Lines
from remnic_ci.codebase.manifests.tables import DataWithLines
from remnic_ci.core.errors import BeyondLimits, Unreadable
from remnic_ci.core.text.formats import compose_yaml

_NULLS = ("", "~", "null", "Null", "NULL")
# An alias repeats a value at no cost in bytes, so a small file could keep us busy for hours.
_MOST_VALUES = 1_000_000
_MOST_DOCUMENTS = 20
_DOCUMENT_START = re.compile(r"(?m)^(?:%YAML.*|---(?!\S))")


def parse_yaml(text: str) -> DataWithLines:
    # A `---` at the very end starts a second document, which the tools allow as it is empty.
    root = compose_yaml(text.rstrip().removesuffix("\n---") + "\n")
    lines: Lines = {}

    @cache
    def size(node: Node) -> int:
        if isinstance(node, MappingNode):
            return 1 + sum(size(value) for _key, value in node.value)
        return 1 + (sum(map(size, node.value)) if isinstance(node, SequenceNode) else 0)

    if root and size(root) > _MOST_VALUES:
        raise BeyondLimits("its aliases repeat too much")
    data = root and _value(root, (), root, lines)
    if not isinstance(data, dict | None):
        raise Unreadable("its top level is not a table of keys", lines[()])
    return DataWithLines(data or {}, lines)


def parse_yaml_documents(text: str) -> DataWithLines:
    """All the documents of a file, each merged over those before it, as Compose does."""
    documents = _DOCUMENT_START.split(text, maxsplit=_MOST_DOCUMENTS)
    whole, lines_above = DataWithLines({}, {}), 0
    for document in documents:
        data = parse_yaml("\n" * lines_above + document)
        _merge(whole, data)
        whole.lines |= data.lines
        lines_above += document.count("\n")
    return whole


def _merge(table: dict[str, Any], later: dict[str, Any]) -> None:
    for key, value in later.items():
        if isinstance(value, dict) and isinstance(table.get(key), dict):
            _merge(table[key], value)
        elif isinstance(value, list) and isinstance(table.get(key), list):
            table[key] += value
        elif value is not None or key not in table:
            table[key] = value


def _value(node: Node, keys: KeyPath, start: Node, lines: Lines) -> object:
    lines.setdefault(keys, start.start_mark.line + 1)
    if isinstance(node, ScalarNode):
        return None if not node.style and node.value in _NULLS else node.value
    if isinstance(node, SequenceNode):
        return [_value(item, (*keys, index), item, lines) for index, item in enumerate(node.value)]
    table: dict[str, object] = {}
    for key, value in _entries(node):
        if isinstance(key, ScalarNode) and key.value not in table:
            table[key.value] = _value(value, (*keys, key.value), key, lines)
    return table


def _entries(node: Node) -> list[tuple[Node, Node]]:
    """A table's own keys, then those that `<<` brings in from a table or a list of them."""
    if not isinstance(node, MappingNode):
        items = node.value if isinstance(node, SequenceNode) else []
        return [entry for item in items for entry in _entries(item)]
    own = [(key, value) for key, value in node.value if key.value != "<<"]
    merged = [value for key, value in node.value if key.value == "<<"]
    return own + [entry for value in merged for entry in _entries(value)]
