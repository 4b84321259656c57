"""From a snapshot to the card's model."""

from collections.abc import Collection, Sequence

from remnic_ci.codebase.card.overview.readme import read_introduction
from remnic_ci.codebase.card.overview.services import read_services
from remnic_ci.codebase.card.overview.tasks import root_tasks
from remnic_ci.codebase.card.overview.title import heading_of, is_peripheral, product_packages
from remnic_ci.codebase.card.overview.unread import partly_read, unsupported_manifests
from remnic_ci.codebase.catalogue import ECOSYSTEMS
from remnic_ci.codebase.files.modules import find_modules
from remnic_ci.codebase.files.scan import Scan, scan_of
from remnic_ci.codebase.manifests.reading import read_ecosystem
from remnic_ci.codebase.model import Card, Package, Problem
from remnic_ci.codebase.overview import Overview
from remnic_ci.repo.cache import ParseCache
from remnic_ci.repo.snapshot import Snapshot

# With more packages than this, they are the repository's parts and fill the card.
_MOST_PACKAGES_WITH_LAYOUT = 20
# Cutting so many into modules takes a tenth of a second, on each side of a change.
_MOST_FILES_WITH_LAYOUT = 20_000


def read_card(
    snapshot: Snapshot,
    exclude: Sequence[str],
    ours: Collection[str],
    cache: ParseCache,
    module_patterns: Sequence[str] = (),
) -> Card:
    scan = scan_of(snapshot, exclude, ours, cache)
    packages: list[Package] = []
    problems: list[Problem] = []
    for ecosystem in ECOSYSTEMS:
        if ecosystem in scan.manifests:
            reading = read_ecosystem(ecosystem, snapshot, scan, cache)
            packages += reading.packages
            problems += reading.problems
    compose = read_services(snapshot, scan, cache)
    problems += compose.problems
    unread = [*cache.call(unsupported_manifests, scan), *partly_read(packages, problems)]
    unread += compose.unread
    heading = heading_of(packages, scan, cache)
    census = cache.call(scan.census, frozenset(package.folder for package in packages))
    by_manifest = {package.manifest: package for package in packages}
    return Card(
        title=heading.title,
        packages={manifest: by_manifest[manifest] for manifest in sorted(by_manifest)},
        directories=census.directories,
        languages=census.languages,
        problems=tuple(sorted(problems)),
        overview=Overview(
            description=heading.description,
            introduction=read_introduction(heading, snapshot, scan, cache),
            layout=_layout(scan, packages, module_patterns, cache),
            services=tuple(compose.services),
            tasks=root_tasks(packages, scan.folders.get("", ())),
            unread=tuple(sorted(unread)),
            tooling=heading.tooling,
        ),
    )


def _layout(
    scan: Scan, packages: Sequence[Package], patterns: Sequence[str], cache: ParseCache
) -> tuple[str, ...]:
    has_many_packages = len(product_packages(packages)) > _MOST_PACKAGES_WITH_LAYOUT
    has_many_files = sum(map(len, scan.folders.values())) > _MOST_FILES_WITH_LAYOUT
    if not patterns and (has_many_packages or has_many_files):
        return ()
    cut = find_modules(scan, packages, patterns, cache)
    # A package is on the card already, and a docs site or a tool is no part of the product.
    package_folders = {package.folder for package in packages}
    return tuple(
        module.path
        for module in cut.folder_modules()
        if module.path not in package_folders and not is_peripheral(module.package)
    )
