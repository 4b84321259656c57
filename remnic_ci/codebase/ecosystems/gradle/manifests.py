"""Gradle: settings and build scripts, version catalogs and build logic."""

import re
from collections.abc import Iterator

from remnic_ci.codebase.ecosystems.gradle.configuration import JAVA_SETTINGS, Configuration
from remnic_ci.codebase.ecosystems.gradle.model import Build, GradleProject
from remnic_ci.codebase.ecosystems.gradle.settings import (
    BUILD_FILES,
    SETTINGS_FILES,
    build_file,
    read_settings,
)
from remnic_ci.codebase.ecosystems.gradle.values import text_of
from remnic_ci.codebase.ecosystems.jvm.packages import (
    folders_holding,
    folders_with_an_application,
    java_runtimes,
    started_by,
)
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.manifests.workspaces import outside_sources
from remnic_ci.codebase.model import EntryPoint, Package, Runtime
from remnic_ci.core.paths import ancestors, child, in_side_folder, name_of, parent

_BUILD_LOGIC_NAME = re.compile(r"(?i)build[-_]?(?:src|logic|tools?|support|plugins?)|convention")
_BUILD_LOGIC_PLUGINS = re.compile(r"kotlin-dsl|groovy-gradle-plugin|java-gradle-plugin")
_BOOT = "org.springframework.boot"
_ANDROID_APPLICATION = "com.android.application"


def read(sources: Sources) -> Iterator[Package]:
    return _Reader(sources).packages()


class _Reader:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        paths = outside_sources(sources.paths)
        self._settings_folders = {parent(path) for path in paths if name_of(path) in SETTINGS_FILES}
        # By the folder of each build's root.
        self._builds: dict[str, Build] = {}
        self._build_files: dict[GradleProject, str] = {}
        self._claimed: set[str] = set()
        # The folders of the projects and the builds that some settings include.
        self._included: set[str] = set()
        self._logic: set[str] = set()
        self._applications = folders_with_an_application(sources)
        self._with_sources = folders_holding(sources, "src")
        self._with_build_src = folders_holding(sources, "buildSrc")

        standing = list(filter(sources.stands_alone, paths))
        sources.prefetch(standing)
        for folder in sorted(set(map(parent, standing)), key=lambda folder: (len(folder), folder)):
            if folder in self._settings_folders or folder not in self._claimed:
                self._add_build(folder)
        sources.prefetch(self._build_files.values())
        for build in self._builds.values():
            files = {p: self._build_files[p] for p in build.projects() if p in self._build_files}
            Configuration(sources, build, self._logic_folders(build)).configure(files)
        self._manifests = dict(self._find_manifests())

    def packages(self) -> Iterator[Package]:
        # A folder may be a project of two builds. Its own settings count, which are read last.
        by_manifest = {}
        for build in self._builds.values():
            provided = self._provided_to(build)
            for project in build.projects():
                if project in self._manifests:
                    by_manifest[self._manifests[project]] = self._package(build, project, provided)
        yield from by_manifest.values()

    def _add_build(self, folder: str) -> None:
        waiting = [folder]
        for folder in waiting:  # The list grows as it is walked.
            if folder in self._builds or folder not in self._sources.folders:
                continue
            build = read_settings(self._sources, folder, self._settings_folders)
            self._builds[folder] = build
            for project in build.projects():
                self._claimed.add(project.folder)
                if path := build_file(self._sources, build, project):
                    self._build_files[project] = path
            self._included.update(build.included_builds)
            self._included.update(project.folder for project in build.root.descendants())
            self._logic.update(self._logic_folders(build))
            waiting += build.included_builds + build.plugin_builds

    def _logic_folders(self, build: Build) -> list[str]:
        found = list(build.plugin_builds)
        if build.root.folder in self._with_build_src:
            found.append(child(build.root.folder, "buildSrc"))
        found += filter(self._is_build_logic, build.included_builds)
        return [folder for folder in found if folder and folder != build.root.folder]

    def _is_build_logic(self, folder: str) -> bool:
        if _BUILD_LOGIC_NAME.search(folder):
            return True
        script = self._sources.first_file(folder, BUILD_FILES)
        return bool(script and _BUILD_LOGIC_PLUGINS.search(self._sources.text(script)))

    def _find_manifests(self) -> Iterator[tuple[GradleProject, str]]:
        """The projects that are packages. One with no build file gets the path of the usual one."""
        projects = [project for build in self._builds.values() for project in build.projects()]
        needed = {target for project in projects for _edge, target in project.projects}
        applied = set()
        for project in projects:
            applied |= project.scripts - {self._build_files.get(project)}
        for build in self._builds.values():
            for project in build.projects():
                path = self._build_files.get(project)
                if path and not (project.was_searched_for and path in applied):
                    yield project, path
                elif project is build.root:
                    # Its settings stand for it, if it is the repository's own and has a name.
                    if build.settings_file and project.name and not project.folder:
                        yield project, build.settings_file
                elif not path and self._has_substance(project, is_needed=project in needed):
                    yield project, child(project.folder, "build.gradle")

    def _has_substance(self, project: GradleProject, *, is_needed: bool) -> bool:
        """Whether a project is more than a folder that holds others."""
        if project.folder.startswith(".."):
            return False
        if is_needed or project.is_named_elsewhere:
            return True
        return not project.children and project.folder in self._with_sources

    def _package(self, build: Build, project: GradleProject, provided: dict[str, str]) -> Package:
        dependencies = [each.on(provided.get(each.name)) for each in project.libraries]
        dependencies += [each.on(self._manifests.get(target)) for each, target in project.projects]
        return self._sources.package(
            self._manifests[project],
            project.name,
            self._entry_points(project),
            dependencies,
            auxiliary=self._is_auxiliary(project),
            is_workspace=project is build.root and bool(project.children),
            description=text_of(project.variables.get("description")),
            runtimes=_runtimes(project),
            unread_reason=project.unread_reason,
            other_names=_other_names(project),
            built_with=project.plugins,
            other_files=build.shared_files | project.scripts | project.configured_from,
        )

    def _provided_to(self, build: Build) -> dict[str, str]:
        """`group:artifact` -> the manifest of the project of an included build that supplies it."""
        found = {}
        folders = list(build.included_builds)
        for folder in folders:  # The list grows as it is walked.
            if folder not in self._builds:
                continue
            included = self._builds[folder]
            folders += [each for each in included.included_builds if each not in folders]
            for project in included.projects():
                group = text_of(project.variable("group") or project.variable("GROUP"))
                if project in self._manifests:
                    found[f"{group}:{project.name}"] = self._manifests[project]
        for coordinates, (folder, path) in build.substitutions.items():
            if folder in self._builds:
                substitute = self._builds[folder].root.find(path)
                if substitute and substitute in self._manifests:
                    found[coordinates] = self._manifests[substitute]
        return found

    def _is_auxiliary(self, project: GradleProject) -> bool:
        holders = {project.folder, *ancestors(project.folder)}
        if in_side_folder(project.folder) or not holders.isdisjoint(self._logic):
            return True
        top = project.root.folder
        # Flutter generates this build, and the Dart package beside it stands for it.
        if name_of(top) == "android" and "pubspec.yaml" in self._sources.files_in(parent(top)):
            return True
        if project.parent or project.folder in self._included:
            return False
        # It lies inside a build that does not include it.
        above = self._settings_folders.intersection(ancestors(project.folder))
        return any(folder in self._builds for folder in above)

    def _entry_points(self, project: GradleProject) -> list[EntryPoint]:
        if main_class := project.settings.get("mainClass"):
            return [started_by(main_class)]
        name = project.name or "."
        if _ANDROID_APPLICATION in project.plugins:
            return [EntryPoint(name, "application", project.settings.get("applicationId", ""))]
        if _BOOT not in project.plugins or project.disables_boot_jar:
            return []
        is_leaf = not project.children
        if (is_leaf and _BOOT in project.own_plugins) or project.folder in self._applications:
            return [EntryPoint(name, "application", "bootRun")]
        return []


def _runtimes(project: GradleProject) -> list[Runtime]:
    releases = [project.settings[name] for name in JAVA_SETTINGS if name in project.settings]
    found = java_runtimes(next(iter(releases), ""))
    api_level = project.settings.get("minSdk") or project.settings.get("minSdkVersion", "")
    if api_level.isdecimal():
        found.append(Runtime("android", f">={api_level}"))
    return found


def _other_names(project: GradleProject) -> list[str]:
    if project.parent is None:
        return []
    # Settings and people often leave the first colon out.
    return [project.path, project.path.removeprefix(":")]
