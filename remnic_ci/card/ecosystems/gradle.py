"""Gradle: build.gradle(.kts) and settings.gradle(.kts)."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from remnic_ci.card.ecosystems.support.gradle_scripts import (
    Build,
    Settings,
    parse_build,
    parse_settings,
)
from remnic_ci.card.ecosystems.support.sources import Sources
from remnic_ci.card.ecosystems.support.workspaces import membership, one_per_folder, outside_sources
from remnic_ci.card.model import EntryPoint, Package
from remnic_ci.core.paths import ancestors, is_within, join, name_of, parent, relative_to


class _Project(NamedTuple):
    manifest: str
    name: str


def read(sources: Sources) -> Iterator[Package]:
    builds = one_per_folder(sources.named("build.gradle", "build.gradle.kts"))
    settings = one_per_folder(sources.named("settings.gradle", "settings.gradle.kts"))
    sources.prefetch(filter(sources.stands_alone, settings.values()))
    # A root needs no build file; its settings then stand for it.
    candidates = outside_sources([*(settings | builds).values()])
    workspaces: dict[str, dict[str, _Project]] = {}

    def members_of(path: str) -> set[str] | None:
        if parent(path) not in settings:
            return None
        declared = sources.parse(settings[parent(path)], parse_settings) or Settings(
            "", set(), {}, {}, []
        )
        workspaces[path] = _projects(path, declared, builds, settings, candidates)
        return {project.manifest for project in workspaces[path].values()}

    found = membership(sources, candidates, members_of)
    names = {p.manifest: p.name for projects in workspaces.values() for p in projects.values()}
    targets = {root: _by_reference(projects) for root, projects in workspaces.items()}
    for path in found.auxiliary.keys() & builds.values():
        build = sources.parse(path, parse_build) or Build([], [], "")
        reachable = targets.get(path) or targets.get(found.root_of.get(path, ""), {})
        own = next((key for key, manifest in reachable.items() if manifest == path), "")
        local = [(need, _target(need.name, own, reachable)) for need in build.projects]
        yield sources.package(
            path,
            names.get(path, name_of(parent(path))),
            [EntryPoint(build.main_class.rpartition(".")[2], "application", build.main_class)],
            [
                *(library.in_file(path) for library in build.libraries),
                *(
                    need.in_file(path, target)
                    for need, target in local
                    if builds.get(parent(target)) == target
                ),
            ],
            auxiliary=found.auxiliary[path],
            is_workspace=len(workspaces.get(path, ())) > 1,
        )


def _projects(
    root: str,
    declared: Settings,
    builds: dict[str, str],
    settings: dict[str, str],
    candidates: list[str],
) -> dict[str, _Project]:
    """Each project of one build, by its Gradle path."""
    folder = parent(root)
    projects = {":": _Project(root, declared.name or name_of(folder))}
    included = set(declared.included)
    if declared.computed or not included:
        below = (path for path in candidates if path != root and is_within(path, folder))
        places = {parent(path) for path in below if _in_this_build(path, folder, settings)}
        places -= {join(folder, place) for place in declared.folders.values()}
        included |= {":" + relative_to(place, folder).replace("/", ":") for place in places}
    for path in sorted(included):
        place = join(folder, declared.folders.get(path) or path[1:].replace(":", "/"))
        above, _, last = path.rpartition(":")
        name = declared.names.get(path, last)
        if place in builds:
            projects[f"{above}:{name}"] = _Project(builds[place], name)
    return projects


def _in_this_build(path: str, folder: str, settings: dict[str, str]) -> bool:
    nearest = next(above for above in ancestors(path) if above in settings)
    return nearest == folder and "buildSrc" not in relative_to(path, folder).split("/")


def _by_reference(projects: dict[str, _Project]) -> dict[str, str]:
    return {_reference(path): project.manifest for path, project in projects.items()}


def _target(written: str, own: str, reachable: dict[str, str]) -> str:
    """A path with no leading colon starts from the project that writes it."""
    relative = not written.startswith((":", "projects."))
    nested = reachable.get(f"{own}:{_reference(written)}") if relative else None
    return nested or reachable.get(_reference(written), "")


def _reference(written: str) -> str:
    """`:data-store:api` and `projects.dataStore.api` give the same key."""
    if written.startswith("projects."):
        written = written.removeprefix("projects.").replace(".", ":")
    return re.sub(r"[-_.]", "", written).lower().strip(":")
