"""The structural changes between two cards."""

import re
from collections.abc import Collection, Hashable, Iterator, Mapping
from typing import NamedTuple

from remnic_ci.codebase.card.changes import Action, CardChange
from remnic_ci.codebase.card.layout.names import path_names
from remnic_ci.codebase.card.matching import uncertain
from remnic_ci.codebase.card.overview.service_changes import service_changes
from remnic_ci.codebase.card.overview.versions import requirement_of
from remnic_ci.codebase.model import Card, EntryPoint, Package
from remnic_ci.core.text.phrases import quote

# In the order in which changes are listed.
KINDS = (
    "package",
    "service",
    "runtime",
    "edge",
    "entry-point",
    "dependency",
    "directory",
    "language",
)
_LONGEST_QUOTE = 500


class _PackageId(NamedTuple):
    """The same on both sides, so that edges stay put when a package moves."""

    # The head's manifest, or the base's if the package is gone.
    manifest: str
    gone: bool


class _FactId(NamedTuple):
    kind: str
    name: str = ""
    target: _PackageId | None = None


class _Fact(NamedTuple):
    """Something that a package has."""

    subject: str
    value: str
    # If it is given, the fact changed only if this did: a value may have many spellings.
    meaning: Hashable = None

    def says_the_same(self, other: "_Fact") -> bool:
        return (self.meaning or self.value) == (other.meaning or other.value)


def changes(base: Card, head: Card, followed: Mapping[str, str]) -> list[CardChange]:
    """`followed` gives the head's manifest for each manifest of the base that has one."""
    found = [
        *_package_changes(base, head, followed),
        *service_changes(base, head),
        *_added_and_removed("directory", base.directories, head.directories),
        *_added_and_removed("language", base.languages, head.languages),
    ]
    return sorted(found, key=_listing_order)


def _package_changes(base: Card, head: Card, followed: Mapping[str, str]) -> Iterator[CardChange]:
    unknown = uncertain(base, head, followed)
    packages = [*base.packages.values(), *head.packages.values()]
    unknown_names = {_loosely(each.label) for each in packages if each.manifest in unknown}
    old = _ComparedCard(base, followed, unknown, unknown_names)
    new = _ComparedCard(head, {path: path for path in head.packages}, unknown, unknown_names)
    for package_id in old.packages.keys() | new.packages.keys():
        before, after = old.packages.get(package_id), new.packages.get(package_id)
        owner = old
        if after:
            owner = new
        package = owner.packages[package_id]
        if package.manifest in unknown:
            continue
        if before == after and old.targets_of(package) == new.targets_of(package):
            continue  # Most packages are the same, and need no closer look.
        for change in _compare(old.facts(before), new.facts(after)):
            if before and after and _only_out_of_sight(change, before, after):
                continue
            # A package that comes or goes brings news only of a runtime that no other has.
            is_usual = change.subject in old.runtimes and change.subject in new.runtimes
            if change.kind == "runtime" and is_usual and not (before and after):
                continue
            label = owner.label(package)
            # Even an edge that is gone starts at the name that its package has now.
            if change.kind == "edge":
                change = change._replace(subject=f"{label} -> {change.subject}")
            yield change._replace(manifest=package.manifest, package=label)


def _only_out_of_sight(change: CardChange, before: Package, after: Package) -> bool:
    """A dependency that a manifest starts to compute is not gone, nor is it new when that ends."""
    if change.kind not in ("edge", "dependency") or before.unread_reason == after.unread_reason:
        return False
    if change.action == "removed":
        return bool(after.unread_reason)
    return change.action == "added" and bool(before.unread_reason)


class _ComparedCard:
    """The main packages of one side, and the facts about each."""

    def __init__(
        self,
        card: Card,
        head_manifests: Mapping[str, str],
        unknown: Collection[str],
        unknown_names: Collection[str],
    ) -> None:
        self._unknown_names = unknown_names
        self.packages: dict[_PackageId, Package] = {}
        # By manifest, the packages that a compared edge may point to.
        self._targets: dict[str, _PackageId] = {}
        main = card.main_packages()
        self.runtimes = {runtime.name for each in main.values() for runtime in each.runtimes}
        self._path_names = path_names(main.values())
        for manifest, package in main.items():
            is_gone = manifest not in head_manifests
            package_id = _PackageId(head_manifests.get(manifest, manifest), is_gone)
            self.packages[package_id] = package
            if manifest not in unknown:
                self._targets[manifest] = package_id

    def label(self, package: Package) -> str:
        return self._path_names.get(package.manifest, package.label)

    def targets_of(self, package: Package) -> list[_PackageId | None]:
        return [self._targets.get(edge.manifest or "") for edge in package.edges]

    def facts(self, package: Package | None) -> dict[_FactId, _Fact]:
        if package is None:
            return {}
        facts = {_FactId("package"): _Fact(self.label(package), _describe_package(package))}
        for runtime in package.runtimes:
            fact = _Fact(runtime.name, runtime.version, requirement_of(runtime))
            facts[_FactId("runtime", runtime.name)] = fact
        for edge in package.edges:
            if target := self._targets.get(edge.manifest or ""):
                target_label = self.label(self.packages[target])
                facts[_FactId("edge", target=target)] = _Fact(target_label, edge.scope)
        for entry in package.entry_points:
            facts[_entry_point_id(entry)] = _Fact(entry.name, _describe_entry_point(entry))
        for dependency in package.dependencies:
            # An edge to a package whose name cannot be read would pass for an external dependency.
            if self._unknown_names and _loosely(dependency.name) in self._unknown_names:
                continue
            facts[_FactId("dependency", dependency.name)] = _Fact(dependency.name, dependency.scope)
        return facts


def _compare(old: Mapping[_FactId, _Fact], new: Mapping[_FactId, _Fact]) -> Iterator[CardChange]:
    for fact_id in old.keys() | new.keys():
        was, now = old.get(fact_id), new.get(fact_id)
        if was and now and was.says_the_same(now):
            continue
        yield CardChange(
            fact_id.kind,
            _action(was, now),
            subject=(now or old[fact_id]).subject,
            target_manifest=fact_id.target and fact_id.target.manifest,
            before=was and was.value,
            after=now and now.value,
        )


def _action(was: _Fact | None, now: _Fact | None) -> Action:
    if was is None:
        return "added"
    if now is None:
        return "removed"
    return "changed"


def _added_and_removed(
    kind: str, old: Collection[str], new: Collection[str]
) -> Iterator[CardChange]:
    for name in set(new).difference(old):
        yield CardChange(kind, "added", name)
    for name in set(old).difference(new):
        yield CardChange(kind, "removed", name)


def _listing_order(change: CardChange) -> tuple[int, list[str]]:
    return KINDS.index(change.kind), [field or "" for field in change]


def _entry_point_id(entry: EntryPoint) -> _FactId:
    # A package has one library, whatever the package is called.
    if entry.kind == "library":
        return _FactId("entry-point", entry.kind)
    return _FactId("entry-point", f"{entry.kind} {entry.name}")


def _describe_package(package: Package) -> str:
    place = quote(f"{package.folder or '.'}/", _LONGEST_QUOTE)
    if package.name:
        return f"{quote(package.name, _LONGEST_QUOTE)} in {place}"
    return place


def _describe_entry_point(entry: EntryPoint) -> str:
    if entry.target:
        return f"{entry.kind} {quote(entry.target, _LONGEST_QUOTE)}"
    return entry.kind


def _loosely(name: str) -> str:
    """The same for `Shop_Core` and `shop-core`."""
    return re.sub(r"[-_.]+", "-", name).lower()
