"""Finding the folders that hold records, and the files in them that may be records."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from remnic_ci.adr.names import EXTENSIONS, is_never_a_record, split
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import ancestors, in_side_folder, is_vendored, join, relative_to
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.repo.cache import ParseCache
from remnic_ci.repo.snapshot import Listing, Snapshot

_LOG_FOLDER = lazy_pattern(
    r"(?:^|/)(?:adrs?|decisions|decision[-_ ]records"
    r"|architecture[-_ ]decisions|architecture[-_ ]decision[-_ ]records?)(?=/|$)",
    re.IGNORECASE,
)
_ADR_FILE = lazy_pattern(r"adr[-_]?\d+.*\.(?:mdx?|adoc|rst)$", re.IGNORECASE)
_TRANSLATION = lazy_pattern(r"\.[a-z]{2}(?:[-_][A-Za-z]{2,4})?(?=\.\w+$)")


class _Hints(NamedTuple):
    """What the paths alone say about where records are."""

    log_folders: set[str]
    loose_records: dict[str, str]
    has_adr_dir_file: bool


def candidates(snapshot: Snapshot, configured: Sequence[str], cache: ParseCache) -> dict[str, str]:
    """Each file that may be a record, with its log's folder."""
    if configured:
        found = dict(_below(snapshot, set(configured)))
    else:
        hints = cache.call(_hints, snapshot.listing)
        named = named_folders(snapshot) if hints.has_adr_dir_file else set()
        found = hints.loose_records | dict(_below(snapshot, hints.log_folders | named))
    return {
        path: log
        for path, log in sorted(found.items())
        if not is_never_a_record(split(path)[1]) and not _is_translation(path, snapshot)
    }


def named_folders(snapshot: Snapshot) -> set[str]:
    """The folders that adr-tools' `.adr-dir` files name."""
    named = set()
    for folder in [folder for folder, names in snapshot.folders.items() if ".adr-dir" in names]:
        try:
            written = "" if _is_aside(folder) else snapshot.text(join(folder, ".adr-dir")).strip()
        except Unreadable:
            continue
        named |= {join(folder, written)} if written else set()
    return named


def _hints(listing: Listing) -> _Hints:
    # Most repositories have no such name anywhere, and one search of them all shows that.
    every_name = "\0".join(["", *chain.from_iterable(listing.folders.values())]).lower()
    loose: dict[str, str] = {}
    for folder, names in listing.folders.items() if "\0adr" in every_name else ():
        records = list(filter(_ADR_FILE.match, names))
        # Nothing says that the folder's other files are decisions, so only these count.
        if len(records) > 1 and not _is_aside(folder):
            loose |= {join(folder, name): folder for name in records}
    likely = [f for f in listing.folders if "adr" in (lower := f.lower()) or "decision" in lower]
    roots = {folder[: found.end()] for folder in likely if (found := _LOG_FOLDER.search(folder))}
    return _Hints(
        {root for root in roots if not _is_aside(root)}, loose, "\0.adr-dir" in every_name
    )


def _below(snapshot: Snapshot, roots: set[str]) -> Iterator[tuple[str, str]]:
    prefixes = tuple(roots)
    for folder, names in snapshot.folders.items() if roots else ():
        if folder.startswith(prefixes):
            root = next((f for f in (folder, *ancestors(folder)) if f in roots), None)
            if root is not None and not _is_aside(relative_to(folder, root)):
                documents = (name for name in names if name.lower().endswith(EXTENSIONS))
                yield from ((f"{folder}/{name}".lstrip("/"), root) for name in documents)


def _is_aside(folder: str) -> bool:
    return (
        in_side_folder(folder)
        or is_vendored(folder)
        or bool(re.search(r"(?:^|/)[_.]templates?(?:/|$)", folder))
    )


def _is_translation(path: str, snapshot: Snapshot) -> bool:
    original = _TRANSLATION.sub("", path)
    return original != path and original in snapshot
