"""A change: its sides, and what became of each file, package, record and entry."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from remnic_ci.codebase.card.matching import follow
from remnic_ci.codebase.files.source_files import language_of
from remnic_ci.decisions.model import Decision
from remnic_ci.repo.snapshot import FileChange
from remnic_ci.review.sides.renames import renamed_places
from remnic_ci.review.sides.side import Side

# Importing the logs' code only where there is a log saves 17 ms.
if TYPE_CHECKING:
    from remnic_ci.decisions.adr.read.model import Record
    from remnic_ci.decisions.state.compare.comparison import Comparison


class Change:
    """`base` is the merge base; `tip` is the base branch as it is now. Both may be absent."""

    def __init__(
        self,
        head: Side,
        base: Side | None = None,
        tip: Side | None = None,
        files: Sequence[FileChange] = (),
        later: Side | None = None,
    ) -> None:
        """A base is checked for old findings as a `head`; `later` is then the real head."""
        self.later = later
        # Every old finding is wanted, whatever it takes to find them.
        self.lists_inherited = False
        self.head, self.base, self.tip, self.files = head, base, tip, files
        self.renames = {old: new for old, new in files if old and new and old != new}

    @cached_property
    def paths(self) -> set[str]:
        """Those that it touches, on either side."""
        return {path for file in self.files for path in file if path}

    @cached_property
    def moves_or_deletes(self) -> bool:
        return any(old and old != new for old, new in self.files)

    @property
    def edits_only_source(self) -> bool:
        """Then the logs have no finding that the base lacks."""
        is_source = all(map(language_of, self.paths))
        return self.base is not None and is_source and not self.moves_or_deletes

    @cached_property
    def new_names(self) -> dict[str, str]:
        """What the head calls each file, folder, package and decision of the base."""
        keys = {old.key: new.key for old, new in self.decisions.items()}
        for comparison in self.state_comparisons:
            keys |= comparison.new_names
        places = renamed_places(self.renames, self.head.has)
        return places | self._package_labels() | self.renames | self.packages | keys

    @cached_property
    def packages(self) -> dict[str, str]:
        """Base manifest -> head manifest."""
        if self.base and self.base.card and self.head.card:
            return follow(self.base.card, self.head.card, self.files)
        return {}

    @cached_property
    def records(self) -> dict["Record", "Record"]:
        """Base record -> head record."""
        if not self.base or not self.base.records:
            return {}
        from remnic_ci.decisions.adr.compare.matching import pair_up

        return pair_up(self.base.records, self.head.records, self.renames)

    @cached_property
    def landed_records(self) -> list["Record"]:
        """Those whose id the base branch gave out after the merge base."""
        if not self.base or not self.tip or self.tip is self.base:
            return []
        known = {(record.slot, record.path) for record in self.base.records}
        return [record for record in self.tip.records if (record.slot, record.path) not in known]

    @cached_property
    def state_comparisons(self) -> list["Comparison"]:
        if not self.head.states and not (self.base and self.base.states):
            return []
        from remnic_ci.review.sides.state_changes import compare_states

        return compare_states(self.base, self.head, self.files)

    @cached_property
    def changed_logs(self) -> dict[str, str]:
        """Each text log of the base that changed, with its path now: the same, if it is gone."""
        if not self.base:
            return {}
        old, new = self.base.snapshot, self.head.snapshot
        changed = {}
        for path in self.base.text_log_kinds:
            if path not in new or not old.blob_id(path) or old.blob_id(path) != new.blob_id(path):
                renamed = self.renames.get(path, path)
                changed[path] = renamed if renamed in self.head.text_log_kinds else path
        return changed

    @cached_property
    def judged_by_text(self) -> set[str]:
        """Single-file logs that have no record left, though a log still has most of their titles.

        They were copies, or changed their name or form.
        """
        emptied = self.changed_logs.keys() - {record.path for record in self.records}
        if not emptied or not self.base:
            return set()
        from remnic_ci.decisions.state.model import TextBlock

        balance: Counter[str] = Counter()
        for record in self.base.records:
            if record.path in emptied:
                stands = self.head.text_logs.texts.hold(TextBlock.of(record.title))
                balance[record.path] += 1 if stands else -1
        return {path for path in balance if balance[path] > 0}

    @cached_property
    def decisions(self) -> dict[Decision, Decision]:
        """Base decision -> head decision, in both logs."""
        pairs: list[tuple[Decision, Decision]] = list(self.records.items())
        for comparison in self.state_comparisons:
            pairs += comparison.pairs.items()
            pairs += comparison.pairs_in_other_files.items()
        return dict(pairs)

    def _package_labels(self) -> dict[str, str]:
        if not (self.base and self.base.card and self.head.card):
            return {}
        old, new = self.base.card.packages, self.head.card.packages
        return {old[was].label: new[now].label for was, now in self.packages.items()}
