"""Rules about which files there are, and where."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from remnic_ci.decisions.forms.form import (
    INCLUDING_TESTS,
    OUTSIDE_COMMENTS,
    Clause,
    Form,
    spelled_choices,
)
from remnic_ci.decisions.forms.lists import (
    Choices,
    Names,
    checked_name,
    items_in,
    names_in,
    spelled,
    spellings,
)

# In a companion, the name of the file that needs it, less its last extension.
OWN_NAME = "{name}"


class FileForm(Form):
    TAKES = (INCLUDING_TESTS, OUTSIDE_COMMENTS)
    NARROWS = True

    def _loosening_endings(self) -> set[str]:
        """Tests count in any case."""
        return super()._loosening_endings() - {INCLUDING_TESTS}


@dataclass(frozen=True)
class Placed(FileForm):
    PATTERN = "(.+?) must be (?:in|under) (.+)"
    SHAPE = "A must be in B, C"
    EXAMPLE = "**/*.sql must be in db/migrations, db/seeds"
    NAMING = ("subjects", "places")

    places: Names = ()

    def demand(self) -> str:
        outside = f" outside {spelled(self.places)}" if self.places else ""
        return f"There may be no {self._files(self.subjects)}{outside}."

    def own_clauses(self) -> Iterator[Clause]:
        return (Clause(("exist",), subject, frozenset(self.places)) for subject in self.subjects)


class Absent(Placed):
    PATTERN = "(.+) (?:must|may) not exist"
    SHAPE = "A must not exist"
    EXAMPLE = "package-lock.json, src/**/*.js must not exist"


@dataclass(frozen=True)
class Accompanied(FileForm):
    PATTERN = "(.+?) must have (.+)"
    SHAPE = "A must have B"
    EXAMPLE = "src/**/*.service.ts must have {name}.spec.ts"
    NAMING = ("subjects", "companions")

    companions: Choices

    @classmethod
    def read(cls, *parts: str) -> Form:
        # Braces make a glob, which any one match satisfies.
        companions = tuple(spellings(checked_name(item)) for item in items_in(parts[1]))
        if " or " in parts[1]:
            companions = (sum(companions, ()),)
        return cls(names_in(parts[0]), companions)

    @property
    def is_about_files(self) -> bool:
        return any(OWN_NAME in companion for choice in self.companions for companion in choice)

    def demand(self) -> str:
        files, wanted = self._files(self.subjects), spelled_choices(self.companions)
        if self.is_about_files:
            return f"Each {files} needs {wanted}: `{OWN_NAME}` is its name less the extension."
        return f"Each folder {files.removeprefix('file of ')} needs {wanted}."

    def own_clauses(self) -> Iterator[Clause]:
        for subject, choice in product(self.subjects, self.companions):
            yield Clause(("have",), subject, frozenset(choice))
