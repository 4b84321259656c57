"""Directed graphs, without recursion: a log can chain thousands of decisions."""

from collections.abc import Collection, Iterator, Mapping

Graph = Mapping[str, Collection[str]]


def components(graph: Graph) -> list[list[str]]:
    """Strongly connected components (Tarjan), each after all those that it points to."""
    order: dict[str, int] = {}
    lowest: dict[str, int] = {}
    open_nodes: list[str] = []
    found: list[list[str]] = []
    trail: list[tuple[str, Iterator[str], int]] = []

    def enter(node: str) -> None:
        order[node] = lowest[node] = len(order)
        trail.append((node, iter(graph.get(node, ())), len(open_nodes)))
        open_nodes.append(node)

    for start in graph:
        if start not in order:
            enter(start)
        while trail:
            node, targets, depth = trail[-1]
            target = next(targets, None)
            if target is None:
                trail.pop()
                if lowest[node] == order[node]:
                    found.append(sorted(open_nodes[depth:]))
                    for closed in open_nodes[depth:]:
                        del lowest[closed]
                    del open_nodes[depth:]
                else:
                    above = trail[-1][0]
                    lowest[above] = min(lowest[above], lowest[node])
            elif target not in order:
                enter(target)
            elif target in lowest:
                lowest[node] = min(lowest[node], order[target])
    return found


def cycles(graph: Graph) -> list[list[str]]:
    """Each group of nodes that reach themselves."""
    groups = components(graph)
    return sorted(g for g in groups if len(g) > 1 or g[0] in graph.get(g[0], ()))
