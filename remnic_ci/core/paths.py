"""Repository paths: always relative, with forward slashes, and "" for the root."""

import os
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from remnic_ci.core.patterns import lazy_pattern

SKIPPED_FOLDERS = frozenset(
    """.git .remnic-ci node_modules bower_components vendor third_party __pycache__ site-packages
    .venv venv .tox .nox .eggs .mypy_cache .pytest_cache .ruff_cache .hypothesis .cache .gradle
    .import_linter_cache .yarn .pnpm-store .next .nuxt .svelte-kit .turbo .parcel-cache .terraform
    """.split()  # noqa: SIM905
)
_SIDE_FOLDER = lazy_pattern(
    r"(?:^|/)(?:tests?|__tests__|[^/]*-tests|(?:smoke|integration|system|regression|android)-test"
    r"|test-support|testdata|e2e|fuzz|fixtures?|__fixtures__"
    r"|(?:example|sample|demo|playground|benchmark|template)s?)(?:/|$)"
)
_WILDCARD = lazy_pattern(r"[*?\[{]")
# Each further star multiplies the time that a failing match can take.
_MOST_STARS = 6


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


@lru_cache(maxsize=4096)
def join(folder: str, relative: str) -> str:
    """Resolve a path that a file names. The result starts with ".." or "/" if it leaves."""
    path = posixpath.normpath(posixpath.join(folder, relative.replace("\\", "/")))
    return "" if path == "." else path


def leaves_repository(path: str) -> bool:
    return path.partition("/")[0] == ".." or bool(re.match(r"/|[A-Za-z]:", path))


def ancestors(path: str) -> Iterator[str]:
    """The folders above a path, nearest first and ending with the root."""
    while path:
        path = path.rpartition("/")[0]
        yield path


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


def matcher(patterns: Iterable[str]) -> Callable[[str], bool]:
    """Whether a whole path is one of the patterns, or matches one as a glob."""
    literals = frozenset(patterns)
    # `packages/*` is by far the commonest glob, and is not worth importing wcmatch for.
    children = {p for p in literals if p.endswith("/*") and not is_glob(p[:-1])}
    globs = [regex for p in literals - children if is_glob(p) for regex in _translate(p)]

    def matches(path: str) -> bool:
        if path in literals or path.rpartition("/")[0] + "/*" in children:
            return True
        # The slash lets `a/**` match the folder `a` itself, as package managers do.
        return any(regex.match(path) or regex.match(path + "/") for regex in globs)

    return matches


@lru_cache(maxsize=1024)
def _translate(pattern: str) -> list[re.Pattern[str]]:
    import bracex
    from wcmatch import glob

    if len(re.findall(r"\*+", pattern)) > _MOST_STARS or len(pattern) > 1024:
        return []
    flags = glob.GLOBSTAR | glob.DOTGLOB | glob.FORCEUNIX
    try:
        spellings = bracex.expand(pattern, keep_escapes=True, limit=200)
        return [re.compile(regex) for regex in glob.translate(spellings, flags=flags)[0]]
    except (bracex.ExpansionLimitException, RecursionError, ValueError, re.error):
        return []
