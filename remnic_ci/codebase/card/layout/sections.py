"""The card's small sections. Each is a list, of which any number of items can be shown."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from remnic_ci.codebase.card.layout.fitting import size_of
from remnic_ci.codebase.card.layout.names import ELLIPSIS
from remnic_ci.codebase.card.layout.package_lines import PackageLines
from remnic_ci.codebase.card.overview.foundations import Foundation, foundations_of, runtimes_of
from remnic_ci.codebase.card.overview.title import is_peripheral
from remnic_ci.codebase.model import Card, Package
from remnic_ci.core.text.escaping import code, markdown
from remnic_ci.core.text.phrases import listed, shorten

_LONGEST_ITEM = 60
_ENTRY_KINDS = ("command", "application", "library")
# Where there is no program to start, so many libraries are worth naming before the packages.
_FEW_LIBRARIES = 3
_MOST_FOUNDATIONS = 12
_MOST_VERSIONS = 2
# Of the files that are unread for one reason.
_MOST_PATHS = 3
# The others are their names with a capital.
_RUNTIME_TITLES = {
    "dotnet": ".NET",
    "php": "PHP",
    "ios": "iOS",
    "macos": "macOS",
    "tvos": "tvOS",
    "watchos": "watchOS",
    "visionos": "visionOS",
    "vscode": "VS Code",
}


class CardSection(NamedTuple):
    heading: str
    items: Sequence[str]
    # Before the packages are placed it may take 1/`shares` of the free bytes, for so many items.
    shares: int = 6
    most_wanted: int | None = None
    bulleted: bool = False
    # A selection does not count what it leaves out, and has no heading if it shows nothing.
    is_selection: bool = False
    # A sentence above the bullets.
    intro: str = ""

    def lines(self, count: int) -> list[str]:
        shown = list(self.items[:count])
        if count < len(self.items) and not self.is_selection:
            shown.append(f"{len(self.items) - count} more")
        elif 0 < count < len(self.items):
            shown.append(ELLIPSIS)
        if self.bulleted:
            bullets = [f"- {item}" for item in shown]
            if self.intro and count:
                return [self.intro, *bullets]
            return bullets
        if shown:
            return [", ".join(shown)]
        return []

    def size(self, count: int) -> int:
        """In bytes, with its heading."""
        lines = self.lines(count)
        if not lines:
            return 0
        return size_of(["", f"## {self.heading}", "", *lines])


def runs_on(packages: Sequence[Package]) -> CardSection:
    runtimes = runtimes_of(packages)
    items = []
    for runtime in runtimes:
        words = [_RUNTIME_TITLES.get(runtime.name, runtime.name.capitalize())]
        if len(runtime.versions) > _MOST_VERSIONS:
            words.append(f"{quoted(runtime.versions[0])} and others")
        elif runtime.versions:
            words.append(" and ".join(map(quoted, runtime.versions)))
        # A runtime of one corner must not pass for that of the whole.
        if len(runtimes) > 1 and len(runtime.folders) == 1 and "" not in runtime.folders:
            words.append(f"in {quoted_folder(*runtime.folders)}")
        items.append(" ".join(words))
    return CardSection("Runs on", items, shares=16, is_selection=True)


def built_on(packages: Sequence[Package]) -> CardSection:
    foundations, is_complete = foundations_of(packages, _MOST_FOUNDATIONS)
    items = [_foundation(foundation) for foundation in foundations]
    if not is_complete:
        items[-1] += f", {ELLIPSIS}"
    return CardSection("Built on", items, shares=16, is_selection=True)


def entry_points(packages: PackageLines) -> CardSection:
    """Commands first, then by their package's importance."""
    by_kind: dict[str, list[str]] = {kind: [] for kind in _ENTRY_KINDS}
    has_product = not all(is_peripheral(each.folder) for each in packages.packages.values())
    for manifest in packages.by_importance:
        package = packages.packages[manifest]
        for entry in package.entry_points:
            # Starting the manual's site does not start the product.
            if entry.kind != "command" and has_product and is_peripheral(package.folder):
                continue
            item = f"{entry.kind} {quoted(entry.name)}"
            # The application `shop` is evidently that of `shop`, or of `com.acme:shop`.
            is_namesake = entry.name in (package.label, package.label.partition(":")[2])
            is_evident = is_namesake and packages.full_names.is_plain(package)
            if len(packages.packages) > 1 and not is_evident:
                item += f" in {packages.full_names.of(package)}"
            if entry.target:
                item += f": {quoted(entry.target)}"
            by_kind[entry.kind].append(item)
    programs = by_kind["command"] + by_kind["application"]
    items = programs + by_kind["library"]
    most_wanted = len(programs) or min(_FEW_LIBRARIES, len(items))
    return CardSection("Entry points", items, most_wanted=most_wanted, bulleted=True)


def directories(card: Card) -> CardSection:
    visible_first = sorted(card.directories, key=lambda name: (name.startswith("."), name))
    return CardSection("Directories", [quoted_folder(name) for name in visible_first])


def languages(counts: Mapping[str, int]) -> CardSection:
    return CardSection("Languages", [f"{name} {count}" for name, count in counts.items()])


def not_read(card: Card) -> CardSection:
    """One item for each reason, with the outermost files first."""
    paths_by_reason: dict[str, list[str]] = {}
    for unread in sorted(card.overview.unread, key=lambda unread: unread.path.count("/")):
        paths_by_reason.setdefault(unread.reason, []).append(unread.path)
    items = []
    for reason, paths in paths_by_reason.items():
        files = listed([quoted(path) for path in paths], _MOST_PATHS)
        items.append(f"{files}: {markdown(shorten(reason, 2 * _LONGEST_ITEM))}")
    return CardSection("Not read", items, shares=2, bulleted=True)


def quoted(text: str) -> str:
    return code(shorten(text, _LONGEST_ITEM))


def quoted_folder(folder: str) -> str:
    # The end of a long path says more than its middle: shop/…/acme/billing/
    if len(folder) > _LONGEST_ITEM and "/" in folder[-_LONGEST_ITEM // 2 :]:
        end = folder[-_LONGEST_ITEM // 2 :].partition("/")[2]
        folder = f"{folder.partition('/')[0]}/{ELLIPSIS}/{end}"
    return code(shorten(folder or ".", _LONGEST_ITEM) + "/")


def _foundation(foundation: Foundation) -> str:
    """`Django`, `PostgreSQL (psycopg)`, `React in admin/` or `itsdangerous`."""
    if not foundation.product:
        return quoted(foundation.dependency)
    words = [foundation.product]
    product, dependency = _letters(foundation.product), _letters(foundation.dependency)
    if product not in dependency and dependency not in product:
        words.append(f"({quoted(foundation.dependency)})")
    if foundation.only_in:
        words.append(f"in {quoted_folder(foundation.only_in)}")
    return " ".join(words)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
