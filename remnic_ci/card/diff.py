"""The structural changes between two cards."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from remnic_ci.card.matching import uncertain
from remnic_ci.card.model import Card, EntryPoint, Package
from remnic_ci.text.phrases import quote

KINDS = ("package", "edge", "entry-point", "dependency", "directory", "language")
Action = Literal["added", "removed", "changed"]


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


class _Fact(NamedTuple):
    """Something that a package has. It changed if its `value` did."""

    kind: str
    subject: str
    value: str
    target: str | None = None


def changes(base: Card, head: Card, followed: Mapping[str, str]) -> list[CardChange]:
    unknown = uncertain(base, head)
    unknown |= {path for pair in followed.items() if unknown & set(pair) for path in pair}
    sides = (base.packages, head.packages)
    hidden = {_loosely(s[path].label) for s in sides for path in unknown if path in s}
    old = {followed.get(path, f"\0{path}"): p for path, p in base.main_packages().items()}
    new = head.main_packages()
    # Edges are compared by the head's manifest, so that they stay put when a package moves.
    old_targets = {p.manifest: (key, p) for key, p in old.items() if p.manifest not in unknown}
    new_targets = {path: (path, p) for path, p in new.items() if path not in unknown}
    found: list[CardChange] = []
    for key in old.keys() | new.keys():
        before, after = old.get(key), new.get(key)
        package = after or old[key]
        if package.manifest not in unknown:
            old_facts = _facts(before, old_targets, hidden) if before else {}
            new_facts = _facts(after, new_targets, hidden) if after else {}
            moved = _compare(package, old_facts, new_facts)
            blind = before and after and before.computed_needs != after.computed_needs
            found += (c for c in moved if not (blind and c.kind in ("edge", "dependency")))
    for kind, was, now in (
        ("directory", set(base.directories), set(head.directories)),
        ("language", set(base.languages), set(head.languages)),
    ):
        found += [
            CardChange(kind, "added" if name in now else "removed", name) for name in was ^ now
        ]
    return sorted(found, key=lambda c: (KINDS.index(c.kind), *(part or "" for part in c[1:])))


def _facts(
    package: Package, targets: Mapping[str, tuple[str, Package]], hidden: set[str]
) -> dict[tuple[str, ...], _Fact]:
    place = quote(f"{package.folder or '.'}/", 500)
    described = f"{quote(package.name, 500)} in {place}" if package.name else place
    facts: dict[tuple[str, ...], _Fact] = {("package",): _Fact("package", package.label, described)}
    for edge in package.edges:
        if edge.manifest and edge.manifest in targets:
            key, target = targets[edge.manifest]
            subject = f"{package.label} -> {target.label}"
            facts["edge", key] = _Fact("edge", subject, edge.scope, key.lstrip("\0"))
    for entry in package.entry_points:
        fact = _Fact("entry-point", entry.name, _describe(entry))
        # A package has one library, whatever the package is called.
        facts["entry-point", entry.kind, "" if entry.kind == "library" else entry.name] = fact
    for need in package.dependencies:
        # An edge to a package whose name cannot be read would pass for an external dependency.
        if not hidden or _loosely(need.name) not in hidden:
            facts["dependency", need.name] = _Fact("dependency", need.name, need.scope)
    return facts


def _compare(
    package: Package, old: Mapping[tuple[str, ...], _Fact], new: Mapping[tuple[str, ...], _Fact]
) -> Iterator[CardChange]:
    for key in old.keys() | new.keys():
        before, after = (side[key].value if key in side else None for side in (old, new))
        if before != after:
            fact = new.get(key) or old[key]
            action: Action = "added" if not before else "changed" if after else "removed"
            owner = (package.manifest, package.label, fact.target)
            yield CardChange(fact.kind, action, fact.subject, *owner, before, after)


def _describe(entry: EntryPoint) -> str:
    return f"{entry.kind} {quote(entry.target, 500)}" if entry.target else entry.kind


def _loosely(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
