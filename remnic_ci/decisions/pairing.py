"""Which decision of one version of a log is which decision of another."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import islice
from typing import TypeVar

from remnic_ci.decisions.model import Decision

AnyDecision = TypeVar("AnyDecision", bound=Decision)

# It keeps the time linear where a whole log shares one key.
_MOST_COMPARED = 20


def pair_by_keys(
    old: Sequence[AnyDecision],
    new: Sequence[AnyDecision],
    keys: Iterable[Callable[[AnyDecision], Hashable]],
    confirm: Callable[[AnyDecision, AnyDecision], bool] = lambda _old, _new: True,
) -> dict[AnyDecision, AnyDecision]:
    """Each key in turn pairs those that have no partner yet. An empty key pairs nothing."""
    pairs: dict[AnyDecision, AnyDecision] = {}
    for key in keys:
        unpaired = [decision for decision in old if decision not in pairs]
        if not unpaired:
            break
        taken = set(pairs.values())
        waiting: dict[Hashable, deque[AnyDecision]] = defaultdict(deque)
        for decision in new:
            if decision not in taken and (value := key(decision)):
                waiting[value].append(decision)
        for decision in unpaired:
            candidates = waiting[key(decision)]
            for candidate in islice(candidates, _MOST_COMPARED):
                if confirm(decision, candidate):
                    pairs[decision] = candidate
                    candidates.remove(candidate)
                    break
    return {decision: pairs[decision] for decision in old if decision in pairs}
