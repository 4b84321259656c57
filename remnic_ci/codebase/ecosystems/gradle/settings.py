"""settings.gradle: a build's projects, catalogs and included builds.

See https://docs.gradle.org/current/dsl/org.gradle.api.initialization.Settings.html
"""

import re
from collections import ChainMap
from collections.abc import Collection

from remnic_ci.codebase.ecosystems.gradle.catalogs import Catalog, key_of, without_version
from remnic_ci.codebase.ecosystems.gradle.evaluation import evaluate
from remnic_ci.codebase.ecosystems.gradle.expressions import Chain, ChainStep
from remnic_ci.codebase.ecosystems.gradle.model import Build, Default, Frame, GradleProject, Value
from remnic_ci.codebase.ecosystems.gradle.runner import ScriptRunner
from remnic_ci.codebase.ecosystems.gradle.statements import GradleStatement
from remnic_ci.codebase.ecosystems.gradle.values import items_of, text_of
from remnic_ci.codebase.manifests.scripts import script_path
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.core.paths import is_within, join, name_of, nearest_folder, parent, relative_to
from remnic_ci.core.text.formats import parse_toml

BUILD_FILES = ("build.gradle", "build.gradle.kts")
SETTINGS_FILES = ("settings.gradle", "settings.gradle.kts")
_SCRIPT = re.compile(r"(?P<stem>.+)\.gradle(?:\.kts)?")
_PROPERTY = re.compile(r"^[ \t]*(?P<name>[\w.-]+)[ \t]*[=:][ \t]*(?P<value>.*)", re.MULTILINE)
# substitute(module("a:b")).using(project(":c")), or with `with`
_SUBSTITUTION = re.compile(
    r"""module ?\(["'](?P<module>[^"':]+:[^"':]+).{0,80}?project ?\(["'](?P<path>[^"']+)""",
    re.DOTALL,
)
# Where scripts are no project's build file.
_SCRIPT_FOLDERS = {"buildSrc", "gradle", "src"}


def read_settings(sources: Sources, folder: str, settings_folders: Collection[str]) -> Build:
    """The build that starts in a folder. Without settings, it is that one project."""
    build = Build(GradleProject(name_of(folder), folder))
    _read_defaults(sources, build)
    build.settings_file = sources.first_file(folder, SETTINGS_FILES)
    if build.settings_file is None:
        return build
    # As a property, or as its setter.
    build.renames_build_files = "uildFileName" in sources.text(build.settings_file)
    runner = _SettingsRunner(sources)
    runner.run_file(build.settings_file, Frame(build, build.root, "", ChainMap()))
    build.shared_files |= build.root.scripts
    if runner.is_computed or not build.root.children:
        _search_for_projects(sources, build, settings_folders)
    return build


def build_file(sources: Sources, build: Build, project: GradleProject) -> str | None:
    if project.build_file_name and sources.exists(join(project.folder, project.build_file_name)):
        return join(project.folder, project.build_file_name)
    names = list(BUILD_FILES)
    if build.renames_build_files:
        # In a way that cannot be followed, but nearly always after the project or its folder.
        for stem in (project.name, name_of(project.folder), project.path[1:].replace(":", "-")):
            names += [f"{stem}.gradle", f"{stem}.gradle.kts"]
    return sources.first_file(project.folder, names)


def parse_properties(text: str) -> dict[str, str]:
    return {found["name"]: found["value"].strip() for found in _PROPERTY.finditer(text)}


def _read_defaults(sources: Sources, build: Build) -> None:
    if properties := sources.first_file(build.root.folder, ["gradle.properties"]):
        build.shared_files.add(properties)
        for name, value in (sources.parse(properties, parse_properties) or {}).items():
            build.root.variables[name] = Default(value)
    build.catalogs["libs"] = Catalog()
    if catalog := sources.first_file(build.root.folder, ["gradle/libs.versions.toml"]):
        _add_catalog_file(sources, build, "libs", catalog)


def _add_catalog_file(sources: Sources, build: Build, name: str, path: str) -> None:
    build.shared_files.add(path)
    build.catalogs.setdefault(name, Catalog()).add_file(sources.table(path, parse_toml))


def _search_for_projects(sources: Sources, build: Build, settings_folders: Collection[str]) -> None:
    """Where the settings compute their projects, take every build file below for one."""
    top = build.root.folder
    taken = {project.folder for project in build.projects()}
    folders = {parent(path) for path in sources.paths_below(top) if path.endswith(BUILD_FILES)}
    if build.renames_build_files:
        folders = set(sources.folders)
    for folder in sorted(folders - taken):
        if not is_within(folder, top) or nearest_folder(folder, settings_folders) != top:
            continue
        inside = relative_to(folder, top)
        scripts = sorted(filter(_SCRIPT.fullmatch, sources.files_in(folder)))
        if not scripts or not _SCRIPT_FOLDERS.isdisjoint(inside.split("/")):
            continue
        is_default = not set(BUILD_FILES).isdisjoint(scripts)
        if not is_default and len(scripts) > 1:
            continue
        project = build.root.include(inside.replace("/", ":"))
        project.folder = folder
        project.was_searched_for = True
        if not is_default:
            project.build_file_name = scripts[0]
            project.rename(scripts[0].partition(".gradle")[0])
        build.searched.setdefault(project.name, project)


class _SettingsRunner(ScriptRunner):
    def __init__(self, sources: Sources) -> None:
        super().__init__(sources)
        # Whether there is an `include` whose arguments only Gradle could work out.
        self.is_computed = False

    def assign(self, project: GradleProject, name: str, value: Value, frame: Frame) -> None:
        text = text_of(value)
        if name == "name" and text:
            project.rename(text)
        elif name == "projectDir" and text:
            project.folder = script_path(frame.build.root.folder, text)
        elif name == "buildFileName":
            project.build_file_name = text
        else:
            super().assign(project, name, value, frame)

    def handle(self, statement: GradleStatement, call: Chain, frame: Frame) -> bool:
        step = call.steps[-1]
        if any(block.endswith("versionCatalogs") for block in frame.blocks[:-1]):
            self._catalog_entry(call.steps[0], frame)
        elif step.name in ("include", "includeFlat"):
            self._include(step, frame)
        elif step.name == "includeBuild":
            self._include_build(statement, step, frame)
        elif step.name == "apply" and step.arguments and step.arguments[0].key == "from":
            self.apply_script(step.arguments[0].text, frame)
        else:
            return False
        return True

    def _include(self, step: ChainStep, frame: Frame) -> None:
        root = frame.build.root
        for path in map(text_of, self._values(step, frame)):
            if not path:
                self.is_computed = True
            elif step.name == "includeFlat":
                root.include(path).folder = join(root.folder, f"../{path}")
            elif "*" not in path:  # That is the `include` of a file tree.
                root.include(path)

    def _include_build(self, statement: GradleStatement, step: ChainStep, frame: Frame) -> None:
        build = frame.build
        for written in filter(None, map(text_of, self._values(step, frame))):
            folder = script_path(build.root.folder, written)
            if "pluginManagement" in frame.blocks:
                build.plugin_builds.append(folder)
            else:
                build.included_builds.append(folder)
            for block in statement.body or []:
                for rule in block.body or []:
                    if found := _SUBSTITUTION.search(rule.text):
                        build.substitutions[found["module"]] = (folder, found["path"])

    def _catalog_entry(self, step: ChainStep, frame: Frame) -> None:
        """A line under `versionCatalogs { create("libs") { … } }`, or Groovy's `libs { … }`."""
        name = _catalog_name(frame.blocks[-1])
        catalog = frame.build.catalogs.setdefault(name, Catalog())
        alias, *rest = [*map(text_of, self._values(step, frame)), ""]
        if step.name == "from":
            path = script_path(frame.build.root.folder, alias)
            if self.sources.exists(path):
                _add_catalog_file(self.sources, frame.build, name, path)
        elif step.name == "library":
            catalog.entries[key_of(alias)] = without_version(":".join(rest))
        elif step.name == "bundle":
            catalog.bundles[key_of(f"bundles.{alias}")] = list(filter(None, rest))
        elif step.name == "plugin" and rest:
            catalog.entries[key_of(f"plugins.{alias}")] = rest[0]

    @staticmethod
    def _values(step: ChainStep, frame: Frame) -> list[Value]:
        return items_of([evaluate(argument.text, frame) for argument in step.arguments or ()])


def _catalog_name(block: str) -> str:
    """`deps`, for `create("deps")`, `val deps by creating` or plain `deps`."""
    words: list[str] = re.findall(r"\w+", block.partition(" by ")[0])
    if not words:
        return "libs"
    return words[-1]
