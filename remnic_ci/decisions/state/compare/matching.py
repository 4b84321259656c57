"""Which entry of one version is which entry of another."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence

from remnic_ci.core.text.tokens import STRIKE
from remnic_ci.decisions.pairing import pair_by_keys
from remnic_ci.decisions.state.compare.alterations import in_usual_order
from remnic_ci.decisions.state.model import Entry


def pair_up(old: Sequence[Entry], new: Sequence[Entry]) -> dict[Entry, Entry]:
    """By number and words; then by words alone, as a renumbering; then by number alone."""
    old_holders = Counter(entry.slot for entry in old)
    new_holders = Counter(entry.slot for entry in new)

    def statement_of_a_displaced(entry: Entry) -> tuple[str, ...]:
        # With an intact number, equal statements are a coincidence or a copy, not a move.
        if old_holders[entry.slot] == new_holders[entry.slot] == 1:
            return ()
        return tuple(entry.statement)

    keys: list[Callable[[Entry], Hashable]] = [
        lambda entry: (entry.slot, entry.text.rstrip()),
        lambda entry: (entry.slot, _all_words(entry)),
        lambda entry: entry.identity,
        _all_words,
        statement_of_a_displaced,
        lambda entry: entry.slot,
    ]
    return pair_by_keys(old, new, keys)


def same_decision(one: Entry, other: Entry) -> bool:
    return one.statement == other.statement


def _all_words(entry: Entry) -> tuple[str, ...]:
    found: list[str] = []
    for name in in_usual_order(entry.words_by_field):
        found += entry.words_by_field[name]
    return tuple(word for word in found if word != STRIKE)
