"""Which active decisions govern the files that a change touches."""

from collections import defaultdict
from collections.abc import Iterator

from remnic_ci.card.ecosystems import is_lock_file
from remnic_ci.card.model import Card
from remnic_ci.core.paths import ancestors
from remnic_ci.decisions.model import Decision
from remnic_ci.review.change import Change
from remnic_ci.review.references import FileIndex, path_refs
from remnic_ci.review.symbols import ChangedSymbols


def governing(change: Change, symbols: ChangedSymbols) -> Iterator[tuple[Decision, list[str]]]:
    decisions = [d for d in change.head.graph.decisions if d.active and d.refs]
    if not decisions:
        return
    touched = _touched(change)
    index, by_package = FileIndex(touched), _by_package(change, touched)
    for decision in decisions:
        files = set()
        for ref in path_refs(decision):
            for file in index.matching(ref.path) | by_package.get(ref.path, set()):
                if not ref.symbol or symbols.touches(file, ref.symbol):
                    files.add(file)
        # Writing a decision down is not a change that it governs.
        files.discard(decision.path)
        if files:
            yield decision, sorted(files)


def _touched(change: Change) -> set[str]:
    touched: set[str] = set()
    for old, new in change.files:
        path = new or old or ""
        if is_lock_file(path):
            continue
        if old == new and _only_bumped(change, path):
            continue
        touched.update(filter(None, (old, new)))
    return touched


def _cards(change: Change) -> list[Card]:
    return [side.card for side in (change.base, change.head) if side and side.card]


def _only_bumped(change: Change, path: str) -> bool:
    """Whether a file is a package's manifest that says the same of the structure as before."""
    cards = _cards(change)
    if not cards or not all(path in card.packages for card in cards):
        return False
    return _structure(cards[0], path) == _structure(cards[-1], path)


def _structure(card: Card, path: str) -> object:
    package = card.packages[path]
    needs = [(d.name, d.scope, d.manifest) for d in (*package.edges, *package.dependencies)]
    members = []
    if package.is_workspace:
        members = list(card.main_packages())
    return package.name, package.entry_points, needs, members


def _by_package(change: Change, files: set[str]) -> dict[str, set[str]]:
    """Package name -> the files that are in that package and in no deeper one."""
    names_by_folder: dict[str, set[str]] = defaultdict(set)
    for card in _cards(change):
        for package in card.packages.values():
            names_by_folder[package.folder].add(package.name or "")
    found: dict[str, set[str]] = defaultdict(set)
    for file in files:
        for folder in ancestors(file):
            if folder in names_by_folder:
                for name in names_by_folder[folder]:
                    found[name].add(file)
                break
    return found
