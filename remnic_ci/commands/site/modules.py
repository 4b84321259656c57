"""The Modules view: one graph of the whole, and one for each package that is folded in it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import NamedTuple

from remnic_ci.codebase.files.modules import ROOT, Module
from remnic_ci.codebase.imports.direction import graph_of
from remnic_ci.codebase.imports.graph import ModuleLink
from remnic_ci.commands.site.layers import lay_out
from remnic_ci.core.graphs import cycles
from remnic_ci.core.paths import ancestors, name_of, parent, relative_to

# The address of the whole graph.
WHOLE = "modules"
_MOST_UNFOLDED = 30
# A larger package folds by its folders.
_LARGEST_FOLD = 80
_MOST_NEIGHBOURS = 10
_LONGEST_LABEL = 36


@dataclass(eq=False)
class Node:
    """A module, or a fold: a package or folder that stands for several."""

    address: str
    path: str
    modules: list[str]
    # The graph that opens when it is chosen.
    graph: str
    # A package's only module goes by the package's folder.
    label: str = ""

    @property
    def is_fold(self) -> bool:
        return len(self.modules) > 1


@dataclass(eq=False)
class Edge:
    source: Node
    target: Node
    links: list[ModuleLink] = field(default_factory=list)
    in_cycle: bool = False
    # The others appear when one of their ends is chosen.
    always_shown: bool = False

    @cached_property
    def count(self) -> int:
        return sum(len(link.imports) for link in self.links)

    @cached_property
    def at_runtime(self) -> int:
        return sum(len(link.at_runtime) for link in self.links)

    @property
    def address(self) -> str:
        return f"{self.source.address}::{self.target.address}"

    @property
    def graph(self) -> str:
        """The one that opens when it is chosen."""
        modules = [node for node in (self.source, self.target) if not node.is_fold]
        return next((node.graph for node in modules if node.graph != WHOLE), WHOLE)


class Graph(NamedTuple):
    address: str
    # The folder that its labels leave out.
    prefix: str
    layers: list[list[Node]]
    unconnected: list[Node]
    # Outside a fold: the parts that only import from it, and those that it imports.
    importers: list[Node]
    imported: list[Node]
    edges: list[Edge]


class ModulesView:
    def __init__(self, modules: Mapping[str, Module], links: list[ModuleLink]) -> None:
        self.modules = modules
        self.cycles = _cycles((link.source, link.target) for link in links if link.at_runtime)
        self.nodes = {path: Node(f"module:{path}", path, [path], WHOLE) for path in modules}
        # Each module, as the whole graph shows it.
        self.parts = dict(self.nodes)
        self.folds: list[Node] = []
        for folder, paths in _folds(modules.values()).items():
            if len(paths) == 1:
                if folder == modules[paths[0]].package:
                    self.nodes[paths[0]].label = folder
                continue
            fold = Node(f"package:{folder}", folder, paths, graph=f"package:{folder}")
            self.folds.append(fold)
            for path in paths:
                self.parts[path], self.nodes[path].graph = fold, fold.address
        self.graphs = [self._graph(WHOLE, list(dict.fromkeys(self.parts.values())), links)]
        touching = defaultdict(list)
        for link in links:
            for part in {self.parts[link.source], self.parts[link.target]}:
                touching[part].append(link)
        for fold in self.folds:
            inside = [self.nodes[path] for path in fold.modules]
            self.graphs.append(self._graph(fold.address, inside, touching[fold]))
        between_modules = self._edges(links, self.nodes)
        drawn = [edge for graph in self.graphs for edge in graph.edges]
        self.edges = {edge.address: edge for edge in (*between_modules, *drawn)}
        # A module's are with other modules, and a fold's with the other parts.
        self.imports: dict[Node, list[Edge]] = defaultdict(list)
        self.importers: dict[Node, list[Edge]] = defaultdict(list)
        for edges, of_folds in ((between_modules, False), (self.graphs[0].edges, True)):
            for edge in edges:
                if edge.source.is_fold == of_folds:
                    self.imports[edge.source].append(edge)
                if edge.target.is_fold == of_folds:
                    self.importers[edge.target].append(edge)

    def _edges(self, links: Iterable[ModuleLink], node_of: Mapping[str, Node]) -> list[Edge]:
        """The heaviest first."""
        edges: dict[tuple[Node, Node], Edge] = {}
        for link in sorted(links, key=lambda link: -len(link.imports)):
            ends = node_of[link.source], node_of[link.target]
            if ends[0] is not ends[1]:
                edge = edges.setdefault(ends, Edge(*ends))
                edge.links.append(link)
                if link.target in self.cycles.get(link.source, ()) and link.at_runtime:
                    edge.in_cycle = True
        return sorted(edges.values(), key=lambda edge: -edge.count)

    def _graph(self, address: str, nodes: list[Node], links: list[ModuleLink]) -> Graph:
        opened = {node.path: node for node in nodes if not node.is_fold}
        edges = self._edges(links, self.parts | opened)
        own = {node.address: node for node in nodes}
        by_ends = {(edge.source.address, edge.target.address): edge for edge in edges}
        inner = {ends: edge for ends, edge in by_ends.items() if own.keys() >= set(ends)}
        at_runtime = {ends: edge.at_runtime for ends, edge in inner.items() if edge.at_runtime}
        layout = lay_out(list(own), {ends: edge.count for ends, edge in inner.items()}, at_runtime)
        # Packages can be in a cycle though none of their modules is.
        own_cycles = _cycles(at_runtime)
        for source, target in at_runtime:
            inner[source, target].in_cycle |= target in own_cycles.get(source, ())
        for ends in layout.outline:
            inner[ends].always_shown = True
        heaviest: dict[Node, Edge] = {}
        for edge in edges:
            for node in (edge.source, edge.target):
                if node.address not in own:
                    heaviest.setdefault(node, edge)
        neighbours = list(heaviest)[:_MOST_NEIGHBOURS]
        for node in neighbours:
            heaviest[node].always_shown = True
        targets = {edge.target for edge in edges}
        layered = {node for layer in layout.layers for node in layer}
        return Graph(
            address,
            _usual_folder([node.label or node.path for node in nodes]),
            [[own[node] for node in layer] for layer in layout.layers],
            [node for node in nodes if node.address not in layered],
            [node for node in neighbours if node not in targets],
            [node for node in neighbours if node in targets],
            edges,
        )


def label_of(node: Node, prefix: str) -> str:
    path = node.label or node.path
    if path == prefix:
        return f"{name_of(path)}/*"
    relative = relative_to(path, prefix)
    return short_path(path if path == ROOT or relative.startswith("../..") else relative)


@cache
def short_path(path: str) -> str:
    """As in jablib/…/logic/search."""
    if path == ROOT:
        return "(root)"
    first, *rest = path.split("/")
    if len(path) > _LONGEST_LABEL and len(rest) > 3:
        return "/".join([first, "…", *rest[-2:]])
    return path


def _folds(modules: Collection[Module]) -> dict[str, list[str]]:
    """The modules of each package. None fold if they are few, or would all be in one fold."""
    sizes = Counter(module.package for module in modules)
    folds = defaultdict(list)
    for module in modules:
        is_large = sizes[module.package] > _LARGEST_FOLD
        folds[(parent(module.path) if is_large else module.package) or ROOT].append(module.path)
    largest = max(map(len, folds.values()), default=0)
    # Beside one package that is nearly everything, the rest are a few scripts.
    if len(modules) <= _MOST_UNFOLDED or len(modules) - largest < _MOST_NEIGHBOURS:
        return {}
    return folds


def _cycles(edges: Iterable[tuple[str, str]]) -> dict[str, set[str]]:
    """For each node in a cycle, all the nodes of that cycle."""
    edges = list(edges)
    groups = map(set, cycles(graph_of(dict(edges), edges)))
    return {node: group for group in groups for node in group}


def _usual_folder(paths: Collection[str]) -> str:
    """The deepest folder that holds two thirds of the paths."""
    counts = Counter(folder for path in paths for folder in ancestors(path))
    return max((each for each in counts if counts[each] * 3 >= len(paths) * 2), key=len, default="")
