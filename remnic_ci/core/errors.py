"""The outcomes that end a command without a result."""

from collections.abc import Iterable

# Comparing words takes time by the square of their length.
_LONGEST_WORD = 100


class RemnicError(Exception):
    """The job could not be done. The message names the cause and the remedy."""

    exit_code = 2


class GatedOff(RemnicError):
    """The configuration has switched this off."""


class Refused(RemnicError):
    """The job was understood, and the answer is no."""

    exit_code = 1


class NotFound(Refused):
    """The thing asked for does not exist."""


class Unreadable(Exception):
    """One file cannot be parsed. Callers turn this into a finding."""

    def __init__(self, reason: str, line: int = 1) -> None:
        super().__init__(reason)
        self.reason, self.line = reason, line


class BeyondLimits(Unreadable):
    """A file is too large or too deeply nested to parse."""


def nearest(word: str, choices: Iterable[str]) -> str | None:
    import difflib

    matches = difflib.get_close_matches(word[:_LONGEST_WORD].lower(), sorted(choices), n=1)
    return next(iter(matches), None)


def choices_for(word: str, choices: Iterable[str]) -> str:
    """List the valid choices, after the nearest one if any is near."""
    choices = list(choices)
    advice = f"Choose from: {', '.join(choices)}."
    if guess := nearest(word, choices):
        return f"Did you mean `{guess}`? {advice}"
    return advice


def missing_extra(extra: str) -> str:
    return (
        f"it needs the `{extra}` extra: run `pip install '.[{extra}]'` in a clone of remnic-ci, "
        f"or install `remnic-ci[{extra}] @ git+URL`"
    )
