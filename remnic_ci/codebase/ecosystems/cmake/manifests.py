"""CMake: a CMakeLists.txt that calls `project` is a package, with the lists below it."""

import re
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence

from remnic_ci.codebase.ecosystems.cmake.commands import parse_commands
from remnic_ci.codebase.ecosystems.cmake.projects import CMakeProject, Directory
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.model import Dependency, EntryPoint, Package, Runtime
from remnic_ci.core.paths import ancestors, child, in_side_folder, name_of, parent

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


def read(sources: Sources) -> Iterator[Package]:
    projects = _projects(sources)
    providers = _providers(projects)
    for project in projects:
        programs = _programs(project)
        standards = project.standards.items()
        unread_reason = ""
        if project.computes_a_package:
            unread_reason = "the name of a package to find is computed"
        yield sources.package(
            project.manifest,
            project.name,
            _entry_points(project, programs),
            _dependencies(project, programs, providers),
            description=project.description,
            runtimes=[Runtime(name, ", ".join(sorted(each))) for name, each in standards],
            unread_reason=unread_reason,
            other_files=project.files,
        )


def _projects(sources: Sources) -> list[CMakeProject]:
    paths = [path for path in sources.paths if _is_the_products(sources, path)]
    sources.prefetch(paths)
    projects = []
    directories: dict[str, Directory] = {}
    for path in sorted(paths, key=lambda path: (path.count("/"), path)):
        folder = parent(path)
        outer = next(filter(None, map(directories.get, ancestors(folder))), None)
        commands = sources.parse(path, parse_commands)
        has_project = any(command.name == "project" for command in commands or ())
        if outer and not has_project:
            project = outer.project
        elif has_project or commands is None or not folder:
            project = CMakeProject(path)
            projects.append(project)
        else:
            continue
        # A folder starts with the variables of the one above it.
        variables: ChainMap[str, str] = ChainMap()
        if outer:
            variables = outer.variables.new_child()
        directories[folder] = Directory(project, folder, variables)
        directories[folder].run(sources, path)
    return projects


def _is_the_products(sources: Sources, path: str) -> bool:
    folder = parent(path).lower()
    if in_side_folder(folder) or _NOT_THE_PRODUCT.search(folder):
        return False
    # Flutter generates a runner for each desktop in linux/ and windows/.
    for above in ancestors(path):
        beside_pubspec = sources.exists(child(parent(above), "pubspec.yaml"))
        if beside_pubspec and name_of(above) in ("linux", "windows"):
            return False
    return sources.stands_alone(path)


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
