"""Which active decisions govern the files that a change touches."""

from collections import defaultdict
from collections.abc import Iterator

from remnic_ci.card.model import Package
from remnic_ci.card.scan import is_manifest
from remnic_ci.core.decision import Decision
from remnic_ci.core.paths import ancestors, name_of
from remnic_ci.review.change import Change
from remnic_ci.review.references import FileIndex, path_refs
from remnic_ci.review.symbols import ChangedSymbols

_LOCK_FILES = (
    ".lock", ".lockb", ".lockfile", "-lock.json", "-lock.yaml", ".lock.json", "npm-shrinkwrap.json",
    "go.sum", "go.work.sum", "pylock.toml",
)  # fmt: skip


def governing(change: Change, symbols: ChangedSymbols) -> Iterator[tuple[Decision, list[str]]]:
    decisions = [d for d in change.head.graph.decisions if d.active and d.refs]
    touched = set(_touched(change)) if decisions else set()
    if not touched:
        return
    index, by_package = FileIndex(touched), _by_package(change, touched)
    for decision in decisions:
        files = set()
        for ref in path_refs(decision):
            found = index.matching(ref.path) | by_package.get(ref.path, set())
            files |= {file for file in found if not ref.symbol or symbols.touches(file, ref.symbol)}
        # Writing a decision down is not a change that it governs.
        if files := files - {decision.path}:
            yield decision, sorted(files)


def _touched(change: Change) -> Iterator[str]:
    cards = [side.card for side in (change.base, change.head) if side and side.card]
    for old, new in change.files:
        path = new or old or ""
        shapes = {_shape(card.packages.get(path)) for card in cards}
        only_bumped = old == new and is_manifest(path) and len(shapes) < 2
        if not only_bumped and not name_of(path).endswith(_LOCK_FILES):
            yield from filter(None, (old, new))


def _shape(package: Package | None) -> object:
    if package is None:
        return None
    needs = (need[:3] for need in (*package.edges, *package.dependencies))
    return package.name, package.entry_points, tuple(needs)


def _by_package(change: Change, files: set[str]) -> dict[str, set[str]]:
    """Package name -> the files that are in that package and in no deeper one."""
    names: dict[str, set[str]] = defaultdict(set)
    for card in (side.card for side in (change.base, change.head) if side and side.card):
        for package in card.packages.values():
            names[package.folder].add(package.name or "")
    found: dict[str, set[str]] = defaultdict(set)
    for file in files:
        for name in next((names[folder] for folder in ancestors(file) if folder in names), ()):
            found[name].add(file)
    return found
