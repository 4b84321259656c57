"""What the repository is called, and which manifest describes it."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from remnic_ci.codebase.card.overview.unread import unsupported_manifests
from remnic_ci.codebase.catalogue import LANGUAGE_OF_ECOSYSTEM
from remnic_ci.codebase.files.scan import Scan
from remnic_ci.codebase.files.source_files import language_of
from remnic_ci.codebase.manifests.addresses import without_major_version
from remnic_ci.codebase.model import Package
from remnic_ci.core.paths import ancestors, is_within, name_of, parent
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.repo.cache import ParseCache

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
_OF_THE_WHOLE = lazy_pattern(r"(?:^|[-_.])(?:monorepo|workspace|root|parent|repo|source)$")
# What a generator or a hurried author calls a project.
_PLACEHOLDER = lazy_pattern(
    r"""(?ix)
      (?: (?: my | your | new | hello | awesome | test | sample | example | demo | starter | web
            | console | vite | vue | nuxt | next | nextjs | react | svelte | sveltekit | typescript
            | electron | laravel | symfony | flutter | shadcn | v0 ) [-_.\ ]? )*
      (?: app | application | project | package | demo | example | sample | starter | template
        | skeleton | boilerplate | untitled | world | (?<=[-_])ts ) (?: [-_]name | [-_]?\d+ )?
    | (?:my-?)? (?: (?: monorepo | turborepo | workspace | root ) [-_]? )+
    | (?:my-?)? (?: repo | parent | main | src | source | frontend | backend | client | server | web
        | ui | api | site | website | docs | assets | tooling | lib | library | org | company )
    | acme | laravel | nextjs | rest-express | te?mp | test | foo | m | name | default | placeholder
    | .* \{\{ .*
    """
)


class Headline(NamedTuple):
    title: str | None
    description: str
    # The manifest in the root that only brings tools, if there is one.
    tooling: str = ""


def heading_of(packages: Sequence[Package], scan: Scan, cache: ParseCache) -> Headline:
    """`packages` are in the order of their ecosystems, which decides among root manifests."""
    product = product_packages(packages)
    in_root = [package for package in packages if not package.folder]
    tooling = next((each for each in in_root if _is_tooling(each, product, scan, cache)), None)
    if tooling and not _OF_THE_WHOLE.search(tooling.label):
        in_root.remove(tooling)
    # A package.json beside another manifest is often for the assets alone.
    if len(in_root) > 1 and not _is_mostly_javascript(scan, cache):
        in_root.sort(key=lambda package: package.ecosystem == "npm")
    product = [package for package in product if package is not tooling]
    title = next(filter(None, map(_telling_name, in_root)), None)
    title = title or _solution_name(cache.call(_solution_files, scan), product)
    title = title or _go_repository(product)
    if not title and not _hold_the_source(product, scan, cache):
        product = []
    main = _main_package(product, title)
    describers = sorted(in_root, key=lambda package: package.name != title)
    if main:
        title = title or _telling_name(main)
        describers.append(main)
    title = title or _stem_of_roles(product)
    descriptions = (package.description for package in describers if package.description)
    return Headline(title, next(descriptions, ""), tooling.manifest if tooling else "")


def _telling_name(package: Package) -> str | None:
    """`shop`, for `@shop/root` and Go's `shop/v2`. Nothing for `my-app`."""
    name = _unversioned(package)
    scope, _, own = name.lstrip("@").replace(":", "/").rpartition("/")
    if not _PLACEHOLDER.fullmatch(own):
        return name or None
    if not scope or _PLACEHOLDER.fullmatch(scope.removesuffix(".com").rpartition(".")[2]):
        return None
    # `@apollo/client` is a real name.
    return scope if name.startswith("@") and _OF_THE_WHOLE.search(own) else name


def _unversioned(package: Package) -> str:
    if package.ecosystem == "go":
        return without_major_version(package.name or "")
    return package.name or ""


def _is_tooling(
    package: Package, product: Sequence[Package], scan: Scan, cache: ParseCache
) -> bool:
    """Many repositories of other languages have a package.json only for a formatter or tests."""
    needs = any(dependency.scope == "runtime" for dependency in package.dependencies)
    if package.ecosystem != "npm" or package.is_workspace or package.built_with or needs:
        return False
    others = {each.ecosystem for each in _code(product) if each is not package}
    # Of documents or shell scripts alone, the tools are the only sign of JavaScript.
    has_only_tools = package.dependencies and not cache.call(_source_files, scan)
    if (others or has_only_tools) and "npm" not in others and not package.entry_points:
        return True
    return not _is_mostly_javascript(scan, cache)


def _is_mostly_javascript(scan: Scan, cache: ParseCache) -> bool:
    languages = list(map(language_of, cache.call(_source_files, scan)))
    return 2 * languages.count(LANGUAGE_OF_ECOSYSTEM["npm"]) >= len(languages)


def _hold_the_source(packages: Sequence[Package], scan: Scan, cache: ParseCache) -> bool:
    """If not, they are parts of something that no manifest names."""
    if any("/" not in each.path for each in cache.call(unsupported_manifests, scan)):
        return False
    folders = {package.folder for package in packages} - {""}
    sources = cache.call(_source_files, scan)
    return 2 * sum(not folders.isdisjoint(ancestors(path)) for path in sources) >= len(sources)


def _source_files(scan: Scan) -> list[str]:
    paths = scan.main_paths(language_of)
    peripheral = set(filter(is_peripheral, set(map(parent, paths))))
    return [path for path in paths if parent(path) not in peripheral]


def _code(packages: Sequence[Package]) -> list[Package]:
    return [package for package in packages if package.ecosystem not in _DEPLOYMENT_ECOSYSTEMS]


def _solution_files(scan: Scan) -> list[str]:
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
    name = name_of(solutions[0]).rpartition(".")[0]
    is_of_all = folder == "src" or all(is_within(package.folder, folder) for package in packages)
    if is_of_all and not _PLACEHOLDER.fullmatch(name):
        return name
    return None


def _stem_of_roles(packages: Sequence[Package]) -> str | None:
    """`shop`, for `shop-backend` and `shop-web`."""
    stems = set()
    for package in packages:
        stem, _, role = _short_name(package).replace("_", "-").rpartition("-")
        if role not in _ROLES:
            return None
        if _telling_name(package):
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
        # A major version ends the path, and perhaps the folder too.
        path, folder = _unversioned(package), without_major_version(f"/{package.folder}")
        if package.ecosystem == "go" and path.endswith(folder):
            addresses.add(without_major_version(path.removesuffix(folder)))
    if len(addresses) == 1:
        return addresses.pop()
    return None


def _main_package(packages: Sequence[Package], title: str | None) -> Package | None:
    """The one that the title names, or the only one, or the one that the others are named for."""
    code = _code(packages)
    named = [package for package in code or packages if package.name and package.folder]
    candidates = [package for package in named if _short_name(package) not in _ROLES]
    # Of two with one name, such as a library and its editor plugin, the one that others need.
    dependents = Counter(edge.manifest for package in packages for edge in package.edges)
    candidates.sort(key=lambda package: -dependents[package.manifest])
    if title:
        # `vite` in `@vitejs/vite-monorepo`
        stem = _OF_THE_WHOLE.sub("", _last_part(title))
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
    return _last_part(_unversioned(package) or package.label)


def _last_part(name: str) -> str:
    return name_of(name).rpartition(":")[2].lower()
