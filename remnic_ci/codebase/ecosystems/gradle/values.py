"""Texts and lists, of which some parts may be unknown."""

from remnic_ci.codebase.ecosystems.gradle.catalogs import Accessor
from remnic_ci.codebase.ecosystems.gradle.model import Value

_UNKNOWN_PART = "${unknown}"
LONGEST_TEXT = 1000
_LONGEST_LIST = 5000


def text_of(value: Value) -> str:
    """A value as a string, or nothing if any of it is unknown."""
    if isinstance(value, Accessor):
        return value.text() or ""
    if isinstance(value, str) and "$" not in value:
        return value
    return ""


def items_of(value: Value) -> list[Value]:
    """A list's items, with those of the lists in it. Anything else is a list of one."""
    found: list[Value] = []
    waiting = [value]
    for _ in range(_LONGEST_LIST):
        if not waiting:
            break
        item = waiting.pop()
        if isinstance(item, list):
            waiting += reversed(item)
        else:
            found.append(item)
    return found


def added(left: Value, right: Value) -> Value:
    if isinstance(left, dict) and isinstance(right, dict):
        return left | right
    if isinstance(left, list):
        return items_of([left, right])
    if isinstance(left, str) or isinstance(right, str):
        return (as_part(left) + as_part(right))[:LONGEST_TEXT]
    return None


def as_part(value: Value) -> str:
    if isinstance(value, str):
        return value
    return text_of(value) or _UNKNOWN_PART
