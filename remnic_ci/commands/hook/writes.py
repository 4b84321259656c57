"""What a call of a client's tool does to files.

Patches follow `apply-patch/src/parser.rs` and `seek_sequence.rs` of github.com/openai/codex.
"""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from remnic_ci.core.errors import RemnicError

_FILE_OF_A_PATCH = r"(?m)^[ \t]*\*\*\* (Add|Delete|Update) File: (.+)\n"
_MOVE = r"\*\*\* Move to: (.+)\n"
_END_OF_FILE = "*** End of File"
# Clients take the typographic forms for the plain ones when they look for a line.
_PLAIN = str.maketrans("‐‑‒–—―−‘’‚‛“”„‟\u00a0", "-------''''\"\"\"\" ")


class Write(NamedTuple):
    file: Path
    # Given the text as it is: the text as it would be, or None if the file would be gone.
    result: Callable[[str], str | None]
    moved_to: Path | None = None


def writes_of(tool: str, arguments: Any, folder: Path) -> list[Write]:
    if isinstance(arguments, str) and arguments.lstrip().startswith("{"):
        arguments = json.loads(arguments)
    if tool == "apply_patch" and isinstance(arguments, dict):
        arguments = _first(arguments, "command", "input", "patch")
    if isinstance(arguments, str):
        return list(_patched_files(arguments.replace("\r\n", "\n"), folder))
    if arguments.get("command") == "view":
        return []
    file = folder / _first(arguments, "file_path", "path", "target_file")
    if tool == "Delete":
        return [_deletion(file)]
    return [Write(file.resolve(), partial(_edited, arguments))]


def _deletion(file: Path) -> Write:
    """Unlike a write, it does not follow a link."""
    return Write(file.parent.resolve() / file.name, lambda _: None)


def _first(arguments: Mapping[str, Any], *spellings: str) -> Any:
    return next((arguments[key] for key in spellings if arguments.get(key) is not None), None)


def _edited(arguments: Mapping[str, Any], text: str) -> str:
    if (whole := _first(arguments, "content", "file_text")) is not None:
        return str(whole)
    for edit in arguments.get("edits") or [arguments]:
        old = _first(edit, "old_string", "old_str").replace("\r\n", "\n")
        new = _first(edit, "new_string", "new_str") or ""
        everywhere = edit.get("replace_all") or edit.get("allow_multiple")
        if text.count(old) in (1, edit.get("expected_replacements")) or (
            everywhere and old in text
        ):
            text = text.replace(old, new)
        elif old in text:
            raise RemnicError("The text to replace is there more than once.")
        else:
            lines, old_lines = text.split("\n"), old.strip("\n").split("\n")
            start = _position(lines, old_lines, 0)
            lines[start : start + len(old_lines)] = [new.strip("\n")]
            text = "\n".join(lines)
    return text


def _patched_files(patch: str, folder: Path) -> Iterator[Write]:
    _, *pieces = re.split(_FILE_OF_A_PATCH, patch.rpartition("*** End Patch")[0])
    for action, name, body in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
        file, target = folder / name.strip(), None
        if moved := re.match(_MOVE, body):
            target, body = (folder / moved[1].strip()).resolve(), body[moved.end() :]
        if action == "Delete":
            yield _deletion(file)
        else:
            yield Write(file.resolve(), partial(_patched, action, body), target)


def _patched(action: str, body: str, text: str) -> str:
    if action == "Add":
        return re.sub(r"(?m)^\+", "", body)
    lines, position = text.removesuffix("\n").split("\n"), 0
    # `@@` starts a hunk, and may name a line that comes before it.
    pieces = ["", *re.split(r"(?m)^@@(.*)\n", body)]
    for landmark, hunk in zip(pieces[::2], pieces[1::2], strict=True):
        if landmark.strip():
            position = _position(lines, [landmark.strip()], position) + 1
        hunk, at_the_end, _ = hunk.partition(_END_OF_FILE)
        rows = hunk.rstrip("\n").split("\n")
        if rows == [""]:
            continue
        old = [row[1:] for row in rows if not row.startswith("+")]
        new = [row[1:] for row in rows if not row.startswith("-")]
        if not old:
            lines += new
            continue
        if at_the_end:
            position = max(position, len(lines) - len(old))
        position = _position([*lines, ""], old, position)
        lines[position : position + len(old)] = new
        position += len(new)
    return "\n".join(lines) + "\n"


def _position(lines: list[str], wanted: list[str], start: int) -> int:
    """Where they stand from `start` on: exactly, or else but for indents and typography."""
    for fold in (str, lambda line: line.strip().translate(_PLAIN)):
        folded, sought = list(map(fold, lines)), list(map(fold, wanted))
        for index in range(start, len(lines)):
            if folded[index] == sought[0] and folded[index : index + len(sought)] == sought:
                return index
    raise RemnicError("The text to replace is not in the file.")
