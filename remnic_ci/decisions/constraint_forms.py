"""The forms that an `enforce` rule can take, and reading one from its sentence."""

import re
from dataclasses import dataclass

from remnic_ci.core.patterns import lazy_pattern

# Paths, globs, packages, dotted names or libraries, as the rule spells them.
Names = tuple[str, ...]

EXAMPLES = (
    "A must not import B, C",
    "only A may import B",
    "nothing may import B",
    "layers A > B | C > D",
    "A, B are independent",
    "no cycles among A/*",
)
_MOST_SPELLINGS = 200
# Braces multiply, and some forms relate each name to every other.
_MOST_NAMES = 500
_NAME = lazy_pattern(r"[^\s>|;]+")
# A comma inside braces belongs to its glob, as in `src/{web,db}`.
_BETWEEN_NAMES = lazy_pattern(r" ?,(?![^{}]{0,500}\}) ?(?:(?:and|or) )?| (?:and|or) ")


@dataclass(frozen=True)
class Ban:
    # None of them, for "nothing may import".
    importers: Names
    targets: Names


@dataclass(frozen=True)
class Only:
    allowed: Names
    targets: Names


@dataclass(frozen=True)
class Layered:
    # From the top. Each layer holds the groups that `|` keeps apart.
    layers: tuple[tuple[Names, ...], ...]


@dataclass(frozen=True)
class Independent:
    members: Names


@dataclass(frozen=True)
class Acyclic:
    members: Names


Form = Ban | Only | Layered | Independent | Acyclic


class _NotAName(Exception):
    """Prose stands where a name should."""


def parse_form(sentence: str) -> Form | None:
    """`sentence` has single spaces, and no "at runtime"."""
    try:
        form = _form(sentence)
    except _NotAName:
        return None
    if form and len(names_in(form)) > _MOST_NAMES:
        return None
    return form


def names_in(form: Form) -> Names:
    match form:
        case Ban(sources, targets) | Only(sources, targets):
            return sources + targets
        case Layered(layers):
            return tuple(name for layer in layers for group in layer for name in group)
        case Independent(members) | Acyclic(members):
            return members


def spellings(name: str) -> Names:
    """`src/{web,db}` is `src/web` and `src/db`."""
    if "{" not in name:
        return (name,)
    import bracex

    try:
        return tuple(bracex.expand(name, limit=_MOST_SPELLINGS)) or (name,)
    except (bracex.ExpansionLimitException, RecursionError, ValueError):
        return (name,)


def _form(sentence: str) -> Form | None:
    if found := re.fullmatch(r"(?i)nothing may import (.+)", sentence):
        return Ban((), _names(found[1]))
    if found := re.fullmatch(r"(?i)only (.+?) may import (.+)", sentence):
        return Only(_names(found[1]), _names(found[2]))
    if found := re.fullmatch(r"(?i)(.+?) (?:must|may) not import (.+)", sentence):
        return Ban(_names(found[1]), _names(found[2]))
    if found := re.fullmatch(r"(?i)layers:? (.+[>|].+)", sentence):
        return Layered(tuple(map(_layer, found[1].split(">"))))
    if found := re.fullmatch(r"(?i)(.+) are independent", sentence):
        return Independent(_names(found[1]))
    if found := re.fullmatch(r"(?i)no cycles (?:among|between) (.+)", sentence):
        return Acyclic(_names(found[1]))
    return None


def _layer(text: str) -> tuple[Names, ...]:
    return tuple(map(_names, text.split("|")))


def _names(text: str) -> Names:
    names: list[str] = []
    for written in _BETWEEN_NAMES.split(text.strip()):
        name = written.replace(", ", ",")
        if not _NAME.fullmatch(name):
            raise _NotAName
        names += spellings(name)
    return tuple(names)
