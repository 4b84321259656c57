"""Finding and reading the configuration."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from remnic_ci.core.errors import RemnicError, Unreadable
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import TextFile
from remnic_ci.core.text.formats import parse_toml
from remnic_ci.project.config.model import CONFIG_FILE, Config, line_of_key
from remnic_ci.project.config.validation import BadSetting, flatten, waivers_of
from remnic_ci.repo.snapshot import Snapshot

_PYPROJECT = "pyproject.toml"
_OUR_TABLE = lazy_pattern(
    r"""
    ^ [ \t]*
    (?: (?: \[+ [ \t]* )? ["']?tool["']? [ \t]* \.     # [tool.remnic-ci]
      | \[tool\] .* \n (?: (?!\[) .* \n )*?     # or a key under [tool], but not a dependency
    )
    [ \t]* ["']? remnic-ci ["']? [ \t]* [].=]
    """,
    re.MULTILINE | re.VERBOSE,
)


def default_config(overrides: Sequence[str]) -> Config:
    values: dict[str, object] = {}
    for override in overrides:
        values |= _override(override)
    return Config(values, overridden=frozenset(values))


def load_config(snapshot: Snapshot, overrides: Sequence[str], file: str | Path | None) -> Config:
    """Read `file` (from the snapshot if a string, else from disk), or else the usual places."""
    path, text = str(file or _usual_place(snapshot)), ""
    try:
        if isinstance(file, Path):
            text = _from_disk(file)
        elif path in snapshot:
            text = snapshot.text(path)
        table = _our_table(path, text)
        waivers = waivers_of(table.pop("allow", []))
        values = flatten(table)
    except Unreadable as error:
        raise RemnicError(f"{path}:{error.line}: {error.reason}. Correct the file.") from None
    except BadSetting as error:
        raise RemnicError(f"{path}:{line_of_key(text, error.key)}: {error}") from None
    if isinstance(file, Path):
        path = file.name  # A report names no folder outside the repository.
    given = default_config(overrides)
    return Config({**values, **given.values}, waivers, given.overridden, path, text)


def _usual_place(snapshot: Snapshot) -> str:
    if CONFIG_FILE in snapshot.links:
        raise RemnicError(
            f"{CONFIG_FILE} is a symbolic link, and links are never followed. "
            "Replace it with a real file, or name the file that it points at with --config."
        )
    if CONFIG_FILE not in snapshot and _configured_in_pyproject(snapshot):
        return _PYPROJECT
    return CONFIG_FILE


def _configured_in_pyproject(snapshot: Snapshot) -> bool:
    """A broken pyproject.toml is the card's concern, unless our table is in it."""
    try:
        return _PYPROJECT in snapshot and bool(_OUR_TABLE.search(snapshot.text(_PYPROJECT)))
    except Unreadable:
        return False


def _from_disk(file: Path) -> str:
    try:
        return TextFile.decode(file.read_bytes()).text
    except OSError as error:
        raise RemnicError(f"{file}: {error.strerror}. Check the path given to --config.") from None


def _our_table(path: str, text: str) -> dict[str, object]:
    if not text:
        return {}
    document = parse_toml(text)
    if not path.endswith(_PYPROJECT):
        return document
    tools = document.get("tool")
    if not isinstance(tools, dict):
        return {}
    table = tools.get("remnic-ci", {})
    if not isinstance(table, dict):
        raise BadSetting("remnic-ci", "`tool.remnic-ci` must be a table.")
    return table


def _override(setting: str) -> Mapping[str, object]:
    key, equals, written = setting.partition("=")
    if not equals:
        raise RemnicError(f"--set {setting}: write it as KEY=VALUE, as in card.enabled=false.")
    try:
        value = parse_toml(f"value = {written}")["value"]
    except Unreadable:
        value = written  # A string needs no quotes here.
    for name in reversed(key.strip().split(".")):
        value = {name: value}
    try:
        return flatten(value)
    except BadSetting as error:
        raise RemnicError(f"--set: {error}") from None
