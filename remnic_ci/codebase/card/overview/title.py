"""What the repository is called, and which manifest describes it."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from remnic_ci.codebase.files.scan import Scan
from remnic_ci.codebase.model import Package
from remnic_ci.core.paths import is_within, name_of, parent
from remnic_ci.core.patterns import lazy_pattern

# A package in one of these accompanies the product and says nothing about it.
_PERIPHERAL_FOLDER = lazy_pattern(
    r"""(?:^|/) (?:
      \.[^/]+ | docs? | documentation | website | homepage | site | www | _?tools? | tooling
    | scripts? | ci | hack | contrib | bindings | support | editors? | vscode | intellij | zed
    ) (?:/|$)""",
    re.VERBOSE,
)
_DEPLOYMENT_ECOSYSTEMS = ("helm", "terraform")
# These name a part of something, and never the whole.
_ROLES = frozenset(
    {"api", "app", "backend", "cli", "client", "common", "core", "frontend", "server", "ui", "web"}
)


class Headline(NamedTuple):
    title: str | None
    description: str


def heading_of(packages: Sequence[Package], solutions: Sequence[str]) -> Headline:
    """`packages` are in the order of their ecosystems, which decides among root manifests."""
    in_root = [package for package in packages if not package.folder]
    product = product_packages(packages)
    title = next((package.name for package in in_root if package.name), None)
    title = title or _solution_name(solutions, product) or _go_repository(product)
    main = _main_package(product, title)
    describers = sorted(in_root, key=lambda package: package.name != title)
    if main:
        title = title or main.name
        describers.append(main)
    title = title or _stem_of_roles(product)
    descriptions = (package.description for package in describers if package.description)
    return Headline(title, next(descriptions, ""))


def solution_files(scan: Scan) -> list[str]:
    """The outermost first. Of `Shop.sln` and `Shop.Web.sln`, the shorter."""
    if "dotnet" not in scan.manifests:
        return []
    paths = scan.main_paths(lambda name: name.endswith((".sln", ".slnx")))
    return sorted(paths, key=lambda path: (path.count("/"), len(path), path))


def product_packages(packages: Sequence[Package]) -> list[Package]:
    """The main packages, less the docs site, the tools and the like."""
    main = [package for package in packages if not package.auxiliary]
    return [package for package in main if not is_peripheral(package.folder)]


def is_peripheral(package_folder: str) -> bool:
    return bool(_PERIPHERAL_FOLDER.search(package_folder))


def _solution_name(solutions: Sequence[str], packages: Sequence[Package]) -> str | None:
    """The solution of one service among others does not name the whole."""
    if not solutions:
        return None
    folder = parent(solutions[0])
    if folder == "src" or all(is_within(package.folder, folder) for package in packages):
        return name_of(solutions[0]).rpartition(".")[0]
    return None


def _stem_of_roles(packages: Sequence[Package]) -> str | None:
    """`shop`, for `shop-backend` and `shop-web`."""
    stems = set()
    for package in packages:
        stem, _, role = _short_name(package).replace("_", "-").rpartition("-")
        if role not in _ROLES:
            return None
        stems.add(stem)
    # A plain `frontend` beside them says nothing against it.
    stems.discard("")
    if len(stems) == 1:
        return stems.pop()
    return None


def _go_repository(packages: Sequence[Package]) -> str | None:
    """A Go module's path is its repository's address, followed by its folder."""
    addresses = set()
    for package in packages:
        if package.ecosystem == "go" and package.label.endswith(f"/{package.folder}"):
            addresses.add(package.label.removesuffix(f"/{package.folder}"))
    if len(addresses) == 1:
        return addresses.pop()
    return None


def _main_package(packages: Sequence[Package], title: str | None) -> Package | None:
    """The one that the title names, or the only one, or the one that the others are named for."""
    code = [package for package in packages if package.ecosystem not in _DEPLOYMENT_ECOSYSTEMS]
    named = [package for package in code or packages if package.name and package.folder]
    candidates = [package for package in named if _short_name(package) not in _ROLES]
    # Of two with one name, such as a library and its editor plugin, the one that others need.
    dependents = Counter(edge.manifest for package in packages for edge in package.edges)
    candidates.sort(key=lambda package: -dependents[package.manifest])
    if title:
        # `vite` in `@vitejs/vite-monorepo`
        stem = re.sub(r"[-_.](?:monorepo|workspace|root|parent)$", "", _last_part(title))
        return next((package for package in candidates if _short_name(package) == stem), None)
    if len(code or packages) == 1:
        return next(iter(candidates), None)
    if not code:
        return None  # A collection of charts is not the chart that most are named for.
    # `bloc`, beside `flutter_bloc` and `bloc_test`
    holders: Counter[str] = Counter()
    for package in named:
        holders.update(set(re.split(r"[-_.]", _short_name(package))))
    for package in candidates:
        count = holders[_short_name(package)]
        if count > 1 and count * 2 > len(named):
            return package
    return None


def _short_name(package: Package) -> str:
    return _last_part(package.label)


def _last_part(name: str) -> str:
    return name_of(name).rpartition(":")[2].lower()
