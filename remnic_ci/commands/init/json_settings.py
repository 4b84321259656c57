"""Adding to a JSON file of settings. Every character that was there stays as it is."""

import json
import re
from typing import Any

from remnic_ci.core.errors import Refused
from remnic_ci.core.text.file import Edit, TextFile
from remnic_ci.project.files import load, save
from remnic_ci.project.opening import Project

_KINDS: dict[type, str] = {dict: "an object", list: "a list"}
_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\\n]|\\.)*"|(//[^\n]*|/\*.*?\*/)', re.DOTALL)


class JsonSettings:
    def __init__(self, project: Project, path: str, *, has_comments: bool = False) -> None:
        self._project, self._path, self._has_comments = project, path, has_comments
        self._file = load(project, path) or TextFile("")
        if not self._file.text.strip():
            self._file = self._file.edited([Edit(0, len(self._file.text), "{}\n")])

    def get(self, *keys: str, kind: type = dict) -> Any:
        """The object or list under these keys; an empty one if it is absent."""
        try:
            value = json.loads(self._without_comments())
        except json.JSONDecodeError as error:
            problem = f"{self._path}:{error.lineno}: this is not JSON ({error.msg})."
            raise Refused(f"{problem} Correct it first.") from None
        except (RecursionError, ValueError):
            value = None
        if not isinstance(value, dict):
            raise Refused(f"{self._path} does not hold an object of settings. Correct it first.")
        for depth, key in enumerate(keys, 1):
            expected = kind if depth == len(keys) else dict
            value = value.get(key, expected())
            if not isinstance(value, expected):
                raise Refused(f"{self._path}: `{key}` is not {_KINDS[expected]}. Correct it first.")
        return value

    def set_default(self, *keys: str, value: object) -> bool:
        """False if the last key is there already."""
        *outer, key = keys
        if key in self.get(*outer):
            return False
        if outer:
            self.set_default(*outer, value={})
        self._insert(outer, f"{json.dumps(key)}: {json.dumps(value)}")
        return True

    def add_item(self, *keys: str, item: object) -> None:
        self.set_default(*keys, value=[])
        self._insert(list(keys), json.dumps(item))

    def move_under(self, key: str) -> None:
        start, end = self._file.text.index("{"), self._file.text.rindex("}")
        self._save(Edit(start, start, f'{{"{key}": '), Edit(end, end, "}"))

    def _save(self, *edits: Edit) -> None:
        self._file = self._file.edited(edits)
        save(self._project, self._path, self._file)

    def _insert(self, keys: list[str], member: str) -> None:
        """As the first member, indented as the one that comes after it."""
        text = self._without_comments()
        opening = text.index("{")
        for key in keys:
            opening = _starts_of_values(text, opening)[key]
        rest = text[opening + 1 :]
        gap = rest[: len(rest) - len(rest.lstrip())]
        if rest.lstrip().startswith(("}", "]")):
            outer = "\n" + _indent_at(text, opening)
            member = f"{outer}  {member}"
            if "\n" not in gap:
                member += outer
        elif "\n" in gap:
            member = f"\n{_indent_at(text, opening + 1 + len(gap))}{member},"
        else:
            member += ", "
        self._save(Edit(opening + 1, opening + 1, member))

    def _without_comments(self) -> str:
        """With spaces in their place, so that every position holds."""
        if not self._has_comments:
            return self._file.text
        return _STRING_OR_COMMENT.sub(_blanked, self._file.text)


def _blanked(found: re.Match[str]) -> str:
    if found[1]:
        return re.sub(".", " ", found[1])
    return found[0]


def _indent_at(text: str, position: int) -> str:
    line = text[text.rfind("\n", 0, position) + 1 :]
    return line[: len(line) - len(line.lstrip(" \t"))]


def _starts_of_values(text: str, opening: int) -> dict[str, int]:
    """For each key of the object that opens there."""
    starts, decode = {}, json.JSONDecoder().raw_decode
    position = _next_token(text, opening + 1)
    while text[position] != "}":
        key, end = decode(text, position)
        starts[key] = _next_token(text, end)
        _, end = decode(text, starts[key])
        position = _next_token(text, end)
    return starts


def _next_token(text: str, position: int) -> int:
    return len(text) - len(text[position:].lstrip(" \t\n,:"))
