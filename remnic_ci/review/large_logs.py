"""Reading very many records in a second process, while this one reads the cards."""

from functools import partial
from typing import TYPE_CHECKING

from remnic_ci.card.model import Card
from remnic_ci.core.second_process import side_by_side
from remnic_ci.review.change import Change
from remnic_ci.review.side import Side

if TYPE_CHECKING:
    from remnic_ci.adr.model import Record

# With fewer of either, sending the records back takes about as long as is won.
_MANY_RECORDS = 200
_MANY_MANIFESTS = 200


def read_large_logs(change: Change) -> None:
    """Changes no result: whatever is not read here is read when it is asked for."""
    head = change.head
    if len(head.record_files) < _MANY_RECORDS or not head.config.allows("card"):
        return
    if sum(map(len, head.scan.manifests.values())) < _MANY_MANIFESTS:
        return
    sides = [side for side in (head, change.base, change.tip) if side]
    _, records = side_by_side(partial(_cards, change), partial(_records, sides))
    for side, own in zip(sides, records, strict=True):
        side.records = own


def _cards(change: Change) -> list[Card | None]:
    return [side.card for side in (change.head, change.base) if side]


def _records(sides: list[Side]) -> list[list["Record"]]:
    """Sent together, so that a record which several sides share stays one object."""
    return [side.records for side in sides]
