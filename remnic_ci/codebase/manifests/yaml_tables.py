"""YAML manifests, read without trusting their types, and with the line of every key."""

from collections.abc import Iterator
from typing import NamedTuple

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from remnic_ci.core.errors import BeyondLimits, Unreadable
from remnic_ci.core.text.formats import compose_yaml
from remnic_ci.core.text.phrases import quote

_NULLS = ("", "~", "null", "Null", "NULL")
_MERGE_KEY = "<<"
# An alias repeats a value at no cost in bytes, so a small file could keep us busy for hours.
_MOST_VISITS = 1_000_000


class _Entry(NamedTuple):
    line: int
    value: Node


class _Visits:
    """Counts the keys and items that are looked at in one file."""

    def __init__(self) -> None:
        self._count = 0

    def add(self, node: MappingNode | SequenceNode) -> None:
        self._count += len(node.value)
        if self._count > _MOST_VISITS:
            raise BeyondLimits("its aliases repeat too much", _line_of(node))


class YamlTable:
    """A null reads as absent. A value of the wrong type raises Unreadable, with its line."""

    def __init__(self, node: MappingNode | None, visits: _Visits) -> None:
        self._visits = visits
        self._entries: dict[str, _Entry] = {}
        if node is not None:
            self._add_entries(node, set())

    def __contains__(self, key: str) -> bool:
        return key in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def line(self, key: str) -> int:
        return self._entries[key].line

    def holds_table(self, key: str) -> bool:
        return isinstance(self._value(key), MappingNode)

    def holds_list(self, key: str) -> bool:
        return isinstance(self._value(key), SequenceNode)

    def text(self, key: str) -> str:
        value = self._value(key)
        if value is None:
            return ""
        if not isinstance(value, ScalarNode):
            raise self._wrong(key, "a string")
        return str(value.value)

    def texts(self, key: str) -> list[str]:
        items = self._items(key)
        if not all(isinstance(item, ScalarNode) for item in items):
            raise self._wrong(key, "a list of strings")
        return [item.value for item in items]

    def table(self, key: str) -> "YamlTable":
        value = self._value(key)
        if value is not None and not isinstance(value, MappingNode):
            raise self._wrong(key, "a table of keys")
        return YamlTable(value, self._visits)

    def details(self, key: str) -> "YamlTable":
        """A table that may be written as a bare string instead, such as a version."""
        if isinstance(self._value(key), ScalarNode):
            return YamlTable(None, self._visits)
        return self.table(key)

    def tables(self, key: str) -> list["YamlTable"]:
        tables = []
        for item in self._items(key):
            if not isinstance(item, MappingNode):
                raise self._wrong(key, "a list of tables")
            tables.append(YamlTable(item, self._visits))
        return tables

    def texts_and_tables(self, key: str) -> list["str | YamlTable"]:
        """A list whose items have a short form and a long one."""
        found: list[str | YamlTable] = []
        for item in self._items(key):
            if isinstance(item, MappingNode):
                found.append(YamlTable(item, self._visits))
            elif isinstance(item, ScalarNode):
                found.append(item.value)
            else:
                raise self._wrong(key, "a list of strings or tables")
        return found

    def _add_entries(self, node: MappingNode, merged: set[int]) -> None:
        """A table's own keys win over those that `<<` brings in, and earlier ones over later."""
        merged.add(id(node))
        self._visits.add(node)
        to_merge: list[Node] = []
        for key, value in node.value:
            if key.value == _MERGE_KEY and isinstance(value, SequenceNode):
                self._visits.add(value)
                to_merge += value.value
            elif key.value == _MERGE_KEY:
                to_merge.append(value)
            elif isinstance(key, ScalarNode):
                self._entries.setdefault(key.value, _Entry(_line_of(key), value))
        for other in to_merge:
            if isinstance(other, MappingNode) and id(other) not in merged:
                self._add_entries(other, merged)

    def _value(self, key: str) -> Node | None:
        entry = self._entries.get(key)
        if entry is None or _is_null(entry.value):
            return None
        return entry.value

    def _items(self, key: str) -> list[Node]:
        value = self._value(key)
        if value is None:
            return []
        if not isinstance(value, SequenceNode):
            raise self._wrong(key, "a list")
        self._visits.add(value)
        return list(value.value)

    def _wrong(self, key: str, expected: str) -> Unreadable:
        return Unreadable(f"{quote(key)} is not {expected}", self.line(key))


def parse_yaml_table(text: str) -> YamlTable:
    # A `---` at the very end starts a second document, which the tools allow as it is empty.
    node = compose_yaml(text.rstrip().removesuffix("\n---") + "\n")
    if node is None or _is_null(node):
        return YamlTable(None, _Visits())
    if not isinstance(node, MappingNode):
        raise Unreadable("its top level is not a table of keys", _line_of(node))
    return YamlTable(node, _Visits())


def _is_null(node: Node) -> bool:
    return isinstance(node, ScalarNode) and not node.style and node.value in _NULLS


def _line_of(node: Node) -> int:
    return int(node.start_mark.line) + 1
