"""Directed graphs, without recursion: a log can chain thousands of decisions."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

Graph = Mapping[str, Collection[str]]


def components(graph: Graph) -> list[list[str]]:
    """The groups of nodes that reach each other, each after all those that it points to."""
    search = _ComponentSearch(graph)
    for node in graph:
        search.explore(node)
    return search.components


def cycles(graph: Graph) -> list[list[str]]:
    """Each group of nodes that reach themselves."""
    found = []
    for group in components(graph):
        first = group[0]
        if len(group) > 1 or first in graph.get(first, ()):
            found.append(group)
    return sorted(found)


def shortest_path(start: str, goal: str, targets_of: Callable[[str], Iterable[str]]) -> list[str]:
    """The nodes from `start` to `goal`, or none. Only nodes on the way are asked for targets."""
    reached_from = {start: start}
    waiting = deque([start])
    while waiting and goal not in reached_from:
        node = waiting.popleft()
        for target in sorted(targets_of(node)):
            if target not in reached_from:
                reached_from[target] = node
                waiting.append(target)
    if goal not in reached_from:
        return []
    path = [goal]
    while path[-1] != start:
        path.append(reached_from[path[-1]])
    return path[::-1]


class _Visit(NamedTuple):
    node: str
    targets_left: Iterator[str]
    # Where the node stands among those that have no component yet.
    position: int


class _ComponentSearch:
    """Tarjan's depth-first search for strongly connected components."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._visit_number: dict[str, int] = {}
        # For each node with no component yet, the earliest visit that it is known to reach.
        self._earliest: dict[str, int] = {}
        self._unplaced: list[str] = []
        self._trail: list[_Visit] = []
        self.components: list[list[str]] = []

    def explore(self, start: str) -> None:
        if start not in self._visit_number:
            self._enter(start)
        while self._trail:
            visit = self._trail[-1]
            target = next(visit.targets_left, None)
            if target is None:
                self._leave()
            elif target not in self._visit_number:
                self._enter(target)
            elif target in self._earliest:
                self._note_reach(visit.node, self._visit_number[target])

    def _enter(self, node: str) -> None:
        number = len(self._visit_number)
        self._visit_number[node] = number
        self._earliest[node] = number
        self._trail.append(_Visit(node, iter(self._graph.get(node, ())), len(self._unplaced)))
        self._unplaced.append(node)

    def _leave(self) -> None:
        visit = self._trail.pop()
        earliest = self._earliest[visit.node]
        if earliest < self._visit_number[visit.node]:
            self._note_reach(self._trail[-1].node, earliest)
            return
        # It reaches nothing visited before it, so it and those after it are one component.
        members = self._unplaced[visit.position :]
        del self._unplaced[visit.position :]
        for member in members:
            del self._earliest[member]
        self.components.append(sorted(members))

    def _note_reach(self, node: str, visit_number: int) -> None:
        self._earliest[node] = min(self._earliest[node], visit_number)
