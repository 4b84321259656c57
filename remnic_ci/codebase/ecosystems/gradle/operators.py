"""What an operator makes of its operands. None: only Gradle could tell."""

from remnic_ci.codebase.ecosystems.gradle.model import Default, GradleProject, Value
from remnic_ci.codebase.ecosystems.gradle.values import added, items_of, text_of
from remnic_ci.codebase.manifests.unknowns import all_of, any_of, negated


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
        return sum_of(values, operators)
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


def sum_of(values: list[Value], operators: tuple[str, ...]) -> Value:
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
