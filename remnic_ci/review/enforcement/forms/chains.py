"""`even indirectly`: the ways from a rule's own files, through others, to what it forbids."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from typing import TypeVar

from remnic_ci.review.enforcement.index.uses import CodeIndex, Source, Use

Chain = tuple[Use, ...]
Goal = TypeVar("Goal", bound=Hashable)


def shortest_chains(
    index: CodeIndex,
    sources: list[Source],
    goal_of: Callable[[Use], Goal | None],
    leads_on: Callable[[Use], list[Source]],
) -> Iterator[tuple[Goal, Chain]]:
    """One for each goal and each source that reaches it, but not directly."""
    last_steps: dict[Goal, list[Use]] = defaultdict(list)
    steps_to: dict[Source, list[Use]] = defaultdict(list)
    reached = sources
    while reached:
        uses, reached = index.uses_by(*reached), []
        for use in uses:
            if goal := goal_of(use):
                last_steps[goal].append(use)
                continue
            for stop in leads_on(use):
                if stop not in steps_to:
                    reached.append(stop)
                steps_to[stop].append(use)

    # Going back from each goal serves all sources at once.
    for goal, last in last_steps.items():
        seen = set()
        chains: list[Chain] = [(use,) for use in last]
        for chain in chains:  # The list grows as it is walked.
            start = chain[0].source
            if start in seen:
                continue
            seen.add(start)
            if start in steps_to:
                chains += [(use, *chain) for use in steps_to[start] if use.source not in seen]
            elif len(chain) > 1:
                yield goal, chain
