"""`modules`: the map of a repository's modules and the imports between them."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from remnic_ci.codebase.card.layout.layers import Layers
from remnic_ci.codebase.files.modules import ROOT, Module
from remnic_ci.codebase.imports.codebase import CodeBase
from remnic_ci.codebase.imports.direction import graph_of, top_down
from remnic_ci.codebase.imports.graph import ModuleGraph, ModuleLink
from remnic_ci.commands.common.command import Command
from remnic_ci.commands.modules.model import (
    FileImport,
    MappedLink,
    MappedModule,
    MappedPackage,
    ModuleMap,
    SkippedFile,
    UnresolvedImport,
)
from remnic_ci.commands.modules.text import modules_markdown, modules_text
from remnic_ci.core.errors import NotFound, RemnicError, nearest
from remnic_ci.core.graphs import cycles
from remnic_ci.core.parameters import About
from remnic_ci.core.paths import is_within
from remnic_ci.project.opening import Invocation, Project, reading
from remnic_ci.review.sides.side import Side


def modules(
    invocation: Invocation,
    path: Annotated[
        Path | None, About("Show only the modules in this folder.", positional=True)
    ] = None,
    head: Annotated[
        str | None, About("The commit to map, in place of the working tree.", metavar="REV")
    ] = None,
    *,
    files: Annotated[bool, About("List every import of every file.")] = False,
    suggest: Annotated[bool, About("Suggest rules that the code keeps today.")] = False,
) -> ModuleMap:
    """Map the modules and the imports between them."""
    with reading(invocation, "imports", head) as project:
        side = Side(project.snapshot, project.config)
        code = side.code
        folder = _chosen_folder(project, side, path)
        code.widen()
        chosen = modules_at(code, folder)
        result = _map(code, chosen, folder)
        if files:
            paths = [file for file in code.files if is_within(file, folder)]
            result["imports"] = [
                FileImport(
                    path=found.path,
                    line=found.line,
                    target=found.target,
                    external=found.external,
                    type_only=found.type_only,
                    inline=found.inline,
                )
                for found in code.imports_of(paths)
            ]
        if suggest:
            result["suggestions"] = _rules_that_hold(side, chosen)
        return result


def module_imports(code: CodeBase, room: int) -> list[MappedModule]:
    """Each module with those that it imports.

    With a `room` in bytes, reading stops once their names are too long to be shown in it.
    """
    if not room:
        code.read_many(code.files)
    graph = ModuleGraph(code, code.cut)
    rows = [MappedModule(path=module.path, imports=[]) for module in modules_at(code, "")]
    size = sum(len(row["path"]) for row in rows)
    for row in rows:
        if room and size > room:
            break
        row["imports"] = sorted(graph.links_from(row["path"]))
        size += sum(map(len, row["imports"]))
    return rows


def _rules_that_hold(side: Side, chosen: list[Module]) -> list[str]:
    """The judge of a check has the last word: it also knows what the manifests declare."""
    # Imported here, since the judges take 10 ms to load and a plain map needs none.
    from remnic_ci.codebase.imports.suggestions import suggestions
    from remnic_ci.decisions.constraints import read_rule
    from remnic_ci.review.enforcement.forms import checker_of

    rules = []
    for rule in suggestions(side.code, chosen):
        with suppress(RemnicError):  # A module's name may have a space in it.
            if not checker_of(side, read_rule(rule)).violations():
                rules.append(rule)
    return rules


def _chosen_folder(project: Project, side: Side, path: Path | None) -> str:
    if path is None:
        return ""
    folder = project.relative(path)
    if folder is None:
        raise NotFound(f"`{path}` is outside the repository. Give one of its folders.")
    if folder and not side.has(folder):
        remedy = "Leave the path out to see every module."
        if guess := nearest(folder, side.snapshot.folders):
            remedy = f"Did you mean `{guess}`?"
        raise NotFound(f"`{folder}` is not in the repository. {remedy}")
    return folder


def modules_at(code: CodeBase, folder: str) -> list[Module]:
    """Those that have a file in the folder, and whose imports we read."""
    return [
        module
        for module in code.cut.modules.values()
        if any(path in code.files and is_within(path, folder) for path in module.files)
    ]


def _map(code: CodeBase, chosen: list[Module], folder: str) -> ModuleMap:
    paths = [path for module in chosen for path in module.files]
    links = [link for _, link in sorted(ModuleGraph(code, code.cut).links_in(paths).items())]
    names = [module.path for module in chosen]
    imported: dict[str, list[str]] = {name: [] for name in names}
    for link in links:
        imported[link.source].append(link.target)
    runtime_edges = [(link.source, link.target) for link in links if link.at_runtime]
    unread = [language for path, language in code.unread_files.items() if is_within(path, folder)]
    return ModuleMap(
        modules=[MappedModule(path=name, imports=imported[name]) for name in names],
        links=[_mapped_link(link) for link in links],
        packages=_packages(chosen, links),
        cycles=cycles(graph_of(names, runtime_edges)),
        file_counts={module.path: len(module.files) for module in chosen if module.is_folder},
        imports=[],
        unresolved=[
            UnresolvedImport(path=found.path, line=found.line, name=found.name)
            for found in code.unresolved_in(paths)
        ],
        skipped=[SkippedFile(path=file.path, reason=file.reason) for file in code.skipped],
        not_read=dict(Counter(unread).most_common()),
        suggestions=None,
    )


def _mapped_link(link: ModuleLink) -> MappedLink:
    return MappedLink(
        source=link.source,
        target=link.target,
        count=len(link.imports),
        at_runtime=len(link.at_runtime),
    )


def _packages(chosen: list[Module], links: Collection[ModuleLink]) -> list[MappedPackage]:
    package_of = {module.path: module.package for module in chosen}
    weights = {
        (link.source, link.target): len(link.at_runtime)
        for link in links
        if link.at_runtime and package_of[link.source] == package_of.get(link.target)
    }
    heights = Layers(graph_of(package_of, weights)).height
    layers: dict[str, dict[int, list[str]]] = {}
    for name in top_down(package_of, weights):
        layers.setdefault(package_of[name], {}).setdefault(heights[name], []).append(name)
    return [
        MappedPackage(
            path=package or ROOT,
            layers=[by_height[height] for height in sorted(by_height, reverse=True)],
        )
        for package, by_height in sorted(layers.items())
    ]


MODULES = Command(modules, modules_text, formats={"markdown": modules_markdown})
