"""TOML and YAML, with errors that carry a line."""

import re
from typing import TYPE_CHECKING, Any

from remnic_ci.core.errors import BeyondLimits, Unreadable

if TYPE_CHECKING:
    import yaml

TOO_DEEP = "it is nested too deeply"
_SAFE_DEPTH_FOR_LIBYAML = 2000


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

    # The C loader is ten times faster, but deep nesting crashes the whole process.
    shallow = sum(map(text.count, "[{-?:")) <= _SAFE_DEPTH_FOR_LIBYAML and hasattr(
        yaml, "CBaseLoader"
    )
    try:
        if shallow:
            try:
                return yaml.compose(text, yaml.CBaseLoader)
            except (yaml.YAMLError, UnicodeError):
                pass  # The two loaders word their errors differently; report only one's.
        if re.search(r"(?:[\[{]\s*){200}", text):
            raise RecursionError
        return yaml.compose(text, yaml.BaseLoader)
    except RecursionError:
        raise BeyondLimits(TOO_DEEP) from None
    except yaml.MarkedYAMLError as error:
        unfinished = error.context and error.context.startswith("while scanning")
        mark = error.context_mark if unfinished else error.problem_mark
        line = text.count("\n", 0, mark.index if mark else 0) + 1
        raise Unreadable(f"it is not valid YAML ({error.problem})", line) from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        line = text.count("\n", 0, getattr(error, "position", 0)) + 1
        raise Unreadable("it holds a character that YAML does not allow", line) from None
