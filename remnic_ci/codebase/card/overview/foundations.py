"""What the product runs on and is built on, gathered from its packages."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from remnic_ci.codebase.card.overview.versions import requirement_of, without_patch
from remnic_ci.codebase.catalogue import ECOSYSTEMS
from remnic_ci.codebase.model import Package, Runtime
from remnic_ci.core.patterns import lazy_pattern

# These are needed by the compiler or the platform, and tell a reader nothing.
_UNINFORMATIVE = lazy_pattern(
    r"""
      ^@types/ | ^(?:tslib|react-dom|typing-extensions|Threads)$ | ^org\.jetbrains\.kotlin:
    | ^[^:]*:.* (?:\bbom\b | annotations?$ | jsr305$ | jspecify$ | checker-qual$)
    """,
    re.VERBOSE,
)
_ANDROID_LIBRARIES = ("androidx.activity:", "androidx.appcompat:", "androidx.core:")
_FEWEST_FOUNDATIONS = 2
# The number of their group in well_known.json.
FRAMEWORKS, STORES = 0, 1
_MANY_PACKAGES = 5


class RuntimeUse(NamedTuple):
    name: str
    # Without patch versions, the commonest first.
    versions: list[str]
    # The folders of the packages that have it.
    folders: set[str]


class Foundation(NamedTuple):
    """A well-known product, or a dependency, or a product with the dependency that shows it."""

    product: str
    dependency: str
    # For a framework that only one of many packages is built on: that package's folder.
    only_in: str = ""


class _WellKnown:
    """well_known.json lists groups of products, each with the dependencies that show it."""

    def __init__(self) -> None:
        groups = json.loads(Path(__file__).with_name("well_known.json").read_bytes())
        # For each product: the number of its group, and its own number in the file.
        self.group: dict[str, int] = {}
        self.rank: dict[str, int] = {}
        self._by_name: dict[str, str] = {}
        for number, products in enumerate(groups.values()):
            for product, patterns in products.items():
                self.group[product] = number
                self.rank[product] = len(self.rank)
                self._by_name |= dict.fromkeys(patterns, product)
        self._prefixes = tuple(each[:-1] for each in self._by_name if each.endswith("*"))

    def find(self, dependency: str) -> Foundation | None:
        name = dependency.lower()
        if name in self._by_name:
            return Foundation(self._by_name[name], dependency)
        if not name.startswith(self._prefixes):
            return None
        # A family has many members, and none of them speaks for it.
        return Foundation(self._by_name[next(filter(name.startswith, self._prefixes)) + "*"], "")


def runtimes_of(packages: Sequence[Package]) -> list[RuntimeUse]:
    """The root's first, then those that most packages have."""
    folders: dict[str, set[str]] = defaultdict(set)
    declared: Counter[Runtime] = Counter()
    for package in packages:
        declared.update(package.runtimes)
        for name in _runtime_names(package):
            folders[name].add(package.folder)

    def position(name: str) -> tuple[bool, int, bool, str]:
        # Of equals, a language comes before a platform, and a server before its front end.
        is_secondary = name == "node" or all(name != each.runtime for each in ECOSYSTEMS.values())
        return "" not in folders[name], -len(folders[name]), is_secondary, name

    ordered = sorted(folders, key=position)
    return [RuntimeUse(name, _versions(name, declared), folders[name]) for name in ordered]


def foundations_of(packages: Sequence[Package], most: int) -> tuple[list[Foundation], bool]:
    """Well-known ones first, then those that most packages share; and whether that is all."""
    # For each dependency, the folders of the packages that need it.
    users: dict[str, set[str]] = defaultdict(set)
    undeclared = set()
    for package in packages:
        for dependency in package.dependencies:
            if dependency.scope == "runtime":
                users[dependency.name].add(package.folder)
        for name in filter(well_known().find, package.built_with):
            users[name].add(package.folder)
            undeclared.add(name)
    for name in list(filter(_UNINFORMATIVE.search, users)):
        del users[name]
    products, others = _products_and_others(users, len(packages))
    # Such a name as `usewpf` is nothing that a reader could look up.
    products = [p._replace(dependency="") if p.dependency in undeclared else p for p in products]
    everything = products + [Foundation("", name) for name in others]
    if len(everything) <= most:
        return everything, True
    # Of those that only one package has, any few are an arbitrary pick: a last resort.
    shared = [name for name in others if len(users[name]) > 1]
    count = len(products) + len(shared)
    if count < _FEWEST_FOUNDATIONS:
        count = most
    return everything[: min(count, most)], False


def _runtime_names(package: Package) -> set[str]:
    names = {runtime.name for runtime in package.runtimes}
    if not names and (usual := ECOSYSTEMS[package.ecosystem].runtime):
        names.add(usual)
    for dependency in package.dependencies:
        if dependency.scope == "runtime" and dependency.name.startswith(_ANDROID_LIBRARIES):
            names.add("android")
    return names


def _products_and_others(
    users: Mapping[str, set[str]], package_count: int
) -> tuple[list[Foundation], list[str]]:
    """Each the most used first, and with one member of each family."""
    known = well_known()
    products: dict[str, Foundation] = {}
    product_users: dict[str, set[str]] = defaultdict(set)
    product_families = set()
    others: dict[str, str] = {}
    for name in sorted(users, key=lambda name: (-len(users[name]), name.lower(), name)):
        if foundation := known.find(name):
            products.setdefault(foundation.product, foundation)
            product_users[foundation.product] |= users[name]
            product_families.add(_family_of(name))
        else:
            others.setdefault(_family_of(name), name)

    # The framework of one corner must not pass for that of the whole.
    for product, folders in product_users.items():
        is_framework = known.group[product] == FRAMEWORKS
        if is_framework and len(folders) == 1 and package_count >= _MANY_PACKAGES:
            products[product] = products[product]._replace(only_in=min(folders))

    def position(product: str) -> tuple[int, int, bool, int]:
        folders = product_users[product]
        return known.group[product], -len(folders), "" not in folders, known.rank[product]

    ordered = sorted(products, key=position)
    return (
        [products[product] for product in ordered],
        [name for family, name in others.items() if family not in product_families],
    )


def _family_of(dependency: str) -> str:
    """The npm scope or the Maven group: `@angular/forms` adds nothing to `@angular/core`."""
    if dependency.startswith("@"):
        return dependency.partition("/")[0]
    if dependency[0].isupper() and "/" not in dependency:
        return ".".join(dependency.split(".")[:2])  # NuGet's Microsoft.Extensions.*
    return dependency.partition(":")[0]


def _versions(name: str, declared: Counter[Runtime]) -> list[str]:
    users: Counter[frozenset[str]] = Counter()
    spelling: dict[frozenset[str], str] = {}
    for runtime in sorted(declared):
        if runtime.name == name:
            requirement = requirement_of(runtime)
            users[requirement] += declared[runtime]
            spelling.setdefault(requirement, without_patch(runtime.version))
    ordered = sorted(users, key=lambda requirement: (-users[requirement], spelling[requirement]))
    return [spelling[requirement] for requirement in ordered]


@cache
def well_known() -> _WellKnown:
    return _WellKnown()
