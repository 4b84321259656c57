"""The card's checks."""

from collections.abc import Iterator

from remnic_ci.codebase.card.checks.checks import CHECKS, CardOnDisk, CardSubject
from remnic_ci.core.errors import Unreadable
from remnic_ci.project.config.settings import CARD_FILE, CARD_MAX_BYTES
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.side import Side
from remnic_ci.rules.checks import Kind
from remnic_ci.rules.finding import Finding


def findings(change: Change, kind: Kind) -> Iterator[Finding]:
    head = change.head
    if head.card is None:
        return
    subject = CardSubject(head.card, head.config[CARD_MAX_BYTES], _stored_card(head))
    yield from CHECKS.run(kind, subject)


def _stored_card(side: Side) -> CardOnDisk | None:
    path = side.own_config[CARD_FILE]
    if path not in side.snapshot:
        return None
    try:
        return CardOnDisk(path, side.snapshot.text(path))
    except Unreadable:
        return CardOnDisk(path, "")
