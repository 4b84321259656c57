"""Free numbers, and the entries that need one."""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from remnic_ci.state.matching import pair_up, same_decision
from remnic_ci.state.model import Entry, StateFile


def free_ids(*versions: StateFile | None, like: Entry | None = None) -> Iterator[str]:
    """Ids above every number that any version uses, spelled as the log spells them."""
    files = [version for version in versions if version]
    like = like or next((file.entries[-1] for file in files if file.entries), None)
    prefix = like.prefix if like else "AD"
    entries = [e for file in files for e in (*file.entries, *file.strays) if e.prefix == prefix]
    spelled = re.match(r"(.*?)(\d+)(?:[a-z]|\.\d+)?$", like.id if like else "AD-001")
    lead, width = (spelled[1], len(spelled[2])) if spelled else ("AD-", 3)
    highest = max((entry.slot[1] for entry in entries), default=0)
    return (f"{lead}{number:0{width}}" for number in count(highest + 1))


def collisions(
    entries: Sequence[Entry], base: StateFile | None, tip: StateFile | None
) -> Iterator[tuple[Entry, Entry]]:
    """Each entry that must give its number up, with the entry that keeps it."""
    old = (
        {new for was, new in pair_up(base.entries, entries).items() if was.slot == new.slot}
        if base
        else set()
    )
    on_tip: dict[tuple[str, int, str], list[Entry]] = {}
    for entry in tip.entries if tip else ():
        on_tip.setdefault(entry.slot, []).append(entry)

    def landed(entry: Entry) -> bool:
        return any(same_decision(entry, other) for other in on_tip.get(entry.slot, [])[:50])

    holders: dict[tuple[str, int, str], list[Entry]] = {}
    for entry in entries:
        holders.setdefault(entry.slot, []).append(entry)
    for slot, group in holders.items():
        if len(group) > 1:
            group.sort(key=lambda entry: (entry not in old, not landed(entry)))
        keeper, *others = group
        if keeper not in old and slot in on_tip and not landed(keeper):
            yield keeper, on_tip[slot][0]
        yield from ((other, keeper) for other in others)
