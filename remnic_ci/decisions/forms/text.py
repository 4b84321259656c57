"""Rules about the text in files."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from remnic_ci.decisions.forms.form import (
    EVERYTHING,
    INCLUDING_TESTS,
    OUTSIDE_COMMENTS,
    Clause,
    Form,
    spelled_choices,
)
from remnic_ci.decisions.forms.lists import Choices, Names, choices, names_in, spelled, texts_in


class TextForm(Form):
    TAKES = (INCLUDING_TESTS, OUTSIDE_COMMENTS)
    NARROWS = True


@dataclass(frozen=True)
class BannedText(TextForm):
    PATTERN = "(.+?) (?:must|may) not contain (.+)"
    SHAPE = 'A must not contain "TEXT"'
    EXAMPLE = 'src/web must not contain "console.log(", "@ts-ignore"'
    NAMING = ("subjects", "allowed")

    texts: Names
    allowed: Names = ()

    @classmethod
    def read(cls, *parts: str) -> Form:
        return cls(names_in(parts[0]), texts_in(parts[1]))

    def demand(self) -> str:
        texts = spelled(self.texts, "or")
        if self.allowed:
            return f"Only a {self._files(self.allowed)} may have a line with {texts}."
        return f"No {self._files(self.subjects)} may have a line with {texts}."

    def own_clauses(self) -> Iterator[Clause]:
        # Here `containing` narrows what is allowed, so to drop it is to weaken the rule.
        narrowed = self.containing if self.allowed else ()
        for subject, text in product(self.subjects, self.texts):
            demand = ("not contain", text, narrowed)
            yield Clause(demand, subject, frozenset(self.allowed), is_a_ban=True)


class ReservedText(BannedText):
    PATTERN = "only (.+?) may contain (.+)"
    SHAPE = 'only A may contain "TEXT"'
    EXAMPLE = 'only src/config may contain "process.env"'

    @classmethod
    def read(cls, *parts: str) -> Form:
        return cls((EVERYTHING,), texts_in(parts[1]), names_in(parts[0]))


class TextNowhere(BannedText):
    PATTERN = "nothing may contain (.+)"
    SHAPE = 'nothing may contain "TEXT"'
    EXAMPLE = 'nothing may contain "datetime.now()"'

    @classmethod
    def read(cls, *parts: str) -> Form:
        return cls((EVERYTHING,), texts_in(parts[0]))


@dataclass(frozen=True)
class RequiredText(TextForm):
    PATTERN = "(.+?) must contain (.+)"
    SHAPE = 'A must contain "TEXT"'
    EXAMPLE = 'src/api/**/*.controller.ts must contain "@UseGuards"'

    texts: Choices

    @classmethod
    def read(cls, *parts: str) -> Form:
        return cls(names_in(parts[0]), choices(texts_in(parts[1]), any_one=" or " in parts[1]))

    def demand(self) -> str:
        files = self._files(self.subjects)
        return f"Each {files} must hold {spelled_choices(self.texts)}, unless it is empty."

    def own_clauses(self) -> Iterator[Clause]:
        for subject, choice in product(self.subjects, self.texts):
            yield Clause(("contain",), subject, frozenset(choice))

    def _loosening_endings(self) -> set[str]:
        """Here it is the stricter rule for which a comment will not do."""
        return super()._loosening_endings() ^ {OUTSIDE_COMMENTS}
