"""A Gradle build and its projects, as its scripts shape them."""

import re
from collections import ChainMap
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from remnic_ci.codebase.ecosystems.gradle.catalogs import Accessor, Catalog
from remnic_ci.codebase.model import Dependency
from remnic_ci.core.paths import join

# What an expression stands for. None: only Gradle could work it out.
# In a string, a part that is unknown stays as it was written: "a:b:$version".
Value: TypeAlias = "str | bool | GradleProject | Accessor | list[Value] | dict[str, Value] | None"

_DEEPEST_PATH = 20
# Loops and functions multiply, so a short script could otherwise take any time at all.
_MOST_STEPS = 30_000
_MOST_STEPS_PER_PROJECT = 3000
# A plugin that others apply in turn -> how the ids of those start.
_IMPLIED_PLUGINS = {
    "java": ("java-", "application", "groovy", "scala", "war", "org.jetbrains.kotlin.jvm"),
    "com.android.base": ("com.android.",),
}


class Default(str):
    """A value from gradle.properties. A command line can override it, so it decides no `if`."""


@dataclass(eq=False, repr=False)
class GradleProject:
    name: str
    folder: str
    parent: "GradleProject | None" = None
    build_file_name: str = ""
    # Whether its build file was found by a search, because the settings compute their projects.
    was_searched_for: bool = False
    children: list["GradleProject"] = field(default_factory=list)
    variables: dict[str, Value] = field(default_factory=dict)

    plugins: set[str] = field(default_factory=set)
    # Those that a build file gives to this project alone.
    own_plugins: set[str] = field(default_factory=set)
    libraries: list[Dependency] = field(default_factory=list)
    projects: list[tuple[Dependency, "GradleProject"]] = field(default_factory=list)
    # The last value of each setting that the card cares about, such as `mainClass`.
    settings: dict[str, str] = field(default_factory=dict)
    disables_boot_jar: bool = False
    # Whether another script singles it out: `project(":a") { … }`.
    is_named_elsewhere: bool = False
    # The scripts that were run for it, and those of other projects that have a block for it.
    scripts: set[str] = field(default_factory=set)
    configured_from: set[str] = field(default_factory=set)
    unread_reason: str = ""
    # Under every name that each has had: the settings may go on using an old one.
    _children_by_name: dict[str, "GradleProject"] = field(default_factory=dict)

    @property
    def root(self) -> "GradleProject":
        if self.parent is None:
            return self
        return self.parent.root

    @property
    def path(self) -> str:
        if self.parent is None:
            return ":"
        return f"{self.parent.path.rstrip(':')}:{self.name}"

    def descendants(self) -> Iterator["GradleProject"]:
        for child in self.children:
            yield child
            yield from child.descendants()

    def include(self, path: str) -> "GradleProject":
        """Including :a:b makes a project of :a too."""
        project = self
        folder = self.folder
        for name in path.strip(":").split(":")[:_DEEPEST_PATH]:
            folder = join(folder, name)
            if name not in project._children_by_name:
                project.children.append(GradleProject(name, folder, project))
                project.children[-1].rename(name)
            project = project._children_by_name[name]
        return project

    def rename(self, name: str) -> None:
        self.name = name
        if self.parent:
            self.parent._children_by_name[name] = self
            self.parent._children_by_name[_accessor_key(name)] = self

    def child_by_accessor(self, name: str) -> "GradleProject | None":
        """`projects.dataStore` is the project `data-store`."""
        return self._children_by_name.get(_accessor_key(name))

    def find(self, path: str) -> "GradleProject | None":
        """A path with no leading colon starts from this project."""
        if path.startswith(":"):
            return self.root._descend(path)
        return self._descend(path) or self.root._descend(path)

    def _descend(self, path: str) -> "GradleProject | None":
        project: GradleProject | None = self
        for name in filter(None, path.split(":")):
            project = project and project._children_by_name.get(name)
        return project

    def variable(self, name: str) -> Value:
        if name in self.variables or self.parent is None:
            return self.variables.get(name)
        return self.parent.variable(name)

    def note_unread(self, reason: str) -> None:
        """Only the first reason is kept."""
        self.unread_reason = self.unread_reason or reason

    def has_plugin(self, plugin: str) -> bool:
        implied_by = _IMPLIED_PLUGINS.get(plugin.removesuffix("-base"), ())
        return plugin in self.plugins or any(each.startswith(implied_by) for each in self.plugins)


@dataclass(eq=False, repr=False)
class Build:
    root: GradleProject
    settings_file: str | None = None
    renames_build_files: bool = False
    catalogs: dict[str, Catalog] = field(default_factory=dict)
    # The folders of the builds that it includes: those for its plugins, and the others.
    plugin_builds: list[str] = field(default_factory=list)
    included_builds: list[str] = field(default_factory=list)
    # `group:artifact` -> the folder of an included build, and the path of a project there.
    substitutions: dict[str, tuple[str, str]] = field(default_factory=dict)
    # The files that all its projects depend on: settings, catalogs, properties and constants.
    shared_files: set[str] = field(default_factory=set)
    # The projects that were searched for, by name: their true paths are not known.
    searched: dict[str, GradleProject] = field(default_factory=dict)
    # How much work its scripts have taken so far, and how many projects they are for.
    steps: int = 0
    project_count: int = 0

    def take_step(self) -> bool:
        """Count a statement or an expression, and say whether there was room for it."""
        self.steps += 1
        return self.steps < _MOST_STEPS + _MOST_STEPS_PER_PROJECT * self.project_count

    def projects(self) -> list[GradleProject]:
        return [self.root, *self.root.descendants()]


class Frame(NamedTuple):
    """Where a statement stands."""

    build: Build
    # The project that it configures, and the file that it is written in.
    project: GradleProject
    path: str
    variables: ChainMap[str, Value]
    # The heads of the blocks around it, since the project last changed.
    blocks: tuple[str, ...] = ()
    in_dependencies: bool = False
    # Whether it is meant for many projects, as under `subprojects`.
    is_shared: bool = False
    # Whether it may be meant for other projects than this one.
    is_doubtful: bool = False
    # The functions that it is called from, so that none is followed into itself.
    callers: tuple[str, ...] = ()
    depth: int = 0

    def with_variables(self, variables: dict[str, Value]) -> "Frame":
        return self._replace(variables=self.variables.new_child(variables), depth=self.depth + 1)

    def is_directly_in(self, block: str) -> bool:
        return bool(self.blocks) and self.blocks[-1] == block

    def for_project(self, project: GradleProject) -> "Frame":
        return self._replace(project=project, blocks=())


def _accessor_key(name: str) -> str:
    return "projects." + re.sub(r"[-_.]", "", name).lower()
