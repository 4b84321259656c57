"""New major versions of well-known frameworks and stores."""

import re
from collections.abc import Collection, Iterator

from remnic_ci.codebase.card.overview.foundations import FRAMEWORKS, STORES, well_known
from remnic_ci.codebase.manifests.versions import CENTRAL_LISTS, lowest_version
from remnic_ci.codebase.model import Dependency, Package
from remnic_ci.codebase.system.facts import row
from remnic_ci.repo.snapshot import Snapshot
from remnic_ci.report.model import SystemChange

_CENTRAL_LISTS = tuple(name for names in CENTRAL_LISTS.values() for name in names)


def upgrades(
    base: Snapshot,
    head: Snapshot,
    packages: Collection[tuple[Package, Package]],
    changed: Collection[str],
) -> Iterator[SystemChange]:
    """`packages` are those that both sides have, and `changed` the head's changed files."""
    lists_changed = any(path.endswith(_CENTRAL_LISTS) for path in changed)
    for before, after in packages:
        touched = [need for need in after.dependencies if lists_changed or need.path in changed]
        if after.auxiliary or not touched:
            continue
        earlier = {_unversioned(need): need for need in before.dependencies}
        for need in touched:
            name = (need.scope == "runtime" or need.name in after.built_with) and _product(need)
            if name and _unversioned(need) in earlier:
                old, new = _major(base, earlier[_unversioned(need)]), _major(head, need)
                if old and new and old != new:
                    yield row("upgrade", "changed", name, need.path, f"{old} → {new}")


def _product(dependency: Dependency) -> str | None:
    """A store's client has versions of its own, so it goes by its own name."""
    found = well_known().find(dependency.name)
    if not found:
        return None
    group, name = well_known().group[found.product], _unversioned(dependency)
    if group == STORES:
        says_so = found.product.lower().replace(" ", "") in name.lower()
        return name if says_so else f"{name} for {found.product}"
    return found.product if group == FRAMEWORKS else None


def _unversioned(dependency: Dependency) -> str:
    """A Go module has its major version in its name."""
    return re.sub(r"/v\d+$", "", dependency.name)


def _major(snapshot: Snapshot, dependency: Dependency) -> str:
    return (lowest_version(snapshot, dependency) or "").partition(".")[0]
