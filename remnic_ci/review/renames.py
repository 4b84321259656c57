"""Git knows only of renamed files. Rules and imports also name folders and modules."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from pathlib import PurePosixPath

from remnic_ci.core.paths import ancestors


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


def _stem(path: str) -> str:
    return path.removesuffix(PurePosixPath(path).suffix)
