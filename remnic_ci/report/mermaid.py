"""Mermaid flowcharts. Node ids are synthetic, since a name such as `end` is a keyword."""

from collections.abc import Sequence
from typing import NamedTuple

from remnic_ci.core.text.escaping import mermaid_label
from remnic_ci.core.text.phrases import shorten

MOST_EDGES = 100
_LONGEST_LABEL = 70
_ARROWS = {"added": "==>", "removed": "-.->", "changed": "==>"}
_COLOURS = {"added": "#2da44e", "removed": "#cf222e", "changed": "#bf8700"}


class Node(NamedTuple):
    key: str
    label: str


class Arrow(NamedTuple):
    source: Node
    target: Node
    # What the change did to it, if anything.
    action: str = ""


def flowchart(arrows: Sequence[Arrow], left_out: int = 0) -> str:
    if not arrows:
        return ""
    ids: dict[str, str] = {}
    nodes, links, styles = [], [], []
    for number, (source, target, action) in enumerate(arrows):
        for node in (source, target):
            if node.key not in ids:
                ids[node.key] = f"n{len(ids)}"
                label = mermaid_label(shorten(node.label, _LONGEST_LABEL))
                nodes.append(f"{ids[node.key]}[{label}]")
        line = "-->"
        if action:
            line = f"{_ARROWS[action]}|{action}|"
            styles.append(f"linkStyle {number} stroke:{_COLOURS[action]}")
        links.append(f"{ids[source.key]} {line} {ids[target.key]}")
    if left_out > 0:
        nodes.append(f'more["{left_out} more edges not drawn"]')
    return "\n  ".join(["flowchart LR", *nodes, *links, *styles])
