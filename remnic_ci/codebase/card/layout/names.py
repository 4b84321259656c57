"""How the card writes a package's name."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from remnic_ci.codebase.model import Package
from remnic_ci.core.text.escaping import code
from remnic_ci.core.text.phrases import shorten

LONGEST_NAME = 80
ELLIPSIS = "…"
# A prefix is worth its line of explanation only from this length, among this many packages.
_SHORTEST_PREFIX = 13
_FEWEST_PACKAGES = 5


class Names:
    """Names as Markdown. Those that start with `prefix` have it replaced by an ellipsis.

    A name is made unambiguous among `packages`.
    """

    def __init__(self, packages: Collection[Package], prefix: str = "") -> None:
        self._prefix = prefix
        self._path_names = path_names(packages)
        holders_of_folder = Counter(package.folder for package in packages)
        # A package without a name goes by its folder, if that is its alone.
        self._own_folders = {folder for folder, count in holders_of_folder.items() if count == 1}
        self._holders = Counter(self._name(package) for package in packages)
        self._holders_in_folder = Counter((each.name, each.folder) for each in packages)

    def is_plain(self, package: Package) -> bool:
        """Whether the name in its manifest is enough to know it by."""
        return package.manifest not in self._path_names and not self._is_shared(package)

    def of(self, package: Package) -> str:
        if self._is_shared(package):
            return self.with_place(package)
        return self._abbreviated(package)

    def with_place(self, package: Package) -> str:
        if not package.name:
            return code(shorten(self._name(package), LONGEST_NAME))
        place = package.folder + "/"
        if not package.folder or self._holders_in_folder[package.name, package.folder] > 1:
            place = package.manifest
        return f"{self._abbreviated(package)} ({code(shorten(place, LONGEST_NAME))})"

    def _is_shared(self, package: Package) -> bool:
        return self._holders[self._name(package)] > 1

    def _name(self, package: Package) -> str:
        if package.name:
            return self._path_names.get(package.manifest, package.name)
        if package.folder and package.folder in self._own_folders:
            return package.folder + "/"
        return package.manifest

    def _abbreviated(self, package: Package) -> str:
        name = self._name(package)
        if self._prefix and name.startswith(self._prefix):
            name = ELLIPSIS + name.removeprefix(self._prefix)
        return code(shorten(name, LONGEST_NAME))


def path_names(packages: Collection[Package]) -> dict[str, str]:
    """By manifest: for those that share a name, the build tool's path, such as `:cart:api`."""
    holders = Counter(package.name for package in packages)
    names: dict[str, str] = {}
    for package in packages:
        if package.name and holders[package.name] > 1:
            for path in package.other_names:
                if path.startswith(":") and path != ":":
                    names.setdefault(package.manifest, path)
    return names


def common_prefix(names: Sequence[str]) -> str:
    """The leading part of names, such as a Go module's host, that saves most by being said once."""
    if len(names) < _FEWEST_PACKAGES:
        return ""
    counts: Counter[str] = Counter()
    for name in names:
        for separator in re.finditer(r"[/:.]", name[:LONGEST_NAME]):
            counts[name[: separator.end()]] += 1
    best, most_saved = "", 0
    for prefix, count in sorted(counts.items()):
        saved = (len(prefix) - len(ELLIPSIS.encode())) * count
        most_have_it = count * 2 > len(names)
        # One that needs escaping could be many times its length.
        is_usable = len(prefix) >= _SHORTEST_PREFIX and prefix.isascii() and prefix.isprintable()
        if most_have_it and is_usable and saved > most_saved:
            best, most_saved = prefix, saved
    return best
