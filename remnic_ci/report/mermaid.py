"""Mermaid graphs. Node ids are synthetic, since a name such as `end` is a keyword."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from remnic_ci.core.paths import parent
from remnic_ci.report.model import Report
from remnic_ci.report.summary import edge_target
from remnic_ci.text.escaping import mermaid_label
from remnic_ci.text.phrases import shorten

MOST_EDGES = 100
_MOST_NEIGHBOURS = 10
_ARROWS = {"added": "==>", "removed": "-.->", "changed": "==>"}
_COLOURS = {"added": "#2da44e", "removed": "#cf222e", "changed": "#bf8700"}


class Node(NamedTuple):
    key: str
    label: str


class Edge(NamedTuple):
    source: Node
    target: Node
    action: str = ""


def edge_graph(report: Report, most: int = MOST_EDGES) -> str:
    """The changed edges, with a few unchanged ones around them for bearings."""
    changed = [
        Edge(
            Node(c["manifest"] or "", c["package"] or ""),
            Node(c["target_manifest"] or "", edge_target(c)),
            c["action"],
        )
        for c in report["changes"]
        if c["kind"] == "edge"
    ]
    if not changed:
        return ""
    ends = {node.key for edge in changed for node in edge[:2]}
    drawn = {(edge.source.key, edge.target.key) for edge in changed}
    around = [
        e
        for e in _runtime_edges(report)
        if {e.source.key, e.target.key} & ends and (e.source.key, e.target.key) not in drawn
    ]
    around.sort(key=lambda edge: (edge.source.key not in ends, edge.target.key not in ends))
    room = max(0, min(_MOST_NEIGHBOURS, most - len(changed)))
    return _flowchart([*changed[:most], *around[:room]], len(changed) - most)


def supersession_graph(report: Report) -> str:
    """Arrows lead from the old decision to the one that replaces it."""
    holders: dict[str, list[tuple[str, Node]]] = {}
    for d in report["decisions"]:
        node = Node(
            f"{d['path']}:{d['line']}", f"{d['id']} {shorten(d['title'].replace('`', ''), 40)}"
        )
        holders.setdefault(d["id"], []).append((parent(d["path"]), node))
    edges = []
    for d in report["decisions"]:
        for newer in d["superseded_by"]:
            own = next(n for _, n in holders[d["id"]] if n.key == f"{d['path']}:{d['line']}")
            nearest = min(
                holders.get(newer, []), key=lambda h: h[0] != parent(d["path"]), default=None
            )
            edges += [Edge(own, nearest[1])] if nearest else []
    return _flowchart(edges[-MOST_EDGES:], len(edges) - MOST_EDGES) if edges else ""


def _runtime_edges(report: Report) -> Iterator[Edge]:
    packages = (
        [p for p in report["card"]["packages"] if not p["auxiliary"]] if report["card"] else []
    )
    nodes = {
        p["manifest"]: Node(p["manifest"], p["name"] or parent(p["manifest"]) or ".")
        for p in packages
    }
    for package in packages:
        for edge in package["depends_on"]:
            if edge["scope"] == "runtime" and edge["manifest"] in nodes:
                yield Edge(nodes[package["manifest"]], nodes[edge["manifest"]])


def _flowchart(edges: Iterable[Edge], left_out: int) -> str:
    ids: dict[str, str] = {}
    nodes, links, styles = [], [], []
    for number, (source, target, action) in enumerate(edges):
        for node in (source, target):
            if node.key not in ids:
                ids[node.key] = f"n{len(ids)}"
                nodes.append(f"{ids[node.key]}[{mermaid_label(shorten(node.label, 70))}]")
        arrow = f"{_ARROWS[action]}|{action}|" if action else "-->"
        links.append(f"{ids[source.key]} {arrow} {ids[target.key]}")
        styles += [f"linkStyle {number} stroke:{_COLOURS[action]}"] if action else []
    nodes += [f'more["{left_out} more edges not drawn"]'] if left_out > 0 else []
    return "\n  ".join(["flowchart LR", *nodes, *links, *styles])
