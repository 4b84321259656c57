"""The card's checks."""

from collections.abc import Iterator
from contextlib import suppress

from remnic_ci.card import rules
from remnic_ci.config.settings import CARD_FILE
from remnic_ci.core.errors import Unreadable
from remnic_ci.review.change import Change
from remnic_ci.rules.checks import Kind
from remnic_ci.rules.finding import Finding


def findings(change: Change, kind: Kind) -> Iterator[Finding]:
    head = change.head
    if head.card is None or kind is Kind.CHANGE:
        return
    yield from rules.unreadable_manifests(head.card)
    yield from rules.runtime_cycles(head.card)
    stored, path = "", head.own_config[CARD_FILE]
    if path in head.snapshot:
        with suppress(Unreadable):
            stored = head.snapshot.text(path)
        yield from rules.stale(path, stored, head.card_text.text)
