"""Rules that the imports keep today, in the words of `enforce`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from remnic_ci.codebase.card.layout.layers import Layers
from remnic_ci.codebase.files.modules import ROOT, Module
from remnic_ci.codebase.imports.codebase import CodeBase
from remnic_ci.codebase.imports.direction import graph_of
from remnic_ci.codebase.imports.model import Import
from remnic_ci.core.graphs import components, cycles
from remnic_ci.core.grouping import grouped
from remnic_ci.core.paths import name_of, parent

AT_RUNTIME = " at runtime"
# Nobody reads a longer rule, or more rules of one kind.
_MOST_SIDES = 20
_MOST_BANS = 3
_MOST_LIBRARY_RULES = 5
# Fewer imports than this show no direction, and fewer folders no pattern.
_FEWEST_TO_BAN = 3
_FEWEST_INDEPENDENT = 3
# Any other character could be taken for a part of the rule, or of a glob.
_PLAIN_NAME = re.compile(r"[\w./@+-]+")
_GATHERING_FILE = re.compile(r"(?:__init__|__main__|index|lib|main|mod)\.\w+")
_END_OF_SEGMENT = re.compile(r"[./:]|$")
_LONGEST_LIBRARY_NAME = 200


class _Crossing(NamedTuple):
    """An import from one child of a folder to another."""

    source: str
    target: str
    type_only: bool


def suggestions(code: CodeBase, modules: Sequence[Module]) -> list[str]:
    imports = code.imports_of(code.files)
    crossings = _crossings_by_folder(code, imports)
    packages = {module.package for module in modules}
    # In a workspace the packages are parts too, and its single files would be too many.
    parts = {module.path for module in modules if module.is_folder or len(packages) == 1}
    rules: list[str] = []
    plain = sorted(filter(_PLAIN_NAME.fullmatch, (parts | packages) - {"", ROOT}))
    for folder, siblings in grouped(plain, parent).items():
        rules += _order_rules(folder, _worth_naming(siblings, code), crossings.get(folder, []))
    for module in modules:
        if _has_independent_parts(module, crossings.get(module.path, [])):
            rules.append(f"{module.path}/* are independent")
    rules += _library_rules(code, imports, modules)
    return list(dict.fromkeys(rules))


def _crossings_by_folder(code: CodeBase, imports: list[Import]) -> dict[str, list[_Crossing]]:
    """Each import under the folder in which its two paths part."""
    found: dict[str, list[_Crossing]] = {}
    for item in imports:
        if not item.target:
            continue
        source, target = _segments(code, item.path), _segments(code, item.target)
        for depth, (one, other) in enumerate(zip(source, target, strict=False), 1):
            if one != other:
                ends = "/".join(source[:depth]), "/".join(target[:depth])
                found.setdefault(parent(ends[0]), []).append(_Crossing(*ends, item.type_only))
                break
    return found


def _segments(code: CodeBase, path: str) -> list[str]:
    """Rust's `db.rs` counts as the folder `db`."""
    if path == f"{code.cut.module_of(path)}.rs":
        path = path.removesuffix(".rs")
    return path.split("/")


def _worth_naming(siblings: list[str], code: CodeBase) -> list[str]:
    """The folders. Where there are hardly any, the files too."""
    folders = [path for path in siblings if path not in code.files]
    if len(folders) >= _FEWEST_INDEPENDENT:
        return folders
    return [path for path in siblings if not _GATHERING_FILE.fullmatch(name_of(path))]


def _order_rules(folder: str, sides: list[str], crossings: list[_Crossing]) -> Iterator[str]:
    named = set(sides)
    among = [item for item in crossings if item.source in named and item.target in named]
    if not among:
        return
    if layers := _layers_rule(among):
        yield layers
    else:
        yield from _bans(among)
    if folder and not _has_cycle(crossings):
        yield f"no cycles among {folder}/*"
    elif folder and not _has_cycle(_at_runtime(crossings)):
        yield f"no cycles among {folder}/*{AT_RUNTIME}"


def _at_runtime(crossings: list[_Crossing]) -> list[_Crossing]:
    return [crossing for crossing in crossings if not crossing.type_only]


def _graph(crossings: list[_Crossing]) -> dict[str, list[str]]:
    edges = sorted({(crossing.source, crossing.target) for crossing in crossings})
    return graph_of(sorted({end for edge in edges for end in edge}), edges)


def _has_cycle(crossings: list[_Crossing]) -> bool:
    return bool(cycles(_graph(crossings)))


def _layers_rule(crossings: list[_Crossing]) -> str | None:
    """The members of a cycle are joined by commas, which lets them import each other."""
    graph = _graph(crossings)
    ending = ""
    without_types = _graph(_at_runtime(crossings))
    if len(components(without_types)) > len(components(graph)):
        graph, ending = without_types, AT_RUNTIME
    heights = Layers(graph).height
    layers = grouped(sorted(components(graph)), lambda group: heights[group[0]])
    if len(layers) < 2 or len(graph) > _MOST_SIDES:
        return None
    ordered = [" | ".join(map(", ".join, layers[each])) for each in sorted(layers, reverse=True)]
    return "layers " + " > ".join(ordered) + ending


def _bans(crossings: list[_Crossing]) -> Iterator[str]:
    """Where there are too many layers or none: the busiest imports that are never returned."""
    weights = Counter((crossing.source, crossing.target) for crossing in crossings)
    users: dict[str, list[str]] = {}
    for (source, target), count in weights.most_common():
        if count >= _FEWEST_TO_BAN and (target, source) not in weights:
            users.setdefault(target, []).append(source)
    for target in list(users)[:_MOST_BANS]:
        yield f"{target} must not import {', '.join(users[target][:_MOST_BANS])}"


def _has_independent_parts(module: Module, crossings: list[_Crossing]) -> bool:
    """Whether it is like `src/features`: only folders, none of which imports another."""
    folders = set()
    for path in module.files:
        name, is_folder, _ = path[len(module.path) + 1 :].partition("/")
        if is_folder:
            folders.add(f"{module.path}/{name}")
        elif not _GATHERING_FILE.fullmatch(name):
            return False
    if len(folders) < _FEWEST_INDEPENDENT or not _PLAIN_NAME.fullmatch(module.path):
        return False
    return not any(item.source in folders and item.target in folders for item in crossings)


def _library_rules(code: CodeBase, imports: list[Import], modules: Sequence[Module]) -> list[str]:
    """The declared libraries that one folder keeps to itself, the most used first."""
    declared = _declared_libraries(code)
    users: dict[str, Counter[str | None]] = {}
    for found in imports:
        if found.external and (library := _library(found.external, declared)):
            users.setdefault(library, Counter())[code.cut.module_of(found.path)] += 1
    folders = {module.path for module in modules if module.is_folder} - {ROOT}
    kept: dict[str, list[str]] = {}
    for library in sorted(users, key=lambda library: (-users[library].total(), library)):
        module, *others = users[library]
        if module in folders and not others and len(code.cut.modules) > 1:
            kept.setdefault(module, []).append(library)
    keepers = list(filter(_PLAIN_NAME.fullmatch, kept))[:_MOST_LIBRARY_RULES]
    return [f"only {path} may import {', '.join(kept[path][:_MOST_BANS])}" for path in keepers]


def _declared_libraries(code: CodeBase) -> set[str]:
    names = set()
    for package in code.card.main_packages().values():
        for dependency in package.dependencies:
            if dependency.scope == "runtime":
                # Maven names `group:artifact`, and a library's packages often start with its group.
                names.add(_plain(dependency.name.partition(":")[0]))
    return names


def _library(name: str, declared: set[str]) -> str | None:
    """The shortest start of an imported name that a manifest declares."""
    for end in _END_OF_SEGMENT.finditer(name[:_LONGEST_LIBRARY_NAME]):
        start = name[: end.start()]
        if _plain(start) in declared and _PLAIN_NAME.fullmatch(start):
            return start
    return None


def _plain(name: str) -> str:
    return name.lower().replace("-", "_")
