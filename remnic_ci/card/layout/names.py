"""How the card writes a package's name."""

import re
from collections import Counter
from collections.abc import Sequence

from remnic_ci.card.model import Package
from remnic_ci.core.paths import name_of
from remnic_ci.text.escaping import code
from remnic_ci.text.phrases import shorten

LONGEST_NAME = 80
ELLIPSIS = "…"
# A prefix is worth its line of explanation only from this length, among this many packages.
_SHORTEST_PREFIX = 13
_FEWEST_PACKAGES = 5


class Names:
    """Names as Markdown. Those that start with `prefix` have it replaced by an ellipsis."""

    def __init__(self, prefix: str = "") -> None:
        self.prefix = prefix
        # Fitting the card asks for each name many times.
        self._written: dict[str, str] = {}

    def of(self, package: Package) -> str:
        if package.manifest not in self._written:
            name = package.name or package.manifest
            if self.prefix and name.startswith(self.prefix):
                name = ELLIPSIS + name.removeprefix(self.prefix)
            self._written[package.manifest] = code(shorten(name, LONGEST_NAME))
        return self._written[package.manifest]

    def with_place(self, package: Package) -> str:
        if not package.name:
            return code(shorten(package.manifest, LONGEST_NAME))
        place = name_of(package.manifest)
        if package.folder:
            place = package.folder + "/"
        return f"{self.of(package)} ({code(shorten(place, LONGEST_NAME))})"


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
        if most_have_it and len(prefix) >= _SHORTEST_PREFIX and saved > most_saved:
            best, most_saved = prefix, saved
    return best
