"""JSON and TOML manifests, read without trusting their types."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from types import UnionType
from typing import Any, NamedTuple

from remnic_ci.codebase.manifests.key_lines import KeyPath, Lines
from remnic_ci.codebase.model import HasPlace
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.text.phrases import quote


class DataWithLines(dict[str, object]):
    """From a parser that knows the line of each key."""

    def __init__(self, data: dict[str, object], lines: Lines) -> None:
        super().__init__(data)
        self.lines = lines


# No JSON string spans lines, so neither of these can be inside one.
_COMMENT_LINE = r"(?m)^[ \t]*(?://.*|/\*[\s\S]*?(?:\*/|\Z))"
_LAST_COMMA = r"(?<=[\w\"\]}]),(?=[ \t]*\n\s*[\]}])"


class TableFile(NamedTuple):
    path: str
    # Few lines are ever asked for, and finding them costs more than parsing the file.
    lines: Callable[[], Lines]
    complain: Callable[[int, str], None]


@dataclass(slots=True)
class _KeyPlace:
    file: TableFile
    keys: KeyPath

    @property
    def path(self) -> str:
        return self.file.path

    @property
    def line(self) -> int:
        """That of the value, or else of the nearest table that holds it."""
        keys, lines = self.keys, self.file.lines()
        while keys and keys not in lines:
            keys = keys[:-1]
        return lines.get(keys, 1)


class ManifestTable:
    """A field of the wrong type is complained of, at its line, and reads as absent."""

    def __init__(self, data: dict[str, object], file: TableFile, keys: KeyPath = ()) -> None:
        self.data = data
        self._file = file
        self._keys = keys

    def __contains__(self, key: object) -> bool:
        return key in self.data

    def __iter__(self) -> Iterator[str]:
        return iter(self.data)

    def holds(self, key: str, kind: type) -> bool:
        return isinstance(self.data.get(key), kind)

    def place(self, *keys: str | int) -> HasPlace:
        """Where a key stands, or an item of the list under it: `place("dependencies", 0)`."""
        return _KeyPlace(self._file, self._keys + keys)

    def text(self, key: str) -> str:
        if not self.holds(key, str):
            self._reject_unless_absent(key, "a string")
        return self.text_if_any(key)

    def text_if_any(self, key: str) -> str:
        """For a field that the card can do without: any other type passes without complaint."""
        value = self.data.get(key)
        if isinstance(value, str):
            return value
        return ""

    def texts(self, key: str) -> list[str]:
        return self.items(key, "a list of strings", str)

    def placed_texts(self, key: str) -> Iterator[tuple[str, HasPlace]]:
        """The strings of a list, each with its place. Other items are passed over."""
        for index, item in enumerate(self._list(key, "a list of strings")):
            if isinstance(item, str):
                yield item, self.place(key, index)

    def listed(self, key: str, inner_key: str) -> list[str]:
        """Strings that are given as `key: […]`, or as `key: {inner_key: […]}`."""
        if self.holds(key, dict):
            return self.table(key).texts(inner_key)
        return self.texts(key)

    def text_or_texts(self, key: str) -> list[str]:
        if self.holds(key, str):
            return [self.text(key)]
        return self.texts(key)

    def table(self, *keys: str) -> "ManifestTable":
        """The table under a key, or under several keys in turn."""
        found = self
        for key in keys:
            if not found.holds(key, dict):
                found._reject_unless_absent(key, "a table of keys")
            found = found.table_if_any(key)
        return found

    def table_if_any(self, key: str) -> "ManifestTable":
        """For a field that the card can do without: any other type passes without complaint."""
        value = self.data.get(key)
        if not isinstance(value, dict):
            value = {}
        return ManifestTable(value, self._file, (*self._keys, key))

    def details(self, key: str) -> "ManifestTable":
        """A table that may be written as a bare string instead, such as a version."""
        if self.holds(key, str):
            return self.table_if_any(key)
        return self.table(key)

    def tables(self, key: str) -> list["ManifestTable"]:
        return self.items(key, "a list of tables", dict)

    def items(self, key: str, expected: str, kind: type | UnionType) -> list[Any]:
        """Those of a list that are of that kind. Tables come as `ManifestTable`."""
        found: list[object] = []
        for index, item in enumerate(self._list(key, expected)):
            if not isinstance(item, kind):
                self.reject(key, expected)
            elif isinstance(item, dict):
                found.append(ManifestTable(item, self._file, (*self._keys, key, index)))
            else:
                found.append(item)
        return found

    def reject(self, key: str, expected: str) -> None:
        self.complain(key, f"{quote(key)} is not {expected}")

    def complain(self, key: str, reason: str) -> None:
        self._file.complain(self.place(key).line, reason)

    def _list(self, key: str, expected: str) -> list[object]:
        value = self.data.get(key)
        if isinstance(value, list):
            return value
        self._reject_unless_absent(key, expected)
        return []

    def _reject_unless_absent(self, key: str, expected: str) -> None:
        # Package managers take null, false and anything empty (PHP writes {} as []) as absent.
        if self.data.get(key):
            self.reject(key, expected)


def parse_json(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise Unreadable(f"it is not valid JSON ({error.msg})", error.lineno) from None
    except ValueError:
        raise Unreadable("it holds a number that is too long") from None


def parse_jsonc(text: str) -> object:
    with suppress(ValueError, RecursionError):
        # Most need no more than this, which is a hundred times faster.
        return json.loads(re.sub(_LAST_COMMA, "", re.sub(_COMMENT_LINE, "", text)))

    import json5

    try:
        return json5.loads(text)
    except (ValueError, RecursionError) as error:
        line = 1
        if position := re.match(r"<string>:(\d+)", str(error)):
            line = int(position[1])
        raise Unreadable("it is not valid JSON with comments", line) from None
