"""A Mermaid graph of the module map that stays legible, however large or tangled the map is."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from remnic_ci.codebase.card.layout.layers import Layers
from remnic_ci.codebase.files.modules import ROOT
from remnic_ci.codebase.imports.direction import Weights, graph_of, top_down
from remnic_ci.commands.modules.model import ModuleMap, members
from remnic_ci.core.text.escaping import mermaid_label
from remnic_ci.core.text.phrases import plural, shorten

_MOST_NODES = 20
# With so few, the modules say more than the packages.
_FEW_PACKAGES = 3
_MOST_BACK_ARROWS = 4
_LONGEST_LABEL = 48
_BACK_ARROW_COLOUR = "#cf222e"


class Picture(NamedTuple):
    mermaid: str
    # What the graph shows and leaves out.
    caption: str


def picture(found: ModuleMap, labels: Mapping[str, str]) -> Picture | None:
    """`labels` holds the short name of each module."""
    weights = Counter({(k["source"], k["target"]): k["at_runtime"] for k in found["links"]})
    weights = +weights  # Drops the links that are for types alone.
    noun = "module"
    by_package = _between_packages(found, weights)
    if len(labels) > _MOST_NODES and len(_busiest_first(by_package)) > _FEW_PACKAGES:
        weights, noun = by_package, "package"
        labels = {ROOT: "(top)"}
    nodes = _busiest_first(weights)
    if not nodes:
        return None
    shown = top_down(nodes[:_MOST_NODES], weights)
    forward, backward = _arrows(shown, weights)
    drawn_back = backward[:_MOST_BACK_ARROWS]
    caption = "An arrow is an import at runtime, unless a longer path already implies it."
    if len(nodes) > len(shown):
        caption += f" These are the busiest {len(shown)} of {plural(len(nodes), noun)}."
    if backward:
        caption += " A dotted double arrow joins two that are in a cycle."
    if len(backward) > len(drawn_back):
        caption += f" The busiest {len(drawn_back)} of {len(backward)} such pairs are drawn."
    names = {node: labels.get(node, node) for node in shown}
    return Picture(_flowchart(names, forward, drawn_back), caption)


def _between_packages(found: ModuleMap, weights: Weights) -> Counter[tuple[str, str]]:
    package_of = {module: each["path"] for each in found["packages"] for module in members(each)}
    between: Counter[tuple[str, str]] = Counter()
    for (source, target), count in weights.items():
        if package_of.get(target) not in (None, package_of[source]):
            between[package_of[source], package_of[target]] += count
    return between


def _busiest_first(weights: Weights) -> list[str]:
    traffic: Counter[str] = Counter()
    for edge, count in weights.items():
        for node in edge:
            traffic[node] += count
    return [node for node, _ in traffic.most_common()]


def _arrows(
    order: list[str], weights: Counter[tuple[str, str]]
) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
    """Those that follow the order and that no others imply, and those that run against it."""
    rank = {node: number for number, node in enumerate(order)}
    forward, backward = [], []
    for (source, target), _ in weights.most_common():
        if source not in rank or target not in rank:
            continue
        if rank[source] < rank[target]:
            forward.append((source, target))
        else:
            backward.append((source, target))
    layers = Layers(graph_of(order, forward))
    needed = [edge for edge in forward if edge[1] in layers.essential(edge[0], rank)]
    needed.sort(key=lambda edge: (rank[edge[0]], rank[edge[1]]))
    return needed, backward


def _flowchart(
    labels: dict[str, str], forward: list[tuple[str, str]], backward: list[tuple[str, str]]
) -> str:
    ids = {node: f"n{number}" for number, node in enumerate(labels)}
    rows = ["flowchart TD"]
    for node, label in labels.items():
        rows.append(f"{ids[node]}[{mermaid_label(shorten(label, _LONGEST_LABEL))}]")
    plain = [(source, target) for source, target in forward if (target, source) not in backward]
    rows += [f"{ids[source]} --> {ids[target]}" for source, target in plain]
    for number, (lower, higher) in enumerate(backward, len(plain)):
        # Written from the higher one, or Mermaid would turn the layers upside down.
        rows.append(f"{ids[higher]} <-.-> {ids[lower]}")
        rows.append(f"linkStyle {number} stroke:{_BACK_ARROW_COLOUR}")
    return "\n  ".join(rows)
