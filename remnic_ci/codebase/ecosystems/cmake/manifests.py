"""CMake: a CMakeLists.txt that calls `project` is a package, with the lists below it."""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from remnic_ci.codebase.ecosystems.cmake.commands import Command, expanded, parse_commands
from remnic_ci.codebase.ecosystems.cmake.projects import CMakeProject, Declarations
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.model import Dependency, EntryPoint, FileLine, Package, Runtime
from remnic_ci.core.paths import ancestors, child, in_side_folder, join, name_of, parent

# Where C and C++ projects keep other people's code, their docs and their tests.
_NOT_THE_PRODUCT = re.compile(
    r"""(?:^|/) (?:
      (?:3rd|third)[-_]?party | ext(?:ern|ernals?)? | _?deps | dependencies | contrib | subprojects
    | docs? | testing | [^/]*[-_]tests? | unittests? | fuzzers? | fuzzing
    ) (?:/|$)""",
    re.VERBOSE,
)
# unit_tests, test-parser, BenchSort, shop_example
_TEST_PROGRAM = re.compile(
    r"""
      (?i: (?:^|[-_.]) (?:(?:unit)?tests?|bench(?:marks?)?|fuzz(?:er)?|examples?) (?:$|[-_.\d]) )
    | [a-z]Tests?$ | ^(?:Test|Bench)[A-Z]
    """,
    re.VERBOSE,
)
# The body of one of these runs only when it is called, with arguments that we do not know.
_DEFINITION_DEPTH = {"function": 1, "macro": 1, "endfunction": -1, "endmacro": -1}
# Stands for the repository's own folder in the variables that hold paths.
_ROOT = "/"
_DEEPEST_INCLUDE = 20


class _Directory(NamedTuple):
    project: CMakeProject
    # A folder starts with the variables of the one above it.
    variables: ChainMap[str, str]


def read(sources: Sources) -> Iterator[Package]:
    projects = _Tree(sources).projects()
    providers = _providers(projects)
    for project in projects:
        programs = _programs(project)
        unread_reason = ""
        if project.computes_a_package:
            unread_reason = "the name of a package to find is computed"
        yield sources.package(
            project.manifest,
            project.name,
            _entry_points(project, programs),
            _dependencies(project, programs, providers),
            description=project.description,
            runtimes=_runtimes(project),
            unread_reason=unread_reason,
            other_files=project.files,
        )


class _Tree:
    """Reads the lists from the top down, each with the scripts that it includes."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._directories: dict[str, _Directory] = {}

    def projects(self) -> list[CMakeProject]:
        paths = [path for path in self._sources.paths if self._is_the_products(path)]
        self._sources.prefetch(paths)
        projects = {}
        for path in sorted(paths, key=lambda path: (path.count("/"), path)):
            commands = self._sources.parse(path, parse_commands)
            if directory := self._directory_for(path, commands):
                self._directories[parent(path)] = directory
                projects[directory.project.manifest] = directory.project
                self._run(path, commands or [], parent(path))
        return list(projects.values())

    def _is_the_products(self, path: str) -> bool:
        folder = parent(path).lower()
        if in_side_folder(folder) or _NOT_THE_PRODUCT.search(folder):
            return False
        # Flutter generates a runner for each desktop in linux/ and windows/.
        for above in ancestors(path):
            beside_pubspec = self._sources.exists(child(parent(above), "pubspec.yaml"))
            if beside_pubspec and name_of(above) in ("linux", "windows"):
                return False
        return self._sources.stands_alone(path)

    def _directory_for(self, path: str, commands: Sequence[Command] | None) -> _Directory | None:
        folder = parent(path)
        outer = next(filter(None, map(self._directories.get, ancestors(folder))), None)
        has_project = any(command.name == "project" for command in commands or ())
        if outer and not has_project:
            directory = _Directory(outer.project, outer.variables.new_child())
        elif outer:
            directory = _Directory(CMakeProject(path), outer.variables.new_child())
        elif has_project or commands is None or not folder:
            directory = _Directory(
                CMakeProject(path), ChainMap({"CMAKE_SOURCE_DIR": _ROOT + folder})
            )
        else:
            return None
        directory.variables["CMAKE_CURRENT_SOURCE_DIR"] = _ROOT + folder
        directory.variables["PROJECT_SOURCE_DIR"] = _ROOT + parent(directory.project.manifest)
        return directory

    def _run(self, path: str, commands: Sequence[Command], folder: str, depth: int = 0) -> None:
        project, variables = self._directories[folder]
        project.files.add(path)
        declarations = Declarations(project, variables)
        for command in _outside_definitions(commands):
            if command.name != "include" and not declarations.understands(command.name):
                continue
            variables["CMAKE_CURRENT_LIST_DIR"] = _ROOT + parent(path)
            arguments = _arguments(command, variables)
            if command.name != "include":
                declarations.note(command.name, arguments, FileLine(path, command.line))
            elif arguments:
                self._include(arguments[0], folder, depth)

    def _include(self, name: str, folder: str, depth: int) -> None:
        project = self._directories[folder].project
        if name.startswith(_ROOT):
            candidates = [join("", name.lstrip(_ROOT))]
        else:
            # A bare name is a module. By convention a project keeps its own in cmake/.
            own_modules = child(parent(project.manifest), "cmake")
            candidates = [join(folder, name), join(own_modules, f"{name}.cmake")]
        for path in filter(self._sources.exists, candidates):
            if path not in project.files and depth < _DEEPEST_INCLUDE:
                self._run(path, self._sources.parse(path, parse_commands) or [], folder, depth + 1)


def _outside_definitions(commands: Sequence[Command]) -> Iterator[Command]:
    depth = 0
    for command in commands:
        depth += _DEFINITION_DEPTH.get(command.name, 0)
        if depth <= 0:
            yield command


def _arguments(command: Command, variables: Mapping[str, str]) -> list[str]:
    arguments: list[str] = []
    for written in command.arguments:
        if "${" in written:
            # A variable may hold a list.
            arguments += filter(None, expanded(written, variables).split(";"))
        else:
            arguments.append(written)
    return arguments


def _programs(project: CMakeProject) -> list[str]:
    names = project.executables - project.tests
    return [name for name in names if not _TEST_PROGRAM.search(name)]


def _entry_points(project: CMakeProject, programs: Sequence[str]) -> Iterator[EntryPoint]:
    for name in programs:
        yield EntryPoint(name, "command", "")
    for name in project.aliased | project.libraries:
        if _is_offered(name, project):
            yield EntryPoint(name, "library", "")


def _is_offered(library: str, project: CMakeProject) -> bool:
    """The other libraries are a project's own building blocks, or wrap other people's."""
    if library.lower() == project.name.lower():
        return True
    has_own_code = library in project.libraries and library not in project.interfaces
    is_named_for_it = bool(project.name) and project.name.lower() in library.lower()
    return library in project.aliased and (has_own_code or is_named_for_it)


def _providers(projects: Sequence[CMakeProject]) -> dict[str, str]:
    """The manifest for each name of a project or library that only one project has."""
    holders: dict[str, list[str]] = {}
    for project in projects:
        for name in {project.name, *project.libraries}:
            holders.setdefault(name, []).append(project.manifest)
    return {name: manifests[0] for name, manifests in holders.items() if len(manifests) == 1}


def _dependencies(
    project: CMakeProject, programs: Sequence[str], providers: Mapping[str, str]
) -> Iterator[Dependency]:
    for package in project.packages:
        yield package.on(providers.get(package.name))
    for target in sorted({*programs, *project.libraries}):
        for library in project.links.get(target, ()):
            if library.name in providers:
                yield library.on(providers[library.name])


def _runtimes(project: CMakeProject) -> Iterator[Runtime]:
    for language, standards in project.standards.items():
        yield Runtime(language, ", ".join(sorted(standards)))
