"""The files whose imports a change may have altered. Few other files need be read."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from remnic_ci.codebase.files.source_files import language_of
from remnic_ci.codebase.imports.codebase import CodeBase, configured_language
from remnic_ci.codebase.imports.languages import READ
from remnic_ci.codebase.imports.model import Offers
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import name_of, nearest_folder, parent
from remnic_ci.repo.snapshot import FileChange

# An import can reach these without naming them. Kotlin's files, too.
_ENTRY_FILES = ("index", "__init__", "mod", "lib", "main")
_MOST_WORDS = 20


class Affected(NamedTuple):
    base: set[str]
    head: set[str]


class _Rerouting(NamedTuple):
    """A file that changed in a way that may send other files' imports elsewhere."""

    path: str
    language: str
    # What an import must contain to be concerned. Empty if any may be.
    word: str = ""


def concerns_code(changes: Iterable[FileChange]) -> bool:
    """Whether a change touches any source file or a resolver's configuration."""
    paths = (path for change in changes for path in change if path)
    return any(language_of(path) or configured_language(path) for path in paths)


def affected_files(base: CodeBase, head: CodeBase, changes: Sequence[FileChange]) -> Affected:
    """Every other file imports the same on both sides, though perhaps on other lines."""
    changed = {path for change in changes for path in change if path}
    base.prefetch(changed & base.files.keys())
    head.prefetch(changed & head.files.keys())
    added_or_gone: set[str] = set()
    if base.cut is not head.cut:
        added_or_gone = base.files.keys() ^ head.files.keys()
    edited = {path for path in changed - added_or_gone if path in head.files}
    paths = added_or_gone | {path for path in edited if _says(base, path) != _says(head, path)}
    reroutings = _reroutings(base, head, changed, added_or_gone)
    for side in (base, head):
        paths |= _within_reach(side, reroutings)
    return Affected(paths & base.files.keys(), paths & head.files.keys())


def _says(code: CodeBase, path: str) -> object:
    scanned = code.scanned(path)
    return {statement._replace(line=0) for statement in scanned.statements}, scanned.words


def _reroutings(
    base: CodeBase, head: CodeBase, changed: set[str], added_or_gone: set[str]
) -> list[_Rerouting]:
    found = []
    folders = {(parent(path), language_of(path) or "") for path in added_or_gone}
    new_or_emptied = {key for key in folders if _has_source(base, *key) != _has_source(head, *key)}
    for path in changed | added_or_gone:
        configured = configured_language(path)
        if configured and base.settings_in(path) != head.settings_in(path):
            found.append(_Rerouting(path, configured))
        language = head.files.get(path) or base.files.get(path)
        if not language:
            continue
        before, after = (_offers(side, path) for side in (base, head))
        # Of a name that comes or goes, a file has to spell the last segment.
        names = {name.rpartition(".")[2] for name in before.names ^ after.names}
        found += [_Rerouting(path, language, name) for name in names]
        if path not in added_or_gone:
            if before._replace(names=after.names) != after:
                found.append(_Rerouting(path, language))
        elif (parent(path), language) in new_or_emptied:
            found.append(_Rerouting(path, language))
        elif language != "Go":  # Go imports folders, and this one stays.
            found.append(_Rerouting(path, language, _word_for(path)))
    return found


def _offers(code: CodeBase, path: str) -> Offers:
    return code.scanned(path).offers if path in code.files else Offers()


def _has_source(code: CodeBase, folder: str, language: str) -> bool:
    return any(language_of(name) == language for name in code.snapshot.folders.get(folder, ()))


def _word_for(path: str) -> str:
    stem = name_of(path).partition(".")[0]
    if stem in _ENTRY_FILES or path.endswith(".kt"):
        return ""
    return stem


def _within_reach(code: CodeBase, reroutings: list[_Rerouting]) -> set[str]:
    """The files of the package around each rerouting, and of the packages that depend on it."""
    paths: set[str] = set()
    for language in READ & {rerouting.language for rerouting in reroutings}:
        own = [rerouting for rerouting in reroutings if rerouting.language == language]
        places = [rerouting.path for rerouting in own]
        if any(map(configured_language, places)):
            # Any file may extend it, or import the package by its name.
            paths.update(path for path in code.files if code.files[path] == language)
            continue
        packages = _packages_that_see(code, places, language)
        candidates = [
            path
            for source in code.cut.sources
            if source.language == language and source.package.folder in packages
            for path in source.paths()
        ]
        paths.update(_those_that_name(code, candidates, own))
    return paths


def _those_that_name(code: CodeBase, paths: list[str], reroutings: list[_Rerouting]) -> list[str]:
    """Searching a file for a word is far cheaper than scanning and resolving it."""
    words = {rerouting.word for rerouting in reroutings}
    if "" in words or len(words) > _MOST_WORDS:
        return paths
    code.prefetch(paths)
    encoded = [word.encode("utf-8", "surrogateescape") for word in words]
    return [path for path in paths if _may_hold(code, path, encoded)]


def _may_hold(code: CodeBase, path: str, words: list[bytes]) -> bool:
    try:
        content = code.snapshot.read(path)
    except Unreadable:
        return False  # Nothing is known of its imports on either side.
    # UTF-16 spells a word with other bytes.
    return b"\0" in content or any(word in content for word in words)


def _packages_that_see(code: CodeBase, paths: list[str], language: str) -> set[str]:
    """By folder. Code outside every package declares nothing, so it may see anything."""
    folders = {source.package.folder for source in code.cut.sources if source.language == language}
    owners = {nearest_folder(parent(path), folders) or "" for path in paths}
    seeing = {"", *owners}
    for package in code.card.packages.values():
        if any(parent(edge.manifest or "") in owners for edge in package.edges):
            seeing.add(package.folder)
    return seeing
