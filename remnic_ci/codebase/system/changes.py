"""The report's `system_changes`, read from the changed files alone."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from remnic_ci.codebase.files.scan import Scan
from remnic_ci.codebase.system import deployments, guards, interfaces
from remnic_ci.codebase.system.facts import Reader, compare
from remnic_ci.codebase.system.migrations import may_be_a_migration, schema_changes
from remnic_ci.codebase.system.routes import route_changes
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import in_side_folder, name_of, parent
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.repo.snapshot import FileChange, Snapshot
from remnic_ci.report.model import SystemChange

_READERS = (*interfaces.READERS, *deployments.READERS, *guards.READERS)
_SIDE_FOLDER = lazy_pattern(
    r"(?:^|/)(?:\.(?!(?:config|deploy|docker|helm|k8s)/)[^/]+"
    r"|[^/]*[._](?:tests?|e2e)|cypress|dummy|__\w+__|mocks?)/"
)
# A manual shows examples, but it is also where an API's description is often kept.
_MANUAL = lazy_pattern(r"(?:^|/)(?:docs?|documentation)/")
# These are large, change often and declare nothing.
_NEVER_READ = lazy_pattern(r"[.-]lock\.\w+$|(?:^|/)(?:locales?|lang|i18n|translations)/")
# Code that may declare routes: no test, and nothing generated.
_MAY_SERVE = lazy_pattern(
    r"(?!.*(?:(?:\b|_)(?:(?:conf)?tests?|spec|mocks?|min|Designer)[._][^/]*|Tests?\.\w+)$)"
    r".*(?:\.(?:py|[cm]?[jt]s|java|kt|cs|php|go)|/routes\b.*\.rb)$"
)


def file_changes(
    base: Snapshot, head: Snapshot, scans: tuple[Scan, Scan], files: Sequence[FileChange]
) -> Iterator[SystemChange]:
    """`scans` are the base's and the head's."""
    files = [file for file in files if all(map(_is_main, scans, file))]
    in_code = [file for file in files if not _MANUAL.search(file.new or file.old or "")]
    migrations = list(filter(may_be_a_migration, in_code))
    named = {
        reader: [
            file for file in (files if reader.kind == "api" else in_code) if _named(reader, file)
        ]
        for reader in _READERS
    }
    code = [file for file in in_code if _MAY_SERVE.match(file.new or file.old or "")]
    wanted = [*migrations, *code, *(file for found in named.values() for file in found)]
    base.prefetch(file.old for file in wanted if file.old)
    head.prefetch(file.new for file in wanted if file.new)

    yield from schema_changes(base, head, migrations)
    rows: list[SystemChange] = []
    for reader, found in named.items():
        marked = [
            file
            for file in found
            if _has_mark(reader, head, file.new) or _has_mark(reader, base, file.old)
        ]
        rows += compare(reader, base, head, marked)
    yield from rows
    with suppress(Unreadable):  # A route may have moved into the file that cannot be read.
        texts = {
            new or old or "": [base.text(old) if old else "", head.text(new) if new else ""]
            for old, new in code
        }
        yield from route_changes(texts, rows)


def _is_main(scan: Scan, path: str | None) -> bool:
    if path is None:
        return True
    folder = parent(path)
    if name_of(path) not in scan.folders.get(folder, ()) or _NEVER_READ.search(path):
        return False
    # A chart's templates are what it deploys, and `com/example` is a Java package.
    chart, _, _ = f"/{folder}".partition("/templates")
    if "Chart.yaml" in scan.folders.get(chart[1:], ()):
        folder = chart[1:]
    folder = folder.lower().partition("src/main/")[0]
    return not in_side_folder(folder) and not _SIDE_FOLDER.search(f"{folder}/")


def _named(reader: Reader, file: FileChange) -> bool:
    return bool(re.fullmatch(reader.files, name_of(file.new or file.old or "")))


def _has_mark(reader: Reader, snapshot: Snapshot, path: str | None) -> bool:
    if path and reader.mark:
        with suppress(Unreadable):
            return bool(re.search(reader.mark, snapshot.text(path), re.MULTILINE))
    return not reader.mark
