"""Texts and lists, of which some parts may be unknown, and what operators make of them."""

from remnic_ci.codebase.ecosystems.gradle.catalogs import Accessor
from remnic_ci.codebase.ecosystems.gradle.model import Default, GradleProject, Value
from remnic_ci.codebase.manifests.unknowns import all_of, any_of, negated

_UNKNOWN_PART = "${unknown}"
LONGEST_TEXT = 1000
_LONGEST_LIST = 5000


def text_of(value: Value) -> str:
    """A value as a string, or nothing if any of it is unknown."""
    if isinstance(value, Accessor):
        return value.text()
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


def operate(values: list[Value], operators: tuple[str, ...]) -> Value:
    """The operators stand between the values, and are all of one precedence."""
    operator = operators[0]
    if operator == "?":
        return _chosen(values[0], values[1], values[-1])
    if operator in ("?:", "as", "as?"):
        # Of a value that may be overridden and its default, the one that is known.
        return next((value for value in values if value is not None), None)
    if operator == "||":
        return any_of(values)
    if operator == "&&":
        return all_of(values)
    if operator in ("+", "-"):
        return _sum(values, operators)
    outcome = _equal(values[0], values[1])
    if operator.endswith("in"):
        outcome = contains(values[1], values[0])
    if operator.startswith("!"):
        return negated(outcome)
    return outcome


def _chosen(condition: Value, if_true: Value, if_false: Value) -> Value:
    if condition is True:
        return if_true
    if condition is False:
        return if_false
    # As in `override != null ? override : standard`.
    if if_true is None and isinstance(if_false, str):
        return if_false
    if if_false is None and isinstance(if_true, str):
        return if_true
    if if_true is None or if_false is None:
        return None
    return [if_true, if_false]


def _sum(values: list[Value], operators: tuple[str, ...]) -> Value:
    total = values[0]
    for operator, value in zip(operators, values[1:], strict=True):
        if operator == "+":
            total = added(total, value)
        elif isinstance(total, list) and None not in items_of(value):
            total = [item for item in total if not contains([value], item)]
        else:
            total = None
    return total


def _equal(left: Value, right: Value) -> bool | None:
    if isinstance(left, GradleProject) and isinstance(right, GradleProject):
        return left is right
    if isinstance(left, Default) or isinstance(right, Default):
        return None
    if not text_of(left) or not text_of(right):
        return None
    return text_of(left) == text_of(right)


def contains(holder: Value, item: Value) -> bool | None:
    if isinstance(holder, list):
        return any_of([_equal(each, item) for each in items_of(holder)])
    if not text_of(holder) or not text_of(item):
        return None
    return text_of(item) in text_of(holder)
