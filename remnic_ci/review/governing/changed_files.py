"""Which active decisions govern the files that a change touches."""

from collections.abc import Iterator

from remnic_ci.codebase.card import diff
from remnic_ci.codebase.catalogue import is_lock_file
from remnic_ci.codebase.model import Card
from remnic_ci.decisions.model import Decision
from remnic_ci.repo.git import GitFailed
from remnic_ci.review.governing import file_links
from remnic_ci.review.governing.dependencies import Use, uses_by_name
from remnic_ci.review.governing.file_links import FileLink, ReferredFiles
from remnic_ci.review.governing.inferring import FileText, Inference, is_document
from remnic_ci.review.governing.symbols import ChangedSymbols
from remnic_ci.review.governing.unknown_references import added_reference_notes
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.decision_text import text_of
from remnic_ci.review.sides.references import path_refs
from remnic_ci.review.sides.side import Side

# A larger change is an import or a reformatting, which no list of decisions helps to review.
_MOST_FILES_READ = 1000


class Governance:
    """The decisions that govern a change, the strongest link first, and notes on the search."""

    def __init__(self, change: Change) -> None:
        self._change = change
        self.notes = list(added_reference_notes(change))
        self.links: list[FileLink] = []
        if not change.files or not change.head.every_decision:
            return
        touched = _touched(change)
        self.links = list(self._references(touched))
        but = _added_or_edited(change) | {link.decision for link in self.links}
        inference = Inference(change.head, self._texts(touched), _come_and_gone(change), but)
        self.links += inference.links

    def _references(self, touched: set[str]) -> Iterator[FileLink]:
        symbols = ChangedSymbols(self._change)
        referred = ReferredFiles(touched, _cards(self._change))
        for decision in self._change.head.graph.decisions:
            if not decision.active:
                continue
            files = set()
            for ref in path_refs(decision):
                for file in referred.by(ref):
                    if not ref.symbol or symbols.touches(file, ref.symbol):
                        files.add(file)
            # Writing a decision down is not a change that it governs.
            files.discard(decision.path)
            if files:
                yield FileLink(decision, "reference", sorted(files))
        self.notes += symbols.notes

    def _texts(self, touched: set[str]) -> dict[str, FileText]:
        change = self._change
        paths = file_links.may_cite(change.head, touched - change.renames.keys())
        paths = [path for path in paths if not is_document(path)]
        if len(paths) > _MOST_FILES_READ:
            self.notes.append(
                f"Only the first {_MOST_FILES_READ:,} of {len(paths):,} changed files were "
                "searched for their decisions."
            )
        old_paths = {new: old for old, new in change.renames.items()}
        paths = paths[:_MOST_FILES_READ]
        try:
            new = _read(change.head, paths)
            old = _read(change.base, [old_paths.get(path, path) for path in paths])
        except GitFailed:
            self.notes.append("Citations were not searched for: git lacks the changed files.")
            return {}
        # A decision may still name a file by its old path.
        texts = {old_paths[path]: FileText("", "") for path in paths if path in old_paths}
        for path in paths:
            texts[path] = _compared(old.get(old_paths.get(path, path), ""), new.get(path, ""))
        return texts


def _added_or_edited(change: Change) -> set[Decision]:
    """These are in the diff already."""
    known = {text_of(each).strip() for each in (change.base or change.head).every_decision}
    return {each for each in change.head.every_decision if text_of(each).strip() not in known}


def _read(side: Side | None, paths: list[str]) -> dict[str, str]:
    if side is None:
        return {}
    return dict(file_links.texts_of(side.snapshot, [p for p in paths if p in side.snapshot]))


def _compared(old: str, new: str) -> FileText:
    old_lines, new_lines = old.split("\n"), new.split("\n")
    kept = set(old_lines).intersection(new_lines)
    added = [line for line in new_lines if line not in kept]
    removed = [line for line in old_lines if line not in kept]
    return FileText("\n".join([new, *removed]), "\n".join([*added, *removed]))


def _come_and_gone(change: Change) -> dict[str, tuple[str, list[Use]]]:
    """What the repository as a whole starts or stops depending on, by name."""
    cards = _cards(change)
    if not cards or cards[0] == cards[-1]:
        return {}
    before, after = map(uses_by_name, cards)
    # The rows leave out what only seems to go, as with a manifest that cannot be read.
    rows = diff.changes(cards[0], cards[-1], change.packages)
    subjects = {row.subject.split(" in ")[0] for row in rows}
    found = {name: ("change adds", after[name]) for name in after.keys() - before.keys()}
    found |= {name: ("change removes", before[name]) for name in before.keys() - after.keys()}
    return {name: row for name, row in found.items() if row[1][0].subject in subjects}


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
