"""Git knows only of renamed files. Rules and imports also name folders and modules."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import PurePosixPath

from remnic_ci.codebase.files.source_files import language_of
from remnic_ci.core.grouping import grouped
from remnic_ci.core.paths import ancestors, name_of, parent
from remnic_ci.repo.snapshot import FileChange

# Such a file is imported by the name of its folder.
_ENTRY_FILES = ("index", "__init__", "mod")


def renamed_places(
    renames: Mapping[str, str], still_there: Callable[[str], bool]
) -> dict[str, str]:
    """The new name of each folder that is gone, and of each file without its extension."""
    destinations: dict[str, Counter[str]] = defaultdict(Counter)
    for old, new in sorted(renames.items()):
        destinations[_stem(old)][_stem(new)] += 1
        for old_folder, new_folder in zip(ancestors(old), ancestors(new), strict=False):
            destinations[old_folder][new_folder] += 1
    return {
        old: max(counts, key=counts.__getitem__)
        for old, counts in destinations.items()
        if not still_there(old)
    }


def moved_files(
    changes: Sequence[FileChange], still_there: Callable[[str], bool]
) -> dict[str, str]:
    """The new path of each file that moved, and of each folder that is gone.

    Git sees no rename where half of a file changes, as a short one does when its imports move too.
    So a deleted source file is also paired with an added one of the same module or file name.
    """
    moves = {old: new for old, new in changes if old and new and old != new}
    deleted = {old for old, new in changes if old and not new and language_of(old)}
    added = {new for old, new in changes if new and not old and language_of(new)}
    for key in (_module, _name_in_folder, name_of):
        arrivals = _unique_by(key, added)
        for name, old in _unique_by(key, deleted).items():
            if new := arrivals.get(name):
                moves[old] = new
                deleted.remove(old)
                added.remove(new)
    return renamed_places(moves, still_there) | moves


def _unique_by(key: Callable[[str], str], paths: Iterable[str]) -> dict[str, str]:
    return {name: group[0] for name, group in grouped(paths, key).items() if len(group) == 1}


def _module(path: str) -> str:
    """`src/db`, for `src/db.js`, `src/db.ts` and `src/db/index.ts` alike."""
    if name_of(_stem(path)) in _ENTRY_FILES:
        return parent(path)
    return _stem(path)


def _name_in_folder(path: str) -> str:
    """`db/models.py`, for `src/shop/db/models.py`."""
    return f"{name_of(parent(path))}/{name_of(path)}"


def _stem(path: str) -> str:
    return path.removesuffix(PurePosixPath(path).suffix)
