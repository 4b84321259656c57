"""What the commands of a CMake project declare. Conditions are ignored: every branch counts.

See https://cmake.org/cmake/help/latest/manual/cmake-commands.7.html
"""

import re
from collections.abc import Callable, MutableMapping, Sequence
from dataclasses import dataclass, field

from remnic_ci.codebase.ecosystems.cmake.commands import is_literal
from remnic_ci.codebase.model import Dependency, FileLine, Scope
from remnic_ci.core.paths import name_of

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
_LANGUAGE_OF_FEATURE = {"cxx": "c++", "c": "c"}
_PKG_CONFIG_OPTIONS = re.compile(r"REQUIRED|QUIET|IMPORTED_TARGET|GLOBAL|NO_CMAKE_\w+")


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


class Declarations:
    """Takes one command at a time, with its variables filled in, and notes it in the project."""

    def __init__(self, project: CMakeProject, variables: MutableMapping[str, str]) -> None:
        self._project = project
        self._variables = variables
        self._place = FileLine(project.manifest, 1)
        self._handlers: dict[str, Callable[[str, Sequence[str]], None]] = {
            "set": self._set,
            "project": self._name_project,
            "add_executable": self._add_executable,
            "add_library": self._add_library,
            "add_test": self._add_test,
            "find_package": self._find_package,
            "fetchcontent_declare": self._find_package,
            "externalproject_add": self._find_package,
            "cpmaddpackage": self._add_cpm_package,
            "pkg_check_modules": self._check_modules,
            "target_link_libraries": self._link,
            "target_compile_features": self._require_features,
            "set_target_properties": self._set_properties,
        }

    def understands(self, command: str) -> bool:
        return command in self._handlers

    def note(self, command: str, arguments: Sequence[str], place: FileLine) -> None:
        if arguments:
            self._place = place
            self._handlers[command](arguments[0], arguments[1:])

    def _set(self, variable: str, values: Sequence[str]) -> None:
        if "CACHE" in values:
            values = values[: values.index("CACHE")]
        self._variables[variable] = ";".join(values)
        if variable in _STANDARD_VARIABLES:
            self._require(_STANDARD_VARIABLES[variable], self._variables[variable])

    def _name_project(self, name: str, options: Sequence[str]) -> None:
        self._variables["PROJECT_NAME"] = name
        self._variables.setdefault("CMAKE_PROJECT_NAME", name)
        if is_literal(name):
            self._project.name = self._project.name or name
        description = _value_after("DESCRIPTION", options)
        if description and is_literal(description):
            self._project.description = description

    def _add_executable(self, name: str, options: Sequence[str]) -> None:
        if is_literal(name) and {"IMPORTED", "ALIAS", "EXCLUDE_FROM_ALL"}.isdisjoint(options):
            self._project.executables.add(name)

    def _add_library(self, name: str, options: Sequence[str]) -> None:
        if is_literal(name) and "IMPORTED" not in options:
            self._project.libraries.add(name)
        if "INTERFACE" in options or "IMPORTED" in options:
            self._project.interfaces.add(name)
        if is_literal(name) and (target := _value_after("ALIAS", options)) and is_literal(target):
            self._project.aliased.add(target)

    def _add_test(self, name: str, options: Sequence[str]) -> None:
        # A test may also run the product itself, with arguments. A test program takes none.
        command = options
        if "COMMAND" in options:
            command = options[options.index("COMMAND") + 1 :]
        if len(command) == 1:
            self._project.tests.add(command[0])

    def _find_package(self, name: str, options: Sequence[str] = ()) -> None:
        if not is_literal(name):
            self._project.computes_a_package = True
            return
        scope: Scope = "runtime"
        only_runs_python = name.startswith("Python") and "Development" not in " ".join(options)
        if name.lower() in _TOOLS or only_runs_python:
            scope = "dev"
        self._project.packages.append(Dependency(name, scope, self._place))

    def _add_cpm_package(self, first: str, options: Sequence[str]) -> None:
        if options:
            self._find_package(_value_after("NAME", [first, *options]) or name_of(first))
        else:  # "gh:fmtlib/fmt#7.1.3"
            self._find_package(re.split(r"[#@]|\.git\b", name_of(first))[0])

    def _check_modules(self, prefix: str, modules: Sequence[str]) -> None:
        for module in modules:
            name = re.split(r"[<>= ]", module)[0]  # glib-2.0>=2.10
            if name and not name[0].isdigit() and not _PKG_CONFIG_OPTIONS.fullmatch(name):
                self._find_package(name)

    def _link(self, target: str, libraries: Sequence[str]) -> None:
        links = self._project.links.setdefault(target, [])
        links += [Dependency(library, "runtime", self._place) for library in libraries]

    def _require_features(self, target: str, features: Sequence[str]) -> None:
        for feature in features:
            if found := _STANDARD_FEATURE.fullmatch(feature):
                self._require(_LANGUAGE_OF_FEATURE[found[1]], found[2])

    def _set_properties(self, target: str, properties: Sequence[str]) -> None:
        for name, language in _STANDARD_PROPERTIES.items():
            self._require(language, _value_after(name, properties))

    def _require(self, language: str, standard: str) -> None:
        if standard.isdigit():
            self._project.standards.setdefault(language, set()).add(standard)


def _value_after(keyword: str, arguments: Sequence[str]) -> str:
    if keyword not in arguments[:-1]:
        return ""
    return arguments[arguments.index(keyword) + 1]
