"""The configuration in force."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar, cast

from remnic_ci.core.text.file import line_of
from remnic_ci.project.config.settings import ENABLED, GATES, RULE_LEVELS, Feature, Setting
from remnic_ci.rules.model import Rule

CONFIG_FILE = ".remnic-ci.toml"
Value = TypeVar("Value")


@dataclass(frozen=True)
class Config:
    # What was set, by dotted key. `validation` has checked each against its setting's type.
    values: Mapping[str, object] = field(default_factory=dict)
    # Fingerprint -> reason.
    waivers: Mapping[str, str] = field(default_factory=dict)
    # The keys that `--set` gave.
    overridden: frozenset[str] = frozenset()
    path: str = CONFIG_FILE
    text: str = ""

    def __getitem__(self, setting: Setting[Value]) -> Value:
        if setting.is_table:
            return cast(Value, self._table(setting.key))
        return cast(Value, self.values.get(setting.key, setting.default))

    def replacing(self, setting: Setting[Value], value: Value) -> "Config":
        return replace(self, values={**self.values, setting.key: value})

    def allows(self, feature: Feature | None) -> bool:
        """The one gate that every surface asks. What is of no feature has only the master gate."""
        return self[ENABLED] and (feature is None or self[GATES[feature]])

    def level(self, rule: Rule) -> str:
        return str(self.values.get(f"{RULE_LEVELS.key}.{rule.id}", rule.severity))

    def origin(self, key: str) -> str:
        if key in self.overridden:
            return "--set"
        if key in self.values:
            return self.path
        return "default"

    def place(self, key: str) -> str:
        if key in self.overridden:
            return "--set"
        return f"{self.path}:{self.line(key)}"

    def line(self, key: str) -> int:
        return line_of_key(self.text, key)

    def _table(self, key: str) -> dict[str, object]:
        table = {}
        for dotted, value in self.values.items():
            if dotted.startswith(f"{key}."):
                table[dotted.removeprefix(f"{key}.")] = value
        return table


def line_of_key(text: str, key: str) -> int:
    """tomli keeps no positions, so look for each part of the key after the one before."""
    offset = max(text.find("tool.remnic-ci"), 0)
    for part in key.split("."):
        outside_comments = re.compile(rf"(?m)^[^#\n]*?(?<![\w-])({re.escape(part)})(?![\w-])")
        line_start = text.rfind("\n", 0, offset) + 1
        if found := outside_comments.search(text, line_start):
            offset = found.start(1)
    return line_of(text, offset)
