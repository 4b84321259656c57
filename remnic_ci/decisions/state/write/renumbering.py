"""Giving the entries whose number is taken a free one."""

from collections.abc import Iterator
from typing import NamedTuple

from remnic_ci.decisions.state.compare.matching import pair_up
from remnic_ci.decisions.state.compare.numbering import collisions, free_ids
from remnic_ci.decisions.state.ids import id_at
from remnic_ci.decisions.state.model import Entry, StateFile


class Renumbering(NamedTuple):
    entry: Entry
    new_id: str
    # False if the other holder is as new, or as old: a citation could then mean either.
    citations_follow: bool

    @property
    def new_number(self) -> int:
        parsed = id_at(self.new_id, 0, len(self.new_id))
        assert parsed, "it is spelled like an id that was read"
        return parsed.slot.number


def renumberings(
    state: StateFile, base: StateFile | None, tip: StateFile | None, *others: StateFile | None
) -> list[Renumbering]:
    """The branch's own collisions; with none, the older ones. `others` has numbers to avoid."""
    added = set(state.entries)
    if base:
        added -= set(pair_up(base.entries, state.entries).values())
    every_collision = list(collisions(state.entries, base, tip))
    own = [(entry, keeper) for entry, keeper in every_collision if entry in added]
    free: dict[str, Iterator[str]] = {}
    found = []
    for entry, keeper in own or every_collision:
        if entry.prefix not in free:
            free[entry.prefix] = free_ids(state, base, tip, *others, like=entry)
        only_it_is_new = entry in added and keeper not in added
        found.append(Renumbering(entry, next(free[entry.prefix]), only_it_is_new))
    return found
