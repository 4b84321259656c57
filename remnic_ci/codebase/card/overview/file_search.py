"""Finding a few files by name among very many."""

from collections.abc import Collection, Iterable

from remnic_ci.codebase.files.scan import Scan
from remnic_ci.core.paths import child, in_side_folder, parent


def names_containing(scan: Scan, pieces: Iterable[str]) -> set[str]:
    # One search of all the names at once shows that most pieces are in none.
    all_names = "/".join(scan.file_names)
    found = set()
    for piece in pieces:
        if piece in all_names:
            found |= {name for name in scan.file_names if piece in name}
    return found


def main_paths(scan: Scan, names: Collection[str]) -> list[str]:
    """The files that have one of the names, outside side folders and build output."""
    wanted = frozenset(names)
    if not wanted:
        return []
    paths = []
    for folder, held in scan.folders.items():
        if not wanted.isdisjoint(held):
            paths += [child(folder, name) for name in wanted.intersection(held)]
    return sorted(path for path in paths if _is_main(scan, parent(path)))


def _is_main(scan: Scan, folder: str) -> bool:
    return not in_side_folder(folder.lower()) and not scan.output_folders(folder)
