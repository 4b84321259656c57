"""Logic for a build's conditions, in which None means that only a real build could tell."""

from collections.abc import Sequence


def all_of(outcomes: Sequence[object]) -> bool | None:
    if any(outcome is False for outcome in outcomes):
        return False
    if all(outcome is True for outcome in outcomes):
        return True
    return None


def any_of(outcomes: Sequence[object]) -> bool | None:
    if any(outcome is True for outcome in outcomes):
        return True
    if all(outcome is False for outcome in outcomes):
        return False
    return None


def negated(outcome: object) -> bool | None:
    if not isinstance(outcome, bool):
        return None
    return not outcome
