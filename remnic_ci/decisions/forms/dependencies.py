"""Rules about which dependency, runtime or image is used, and at which version."""

import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.forms.form import AT_RUNTIME, EVERYTHING, INCLUDING_TESTS, Clause, Form
from remnic_ci.decisions.forms.lists import NoRule, checked_name, items_in, names_in, spelled

_SIGNS = {">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt, "": operator.eq}
_LIMIT = lazy_pattern(r" ?(?:([<>]=?) ?|==? ?)?v?(\d{1,12}(?:\.\d{1,12}){0,4})(?:\.[x*])?")
# A version may also stand as package managers write it: `react@19`, `postgres:16`, `django>=5`.
_BEFORE_THE_VERSION = lazy_pattern(r" |(?=[<>=])|(?<=.)[@:](?=\d[\d.]*$)")


class Limit(NamedTuple):
    """`>=19`, or with no sign the prefix `3.12`."""

    sign: str
    version: tuple[int, ...]

    def admits(self, version: tuple[int, ...]) -> bool:
        digits = len(self.version)
        return bool(_SIGNS[self.sign]((version + (0,) * digits)[:digits], self.version))

    def __str__(self) -> str:
        return self.sign + ".".join(map(str, self.version))


class Wanted(NamedTuple):
    name: str
    limits: tuple[Limit, ...]

    def __str__(self) -> str:
        return " ".join([self.name, *map(str, self.limits)])


@dataclass(frozen=True)
class MustUse(Form):
    PATTERN = "(?:(.+?) )?must use (.+)"
    SHAPE = "A must use B VERSION"
    EXAMPLE = "apps/web must use react >=19"
    TAKES = (AT_RUNTIME, INCLUDING_TESTS)

    wanted: tuple[Wanted, ...]

    @classmethod
    def read(cls, *parts: str) -> Form:
        if " or " in parts[1]:
            raise NoRule("`must use` has no `or`", "Name the one that is used.")
        # The comma of `>=3, <4` starts no item.
        items = items_in(re.sub(r", ?(?=[<>])", " ", parts[1]))
        return cls(names_in(parts[0] or EVERYTHING), tuple(map(_wanted, items)))

    def demand(self) -> str:
        there = "" if self.subjects == (EVERYTHING,) else f" of {spelled(self.subjects, 'or')}"
        wanted = spelled(tuple(map(str, self.wanted)))
        sentence = f"A manifest or Compose file{there} must have {wanted}"
        if any(each.limits for each in self.wanted):
            sentence += ", and none may have it at another version"
        return f"{sentence}."

    def own_clauses(self) -> Iterator[Clause]:
        for name, limits in self.wanted:
            for subject in self.subjects:
                yield Clause(("use", name.lower()), subject)
                for sign, version in limits:
                    yield from _clauses_of_a_limit(name.lower(), subject, sign, version)


def _clauses_of_a_limit(
    name: str, subject: str, sign: str, version: tuple[int, ...]
) -> Iterator[Clause]:
    """A prefix is a lower limit and an upper one: 3.12 is at least 3.12, and less than 3.13."""
    following = (*version[:-1], version[-1] + 1)
    if sign in (">=", ">", ""):
        floor = following if sign == ">" else version
        yield Clause(("at least", name), subject, bound=_in_full(floor))
    if sign in ("<=", "<", ""):
        ceiling = version if sign == "<" else following
        yield Clause(("below", name), subject, bound=tuple(-part for part in _in_full(ceiling)))


def _in_full(version: tuple[int, ...]) -> tuple[int, ...]:
    """With as many parts as a limit can have, so that 4 and 4.0 are equal."""
    return (*version, 0, 0, 0, 0)[:5]


def _wanted(item: str) -> Wanted:
    name, *rest = _BEFORE_THE_VERSION.split(item, maxsplit=1)
    version = "".join(rest)
    if _LIMIT.sub("", version):
        if not re.search(r"\d", version):
            raise NoRule
        hint = "Write a prefix such as `16` or `3.12`, or a comparison such as `>=19` or `<3`."
        raise NoRule(f"{quote(version)} is not a version", hint)
    limits = (
        Limit(sign, tuple(map(int, number.split(".")))) for sign, number in _LIMIT.findall(version)
    )
    return Wanted(checked_name(name), tuple(limits))
