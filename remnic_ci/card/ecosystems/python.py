"""Python: pyproject.toml, setup.py and setup.cfg."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from remnic_ci.card.ecosystems.support.setuptools import Setup, parse_setup_cfg, parse_setup_py
from remnic_ci.card.ecosystems.support.sources import Sources
from remnic_ci.card.ecosystems.support.tables import Table
from remnic_ci.card.ecosystems.support.workspaces import (
    Siblings,
    matching,
    membership,
    one_per_folder,
)
from remnic_ci.card.model import Dependency, EntryPoint, Package, Scope
from remnic_ci.core.paths import join, parent
from remnic_ci.text.formats import parse_toml

_REQUIREMENT = re.compile(r"\s*([A-Za-z0-9][\w.-]*)\s*(?:$|[\[(<>=!~;@#,])")


@dataclass
class _Project:
    manifest: str
    name: str = ""
    requirements: list[tuple[str, Scope]] = field(default_factory=list)
    scripts: dict[str, str] = field(default_factory=dict)
    computed_needs: bool = False

    def require(self, requirements: list[str], scope: Scope) -> None:
        names = filter(None, map(_REQUIREMENT.match, requirements))
        self.requirements += [(name[1], scope) for name in names]


def read(sources: Sources) -> Iterator[Package]:
    by_folder = one_per_folder(sources.paths)
    sources.prefetch(filter(sources.stands_alone, sources.paths))
    found = membership(sources, by_folder.values(), lambda path: _members(sources, path, by_folder))
    projects = {
        path: project
        for path in found.auxiliary
        if (project := _project(sources, parent(path), is_workspace=path in found.members))
    }
    auxiliary = {project.manifest: found.auxiliary[path] for path, project in projects.items()}
    siblings = Siblings({p.manifest: _normalised(p.name) for p in projects.values()}, auxiliary)
    for path, project in projects.items():
        needs = [
            Dependency(_normalised(name), scope, None, name) for name, scope in project.requirements
        ]
        yield sources.package(
            project.manifest,
            project.name,
            [EntryPoint(name, "command", target) for name, target in project.scripts.items()],
            [need._replace(manifest=siblings.find(need.name, project.manifest)) for need in needs],
            auxiliary=auxiliary[project.manifest],
            is_workspace=path in found.members,
            computed_needs=project.computed_needs,
        )


def _members(sources: Sources, path: str, by_folder: dict[str, str]) -> set[str] | None:
    uv = sources.table(path, parse_toml).table("tool", "uv") if path.endswith(".toml") else None
    if uv is None or "workspace" not in uv:
        return None
    workspace = uv.table("workspace")
    patterns = [*workspace.texts("members"), *(f"!{glob}" for glob in workspace.texts("exclude"))]
    return matching(parent(path), patterns, by_folder)


def _project(sources: Sources, folder: str, *, is_workspace: bool) -> _Project | None:
    pyproject, script, config = (
        join(folder, n) for n in ("pyproject.toml", "setup.py", "setup.cfg")
    )
    project, declared, dynamic = _Project(pyproject), False, False
    if sources.exists(pyproject):
        table = sources.table(pyproject, parse_toml)
        _add_pyproject(project, table)
        declared = "project" in table or "poetry" in table.table("tool")
        dynamic = bool(set(table.table("project").texts("dynamic")) - {"version", "readme"})
    if declared and not dynamic:
        return project
    from_script = sources.parse(script, parse_setup_py) if sources.exists(script) else None
    from_config = sources.parse(config, parse_setup_cfg) if sources.exists(config) else None
    for setup in filter(None, (from_script, from_config)):
        _add_setup(project, setup)
    if declared:
        return project
    if from_script or script in sources.problems:
        project.manifest = script
    elif from_config and from_config.name:
        project.manifest = config
    elif not is_workspace and pyproject not in sources.problems:
        return None
    return project


def _add_pyproject(project: _Project, table: Table) -> None:
    standard, poetry = table.table("project"), table.table("tool", "poetry")
    project.name = standard.text("name") or poetry.text("name")
    project.require(standard.texts("dependencies"), "runtime")
    project.computed_needs = "dependencies" in standard.texts("dynamic")
    extras, groups = standard.table("optional-dependencies"), table.table("dependency-groups")
    for extra in extras:
        project.require(extras.texts(extra), "dev")
    for group in groups.data.values():
        # A group may also hold {include-group = ...}, whose members are read in their own group.
        items = group if isinstance(group, list) else []
        project.require([item for item in items if isinstance(item, str)], "dev")
    project.require(table.table("tool", "uv").texts("dev-dependencies"), "dev")
    project.require(table.table("build-system").texts("requires"), "dev")
    for scripts in (standard.table("scripts"), standard.table("gui-scripts")):
        project.scripts |= {name: scripts.text(name) for name in scripts}
    _add_poetry(project, poetry)


def _add_poetry(project: _Project, poetry: Table) -> None:
    for name, spec in poetry.table("dependencies").data.items():
        optional = isinstance(spec, dict) and spec.get("optional") is True
        project.require([name] if name != "python" else [], "dev" if optional else "runtime")
    project.require(list(poetry.table("dev-dependencies")), "dev")
    groups, scripts = poetry.table("group"), poetry.table("scripts")
    for group in groups:
        scope: Scope = "runtime" if group == "main" else "dev"
        project.require(list(groups.table(group, "dependencies")), scope)
    for name in scripts:
        details = scripts.details(name)
        target = details.text("reference") or details.text("callable")
        project.scripts[name] = scripts.text(name) if scripts.holds(name, str) else target


def _add_setup(project: _Project, setup: Setup) -> None:
    project.name = project.name or setup.name
    project.require(setup.runtime, "runtime")
    project.require(setup.dev, "dev")
    project.scripts = setup.scripts | project.scripts


def _normalised(name: str) -> str:
    """As PEP 503 has it."""
    return re.sub(r"[-_.]+", "-", name).lower()
