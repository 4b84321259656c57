"""Packages in dependency order, and the edges that no others imply."""

from collections.abc import Collection, Mapping

from remnic_ci.core.graphs import components


class Layers:
    def __init__(self, graph: Mapping[str, Collection[str]]) -> None:
        self._graph = graph
        # A set of nodes is an integer with one bit for each: real sets would take gigabytes
        # for a chain of some thousand packages.
        self._bit = {node: 1 << number for number, node in enumerate(graph)}
        self._reachable: dict[str, int] = {}
        # The length of the longest path down from each node. A cycle counts as one node.
        self.height: dict[str, int] = {}
        for group in components(graph):
            self._add(group)

    def essential(self, node: str, shown: Collection[str]) -> list[str]:
        """The node's edges to shown packages, less those that a longer path implies."""
        targets = [target for target in self._graph[node] if target in shown]
        implied = 0
        for target in targets:
            # Inside a cycle every edge implies every other, so none of them may excuse one.
            if not self._is_in_cycle(target):
                implied |= self._reachable[target]
        return [target for target in targets if not implied & self._bit[target]]

    def _add(self, group: list[str]) -> None:
        """One node or one cycle. All that it points to outside itself is already added."""
        reachable = height = 0
        for node in group:
            for target in self._graph[node]:
                reachable |= self._bit[target]
                if target in self.height:
                    reachable |= self._reachable[target]
                    height = max(height, self.height[target] + 1)
        for node in group:
            self._reachable[node] = reachable
            self.height[node] = height

    def _is_in_cycle(self, node: str) -> bool:
        return bool(self._reachable[node] & self._bit[node])
