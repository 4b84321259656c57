"""TOML and YAML, with errors that carry a line."""

import re
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from remnic_ci.core.errors import BeyondLimits, Unreadable
from remnic_ci.core.text.file import line_of

if TYPE_CHECKING:
    import yaml

TOO_DEEP = "it is nested too deeply"
_SAFE_DEPTH_FOR_LIBYAML = 2000
_DEEPEST_VALUE = 100
# Each level of nesting in YAML needs one of these.
_NESTING_MARKS = "[{-?:"
_HOPELESSLY_DEEP = r"(?:[\[{]\s*){200}"  # [[[[…


def parse_toml(text: str) -> dict[str, Any]:
    import tomli

    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise Unreadable(f"it is not valid TOML ({error.msg})", error.lineno) from None
    except RecursionError:
        raise BeyondLimits(TOO_DEEP) from None
    except ValueError:
        raise Unreadable("it holds a number that is too long") from None


def compose_yaml(text: str) -> "yaml.Node | None":
    """Nodes, not values: scalars stay as written, keys keep their lines, aliases stay shared."""
    import yaml

    try:
        return _compose(text)
    except RecursionError:
        raise BeyondLimits(TOO_DEEP) from None
    except yaml.MarkedYAMLError as error:
        line = line_of(text, _position_of(error))
        raise Unreadable(f"it is not valid YAML ({error.problem})", line) from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        line = line_of(text, getattr(error, "position", 0))
        raise Unreadable("it holds a character that YAML does not allow", line) from None


def load_yaml(text: str) -> object:
    """Plain values, every scalar a string. It is quick on a large file, but knows no lines."""
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        # The C parser takes any depth, but building values from it would crash the process.
        depth = 0
        for event in yaml.parse(text, loader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > _DEEPEST_VALUE:
                raise BeyondLimits(TOO_DEEP)
        return next(iter(yaml.load_all(text, loader)), None)
    except (yaml.YAMLError, ValueError):
        raise Unreadable("it is not valid YAML") from None


def _compose(text: str) -> "yaml.Node | None":
    import yaml

    # The C loader is ten times faster, but deep nesting crashes the whole process.
    greatest_depth = sum(text.count(mark) for mark in _NESTING_MARKS)
    if hasattr(yaml, "CBaseLoader") and greatest_depth <= _SAFE_DEPTH_FOR_LIBYAML:
        # The two loaders word their errors differently, so only the other's are reported.
        with suppress(yaml.YAMLError, UnicodeError):
            return yaml.compose(text, yaml.CBaseLoader)
    if re.search(_HOPELESSLY_DEEP, text):
        raise BeyondLimits(TOO_DEEP)
    return yaml.compose(text, yaml.BaseLoader)


def _position_of(error: "yaml.MarkedYAMLError") -> int:
    mark = error.problem_mark
    if error.context and error.context.startswith("while scanning") and error.context_mark:
        mark = error.context_mark  # Where the unfinished thing, such as a quote, began.
    if mark is None:
        return 0
    return mark.index
