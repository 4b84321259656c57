"""Where the functions that look for findings are registered, each with its kind."""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from typing import Generic, TypeVar

from remnic_ci.rules.finding import Finding

Subject = TypeVar("Subject")
Check = Callable[[Subject], Iterable[Finding]]


class Kind(Enum):
    # It describes the head. It also runs on the base, and what both have is inherited.
    STATE = auto()
    # It describes what the change did, so it is never inherited.
    CHANGE = auto()


class Checks(Generic[Subject]):
    """The checks of one part, such as the card. All of them are given the same subject."""

    def __init__(self) -> None:
        self._checks: dict[Kind, list[Check[Subject]]] = {kind: [] for kind in Kind}

    def about_state(self, check: Check[Subject]) -> Check[Subject]:
        self._checks[Kind.STATE].append(check)
        return check

    def about_change(self, check: Check[Subject]) -> Check[Subject]:
        self._checks[Kind.CHANGE].append(check)
        return check

    def run(self, kind: Kind, subject: Subject) -> Iterator[Finding]:
        for check in self._checks[kind]:
            yield from check(subject)
