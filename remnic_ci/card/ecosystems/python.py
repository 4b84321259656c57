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
from remnic_ci.card.model import Dependency, EntryPoint, Located, Package, Place, Scope
from remnic_ci.core.paths import join, parent
from remnic_ci.text.formats import parse_toml

_REQUIREMENT = re.compile(r"\s*([A-Za-z0-9][\w.-]*)\s*(?:$|[\[(<>=!~;@#,])")


@dataclass
class _Project:
    manifest: str
    name: str = ""
    requirements: list[Dependency] = field(default_factory=list)
    scripts: dict[str, str] = field(default_factory=dict)
    unread_reason: str = ""

    def require(self, requirement: str, scope: Scope, place: Located) -> None:
        if name := _REQUIREMENT.match(requirement):
            self.requirements.append(
                Dependency(_normalised(name[1]), scope, place, None, (name[1],))
            )

    def require_listed(self, table: Table, key: str, scope: Scope) -> None:
        table.texts(key)
        for requirement, place in table.placed_texts(key):
            self.require(requirement, scope, place)

    def require_keys(self, table: Table, scope: Scope) -> None:
        for name in table:
            self.require(name, scope, table.place(name))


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
        yield sources.package(
            project.manifest,
            project.name,
            [EntryPoint(name, "command", target) for name, target in project.scripts.items()],
            [each.on(siblings.find(each.name, project.manifest)) for each in project.requirements],
            auxiliary=auxiliary[project.manifest],
            is_workspace=path in found.members,
            unread_reason=project.unread_reason,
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
    if from_script:
        _add_setup(project, script, from_script)
    if from_config:
        _add_setup(project, config, from_config)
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
    project.require_listed(standard, "dependencies", "runtime")
    if "dependencies" in standard.texts("dynamic"):
        project.unread_reason = "a build step supplies its dependencies"
    extras, groups = standard.table("optional-dependencies"), table.table("dependency-groups")
    for extra in extras:
        project.require_listed(extras, extra, "dev")
    for group in groups:
        # A group may also hold {include-group = ...}, whose members are read in their own group.
        if groups.holds(group, list):
            for requirement, place in groups.placed_texts(group):
                project.require(requirement, "dev", place)
    project.require_listed(table.table("tool", "uv"), "dev-dependencies", "dev")
    project.require_listed(table.table("build-system"), "requires", "dev")
    for scripts in (standard.table("scripts"), standard.table("gui-scripts")):
        project.scripts |= {name: scripts.text(name) for name in scripts}
    _add_poetry(project, poetry)


def _add_poetry(project: _Project, poetry: Table) -> None:
    for name, spec in poetry.table("dependencies").data.items():
        optional = isinstance(spec, dict) and spec.get("optional") is True
        place = poetry.place("dependencies", name)
        if name != "python":
            project.require(name, "dev" if optional else "runtime", place)
    project.require_keys(poetry.table("dev-dependencies"), "dev")
    groups, scripts = poetry.table("group"), poetry.table("scripts")
    for group in groups:
        scope: Scope = "runtime" if group == "main" else "dev"
        project.require_keys(groups.table(group, "dependencies"), scope)
    for name in scripts:
        details = scripts.details(name)
        target = details.text("reference") or details.text("callable")
        project.scripts[name] = scripts.text(name) if scripts.holds(name, str) else target


def _add_setup(project: _Project, path: str, setup: Setup) -> None:
    project.name = project.name or setup.name
    for requirement in setup.requirements:
        project.require(requirement.name, requirement.scope, Place(path, requirement.line))
    project.scripts = setup.scripts | project.scripts


def _normalised(name: str) -> str:
    """As PEP 503 has it."""
    return re.sub(r"[-_.]+", "-", name).lower()
