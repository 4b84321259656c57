"""Which record of one snapshot is which record of another."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence

from remnic_ci.adr.model import Record
from remnic_ci.adr.names import parse_id, split

_MOST_COMPARED = 20


def pair_up(
    old: Sequence[Record], new: Sequence[Record], renames: Mapping[str, str]
) -> dict[Record, Record]:
    """By path; then by file name, number or title, where the words bear it out."""
    by_path = {record.path: record for record in new}
    pairs = {record: by_path[record.path] for record in old if record.path in by_path}
    keys: tuple[Callable[[Record], Hashable], ...] = (
        lambda r: r.document.text and (split(r.path)[1], r.document.text),
        lambda r: split(r.path)[1],
        lambda r: r.slot,
        lambda r: r.title.lower(),
        lambda r: r.slot[1:],
        lambda r: renames.get(r.path, r.path),
    )
    for key in keys if len(pairs) < len(old) else ():
        taken = set(pairs.values())
        waiting: dict[Hashable, list[Record]] = defaultdict(list)
        for record in (record for record in new if record not in taken):
            waiting[key(record)].append(record)
        for record in (record for record in old if record not in pairs):
            group = waiting.get(key(record) or None, [])
            if match := next(
                (other for other in group[:_MOST_COMPARED] if alike(record, other)), None
            ):
                pairs[record] = match
                group.remove(match)
    return pairs


def alike(one: Record, other: Record) -> bool:
    """Whether two files hold the same decision, however it has been edited."""
    same_slug = split(one.path)[1] == split(other.path)[1] and one.name and one.name.slug_start
    if same_slug or one.title.lower() == other.title.lower():
        return True
    # Records of one log share a template, so their common words prove little; phrases do.
    ours, theirs = (set(zip(r.words, r.words[1:], r.words[2:], strict=False)) for r in (one, other))
    return len(ours & theirs) * 2 > max(len(ours), len(theirs), 1)


def collisions(
    records: Sequence[Record], pairs: Mapping[Record, Record], landed: Sequence[Record]
) -> Iterator[tuple[Record, Record]]:
    """Each record that must give its id up, with the one that keeps it.

    `pairs` leads from the merge base to `records`; `landed` is what the base gained since.
    """
    old = {new for was, new in pairs.items() if was.slot[1:] == new.slot[1:]}
    on_tip: dict[Hashable, list[Record]] = defaultdict(list)
    for record in landed:
        on_tip[record.slot].append(record)

    def has_landed(record: Record) -> bool:
        same_file = (
            o
            for o in on_tip.get(record.slot, [])
            if o.path == record.path and record.name and record.name.slug_start
        )
        return any(same_file) or any(record.title == o.title for o in on_tip.get(record.slot, []))

    holders: dict[Hashable, list[Record]] = defaultdict(list)
    for record in records:
        holders[record.slot].append(record)
    for slot, group in holders.items():
        keeper, *others = sorted(group, key=lambda r: (r not in old, not has_landed(r), r.path))
        if keeper not in old and slot in on_tip and not has_landed(keeper):
            yield keeper, on_tip[slot][0]
        yield from ((other, keeper) for other in others)


class FreeNumbers:
    """Hands out numbers above the highest of each folder and prefix."""

    def __init__(self, *groups: Sequence[Record]) -> None:
        self._highest: dict[tuple[str, str], int] = defaultdict(int)
        for record in (record for group in groups for record in group):
            numbers = (record.number or 0, (record.name and record.name.number) or 0)
            self._highest[record.slot[:2]] = max(self._highest[record.slot[:2]], *numbers)

    def take(self, scope: str, prefix: str) -> int:
        self._highest[scope, prefix.lower()] += 1
        return self._highest[scope, prefix.lower()]


def with_number(record: Record, number: int) -> str:
    """The record's id, with another number written to the same width."""
    own = parse_id(record.id)
    start, end = own.digits if own and own.digits else (len(record.id), len(record.id))
    return f"{record.id[:start]}{number:0{end - start or 1}}"
