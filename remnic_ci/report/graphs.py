"""The report's graphs: what a change did to the architecture, and which decision replaced which."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from remnic_ci.core.paths import parent
from remnic_ci.core.text.phrases import shorten
from remnic_ci.report.mermaid import MOST_EDGES, Arrow, Node, flowchart
from remnic_ci.report.model import Report, ReportedDecision
from remnic_ci.report.rows import shared_folder, subject_of

_MOST_NEIGHBOURS = 10
_LONGEST_TITLE = 40


def edge_graph(report: Report, most: int = MOST_EDGES) -> str:
    """The changed edges, with a few unchanged ones around them for bearings."""
    changed = list(_changed_edges(report))
    if not changed:
        return ""
    room = max(0, min(_MOST_NEIGHBOURS, most - len(changed)))
    around = _neighbours(report, changed)
    return flowchart([*changed[:most], *around[:room]], left_out=len(changed) - most)


def module_graph(report: Report, most: int = MOST_EDGES) -> str:
    """The new cycles. Of each, only the first import is new."""
    cycles = [each["modules"] for each in report["module_changes"] if each["kind"] == "cycle"]
    actions = {pair: "" for cycle in cycles for pair in pairwise(cycle)}
    actions |= {(cycle[0], cycle[1]): "added" for cycle in cycles}
    folder = shared_folder([module for cycle in cycles for module in cycle])
    nodes = {name: Node(name, name.removeprefix(folder)) for cycle in cycles for name in cycle}
    arrows = [Arrow(nodes[one], nodes[other], action) for (one, other), action in actions.items()]
    return flowchart(arrows[:most], left_out=len(arrows) - most)


def supersession_graph(report: Report) -> str:
    """Arrows lead from the old decision to the one that replaces it."""
    holders: dict[str, list[ReportedDecision]] = defaultdict(list)
    for decision in report["decisions"]:
        holders[decision["id"]].append(decision)
    arrows = []
    for old in report["decisions"]:
        for newer_id in old["superseded_by"]:
            if holders[newer_id]:
                new = _nearest(holders[newer_id], old)
                arrows.append(Arrow(_decision_node(old), _decision_node(new)))
    return flowchart(arrows[-MOST_EDGES:], left_out=len(arrows) - MOST_EDGES)


def _changed_edges(report: Report) -> Iterator[Arrow]:
    for change in report["changes"]:
        if change["kind"] == "edge":
            source = Node(change["manifest"] or "", change["package"] or "")
            target = Node(change["target_manifest"] or "", subject_of(change))
            yield Arrow(source, target, change["action"])


def _neighbours(report: Report, changed: list[Arrow]) -> list[Arrow]:
    """The unchanged edges that touch a changed one, those that leave it first."""
    drawn = {(arrow.source.key, arrow.target.key) for arrow in changed}
    ends = {key for pair in drawn for key in pair}
    touching = [a for a in _runtime_edges(report) if a.source.key in ends or a.target.key in ends]
    around = [arrow for arrow in touching if (arrow.source.key, arrow.target.key) not in drawn]
    return sorted(around, key=lambda a: (a.source.key not in ends, a.target.key not in ends))


def _runtime_edges(report: Report) -> Iterator[Arrow]:
    if report["card"] is None:
        return
    packages = [package for package in report["card"]["packages"] if not package["auxiliary"]]
    nodes = {}
    for package in packages:
        manifest = package["manifest"]
        nodes[manifest] = Node(manifest, package["name"] or parent(manifest) or ".")
    for package in packages:
        for edge in package["depends_on"]:
            if edge["scope"] == "runtime" and edge["manifest"] in nodes:
                yield Arrow(nodes[package["manifest"]], nodes[edge["manifest"]])


def _nearest(holders: list[ReportedDecision], old: ReportedDecision) -> ReportedDecision:
    """Several logs may use one id, and a successor is most likely in the same folder."""
    return min(holders, key=lambda holder: parent(holder["path"]) != parent(old["path"]))


def _decision_node(decision: ReportedDecision) -> Node:
    title = shorten(decision["title"].replace("`", ""), _LONGEST_TITLE)
    return Node(f"{decision['path']}:{decision['line']}", f"{decision['id']} {title}")
