"""JSON and TOML manifests, read without trusting their types."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

from remnic_ci.core.errors import Unreadable
from remnic_ci.text.file import line_of
from remnic_ci.text.phrases import quote


class Table:
    """A field of the wrong type is complained of, at its line, and reads as absent."""

    def __init__(
        self, data: dict[str, Any], source: str, complain: Callable[[int, str], None]
    ) -> None:
        self.data, self._source, self._complain = data, source, complain

    def __contains__(self, key: str) -> bool:
        return key in self.data

    def __iter__(self) -> Iterator[str]:
        return iter(self.data)

    def holds(self, key: str, kind: type) -> bool:
        return isinstance(self.data.get(key), kind)

    def text(self, key: str) -> str:
        return str(self._typed(key, str, "a string") or "")

    def texts(self, key: str) -> list[str]:
        values = self._typed(key, list, "a list of strings") or []
        if not all(isinstance(value, str) for value in values):
            self.reject(key, "a list of strings")
        return [value for value in values if isinstance(value, str)]

    def table(self, *keys: str) -> "Table":
        found = self
        for key in keys:
            found = self._child(found._typed(key, dict, "a table of keys") or {})
        return found

    def details(self, key: str) -> "Table":
        """A table that may be written as a bare string instead, such as a version."""
        return self._child({}) if self.holds(key, str) else self.table(key)

    def tables(self, key: str) -> list["Table"]:
        values = self._typed(key, list, "a list of tables") or []
        if not all(isinstance(value, dict) for value in values):
            self.reject(key, "a list of tables")
        return [self._child(value) for value in values if isinstance(value, dict)]

    def reject(self, key: str, expected: str) -> None:
        written = re.search(rf"""(?<![\w-]){re.escape(key)}["']?\s*[:=\]]""", self._source)
        line = line_of(self._source, written.start() if written else 0)
        self._complain(line, f"{quote(key)} is not {expected}")

    def _typed(self, key: str, kind: type, expected: str) -> Any:
        value = self.data.get(key)
        if isinstance(value, kind):
            return value
        # Package managers take null, false and anything empty (PHP writes {} as []) as absent.
        if value:
            self.reject(key, expected)
        return None

    def _child(self, data: dict[str, Any]) -> "Table":
        return Table(data, self._source, self._complain)


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise Unreadable(f"it is not valid JSON ({error.msg})", error.lineno) from None
    except ValueError:
        raise Unreadable("it holds a number that is too long") from None


def parse_jsonc(text: str) -> Any:
    import pyjson5

    try:
        return pyjson5.decode(text, maxdepth=100)
    except pyjson5.Json5Exception as error:
        near = re.search(r"near (\d+)", str(error.message))
        line = line_of(text, int(near[1]) - 1 if near else 0)
        raise Unreadable("it is not valid JSON with comments", line) from None
    except ValueError:
        raise Unreadable("it is not valid JSON with comments") from None
