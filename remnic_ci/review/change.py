"""A change: its sides, and what became of each file, package, record and entry."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from remnic_ci.card.matching import follow
from remnic_ci.decisions.model import Decision
from remnic_ci.repo.snapshot import FileChange
from remnic_ci.review.renames import renamed_places
from remnic_ci.review.side import Side

# Importing the logs' code only where there is a log saves 17 ms.
if TYPE_CHECKING:
    from remnic_ci.adr.model import Record
    from remnic_ci.state.comparison import Comparison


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
        self.head, self.base, self.tip, self.files = head, base, tip, files
        self.renames = {old: new for old, new in files if old and new and old != new}

    @cached_property
    def new_names(self) -> dict[str, str]:
        """What the head calls each file, folder, package and decision of the base."""
        keys = {old.key: new.key for old, new in self.decisions.items()}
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
        from remnic_ci.adr.matching import pair_up

        return pair_up(self.base.records, self.head.records, self.renames)

    @cached_property
    def landed_records(self) -> list["Record"]:
        """Those whose id the base branch gave out after the merge base."""
        if not self.base or not self.tip or self.tip is self.base:
            return []
        known = {(record.slot, record.path) for record in self.base.records}
        return [record for record in self.tip.records if (record.slot, record.path) not in known]

    @cached_property
    def entries(self) -> "Comparison | None":
        base, head = self.base, self.head
        if not base or not base.state or head.state_error:
            return None
        from remnic_ci.state.comparison import Comparison
        from remnic_ci.state.parser import parse_state

        now = head.state or parse_state(base.state.path, "")
        return Comparison(base.state, now, lambda path: head.has(path) or base.has(path))

    @cached_property
    def decisions(self) -> dict[Decision, Decision]:
        """Base decision -> head decision, in both logs."""
        pairs: list[tuple[Decision, Decision]] = list(self.records.items())
        if self.entries:
            pairs += self.entries.pairs.items()
        return dict(pairs)

    def _package_labels(self) -> dict[str, str]:
        if not (self.base and self.base.card and self.head.card):
            return {}
        old, new = self.base.card.packages, self.head.card.packages
        return {old[was].label: new[now].label for was, now in self.packages.items()}
