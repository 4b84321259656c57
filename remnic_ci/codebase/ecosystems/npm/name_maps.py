"""Tables from imported names to files: `exports`, `imports`, and the `paths` of a tsconfig.

See https://nodejs.org/api/packages.html#package-entry-points
"""

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from remnic_ci.codebase.imports.files import table

Value = TypeVar("Value")


def best_match(patterns: Mapping[str, Value], name: str) -> tuple[Value, str] | None:
    """The value of the exact key, else of the longest `prefix*suffix`, with what `*` matched."""
    if name in patterns:
        return patterns[name], ""
    best = None
    longest = -1
    for pattern, value in patterns.items():
        prefix, star, suffix = pattern.partition("*")
        rest = name[len(prefix) :]
        if star and len(prefix) > longest and name.startswith(prefix) and rest.endswith(suffix):
            longest = len(prefix)
            best = value, rest.removesuffix(suffix)
    return best


def mapped_files(name_map: Mapping[str, Any], name: str) -> list[str] | None:
    """What an `imports` or `exports` table gives for a name. None if it has no key for it."""
    patterns = {_starred(key): value for key, value in name_map.items()}
    match = best_match(patterns, name)
    if not match:
        return None
    value, starred = match
    return [_starred(target).replace("*", starred) for target in _leaves(value)]


def exported_files(exports: Any, subpath: str) -> list[str]:
    """The files that the `exports` of a package.json give for a subpath."""
    if not any(key.startswith(".") for key in table(exports)):
        exports = {".": exports}
    return mapped_files(exports, f"./{subpath}".removesuffix("/")) or []


def _starred(pattern: str) -> str:
    """An import map writes `a/` for `a/*`."""
    if pattern.endswith("/"):
        return f"{pattern}*"
    return pattern


def _leaves(value: Any) -> Iterator[str]:
    """The file for every condition, in order."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict):
            waiting += reversed(value.values())
        elif isinstance(value, list):
            waiting += reversed(value)
