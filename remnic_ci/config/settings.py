"""The configuration's keys, their defaults and the values that each takes."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from remnic_ci.core.errors import choices_for
from remnic_ci.core.paths import join, leaves_repository
from remnic_ci.decisions.statuses import STATUSES
from remnic_ci.rules.catalogue import RULES, SEVERITIES, UNWAIVABLE

LEVELS = (*SEVERITIES, "off")
MIN_CARD_BYTES = 512


class Setting(NamedTuple):
    default: Any
    meaning: str
    choices: tuple[str, ...] = ()
    is_path: bool = False


SETTINGS = {
    "enabled": Setting(True, "The master gate"),
    "card.enabled": Setting(True, "Build the architecture card"),
    "card.max-bytes": Setting(4096, f"The card's size limit, at least {MIN_CARD_BYTES}"),
    "card.file": Setting("docs/architecture-card.md", "The stored card; optional", is_path=True),
    "card.exclude": Setting([], "Globs of paths that the card leaves out"),
    "card.llm-summary": Setting(False, "Put a model-written overview first"),
    "adr.enabled": Setting(True, "Check decision records"),
    "adr.dirs": Setting([], "The records' folders; empty: discover them", is_path=True),
    "adr.strict": Setting(False, "Demand remnic-ci's own record format"),
    "adr.statuses": Setting({}, "A team's own status words", STATUSES),
    "state.enabled": Setting(True, "Check STATE.md"),
    "state.file": Setting(".specs/STATE.md", "Where STATE.md is", is_path=True),
    "delta.enabled": Setting(True, "Report the commits and files of a change"),
    "review.structural-provider": Setting(
        "none", "What narrows path#symbol references", ("none", "subprocess", "native")
    ),
    "rules": Setting({}, "Each rule's severity", LEVELS),
}
_KINDS = {bool: "true or false", int: "a whole number", str: "a string", list: "a list of strings"}


class BadSetting(Exception):
    def __init__(self, key: str, problem: str) -> None:
        super().__init__(problem)
        self.key = key


def flatten(table: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Checked values by dotted key. A table of words, such as `rules`, gives a key for each."""
    values: dict[str, Any] = {}
    for name, value in table.items():
        key = prefix + name
        if any(known.startswith(key + ".") for known in SETTINGS) or _is_word_table(key):
            if not isinstance(value, dict):
                raise BadSetting(key, f"`{key}` must be a table, as in [{key}].")
            values |= flatten(value, key + ".")
        elif _is_word_table(prefix[:-1]):
            values[key] = _word(prefix[:-1], name, value)
        elif key in SETTINGS:
            values[key] = _value(key, value)
        else:
            raise BadSetting(key, f"`{key}` is not a key. {choices_for(key, [*SETTINGS, 'allow'])}")
    return values


def _is_word_table(key: str) -> bool:
    return key in SETTINGS and isinstance(SETTINGS[key].default, dict)


def _word(table: str, name: str, value: Any) -> str:
    key = f"{table}.{name}"
    if table == "rules" and name not in RULES:
        raise BadSetting(key, f"`{name}` is not a rule. {choices_for(name, RULES)}")
    if key == f"rules.{UNWAIVABLE}" and value not in ("error", "warning"):
        raise BadSetting(key, f"`{name}` can be an error or a warning, and never less.")
    return _choice(key, value, SETTINGS[table].choices)


def _choice(key: str, value: Any, choices: tuple[str, ...]) -> str:
    if value not in choices:
        raise BadSetting(key, f"`{key}` cannot be `{value}`. {choices_for(str(value), choices)}")
    return str(value)


def _value(key: str, value: Any) -> Any:
    setting = SETTINGS[key]
    kind = type(setting.default)
    if setting.choices:
        return _choice(key, value, setting.choices)
    if type(value) is not kind or (kind is list and not all(type(v) is str for v in value)):
        raise BadSetting(key, f"`{key}` must be {_KINDS[kind]}, not `{value!r}`.")
    if kind is int and value < MIN_CARD_BYTES:
        raise BadSetting(key, f"`{key}` must be at least {MIN_CARD_BYTES}, to hold every section.")
    if not setting.is_path:
        return value
    return [_inside(key, path) for path in value] if kind is list else _inside(key, value)


def _inside(key: str, written: str) -> str:
    path = join("", written)
    if leaves_repository(path) or ".git" in path.lower().split("/") or "\0" in path:
        problem = f"`{key}` names `{written}`, which is outside the repository's files."
        raise BadSetting(key, f"{problem} Give a path relative to its root.")
    if not path and key.endswith(".file"):
        raise BadSetting(key, f"`{key}` must name a file.")
    return path
