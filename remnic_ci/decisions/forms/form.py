"""What all forms of a rule have."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, NamedTuple, TypeVar

from remnic_ci.decisions.forms.lists import Choices, Names, names_in, spelled

AT_RUNTIME = "at runtime"
INCLUDING_TESTS = "including tests"
OUTSIDE_COMMENTS = "outside comments"
EVEN_INDIRECTLY = "even indirectly"
ENDINGS = {
    AT_RUNTIME: "What is only for types or for development does not count.",
    INCLUDING_TESTS: "Tests count too.",
    OUTSIDE_COMMENTS: "A line that is only a comment does not count.",
    EVEN_INDIRECTLY: "An import through other files counts too.",
}
# The name of the whole repository.
EVERYTHING = "/"

SameForm = TypeVar("SameForm", bound="Form")


class Clause(NamedTuple):
    """The smallest thing that a rule demands. A rule that keeps all its clauses is no weaker."""

    demand: tuple[object, ...]
    subject: str
    # What lets a file off, such as the places in which it may be. The fewer, the stricter.
    leeway: frozenset[str] = frozenset()
    # The higher, the stricter.
    bound: tuple[int, ...] = ()
    # Then the same demand of the whole repository implies it.
    is_a_ban: bool = False


@dataclass(frozen=True)
class Form(ABC):
    # A regular expression for the sentence less its endings. `read` is given its groups.
    PATTERN: ClassVar[str]
    SHAPE: ClassVar[str]
    EXAMPLE: ClassVar[str]
    # The endings that it can have, and whether `containing` can narrow its left side.
    TAKES: ClassVar[tuple[str, ...]]
    NARROWS: ClassVar[bool] = False
    # Its fields that name parts of the repository.
    NAMING: ClassVar[tuple[str, ...]] = ("subjects",)

    # What it limits.
    subjects: Names
    endings: frozenset[str] = field(default=frozenset(), kw_only=True)
    exceptions: Names = field(default=(), kw_only=True)
    containing: Choices = field(default=(), kw_only=True)

    @classmethod
    def read(cls, *parts: str) -> "Form":
        """In most forms each part is a list of names. Raises NoRule."""
        return cls(*map(names_in, parts))

    @abstractmethod
    def demand(self) -> str:
        """A sentence that says what it asks, apart from its endings."""

    @abstractmethod
    def own_clauses(self) -> Iterator[Clause]:
        """Apart from its endings."""

    def meaning(self) -> str:
        sentences = [self.demand(), *(ENDINGS[each] for each in ENDINGS if each in self.endings)]
        if self.exceptions:
            sentences.append(f"It does not apply to {spelled(self.exceptions)}.")
        return " ".join(sentences)

    def clauses(self) -> list[Clause]:
        leeway = self._loosening_endings() | {f"except {name}" for name in self.exceptions}
        if self.containing:
            leeway.add(f"containing {sorted(map(sorted, self.containing))}")
        return [clause._replace(leeway=clause.leeway | leeway) for clause in self.own_clauses()]

    def names(self) -> list[str]:
        """All that may name a part of the repository."""
        found: dict[str, str] = {}
        # Renaming visits every name, however deep it lies in a field.
        self.renamed(lambda name: found.setdefault(name, name))
        return list(found)

    def renamed(self: SameForm, new_name: Callable[[str], str]) -> SameForm:
        def follow(value: Any) -> Any:
            if isinstance(value, str):
                return new_name(value)
            return tuple(map(follow, value))

        naming = (*self.NAMING, "exceptions")
        return replace(self, **{name: follow(getattr(self, name)) for name in naming})

    def _loosening_endings(self) -> set[str]:
        """Some loosen a rule by being there, and the others by not being there."""
        return {INCLUDING_TESTS, EVEN_INDIRECTLY} ^ set(self.endings)

    def _files(self, names: Names) -> str:
        """As in "file of `src` that holds "x"", to follow "no" or "each"."""
        words = "file" if names == (EVERYTHING,) else f"file of {spelled(names, 'or')}"
        if self.containing:
            words += f" that holds {spelled_choices(self.containing)}"
        return words


def spelled_choices(choices: Choices) -> str:
    return " and ".join(spelled(choice, "or") for choice in choices)
