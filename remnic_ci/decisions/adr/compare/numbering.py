"""Free numbers, and the records that need one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from remnic_ci.decisions.adr.names import parse_id, parse_name, with_digits
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.collisions import find_collisions


class FreeNumbers:
    """Hands out numbers above the highest of each folder and prefix."""

    def __init__(self, *groups: Sequence[Record]) -> None:
        self._highest: dict[tuple[str, str], int] = defaultdict(int)
        for record in chain(*groups):
            series = record.scope, record.designation.name
            numbers = (self._highest[series], record.number or 0, record.file_number or 0)
            self._highest[series] = max(numbers)

    def take(self, scope: str, prefix: str) -> int:
        series = scope, prefix.lower()
        self._highest[series] += 1
        return self._highest[series]


def collisions(
    records: Sequence[Record], pairs: Mapping[Record, Record], landed: Sequence[Record]
) -> Iterator[tuple[Record, Record]]:
    """Each record that must give its id up, with the one that keeps it.

    `pairs` leads from the merge base to `records`; `landed` is what the base gained since.
    """
    return find_collisions(
        sorted(records, key=lambda record: record.path),
        established={new for old, new in pairs.items() if old.designation == new.designation},
        on_tip=landed,
        slot_of=lambda record: record.slot,
        same=_same_record,
    )


def with_number(record: Record, number: int) -> str:
    """The record's id, with another number written to the same width."""
    own = parse_id(record.id) or parse_name(record.id)
    if own is None or own.digits is None:
        return f"{record.id}{number}"
    return with_digits(record.id[: own.digits.end], own.digits, number)


def _same_record(one: Record, other: Record) -> bool:
    return one.title == other.title or (one.has_slug and one.path == other.path)
