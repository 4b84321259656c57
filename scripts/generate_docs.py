"""Writes the files that are derived from the code. A test holds the committed ones equal."""

import json
from pathlib import Path
from typing import Any

import reference_pages

from remnic_ci.project.config.settings import MIN_CARD_BYTES, RULE_LEVELS, SETTINGS, Setting
from remnic_ci.report.rule_page import manual_page
from remnic_ci.rules.catalogue import RULES
from remnic_ci.rules.general import CONFIG_LOOSENED

ROOT = Path(__file__).parent.parent
_FINGERPRINT = {"type": "string", "pattern": "^[0-9a-f]{12}$"}
_TYPES: dict[type, dict[str, Any]] = {
    bool: {"type": "boolean"},
    int: {"type": "integer", "minimum": MIN_CARD_BYTES},
    str: {"type": "string"},
    list: {"type": "array", "items": {"type": "string"}},
}


def generated() -> dict[str, str]:
    return {
        "docs/reference/action.md": reference_pages.action(ROOT / "action.yml"),
        "docs/reference/commands.md": reference_pages.commands(),
        "docs/reference/rule-forms.md": reference_pages.rule_forms(),
        "docs/reference/settings.md": reference_pages.settings(),
        "docs/reference/tools.md": reference_pages.tools(),
        "docs/reference/rules.md": manual_page(),
        "remnic_ci/schemas/config.schema.json": json.dumps(_config_schema(), indent=2) + "\n",
    }


def _config_schema() -> dict[str, Any]:
    root = _table({})
    for key, setting in SETTINGS.items():
        section, _, name = key.rpartition(".")
        table = root
        if section:
            table = root["properties"].setdefault(section, _table({}))
        table["properties"][name] = {"description": setting.meaning, **_value(setting)}
    finding = {"anyOf": [_FINGERPRINT, {"type": "array", "items": _FINGERPRINT, "minItems": 1}]}
    waiver = _table({"finding": finding, "reason": {"type": "string", "pattern": "\\S"}})
    waivers = {"type": "array", "items": {**waiver, "required": ["finding", "reason"]}}
    root["properties"]["allow"] = waivers
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": ".remnic-ci.toml",
        **root,
    }


def _value(setting: Setting[object]) -> dict[str, Any]:
    choices = {"enum": list(setting.choices)}
    if setting is RULE_LEVELS:
        levels = dict.fromkeys(RULES, choices)
        levels[CONFIG_LOOSENED.id] = {"enum": ["error", "warning"]}
        return _table(levels)
    if setting.is_table:
        return {"type": "object", "additionalProperties": choices}
    if setting.choices:
        return {**choices, "default": setting.default}
    return {**_TYPES[type(setting.default)], "default": setting.default}


def _table(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "additionalProperties": False, "properties": properties}


if __name__ == "__main__":
    for path, text in generated().items():
        (ROOT / path).write_bytes(text.encode())
