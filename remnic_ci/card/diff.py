"""The structural changes between two cards."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Literal, NamedTuple

from remnic_ci.card.matching import uncertain
from remnic_ci.card.model import Card, EntryPoint, Package
from remnic_ci.text.phrases import quote

# In the order in which changes are listed.
KINDS = ("package", "edge", "entry-point", "dependency", "directory", "language")
Action = Literal["added", "removed", "changed"]
_LONGEST_QUOTE = 500


class CardChange(NamedTuple):
    kind: str
    action: Action
    subject: str
    # The package that has it, and for an edge the package that it points to.
    manifest: str | None = None
    package: str | None = None
    target_manifest: str | None = None
    before: str | None = None
    after: str | None = None


class _PackageId(NamedTuple):
    """The same on both sides, so that edges stay put when a package moves."""

    # The head's manifest, or the base's if the package is gone.
    manifest: str
    gone: bool = False


class _FactId(NamedTuple):
    kind: str
    name: str = ""
    target: _PackageId | None = None


class _Fact(NamedTuple):
    """Something that a package has. It changed if its `value` did."""

    subject: str
    value: str


def changes(base: Card, head: Card, followed: Mapping[str, str]) -> list[CardChange]:
    """`followed` gives the head's manifest for each manifest of the base that has one."""
    found = [
        *_package_changes(base, head, followed),
        *_added_and_removed("directory", base.directories, head.directories),
        *_added_and_removed("language", base.languages, head.languages),
    ]
    return sorted(found, key=_listing_order)


def _package_changes(base: Card, head: Card, followed: Mapping[str, str]) -> Iterator[CardChange]:
    unknown = _unknown_manifests(base, head, followed)
    unknown_names = set()
    for card in (base, head):
        for manifest in unknown & card.packages.keys():
            unknown_names.add(_loosely(card.packages[manifest].label))
    old = _ComparedCard(base, followed, unknown, unknown_names)
    new = _ComparedCard(head, {path: path for path in head.packages}, unknown, unknown_names)
    for package_id in old.packages.keys() | new.packages.keys():
        before, after = old.packages.get(package_id), new.packages.get(package_id)
        package = after or old.packages[package_id]
        if package.manifest in unknown:
            continue
        ignored_kinds: tuple[str, ...] = ()
        if before and after and bool(before.unread_reason) != bool(after.unread_reason):
            # Dependencies that went out of sight are not gone.
            ignored_kinds = ("edge", "dependency")
        for change in _compare(package, old.facts(before), new.facts(after)):
            if change.kind not in ignored_kinds:
                yield change


def _unknown_manifests(base: Card, head: Card, followed: Mapping[str, str]) -> set[str]:
    """Those that cannot be read, under their paths on both sides."""
    unreadable = uncertain(base, head)
    unknown = set(unreadable)
    for old_manifest, new_manifest in followed.items():
        if old_manifest in unreadable or new_manifest in unreadable:
            unknown |= {old_manifest, new_manifest}
    return unknown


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
        for manifest, package in card.main_packages().items():
            if manifest in head_manifests:
                package_id = _PackageId(head_manifests[manifest])
            else:
                package_id = _PackageId(manifest, gone=True)
            self.packages[package_id] = package
            if manifest not in unknown:
                self._targets[manifest] = package_id

    def facts(self, package: Package | None) -> dict[_FactId, _Fact]:
        if package is None:
            return {}
        facts = {_FactId("package"): _Fact(package.label, _describe_package(package))}
        for edge in package.edges:
            if target := self._targets.get(edge.manifest or ""):
                subject = f"{package.label} -> {self.packages[target].label}"
                facts[_FactId("edge", target=target)] = _Fact(subject, edge.scope)
        for entry in package.entry_points:
            facts[_entry_point_id(entry)] = _Fact(entry.name, _describe_entry_point(entry))
        for dependency in package.dependencies:
            # An edge to a package whose name cannot be read would pass for an external dependency.
            if self._unknown_names and _loosely(dependency.name) in self._unknown_names:
                continue
            facts[_FactId("dependency", dependency.name)] = _Fact(dependency.name, dependency.scope)
        return facts


def _compare(
    package: Package, old: Mapping[_FactId, _Fact], new: Mapping[_FactId, _Fact]
) -> Iterator[CardChange]:
    for fact_id in old.keys() | new.keys():
        before, after = _value_of(old.get(fact_id)), _value_of(new.get(fact_id))
        if before == after:
            continue
        fact = new.get(fact_id) or old[fact_id]
        change = CardChange(
            fact_id.kind,
            _action(before, after),
            fact.subject,
            package.manifest,
            package.label,
            before=before,
            after=after,
        )
        if fact_id.target:
            change = change._replace(target_manifest=fact_id.target.manifest)
        yield change


def _value_of(fact: _Fact | None) -> str | None:
    if fact is None:
        return None
    return fact.value


def _action(before: str | None, after: str | None) -> Action:
    if before is None:
        return "added"
    if after is None:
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
