"""Which active decisions govern the files that a change touches."""

from collections.abc import Iterator

from remnic_ci.codebase.catalogue import is_lock_file
from remnic_ci.codebase.model import Card
from remnic_ci.repo.git import GitFailed
from remnic_ci.review.governing import file_links
from remnic_ci.review.governing.file_links import FileLink, ReferredFiles
from remnic_ci.review.governing.symbols import ChangedSymbols
from remnic_ci.review.governing.unknown_references import added_reference_notes
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.references import path_refs

# A larger change is an import or a reformatting, which no list of decisions helps to review.
_MOST_FILES_READ = 1000


class Governance:
    """The decisions that govern a change, the strongest link first, and notes on the search."""

    def __init__(self, change: Change) -> None:
        self._change = change
        self.notes = list(added_reference_notes(change))
        self.links: list[FileLink] = []
        if not change.head.graph.decisions or not change.files:
            return
        touched = _touched(change)
        links = [
            *self._references(touched),
            *self._citations(touched),
            *file_links.mention_links(change.head, touched),
        ]
        self.links = file_links.strongest(links)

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

    def _citations(self, touched: set[str]) -> list[FileLink]:
        paths = file_links.may_cite(self._change.head, touched - self._change.renames.keys())
        if len(paths) > _MOST_FILES_READ:
            self.notes.append(
                f"Only the first {_MOST_FILES_READ:,} of {len(paths):,} changed files were "
                "searched for citations of decisions."
            )
        try:
            return file_links.citation_links(
                self._change.head, self._texts(paths[:_MOST_FILES_READ])
            )
        except GitFailed:
            self.notes.append("Citations were not searched for: git lacks the changed files.")
            return []

    def _texts(self, paths: list[str]) -> Iterator[tuple[str, str]]:
        """As the head has them, and the lines that the change deletes: those were governed too."""
        head, base = self._change.head, self._change.base
        kept = [path for path in paths if path in head.snapshot]
        texts = dict(file_links.texts_of(head.snapshot, kept))
        if base:
            existed = [path for path in paths if path in base.snapshot]
            for path, old_text in file_links.texts_of(base.snapshot, existed):
                text = texts.get(path, "")
                lines = set(text.split("\n"))
                deleted = [line for line in old_text.split("\n") if line not in lines]
                texts[path] = "\n".join([text, *deleted])
        yield from texts.items()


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
