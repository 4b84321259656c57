"""Checking what users wrote in the configuration."""

import re
from collections.abc import Mapping

from remnic_ci.core.errors import choices_for
from remnic_ci.core.paths import join, leaves_repository
from remnic_ci.project.config.settings import MIN_CARD_BYTES, RULE_LEVELS, SETTINGS, Setting
from remnic_ci.rules.catalogue import RULES
from remnic_ci.rules.general import CONFIG_LOOSENED

FINGERPRINT = "[0-9a-f]{12}"
_TYPE_NAMES = {
    bool: "true or false",
    int: "a whole number",
    str: "a string",
    list: "a list of strings",
}


class BadSetting(Exception):
    def __init__(self, key: str, problem: str) -> None:
        super().__init__(problem)
        self.key = key


def flatten(table: Mapping[str, object], section: str = "") -> dict[str, object]:
    """Checked values by dotted key. A table such as `rules` gives a key for each of its names."""
    values: dict[str, object] = {}
    for name, value in table.items():
        key = f"{section}.{name}".removeprefix(".")
        if _is_section(key):
            if not isinstance(value, dict):
                raise BadSetting(key, f"`{key}` must be a table, as in [{key}].")
            values |= flatten(value, key)
        elif _is_table(section):
            values[key] = _table_value(SETTINGS[section], name, value)
        elif key in SETTINGS:
            values[key] = _value(SETTINGS[key], value)
        else:
            raise BadSetting(key, f"`{key}` is not a key. {choices_for(key, [*SETTINGS, 'allow'])}")
    return values


def waivers_of(tables: object) -> dict[str, str]:
    """The reason for each fingerprint of the `[[allow]]` tables."""
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise BadSetting("allow", "Write each waiver as an [[allow]] table.")
    waivers: dict[str, str] = {}
    for table in tables:
        waivers |= _waiver(table)
    return waivers


def _waiver(table: Mapping[str, object]) -> dict[str, str]:
    for key in table:
        if key not in ("finding", "reason"):
            raise BadSetting(key, f"A waiver takes `finding` and `reason`, not `{key}`.")
    fingerprints, reason = table.get("finding"), table.get("reason")
    if not isinstance(fingerprints, list) or not fingerprints:
        fingerprints = [fingerprints]
    reasons = {}
    for fingerprint in fingerprints:
        if not isinstance(fingerprint, str) or not re.fullmatch(FINGERPRINT, fingerprint):
            problem = "A waiver's `finding` is a quoted fingerprint of 12 hex digits."
            raise BadSetting(str(fingerprint or "allow"), f"{problem} Copy it from the hint.")
        if not isinstance(reason, str) or not reason.strip():
            raise BadSetting(fingerprint, f"The waiver of {fingerprint} needs a `reason`.")
        reasons[fingerprint] = reason
    return reasons


def _is_section(key: str) -> bool:
    return _is_table(key) or any(known.startswith(f"{key}.") for known in SETTINGS)


def _is_table(key: str) -> bool:
    return key in SETTINGS and SETTINGS[key].is_table


def _table_value(table: Setting[object], name: str, value: object) -> str:
    key = f"{table.key}.{name}"
    if table is RULE_LEVELS:
        if name not in RULES:
            raise BadSetting(key, f"`{name}` is not a rule. {choices_for(name, RULES)}")
        if name == CONFIG_LOOSENED.id and value not in ("error", "warning"):
            raise BadSetting(key, f"`{name}` can be an error or a warning, and never less.")
    return _choice(key, value, table.choices)


def _choice(key: str, value: object, choices: tuple[str, ...]) -> str:
    if value not in choices:
        raise BadSetting(key, f"`{key}` cannot be `{value}`. {choices_for(str(value), choices)}")
    return str(value)


def _value(setting: Setting[object], value: object) -> object:
    key, expected = setting.key, type(setting.default)
    if setting.choices:
        return _choice(key, value, setting.choices)
    if not _has_type(value, expected):
        raise BadSetting(key, f"`{key}` must be {_TYPE_NAMES[expected]}, not `{value!r}`.")
    if type(value) is int and value < MIN_CARD_BYTES:
        raise BadSetting(key, f"`{key}` must be at least {MIN_CARD_BYTES}, to hold every section.")
    if not setting.is_path:
        return value
    if isinstance(value, list):
        return [_path_inside(key, path) for path in value]
    return _path_inside(key, str(value))


def _has_type(value: object, expected: type) -> bool:
    if isinstance(value, list) and not all(isinstance(item, str) for item in value):
        return False
    # Not isinstance, for which `true` is a whole number.
    return type(value) is expected


def _path_inside(key: str, written: str) -> str:
    path = join("", written)
    if leaves_repository(path) or ".git" in path.lower().split("/") or "\0" in path:
        problem = f"`{key}` names `{written}`, which is outside the repository's files."
        raise BadSetting(key, f"{problem} Give a path relative to its root.")
    if not path and key.endswith(".file"):
        raise BadSetting(key, f"`{key}` must name a file.")
    return path
