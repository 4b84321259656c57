"""The card's small sections. Each is a list, of which any number of items can be shown."""

from collections.abc import Sequence
from typing import NamedTuple

from remnic_ci.card.layout.package_lines import PackageLines
from remnic_ci.card.model import Card
from remnic_ci.text.escaping import code
from remnic_ci.text.phrases import shorten

_LONGEST_ITEM = 60
_ENTRY_KINDS = ("command", "application", "library")
# Where there is no program to start, so many libraries are worth naming before the packages.
_FEW_LIBRARIES = 3
# Every count is budgeted at this width, so that adding files never changes what fits.
_WIDEST_COUNT = 9_999_999


class Section(NamedTuple):
    heading: str
    items: Sequence[str]
    # So many items may take bytes before the packages do.
    most_wanted: int
    bulleted: bool = False

    def lines(self, count: int) -> list[str]:
        shown = list(self.items[:count])
        if count < len(self.items):
            shown.append(f"{len(self.items) - count} more")
        if self.bulleted:
            return [f"- {item}" for item in shown]
        if shown:
            return [", ".join(shown)]
        return []


def entry_points(packages: PackageLines) -> Section:
    """Commands first, then by their package's importance."""
    by_kind: dict[str, list[str]] = {kind: [] for kind in _ENTRY_KINDS}
    for manifest in packages.by_importance:
        package = packages.packages[manifest]
        for entry in package.entry_points:
            item = f"{entry.kind} {code(shorten(entry.name, _LONGEST_ITEM))}"
            if len(packages.packages) > 1 and entry.name != package.label:
                item += f" in {packages.full_names.of(package)}"
            if entry.target:
                item += f": {code(shorten(entry.target, _LONGEST_ITEM))}"
            by_kind[entry.kind].append(item)
    programs = by_kind["command"] + by_kind["application"]
    items = programs + by_kind["library"]
    most_wanted = len(programs) or min(_FEW_LIBRARIES, len(items))
    return Section("Entry points", items, most_wanted, bulleted=True)


def directories(card: Card) -> Section:
    visible_first = sorted(card.directories, key=lambda name: (name.startswith("."), name))
    items = [code(shorten(name, _LONGEST_ITEM) + "/") for name in visible_first]
    return Section("Directories", items, len(items))


def languages(card: Card) -> Section:
    items = [f"{language} {count}" for language, count in card.languages.items()]
    return Section("Languages", items, len(items))


def languages_as_budgeted(card: Card) -> Section:
    items = [f"{language} {_WIDEST_COUNT}" for language in card.languages]
    return Section("Languages", items, len(items))
