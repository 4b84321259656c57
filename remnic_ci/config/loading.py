"""Finding and reading the configuration."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from remnic_ci.config.settings import SETTINGS, BadSetting, flatten
from remnic_ci.core.errors import RemnicError, Unreadable
from remnic_ci.repo.snapshot import Snapshot
from remnic_ci.rules.catalogue import RULES
from remnic_ci.text.file import TextFile, line_of
from remnic_ci.text.formats import parse_toml

CONFIG_FILE = ".remnic-ci.toml"
Feature = Literal["card", "adr", "state", "delta"]
FEATURES: tuple[Feature, ...] = ("card", "adr", "state", "delta")


@dataclass(frozen=True)
class Config:
    values: Mapping[str, Any] = field(default_factory=dict)
    waivers: Mapping[str, str] = field(default_factory=dict)
    overridden: frozenset[str] = frozenset()
    path: str = CONFIG_FILE
    text: str = ""

    def __getitem__(self, key: str) -> Any:
        default = SETTINGS[key].default
        if isinstance(default, dict):
            words = (name for name in self.values if name.startswith(key + "."))
            return {name[len(key) + 1 :]: self.values[name] for name in words}
        return self.values.get(key, default)

    def allows(self, feature: Feature) -> bool:
        """The one gate that every surface asks."""
        return bool(self["enabled"] and self[f"{feature}.enabled"])

    def level(self, rule: str) -> str:
        return str(self.values.get(f"rules.{rule}", RULES[rule].severity))

    def origin(self, key: str) -> str:
        if key in self.overridden:
            return "--set"
        return self.path if key in self.values else "default"

    def place(self, key: str) -> str:
        return "--set" if key in self.overridden else f"{self.path}:{self.line(key)}"

    def line(self, key: str) -> int:
        return _line_of_key(self.text, key)


def default_config(overrides: Sequence[str]) -> Config:
    given = {key: value for override in overrides for key, value in _override(override).items()}
    return Config(given, overridden=frozenset(given))


def load_config(snapshot: Snapshot, overrides: Sequence[str], file: str | Path | None) -> Config:
    """Read `file` (from the snapshot if a string, else from disk), or else the usual places."""
    path, text = str(file or CONFIG_FILE), ""
    try:
        if isinstance(file, Path):
            text = _from_disk(file)
        elif path in snapshot:
            text = snapshot.text(path)
        elif file is None and _configured_in_pyproject(snapshot):
            path, text = "pyproject.toml", snapshot.text("pyproject.toml")
        table = parse_toml(text) if text else {}
        if path.endswith("pyproject.toml"):
            table = _tool_table(table)
        waivers = _waivers(table.get("allow", []))
        values = flatten({key: value for key, value in table.items() if key != "allow"})
    except Unreadable as error:
        raise RemnicError(f"{path}:{error.line}: {error.reason}. Correct the file.") from None
    except BadSetting as error:
        raise RemnicError(f"{path}:{_line_of_key(text, error.key)}: {error}") from None
    given = default_config(overrides).values
    shown = file.name if isinstance(file, Path) else path
    return Config({**values, **given}, waivers, frozenset(given), shown, text)


def _from_disk(file: Path) -> str:
    try:
        return TextFile.decode(file.read_bytes()).text
    except OSError as error:
        raise RemnicError(f"{file}: {error.strerror}. Check the path given to --config.") from None


def _configured_in_pyproject(snapshot: Snapshot) -> bool:
    """A broken pyproject.toml is the card's concern, unless our table is in it."""
    try:
        text = snapshot.text("pyproject.toml") if "pyproject.toml" in snapshot else ""
    except Unreadable:
        return False
    return bool(
        re.search(r"""(?m)(tool["']?[ \t]*\.|^)[ \t]*["']?remnic-ci["']?[ \t]*[].=]""", text)
    )


def _tool_table(document: dict[str, Any]) -> dict[str, Any]:
    tools = document.get("tool")
    table = tools.get("remnic-ci", {}) if isinstance(tools, dict) else {}
    if not isinstance(table, dict):
        raise BadSetting("remnic-ci", "`tool.remnic-ci` must be a table.")
    return table


def _override(setting: str) -> dict[str, Any]:
    key, equals, written = setting.partition("=")
    if not equals:
        raise RemnicError(f"--set {setting}: write it as KEY=VALUE, as in card.enabled=false.")
    try:
        value = parse_toml(f"value = {written}")["value"]
    except Unreadable:
        value = written
    for name in reversed(key.strip().split(".")):
        value = {name: value}
    try:
        return flatten(value)
    except BadSetting as error:
        raise RemnicError(f"--set: {error}") from None


def _waivers(allowed: Any) -> dict[str, str]:
    if not isinstance(allowed, list) or not all(isinstance(table, dict) for table in allowed):
        raise BadSetting("allow", "Write each waiver as an [[allow]] table.")
    waivers = {}
    for table in allowed:
        named, reason = table.get("finding"), table.get("reason")
        fingerprints = named if isinstance(named, list) and named else [named]
        for key in table.keys() - {"finding", "reason"}:
            raise BadSetting(key, f"A waiver takes `finding` and `reason`, not `{key}`.")
        for fingerprint in fingerprints:
            if not isinstance(fingerprint, str) or not re.fullmatch("[0-9a-f]{12}", fingerprint):
                problem = "A waiver's `finding` is a quoted fingerprint of 12 hex digits."
                raise BadSetting(str(fingerprint or "allow"), f"{problem} Copy it from the hint.")
            if not isinstance(reason, str) or not reason.strip():
                raise BadSetting(fingerprint, f"The waiver of {fingerprint} needs a `reason`.")
            waivers[fingerprint] = reason
    return waivers


def _line_of_key(text: str, key: str) -> int:
    """tomli keeps no positions, so look for each part of the key after the one before."""
    offset = max(text.find("tool.remnic-ci"), 0)
    for part in key.split("."):
        found = re.compile(rf"(?m)^[^#\n]*?(?<![\w-])({re.escape(part)})(?![\w-])")
        ahead = found.search(text, text.rfind("\n", 0, offset) + 1)
        offset = ahead.start(1) if ahead else offset
    return line_of(text, offset)
