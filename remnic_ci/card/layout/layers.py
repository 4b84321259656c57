"""Packages in dependency order, and the edges that no others imply."""

from collections.abc import Collection, Mapping

from remnic_ci.core.graphs import components


class Layers:
    def __init__(self, graph: Mapping[str, Collection[str]]) -> None:
        self._graph = graph
        self._bit = {node: 1 << number for number, node in enumerate(graph)}
        self._reach: dict[str, int] = {}
        self.height: dict[str, int] = {}
        for group in components(graph):
            targets = {target for node in group for target in graph[node]}
            reach = 0
            for target in targets:
                reach |= self._bit[target] | self._reach.get(target, 0)
            height = max((self.height[t] + 1 for t in targets.difference(group)), default=0)
            self._reach |= dict.fromkeys(group, reach)
            self.height |= dict.fromkeys(group, height)

    def essential(self, node: str, shown: Collection[str]) -> list[str]:
        """The node's edges to shown packages, less those that a longer path implies."""
        targets = [target for target in self._graph[node] if target in shown]
        implied = 0
        for target in targets:
            # Inside a cycle every edge implies every other, so none of them may excuse one.
            if not self._reach[target] & self._bit[target]:
                implied |= self._reach[target]
        return [target for target in targets if not implied & self._bit[target]]
