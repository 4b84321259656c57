"""The steps between the members of a `no cycles` rule, and the cycles that they form."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from remnic_ci.core.graphs import components, shortest_path


class Step(NamedTuple):
    """One member uses another."""

    importer: str
    imported: str


class Cycles:
    def __init__(self, steps: Collection[Step]) -> None:
        group_of: dict[str, int] = {}
        for number, members in enumerate(components(_graph(steps))):
            group_of |= dict.fromkeys(members, number)
        # Those that are part of some cycle.
        self.steps = {s for s in steps if group_of[s.importer] == group_of[s.imported]}
        self._graph = _graph(self.steps)

    def shortest_through(self, step: Step) -> tuple[str, ...]:
        """Its members, starting and ending with the importer."""
        way_back = shortest_path(step.imported, step.importer, self._graph.__getitem__)
        return (step.importer, *way_back)


def _graph(steps: Iterable[Step]) -> dict[str, list[str]]:
    graph: dict[str, list[str]] = {}
    for importer, imported in steps:
        graph.setdefault(importer, []).append(imported)
    return graph
