"""What the engine asks of every form of rule, on one side of a change."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from remnic_ci.codebase.model import HasPlace
from remnic_ci.core.text.phrases import listed, quote
from remnic_ci.decisions.forms.form import Form
from remnic_ci.review.enforcement.index.file_names import ANY_FOLDER, FileNames
from remnic_ci.review.enforcement.index.uses import CodeIndex

LONGEST_NAME = 160
_MOST_NAMED = 3
OwnForm = TypeVar("OwnForm", bound=Form)
# The files that are asked about. None is all of them.
Among = frozenset[str] | None


@dataclass(frozen=True)
class Violation:
    # The file, folder or manifest that has it, and what tells it from the owner's others.
    # Both go into its fingerprint.
    owner: str
    target: str
    place: HasPlace
    # As in "`a.py` imports `b.py`", and "Remove the import".
    deed: str
    remedy: str
    # The line that matches, or what is imported. Empty where the whole file is at fault.
    text: str = ""
    # Its deed is to lack something, which the decision then requires and does not forbid.
    lacks: bool = field(default=False, kw_only=True)

    @property
    def path(self) -> str:
        return self.place.path

    @property
    def line(self) -> int:
        return self.place.line


class Problem(NamedTuple):
    """Why a rule cannot do its job."""

    problem: str
    hint: str
    # Goes into the warning's fingerprint.
    cause: str


class Checker(ABC, Generic[OwnForm]):
    def __init__(self, index: CodeIndex, form: OwnForm) -> None:
        self.index, self.form = index, form
        self.exceptions = FileNames(index, form.exceptions, ANY_FOLDER)
        self._violations = cache(lambda among: list(self.find(among)))

    def violations(self, among: Among = None) -> list[Violation]:
        """Where a violation rests on several files, `among` narrows nothing."""
        return self._violations(among)

    @abstractmethod
    def find(self, among: Among) -> Iterable[Violation]: ...

    @abstractmethod
    def files(self) -> list[str]:
        """Those that it covers."""

    @abstractmethod
    def limits(self, path: str) -> bool:
        """Whether it bears on a file or a folder, which need not exist."""

    @abstractmethod
    def problems(self, record: str = "") -> Iterator[Problem]:
        """`record` is the path of the file that states the rule."""

    def unread(self, among: Among = None) -> list[str]:
        """What it covers and could not check, such as "2 Scala files"."""
        return []

    def added(self, now: list[Violation], before: list[Violation]) -> list[Violation]:
        """Which of one owner's violations are new, given those that it had in the base."""
        old_targets = {violation.target for violation in before}
        return [violation for violation in now if violation.target not in old_targets]


def count(violations: Iterable[Violation]) -> int:
    """Two imports of one target by one file are one violation."""
    return len({(violation.owner, violation.target) for violation in violations})


def some_of(paths: Iterable[str]) -> str:
    return listed([*map(quote, dict.fromkeys(paths))], _MOST_NAMED)


def matches_nothing(name: str, guess: str | None) -> Problem:
    hint = "Correct the name, or drop it from the rule."
    if guess:
        hint = f"Did you mean {quote(guess, LONGEST_NAME)}? {hint}"
    return Problem(f"{quote(name)} matches nothing in the repository", hint, f"name {name}")
