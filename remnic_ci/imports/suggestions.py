"""Rules that the code keeps today, in the words of `enforce`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from remnic_ci.card.layout.layers import Layers
from remnic_ci.card.modules import ROOT, Module
from remnic_ci.core.graphs import cycles
from remnic_ci.core.paths import name_of, parent
from remnic_ci.imports.codebase import CodeBase
from remnic_ci.imports.direction import graph_of
from remnic_ci.imports.model import Import

# A longer rule is not read by anyone.
_MOST_SIDES = 16
_FEWEST_INDEPENDENT = 3
_MOST_ONE_WAY_RULES = 3
_MOST_LIBRARY_RULES = 6
# Anything else would need quoting, or be read as a glob.
_PLAIN_PATH = re.compile(r"[\w./@+-]+")
_GATHERING_FILE = re.compile(r"(?:__init__|__main__|index|lib|main|mod)\.\w+")
_BOUNDARY = re.compile(r"[./:]|$")
_LONGEST_LIBRARY_NAME = 200


def suggestions(code: CodeBase, modules: Sequence[Module]) -> list[str]:
    imports = code.imports_of(code.files)
    between = _imports_between_siblings(imports)
    folders = [module for module in modules if module.is_folder and module.path != ROOT]
    # Packages are parts too, and so are the folders in a module such as `src/features`.
    parts = {module.path for module in modules} | {module.package for module in modules}
    rules: list[str] = []
    for folder, siblings in _by_parent(parts - {"", ROOT}).items():
        sides = _worth_naming(siblings, code)
        rules += _order_rules(folder, sides, between.get(folder, []))
    for module in folders:
        if _has_independent_parts(module, between.get(module.path, [])):
            rules.append(f"{module.path}/* are independent")
    rules += _library_rules(code, imports, {module.path for module in folders})
    return list(dict.fromkeys(rules))


class _Crossing(NamedTuple):
    """An import from one child of a folder to another."""

    source: str
    target: str
    type_only: bool


def _imports_between_siblings(imports: list[Import]) -> dict[str, list[_Crossing]]:
    """By the folder in which the two paths part."""
    found: dict[str, list[_Crossing]] = {}
    for item in imports:
        if not item.target:
            continue
        source, target = item.path.split("/"), item.target.split("/")
        for depth, (one, other) in enumerate(zip(source, target, strict=False)):
            if one != other:
                ends = "/".join(source[: depth + 1]), "/".join(target[: depth + 1])
                found.setdefault(parent(ends[0]), []).append(_Crossing(*ends, item.type_only))
                break
    return found


def _by_parent(paths: set[str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for path in sorted(filter(_PLAIN_PATH.fullmatch, paths)):
        groups.setdefault(parent(path), []).append(path)
    return groups


def _worth_naming(siblings: list[str], code: CodeBase) -> list[str]:
    """The folders. Where there are hardly any, the files too."""
    folders = [path for path in siblings if path not in code.files]
    if len(folders) > 1:
        return folders
    return [path for path in siblings if not _GATHERING_FILE.fullmatch(name_of(path))]


def _order_rules(folder: str, sides: list[str], crossings: list[_Crossing]) -> Iterator[str]:
    named = set(sides)
    among = [c for c in crossings if c.source in named and c.target in named]
    if not among:
        return
    every = Counter((c.source, c.target) for c in among)
    at_runtime = {(c.source, c.target) for c in among if not c.type_only}
    if len(sides) <= _MOST_SIDES and not cycles(graph_of(sides, every)):
        yield _layers_rule(graph_of(sides, every))
    elif len(sides) <= _MOST_SIDES and at_runtime and not cycles(graph_of(sides, at_runtime)):
        yield _layers_rule(graph_of(sides, at_runtime)) + " at runtime"
    else:
        yield from _one_way_rules(every)
    children = {end for crossing in crossings for end in (crossing.source, crossing.target)}
    pattern = f"{folder}/*".lstrip("/")
    if not cycles(graph_of(children, ((c.source, c.target) for c in crossings))):
        yield f"no cycles among {pattern}"
    elif not cycles(
        graph_of(children, ((c.source, c.target) for c in crossings if not c.type_only))
    ):
        yield f"no cycles among {pattern} at runtime"


def _layers_rule(graph: dict[str, list[str]]) -> str:
    """What neither imports nor is imported has no place in the order."""
    imported = {target for targets in graph.values() for target in targets}
    heights = Layers(graph).height
    layers: dict[int, list[str]] = {}
    for side in graph:
        if graph[side] or side in imported:
            layers.setdefault(heights[side], []).append(side)
    ordered = [" | ".join(layers[height]) for height in sorted(layers, reverse=True)]
    return "layers " + " > ".join(ordered)


def _one_way_rules(weights: Counter[tuple[str, str]]) -> Iterator[str]:
    """In a tangle, the busiest imports that are never returned."""
    users: dict[str, list[str]] = {}
    for (source, target), _ in weights.most_common():
        if (target, source) not in weights:
            users.setdefault(target, []).append(source)
    for target in list(users)[:_MOST_ONE_WAY_RULES]:
        yield f"{target} must not import {', '.join(users[target][:_MOST_ONE_WAY_RULES])}"


def _has_independent_parts(module: Module, crossings: list[_Crossing]) -> bool:
    children = {path[len(module.path) + 1 :].partition("/") for path in module.files}
    folders = {name for name, slash, _ in children if slash}
    loose = [name for name, slash, _ in children if not slash]
    if len(folders) < _FEWEST_INDEPENDENT or not all(map(_GATHERING_FILE.fullmatch, loose)):
        return False
    return bool(_PLAIN_PATH.fullmatch(module.path)) and all(
        name_of(crossing.source) not in folders or name_of(crossing.target) not in folders
        for crossing in crossings
    )


def _library_rules(code: CodeBase, imports: list[Import], folders: set[str]) -> Iterator[str]:
    """The declared libraries that one module keeps to itself, the most used first."""
    declared = {
        _plain(dependency.name)
        for package in code.card.main_packages().values()
        for dependency in package.dependencies
        if dependency.scope == "runtime"
    }
    # Maven's names are `group:artifact`, and a library's packages usually start with its group.
    declared |= {name.partition(":")[0] for name in declared}
    users: dict[str, Counter[str | None]] = {}
    for found in imports:
        if found.external and (library := _library(found.external, declared)):
            users.setdefault(library, Counter())[code.cut.module_of(found.path)] += 1
    kept: dict[str, list[str]] = {}
    for library in sorted(users, key=lambda library: (-users[library].total(), library)):
        module, *others = users[library]
        if not others and module in folders and len(folders) > 1:
            kept.setdefault(module, []).append(library)
    for module in list(filter(_PLAIN_PATH.fullmatch, kept))[:_MOST_LIBRARY_RULES]:
        yield f"only {module} may import {', '.join(kept[module][:_MOST_LIBRARY_RULES])}"


def _library(name: str, declared: set[str]) -> str | None:
    """The shortest start of an imported name that a manifest declares."""
    for boundary in _BOUNDARY.finditer(name[:_LONGEST_LIBRARY_NAME]):
        start = name[: boundary.start()]
        if _plain(start) in declared and _PLAIN_PATH.fullmatch(start):
            return start
    return None


def _plain(name: str) -> str:
    return name.lower().replace("-", "_")
