"""Finding the folders that hold records, and the files in them that may be records.

`.adr-dir` is what `adr init` writes: https://github.com/npryce/adr-tools.
"""

import re
from collections.abc import Sequence

from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import ancestors, is_vendored, join, relative_to
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.adr.names import (
    EXTENSIONS,
    is_never_a_record,
    is_single_file_log,
    parse_name,
    split,
)
from remnic_ci.repo.cache import ParseCache
from remnic_ci.repo.snapshot import Listing, Snapshot

ADR_DIR_FILE = ".adr-dir"
LOG_FOLDER = lazy_pattern(
    r"""(?:^|/)
    (?:[._] | \d\d?[-_.])?                  # .adr or 09-decisions
    (?:adrs? | (?:architectur(?:e|al)[-_\ ]?)?decisions?(?:[-_\ ]?(?:records?|logs?))?)
    (?=/|$)""",
    re.IGNORECASE | re.VERBOSE,
)
# Narrower than the card's side folders: `bench` or `shop-e2e` may be a project with its own log.
_TESTS_OR_EXAMPLES = lazy_pattern(
    r"""(?:^|/)
    (?: tests? | __tests__ | [^/]*-tests | test-support | testdata | e2e | fuzz
      | (?:smoke|integration|system|regression|android)-test | fixtures? | __fixtures__
      | (?:demo|playground|benchmark|template)s?
      | _?(?:[Ee]xample|[Ss]ample)s? | [^/]+-(?:examples|samples)
    )(?:/|$)""",
    re.VERBOSE,
)
# Templates, and a Docusaurus site's old versions and translations.
_COPIES_FOLDER = lazy_pattern(
    r"(?:^|/)(?:[_.]templates?|(?:[^/]*_)?versioned_docs|docusaurus-plugin-content-docs[^/]*)(?:/|$)"
)
_ADR_FILE = lazy_pattern(r"adr[-_]?\d+.*\.(?:mdx?|adoc|rst)$", re.IGNORECASE)


def candidates(snapshot: Snapshot, configured: Sequence[str], cache: ParseCache) -> dict[str, str]:
    """Each file that may be a record, with its log's folder."""
    if configured:
        found = _documents_below(snapshot, set(configured))
    else:
        logs = cache.call(_log_folders, snapshot.listing) | named_folders(snapshot)
        found = cache.call(_loose_files, snapshot.listing) | _documents_below(snapshot, logs)
    return {path: found[path] for path in sorted(found) if not is_never_a_record(split(path).stem)}


def named_folders(snapshot: Snapshot) -> set[str]:
    """The folders that adr-tools' `.adr-dir` files name."""
    named = set()
    for folder, names in snapshot.folders.items():
        if ADR_DIR_FILE not in names or is_side_folder(folder):
            continue
        try:
            written = snapshot.text(join(folder, ADR_DIR_FILE)).strip()
        except Unreadable:
            continue
        if written:
            named.add(join(folder, written))
    return named


def _loose_files(listing: Listing) -> dict[str, str]:
    """Records and single-file logs. Nothing says that the files beside them are decisions."""
    loose: dict[str, str] = {}
    # Testing the first letter spares the patterns most names of a large repository.
    for folder, names in listing.named(lambda name: name[0] in "aAdD"):
        found = list(filter(is_single_file_log, names))
        if len(records := list(filter(_ADR_FILE.match, names))) > 1:
            found += records
        if found and not is_side_folder(folder):
            loose |= {join(folder, name): folder for name in found}
    return loose


def _log_folders(listing: Listing) -> set[str]:
    logs = set()
    for folder in listing.folders:
        lower = folder.lower()
        may_match = "adr" in lower or "decision" in lower  # Far cheaper than the pattern.
        if may_match and (found := LOG_FOLDER.search(folder)):
            logs.add(folder[: found.end()])
    return {log for log in logs if not is_side_folder(log)}


def _documents_below(snapshot: Snapshot, logs: set[str]) -> dict[str, str]:
    """Each document, with the nearest log above it."""
    if not logs:
        return {}
    documents = {}
    prefixes = tuple(logs)
    for folder, names in snapshot.folders.items():
        if not folder.startswith(prefixes):
            continue
        log = next((above for above in (folder, *ancestors(folder)) if above in logs), None)
        if log is None or _is_aside_within(log, folder):
            continue
        for name in names:
            if name.lower().endswith(EXTENSIONS):
                documents[f"{folder}/{name}".lstrip("/")] = log
    return documents


def is_side_folder(folder: str) -> bool:
    return is_vendored(folder) or bool(
        _TESTS_OR_EXAMPLES.search(folder) or _COPIES_FOLDER.search(folder)
    )


def _is_aside_within(log: str, folder: str) -> bool:
    """`2024-03-02-load-tests` is a record's folder, and not one of tests."""
    names = relative_to(folder, log).split("/")
    return any(is_side_folder(name) and parse_name(name) is None for name in names)
