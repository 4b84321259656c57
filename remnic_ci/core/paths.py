"""Repository paths: always relative, with forward slashes, and "" for the root."""

import os
import posixpath
import re
from collections.abc import Callable, Container, Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from remnic_ci.core.patterns import lazy_pattern

SKIPPED_FOLDERS = frozenset(
    """.git .remnic-ci node_modules bower_components vendor third_party __pycache__ site-packages
    .venv venv .tox .nox .eggs .mypy_cache .pytest_cache .ruff_cache .hypothesis .cache .gradle
    .import_linter_cache .yarn .pnpm-store .next .nuxt .svelte-kit .turbo .parcel-cache .terraform
    .vite .angular .docusaurus
    """.split()  # noqa: SIM905
)
_SIDE_FOLDER = lazy_pattern(
    r"""
    (?:^|/) _?
    (?: tests? | __tests__ | [^/]*-tests | test-support | testdata | e2e | fuzz
      | (?:unit|smoke|integration|system|regression|android)-test
      | fixtures? | __fixtures__
      | (?:example|sample|demo|playground|benchmark|template|itest)s? | bench(?:es)?
      | (?:examples?|e2e)-[^/]+ | [^/]+-(?:e2e|examples?|samples|benchmarks?)
      | Tests | Examples? | Samples | Benchmarks    # as .NET and Swift spell them
    )
    (?:/|$)
    """,
    re.VERBOSE,
)
_WILDCARD = lazy_pattern(r"[*?\[{]")
_END_OF_PLAIN_TEXT = lazy_pattern(r"[*?\[{\\]|//")
# Each further star multiplies the time that a failing match can take.
_MOST_STARS = 6
_LONGEST_GLOB = 1024
_MOST_BRACE_SPELLINGS = 200


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


@lru_cache(maxsize=4096)
def join(folder: str, relative: str) -> str:
    """Resolve a path that a file names. The result starts with ".." or "/" if it leaves."""
    path = posixpath.normpath(posixpath.join(folder, relative.replace("\\", "/")))
    if path == ".":
        return ""
    return path


def child(folder: str, name: str) -> str:
    """The path of a listed file. Unlike `join`, this leaves the name as it is."""
    if not folder:
        return name
    return f"{folder}/{name}"


def leaves_repository(path: str) -> bool:
    return path.partition("/")[0] == ".." or bool(re.match(r"/|[A-Za-z]:", path))


def ancestors(path: str) -> Iterator[str]:
    """The folders above a path, nearest first and ending with the root."""
    while path:
        path = path.rpartition("/")[0]
        yield path


def with_ancestors(folders: Iterable[str]) -> set[str]:
    found = set()
    for folder in folders:
        while folder not in found:
            found.add(folder)
            folder = parent(folder)
    return found


def nearest_folder(folder: str, folders: Container[str]) -> str | None:
    """The folder itself or the nearest one above it that is among `folders`."""
    if folder in folders:
        return folder
    for above in ancestors(folder):
        if above in folders:
            return above
    return None


def is_within(path: str, folder: str) -> bool:
    return not folder or path == folder or path.startswith(folder + "/")


def relative_to(path: str, folder: str) -> str:
    if is_within(path, folder):
        return path[len(folder) :].lstrip("/")
    return posixpath.relpath("/" + path, "/" + folder)


def in_side_folder(folder: str) -> bool:
    """Whether a folder is, or is below, one for tests, examples and the like."""
    return bool(_SIDE_FOLDER.search(folder))


def is_vendored(folder: str) -> bool:
    return not SKIPPED_FOLDERS.isdisjoint(folder.split("/"))


def on_disk(root: Path, path: str) -> Path:
    # Git's names are UTF-8 whatever the locale says.
    return root / os.fsdecode(path.encode("utf-8", "surrogateescape"))


def is_glob(pattern: str) -> bool:
    return bool(_WILDCARD.search(pattern))


def is_within_limits(glob: str) -> bool:
    """Any other matches nothing."""
    return len(glob) <= _LONGEST_GLOB and len(re.findall(r"\*+", glob)) <= _MOST_STARS


def matcher(patterns: Iterable[str]) -> Callable[[str], bool]:
    """Whether a whole path is one of the patterns, or matches one as a glob."""
    literals = frozenset(patterns)
    parents: set[str] = set()
    globs: list[_Glob] = []
    for pattern in literals:
        # `packages/*` is by far the commonest glob, and is not worth importing wcmatch for.
        if name_of(pattern) == "*" and "/" in pattern and not is_glob(parent(pattern)):
            parents.add(parent(pattern))
        elif is_glob(pattern) and is_within_limits(pattern):
            globs.append(_Glob(pattern))

    def matches(path: str) -> bool:
        if path in literals or parent(path) in parents:
            return True
        # The slash lets `a/**` match the folder `a` itself, as package managers do.
        return any(glob.matches(path) or glob.matches(path + "/") for glob in globs)

    return matches


def plain_folder(glob: str) -> str:
    """The folder above its first wildcard: `src/db` for `src/db/**/*.sql`."""
    return parent(_END_OF_PLAIN_TEXT.split(glob, maxsplit=1)[0])


class _Glob:
    """Translating a glob takes a millisecond, so its plain folder is compared as text.

    Globs that differ only in that folder then share one translation, and many need none.
    """

    def __init__(self, pattern: str) -> None:
        self._folder = plain_folder(pattern)
        self._pattern = self._with_stand_in(pattern)

    def matches(self, path: str) -> bool:
        if not is_within(path, self._folder):
            return False
        path = self._with_stand_in(path)
        return any(regex.match(path) for regex in _translate(self._pattern))

    def _with_stand_in(self, path: str) -> str:
        if not self._folder:
            return path
        return "folder" + path.removeprefix(self._folder)


@lru_cache(maxsize=1024)
def _translate(pattern: str) -> list[re.Pattern[str]]:
    import bracex
    from wcmatch import glob

    flags = glob.GLOBSTAR | glob.DOTGLOB | glob.FORCEUNIX
    try:
        spellings = bracex.expand(pattern, keep_escapes=True, limit=_MOST_BRACE_SPELLINGS)
        included, _excluded = glob.translate(spellings, flags=flags)
        return [re.compile(regex) for regex in included]
    except (bracex.ExpansionLimitException, RecursionError, ValueError, re.error):
        return []
