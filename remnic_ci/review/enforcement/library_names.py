"""Names in a rule that pass for a library's, and will never match one."""

import re

from remnic_ci.codebase.card.overview.foundations import well_known
from remnic_ci.codebase.imports.libraries import is_standard
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.corrections import one_edit_from
from remnic_ci.core.text.phrases import quote
from remnic_ci.review.enforcement.checker import Problem
from remnic_ci.review.enforcement.index.selectors import Selector
from remnic_ci.review.enforcement.index.uses import CodeIndex, Library

_AFTER_THE_NAME = lazy_pattern(
    r"""
      (?<=\w) (?:
        @ [^/]* $ | @ v?\d .* | : [v^~]?\d [\w.+-]* $     # react@18, com.acme:shop:1.0
      | \[ [a-z][\w,-]{2,} \] $                           # celery[redis]
      )
    | \s* [=<>^()"'`] .* | [~!]= .* | \s+ v?\d [\d.]* $    # sqlalchemy==2.0
    """,
    re.VERBOSE,
)
# Libraries in wide use, each one slip of the finger from another.
_LOOKALIKES = frozenset(
    """attr attrs bcrypt scrypt color colors colour cors corsair enum expect expects flash flask
    gorm gorp xorm httpx immer jasmin jasmine jest nest json ijson hjson ujson orjson rjson bson
    less mssql mysql next nuxt nats parse parser parsel preact react pytest pytz redis request
    requests sass scss scipy sqlc sqlx swr toml tomli tqdm uuid ulid cuid vuex vite xlrd xlwt
    """.split()  # noqa: SIM905
)
# `sqs` beside `sns` is no slip.
_SHORTEST_WORD = 4


def no_name(name: str) -> Problem | None:
    """For one that matches nothing in the repository."""
    extra = _AFTER_THE_NAME.search(name)
    if not extra or ("(" in name and "/" in name):  # A route may be named `app/(shop)`.
        return None
    bare = quote(name[: extra.start()] or "react")
    hint = f"Write the name alone, as in {bare}. To fix a version, add a rule with `must use`."
    return Problem(f"{quote(name)} can be no library's name", hint, f"name {name}")


def misspelt(index: CodeIndex, target: Selector) -> Problem | None:
    """Teams ban `psycopg2` beside `psycopg` on purpose, so this is only ever a doubt."""
    name = target.name.lower()
    if target.is_glob or target.matches_something_here or _is_known(index, name):
        return None
    names = {declared.dependency.name for declared in index.declared}
    spellings = {form.lower(): each for each in names for form in (each, each.rpartition(":")[2])}
    for word in re.finditer(rf"[a-z]{{{_SHORTEST_WORD},}}", name):
        for other in sorted(one_edit_from(word[0]) - {word[0]}):
            meant = spellings.get(name[: word.start()] + other + name[word.end() :])
            if meant and not _is_in_use(index, target):
                problem = f"no manifest has {quote(target.name)}, but one has {quote(meant)}"
                hint = "Correct the name. If it is another library, this is said only once."
                return Problem(problem, hint, f"name {target.name}")
    return None


def _is_known(index: CodeIndex, name: str) -> bool:
    is_in_a_language = any(is_standard(name, each) for each in index.languages - {"PHP"})
    return is_in_a_language or name in _LOOKALIKES or bool(well_known().find(name))


def _is_in_use(index: CodeIndex, target: Selector) -> bool:
    imported = (use.target for use in index.uses_by(*index.code.files))
    libraries = (end for end in imported if isinstance(end, Library))
    return any(map(target.member_of, index.declared)) or any(map(target.member_of, libraries))
