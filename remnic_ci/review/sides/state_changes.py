"""Which STATE.md of the base is compared with which of the head."""

from collections.abc import Iterator, Sequence

from remnic_ci.core.paths import is_glob
from remnic_ci.decisions.state.compare.comparison import Comparison
from remnic_ci.decisions.state.model import Entry, StateFile, empty_file
from remnic_ci.repo.snapshot import FileChange
from remnic_ci.review.sides.references import FileIndex, path_refs
from remnic_ci.review.sides.side import Side


def compare_states(base: Side | None, head: Side, files: Sequence[FileChange]) -> list[Comparison]:
    """One for each file. A side that lacks it is compared as an empty file."""
    moves = _Moves(head, files)

    def exists(path: str) -> bool:
        return head.has(path) or (base is not None and base.has(path))

    comparisons = []
    for old, new in _paired_files(base, head):
        others = [file for file in head.states if file is not new]
        comparison = Comparison(
            old,
            new,
            exists,
            moved_references=moves.followed_by,
            other_files=others,
            is_in_another_log=lambda block, own: head.text_logs.texts.hold(block, but=own),
        )
        comparisons.append(comparison)
    return comparisons


def on_the_tip(tip: Side | None, comparison: Comparison) -> StateFile:
    if tip:
        for file in tip.states:
            if file.path == comparison.head.path:
                return file
        # One of the branches has moved it.
        if tip.state and not comparison.other_files:
            return tip.state
    return empty_file(comparison.head.path)


def _paired_files(base: Side | None, head: Side) -> Iterator[tuple[StateFile, StateFile]]:
    old_files = {}
    if base:
        old_files = {file.path: file for file in base.states}
    gone = [file for path, file in old_files.items() if path not in head.state_paths]
    for new in head.states:
        if new.path in old_files:
            yield old_files[new.path], new
        elif gone:
            yield gone.pop(0), new
        else:
            yield empty_file(new.path), new
    # What cannot be read may be the same file under a new name, and has a finding of its own.
    if not head.state_errors:
        for old in gone:
            yield old, empty_file(old.path)


class _Moves:
    """The files that a change renames or removes."""

    def __init__(self, head: Side, files: Sequence[FileChange]) -> None:
        self._head = head
        self._gone = FileIndex(old for old, new in files if old and old != new)
        self._arrived = FileIndex(new for old, new in files if new and old != new)

    def followed_by(self, old: Entry, new: Entry) -> list[str]:
        """The references that differ, if each one went stale or names where its files went."""
        before = {ref.written: ref.path for ref in path_refs(old)}
        after = {ref.written: ref.path for ref in path_refs(new)}
        dropped = [written for written in before if written not in after]
        stale = [written for written in dropped if self._went_stale(before[written])]
        if not stale:
            return []
        arrived = [w for w in after if w not in before and self._arrived.matching(after[w])]
        return stale + arrived

    def _went_stale(self, path: str) -> bool:
        if self._head.has(path) or not self._gone.matching(path):
            return False
        return not is_glob(path) or not self._head.file_index.matching(path)
