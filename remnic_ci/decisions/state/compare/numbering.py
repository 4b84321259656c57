"""Free numbers, and the entries that need one."""

from collections.abc import Iterator, Sequence
from itertools import count

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.collisions import find_collisions
from remnic_ci.decisions.state.compare.matching import pair_up, same_decision
from remnic_ci.decisions.state.model import Entry, StateFile

# AD-007, AD-007a or AD-007.1
_ID = lazy_pattern(r"(?P<lead>.*?)(?P<digits>\d+)(?:[a-z]|\.\d+)?$")


def free_ids(*versions: StateFile | None, like: Entry | None = None) -> Iterator[str]:
    """Ids above every number that any version uses, spelled as the log spells them."""
    files = [version for version in versions if version]
    if like is None:
        like = next((file.entries[-1] for file in files if file.entries), None)
    prefix, lead, width = "AD", "AD-", len("001")
    if like and (spelled := _ID.match(like.id)):
        prefix, lead, width = like.prefix, spelled["lead"], len(spelled["digits"])
    highest = 0
    for file in files:
        for entry in (*file.entries, *file.outside):
            if entry.prefix == prefix:
                highest = max(highest, entry.number or 0)
    return (lead + str(number).zfill(width) for number in count(highest + 1))


def collisions(
    entries: Sequence[Entry], base: StateFile | None, tip: StateFile | None
) -> Iterator[tuple[Entry, Entry]]:
    """Each entry that must give its number up, with the entry that keeps it."""
    pairs = pair_up(base.entries if base else (), entries)
    return find_collisions(
        entries,
        established={new for old, new in pairs.items() if old.slot == new.slot},
        on_tip=tip.entries if tip else (),
        slot_of=lambda entry: entry.slot,
        same=same_decision,
    )
