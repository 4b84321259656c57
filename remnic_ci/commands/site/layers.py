"""A graph in layers. The browser wraps each layer to its width, so no labels overlap."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from remnic_ci.codebase.card.layout.layers import Layers
from remnic_ci.codebase.imports.direction import Weights, graph_of, top_down
from remnic_ci.core.graphs import components

# Inside a cycle, so many of a node's imports say what stands below it.
_MAIN_IMPORTS = 3
# More imports against the layers than this would hide the layers.
_MOST_UPWARD = 8


class Layout(NamedTuple):
    # The top one first. A node with no import in or out is in none.
    layers: list[list[str]]
    # The edges to draw at first: those that no longer path implies, and those that close cycles.
    outline: set[tuple[str, str]]


def lay_out(nodes: Sequence[str], weights: Weights, at_runtime: Weights) -> Layout:
    order = top_down(nodes, at_runtime)
    downward = _downward(order, weights, at_runtime)
    stack = Layers(downward)
    outline = {(node, below) for node in nodes for below in stack.essential(node, downward)}
    above = graph_of(nodes, sorted((below, node) for node, below in outline))
    connected = {node for edge in weights for node in edge}
    height: dict[str, int] = {}
    rows: dict[int, list[str]] = {}
    for node in filter(connected.__contains__, order):
        # Right under its lowest importer, which keeps the edges short.
        height[node] = min((height[each] - 1 for each in above[node]), default=stack.height[node])
        rows.setdefault(height[node], []).append(node)
    layers = [rows[level] for level in sorted(rows, reverse=True)]
    for neighbours, sweep in ((above, 1), (graph_of(nodes, sorted(outline)), -1), (above, 1)):
        _untangle(layers[::sweep], neighbours)
    upward = {edge for edge in at_runtime if height[edge[0]] <= height[edge[1]]}
    if len(upward) <= _MOST_UPWARD:
        outline |= upward
    # No node may seem to have no edge.
    for node in sorted(connected.difference(*outline)):
        outline.add(max((edge for edge in weights if node in edge), key=weights.__getitem__))
    return Layout(layers, outline)


def _downward(order: Sequence[str], weights: Weights, at_runtime: Weights) -> dict[str, list[str]]:
    """The edges that follow the order. With all of a large cycle's, each layer would hold one."""
    place = {node: number for number, node in enumerate(order)}
    groups = components(graph_of(order, at_runtime))
    group_of = {node: number for number, group in enumerate(groups) for node in group}
    downward: dict[str, list[str]] = {node: [] for node in order}
    imported = set()
    for source, target in sorted(weights, key=lambda edge: (-weights[edge], edge)):
        is_main = len(downward[source]) < _MAIN_IMPORTS or target not in imported
        if place[source] < place[target] and (is_main or group_of[source] != group_of[target]):
            downward[source].append(target)
            imported.add(target)
    return downward


def _untangle(layers: Sequence[list[str]], neighbours: dict[str, list[str]]) -> None:
    """Sort each layer by where its nodes' neighbours stand in the layers before it."""
    across: dict[str, float] = {}
    for layer in layers:
        wanted = {
            node: fmean([across[each] for each in neighbours[node]] or [index - len(layer) / 2])
            for index, node in enumerate(layer)
        }
        layer.sort(key=wanted.__getitem__)
        across |= {node: index - len(layer) / 2 for index, node in enumerate(layer)}
