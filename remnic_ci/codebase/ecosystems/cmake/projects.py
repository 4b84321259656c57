"""What the commands of a CMake project declare. Conditions are ignored: every branch counts.

See https://cmake.org/cmake/help/latest/manual/cmake-commands.7.html
"""

import re
from collections import ChainMap
from collections.abc import Sequence
from dataclasses import dataclass, field

from remnic_ci.codebase.ecosystems.cmake.commands import expanded, is_literal, parse_commands
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.model import Dependency, FileLine, Scope
from remnic_ci.core.paths import child, join, name_of, parent

# Packages that serve the build, the tests or the docs.
_TOOLS = frozenset(
    {
        *("benchmark", "catch", "catch2", "cmocka", "cppunit", "doctest", "gmock", "googletest"),
        *("googlebenchmark", "gtest", "bison", "doxygen", "flex", "git", "perl", "pkgconfig"),
        *("pythoninterp", "sphinx", "swig", "valgrind"),
    }
)
_STANDARD_VARIABLES = {"CMAKE_CXX_STANDARD": "c++", "CMAKE_C_STANDARD": "c"}
_STANDARD_PROPERTIES = {"CXX_STANDARD": "c++", "C_STANDARD": "c"}
_STANDARD_FEATURE = re.compile(r"(cxx|c)_std_(\d+)")
_PKG_CONFIG_OPTIONS = re.compile(r"REQUIRED|QUIET|IMPORTED_TARGET|GLOBAL|NO_CMAKE_\w+")
# The body of one of these runs only when it is called, with arguments that we do not know.
_DEFINITION_DEPTH = {"function": 1, "macro": 1, "endfunction": -1, "endmacro": -1}
# Stands for the repository's own folder in the variables that hold paths.
_ROOT = "/"
_DEEPEST_INCLUDE = 20


@dataclass
class CMakeProject:
    manifest: str
    name: str = ""
    description: str = ""
    # Language -> the standards that its targets ask for.
    standards: dict[str, set[str]] = field(default_factory=dict)
    executables: set[str] = field(default_factory=set)
    libraries: set[str] = field(default_factory=set)
    # Those with no code of their own, which often only wrap another project's.
    interfaces: set[str] = field(default_factory=set)
    # Those that are offered to others, under an alias such as `fmt::fmt`.
    aliased: set[str] = field(default_factory=set)
    # The executables that `add_test` runs.
    tests: set[str] = field(default_factory=set)
    packages: list[Dependency] = field(default_factory=list)
    # Target -> the libraries that it links, which may be another project's.
    links: dict[str, list[Dependency]] = field(default_factory=dict)
    computes_a_package: bool = False
    files: set[str] = field(default_factory=set)


class Directory:
    """A folder's CMakeLists.txt. The method `on_NAME` notes a command of that name."""

    def __init__(self, project: CMakeProject, folder: str, variables: ChainMap[str, str]) -> None:
        self.project = project
        self.variables = variables
        self._folder = folder
        self._place = FileLine(project.manifest, 1)
        variables.setdefault("CMAKE_SOURCE_DIR", _ROOT + folder)
        variables["CMAKE_CURRENT_SOURCE_DIR"] = _ROOT + folder
        variables["PROJECT_SOURCE_DIR"] = _ROOT + parent(project.manifest)

    def run(self, sources: Sources, path: str, depth: int = 0) -> None:
        """Go through a file, with the scripts that it includes."""
        self.project.files.add(path)
        open_definitions = 0
        for name, written, line in sources.parse(path, parse_commands) or []:
            open_definitions += _DEFINITION_DEPTH.get(name, 0)
            self.variables["CMAKE_CURRENT_LIST_DIR"] = _ROOT + parent(path)
            self._place = FileLine(path, line)
            arguments = list(expanded(written, self.variables))
            if open_definitions > 0 or not arguments:
                continue
            if handler := getattr(self, f"on_{name}", None):
                handler(arguments[0], arguments[1:])
            elif name == "include" and depth < _DEEPEST_INCLUDE:
                for script in filter(sources.exists, self._places_of(arguments[0])):
                    if script not in self.project.files:
                        self.run(sources, script, depth + 1)

    def _places_of(self, script: str) -> list[str]:
        if script.startswith(_ROOT):
            return [join("", script.lstrip(_ROOT))]
        # A bare name is a module. By convention a project keeps its own in cmake/.
        own_modules = child(parent(self.project.manifest), "cmake")
        return [join(self._folder, script), join(own_modules, f"{script}.cmake")]

    def on_set(self, variable: str, values: Sequence[str]) -> None:
        if "CACHE" in values:
            values = values[: values.index("CACHE")]
        self.variables[variable] = ";".join(values)
        if variable in _STANDARD_VARIABLES:
            self._require(_STANDARD_VARIABLES[variable], self.variables[variable])

    def on_project(self, name: str, options: Sequence[str]) -> None:
        self.variables["PROJECT_NAME"] = name
        self.variables.setdefault("CMAKE_PROJECT_NAME", name)
        if is_literal(name):
            self.project.name = self.project.name or name
        description = _value_after("DESCRIPTION", options)
        if description and is_literal(description):
            self.project.description = description

    def on_add_executable(self, name: str, options: Sequence[str]) -> None:
        if is_literal(name) and {"IMPORTED", "ALIAS", "EXCLUDE_FROM_ALL"}.isdisjoint(options):
            self.project.executables.add(name)

    def on_add_library(self, name: str, options: Sequence[str]) -> None:
        if is_literal(name) and "IMPORTED" not in options:
            self.project.libraries.add(name)
        if "INTERFACE" in options or "IMPORTED" in options:
            self.project.interfaces.add(name)
        if is_literal(name) and (target := _value_after("ALIAS", options)) and is_literal(target):
            self.project.aliased.add(target)

    def on_add_test(self, name: str, options: Sequence[str]) -> None:
        # A test may also run the product itself, with arguments. A test program takes none.
        command = options
        if "COMMAND" in options:
            command = options[options.index("COMMAND") + 1 :]
        if len(command) == 1:
            self.project.tests.add(command[0])

    def on_find_package(self, name: str, options: Sequence[str] = ()) -> None:
        if not is_literal(name):
            self.project.computes_a_package = True
            return
        scope: Scope = "runtime"
        only_runs_python = name.startswith("Python") and "Development" not in " ".join(options)
        if name.lower() in _TOOLS or only_runs_python:
            scope = "dev"
        self.project.packages.append(Dependency(name, scope, self._place))

    on_fetchcontent_declare = on_externalproject_add = on_find_package

    def on_cpmaddpackage(self, first: str, options: Sequence[str]) -> None:
        if options:
            self.on_find_package(_value_after("NAME", [first, *options]) or name_of(first))
        else:  # "gh:fmtlib/fmt#7.1.3"
            self.on_find_package(re.split(r"[#@]|\.git\b", name_of(first))[0])

    def on_pkg_check_modules(self, prefix: str, modules: Sequence[str]) -> None:
        for module in modules:
            name = re.split(r"[<>= ]", module)[0]  # glib-2.0>=2.10
            if name and not name[0].isdigit() and not _PKG_CONFIG_OPTIONS.fullmatch(name):
                self.on_find_package(name)

    def on_target_link_libraries(self, target: str, libraries: Sequence[str]) -> None:
        links = self.project.links.setdefault(target, [])
        links += [Dependency(library, "runtime", self._place) for library in libraries]

    def on_target_compile_features(self, target: str, features: Sequence[str]) -> None:
        for feature in features:
            if found := _STANDARD_FEATURE.fullmatch(feature):
                self._require(found[1].replace("xx", "++"), found[2])

    def on_set_target_properties(self, target: str, properties: Sequence[str]) -> None:
        for name, language in _STANDARD_PROPERTIES.items():
            self._require(language, _value_after(name, properties))

    def _require(self, language: str, standard: str) -> None:
        if standard.isdigit():
            self.project.standards.setdefault(language, set()).add(standard)


def _value_after(keyword: str, arguments: Sequence[str]) -> str:
    if keyword not in arguments[:-1]:
        return ""
    return arguments[arguments.index(keyword) + 1]
