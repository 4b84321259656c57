"""The files whose imports a change may have altered. Few other files need be read."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from remnic_ci.card.source_files import GO, language_of
from remnic_ci.core.paths import ancestors, parent
from remnic_ci.imports.codebase import CodeBase, configured_language
from remnic_ci.imports.languages import READ
from remnic_ci.imports.model import Statement
from remnic_ci.repo.snapshot import FileChange


class Affected(NamedTuple):
    base: set[str]
    head: set[str]


class _Upheaval(NamedTuple):
    """A file that changed in a way that may send other files' imports elsewhere."""

    path: str
    language: str


def concerns_code(changes: Iterable[FileChange]) -> bool:
    """Whether a change touches any source file or a resolver's configuration."""
    paths = (path for change in changes for path in change if path)
    return any(language_of(path) or configured_language(path) for path in paths)


def affected_files(base: CodeBase, head: CodeBase, changes: Sequence[FileChange]) -> Affected:
    """Every other file imports the same on both sides, though perhaps on other lines."""
    changed = {path for change in changes for path in change if path}
    base.prefetch(changed)
    head.prefetch(changed)
    added_or_gone = base.files.keys() ^ head.files.keys()
    edited = (changed & head.files.keys()) - added_or_gone
    paths = added_or_gone | {path for path in edited if _says(base, path) != _says(head, path)}
    upheavals = _upheavals(base, head, changed, added_or_gone)
    for side in (base, head):
        paths |= _within_reach(side, upheavals)
    return Affected(paths & base.files.keys(), paths & head.files.keys())


def _says(code: CodeBase, path: str) -> set[Statement]:
    return {statement._replace(line=0) for statement in code.scanned(path).statements}


def _upheavals(
    base: CodeBase, head: CodeBase, changed: set[str], added_or_gone: set[str]
) -> list[_Upheaval]:
    found = []
    for path in changed | added_or_gone:
        configured = configured_language(path)
        if configured and base.settings_in(path) != head.settings_in(path):
            found.append(_Upheaval(path, configured))
        language = head.files.get(path) or base.files.get(path)
        if not language:
            continue
        if path not in added_or_gone:
            matters = base.scanned(path).offers != head.scanned(path).offers
        elif language == GO:
            # Go imports folders, so only a folder's first or last file matters.
            matters = _has_go_package(base, parent(path)) != _has_go_package(head, parent(path))
        else:
            matters = True
        if matters:
            found.append(_Upheaval(path, language))
    return found


def _has_go_package(code: CodeBase, folder: str) -> bool:
    return any(name.endswith(".go") for name in code.snapshot.folders.get(folder, ()))


def _within_reach(code: CodeBase, upheavals: list[_Upheaval]) -> set[str]:
    """The files of the package around each upheaval, and of the packages that depend on it."""
    paths: set[str] = set()
    for language in READ.keys() & {upheaval.language for upheaval in upheavals}:
        places = [upheaval.path for upheaval in upheavals if upheaval.language == language]
        if any(map(configured_language, places)):
            # Any file may extend it, or import the package by its name.
            paths.update(path for path in code.files if code.files[path] == language)
            continue
        packages = _packages_that_see(code, places, language)
        for source in code.cut.sources:
            if source.language == language and source.package.folder in packages:
                paths.update(source.paths())
    return paths


def _packages_that_see(code: CodeBase, paths: list[str], language: str) -> set[str]:
    """By folder. Code outside every package declares nothing, so it may see anything."""
    folders = {source.package.folder for source in code.cut.sources if source.language == language}
    owners = set()
    for path in paths:
        owners.add(next((folder for folder in ancestors(path) if folder in folders), ""))
    seeing = {"", *owners}
    for package in code.card.packages.values():
        if any(parent(edge.manifest or "") in owners for edge in package.edges):
            seeing.add(package.folder)
    return seeing
