"""The steps between the members of a `no cycles` rule, and the cycles that they form."""

from collections.abc import Collection
from itertools import chain
from typing import NamedTuple

from remnic_ci.codebase.imports.direction import graph_of
from remnic_ci.core.graphs import components, shortest_path


class Step(NamedTuple):
    """One member uses another."""

    importer: str
    imported: str


class Cycles:
    def __init__(self, steps: Collection[Step]) -> None:
        group_of: dict[str, int] = {}
        for number, members in enumerate(components(graph_of(chain(*steps), steps))):
            group_of |= dict.fromkeys(members, number)
        # Those that are part of some cycle.
        self.steps = {s for s in steps if group_of[s.importer] == group_of[s.imported]}
        self._graph = graph_of(group_of, self.steps)

    def shortest_through(self, step: Step) -> tuple[str, ...]:
        """Its members, starting and ending with the importer."""
        way_back = shortest_path(step.imported, step.importer, self._graph.__getitem__)
        return (step.importer, *way_back)
