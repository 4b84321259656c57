"""Which active decisions govern the files that a change touches."""

from collections import defaultdict
from collections.abc import Iterator

from remnic_ci.card.model import Card
from remnic_ci.core.paths import ancestors, name_of
from remnic_ci.decisions.model import Decision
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
    for old, new in change.files:
        if not name_of(new or old or "").endswith(_LOCK_FILES) and not (
            old == new and _only_bumped(change, new or "")
        ):
            yield from filter(None, (old, new))


def _only_bumped(change: Change, path: str) -> bool:
    """Whether a file is a package's manifest that says the same of the structure as before."""
    cards = [side.card for side in (change.base, change.head) if side and side.card]
    if not cards or not all(path in card.packages for card in cards):
        return False
    return _shape(cards[0], path) == _shape(cards[-1], path)


def _shape(card: Card, path: str) -> object:
    package = card.packages[path]
    needs = [need[:3] for need in (*package.edges, *package.dependencies)]
    members = list(card.main_packages()) if package.is_workspace else []
    return package.name, package.entry_points, needs, members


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
