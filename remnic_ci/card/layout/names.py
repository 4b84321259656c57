"""How the card writes a package's name."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from remnic_ci.card.labels import path_names
from remnic_ci.card.model import Package
from remnic_ci.text.escaping import code
from remnic_ci.text.phrases import shorten

LONGEST_NAME = 80
ELLIPSIS = "…"
# A prefix is worth its line of explanation only from this length, among this many packages.
_SHORTEST_PREFIX = 13
_FEWEST_PACKAGES = 5


class Names:
    """Names as Markdown. Those that start with `prefix` have it replaced by an ellipsis."""

    def __init__(self, to_tell_apart: Collection[Package], prefix: str = "") -> None:
        self._prefix = prefix
        self._path_names = path_names(to_tell_apart)
        self._holders = Counter(self._name(package) for package in to_tell_apart)
        self._holders_in_folder = Counter((each.name, each.folder) for each in to_tell_apart)
        # Fitting the card asks for each name many times.
        self._written: dict[str, str] = {}

    def is_plain(self, package: Package) -> bool:
        """Whether the name in its manifest is enough to know it by."""
        return package.manifest not in self._path_names and not self._is_shared(package)

    def of(self, package: Package) -> str:
        if package.manifest not in self._written:
            if self._is_shared(package):
                self._written[package.manifest] = self.with_place(package)
            else:
                self._written[package.manifest] = self._abbreviated(package)
        return self._written[package.manifest]

    def with_place(self, package: Package) -> str:
        if not package.name:
            return code(shorten(package.manifest, LONGEST_NAME))
        place = package.folder + "/"
        if not package.folder or self._holders_in_folder[package.name, package.folder] > 1:
            place = package.manifest
        return f"{self._abbreviated(package)} ({code(shorten(place, LONGEST_NAME))})"

    def _is_shared(self, package: Package) -> bool:
        return self._holders[self._name(package)] > 1

    def _name(self, package: Package) -> str:
        return self._path_names.get(package.manifest) or package.name or package.manifest

    def _abbreviated(self, package: Package) -> str:
        name = self._name(package)
        if self._prefix and name.startswith(self._prefix):
            name = ELLIPSIS + name.removeprefix(self._prefix)
        return code(shorten(name, LONGEST_NAME))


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
