"""The main direction of a graph with cycles, so that even a tangle can be laid out."""

from collections.abc import Iterable, Mapping

from remnic_ci.core.graphs import components

# (source, target) -> how many imports.
Weights = Mapping[tuple[str, str], int]


def graph_of(nodes: Iterable[str], edges: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """Edges that leave the nodes are dropped."""
    graph: dict[str, list[str]] = {node: [] for node in nodes}
    for source, target in edges:
        if source in graph and target in graph:
            graph[source].append(target)
    return graph


def top_down(nodes: Iterable[str], weights: Weights) -> list[str]:
    """Importers first. In a cycle, those first that import more than they are imported."""
    graph = graph_of(sorted(nodes, reverse=True), weights)
    order: list[str] = []
    for group in reversed(components(graph)):
        outgoing = dict.fromkeys(group, 0)
        incoming = dict.fromkeys(group, 0)
        for source in group:
            for target in graph[source]:
                if target in incoming:
                    outgoing[source] += weights[source, target]
                    incoming[target] += weights[source, target]
        share = {node: incoming[node] / (incoming[node] + outgoing[node] or 1) for node in group}
        order += sorted(group, key=share.__getitem__)
    return order
