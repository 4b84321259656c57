"""Of the decisions that share a number, which one keeps it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator

from remnic_ci.decisions.pairing import AnyDecision

# It keeps the time linear where a whole log shares one number.
_MOST_COMPARED = 50


def find_collisions(
    decisions: Iterable[AnyDecision],
    *,
    established: Collection[AnyDecision],
    on_tip: Iterable[AnyDecision],
    slot_of: Callable[[AnyDecision], Hashable],
    same: Callable[[AnyDecision, AnyDecision], bool],
) -> Iterator[tuple[AnyDecision, AnyDecision]]:
    """Each decision that must give its number up, with the one that keeps it.

    The keeper is one that was `established` with that number at the merge base, else the one
    that the base branch has now, else the first.
    """
    tip_holders = _by_slot(on_tip, slot_of)

    def has_landed(decision: AnyDecision) -> bool:
        others = tip_holders.get(slot_of(decision), [])[:_MOST_COMPARED]
        return any(same(decision, other) for other in others)

    def weakness_of_claim(decision: AnyDecision) -> tuple[bool, bool]:
        return decision not in established, not has_landed(decision)

    for slot, holders in _by_slot(decisions, slot_of).items():
        if len(holders) > 1:
            holders.sort(key=weakness_of_claim)
        keeper, *others = holders
        if slot in tip_holders and keeper not in established and not has_landed(keeper):
            yield keeper, tip_holders[slot][0]
        for other in others:
            yield other, keeper


def _by_slot(
    decisions: Iterable[AnyDecision], slot_of: Callable[[AnyDecision], Hashable]
) -> dict[Hashable, list[AnyDecision]]:
    holders = defaultdict(list)
    for decision in decisions:
        holders[slot_of(decision)].append(decision)
    return holders
