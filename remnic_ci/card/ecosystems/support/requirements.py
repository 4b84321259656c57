"""pip's requirements files: what one says, and what each is for."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from remnic_ci.card.ecosystems.support.sources import Sources
from remnic_ci.card.model import Dependency, Located, Place, Scope
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import join, name_of, parent
from remnic_ci.text.phrases import quote

# The name that starts `Django[argon2]>=5 ; python_version > "3"`.
_REQUIREMENT = re.compile(r"\s*([A-Za-z0-9][\w.-]*)\s*(?:$|[\[(<>=!~;@#,]|--)")
_INCLUDE = re.compile(r"(?:-r|--requirement)[\s=]*(?P<path>.+)")
_EDITABLE = re.compile(r"^(?:-e|--editable)[\s=]*")
# ./libs/core[extra] or file:../core
_LOCAL_PATH = re.compile(r"(?:file:(?://)?)?(?P<path>\.[^\s\[;#]*|[\w-]+/[^\s\[;#]*)")
_EGG = re.compile(r"[#&]egg=(?P<name>[\w.-]+)")
_WHEEL = re.compile(r"(?:^|/)(?P<name>[\w.]+)-\d[^/\s]*\.whl\b")
_COMMENT = re.compile(r"(?:^|\s)#.*")
# A line, with those that a backslash joins to it.
_LOGICAL_LINE = re.compile(r"(?:\\\n|.)+")
_CONFLICT_MARKS = ("<<<<<<<", "=======", ">>>>>>>")
# Words in a file's name that show it is not what the program needs in order to run.
_FOR_DEVELOPMENT = re.compile(
    r"""
    (?<![a-z])
    (?: dev | devel\w* | tests? | testing | pytest | lint\w* | docs? | documentation | ci | tox
      | typing | types | typecheck\w* | mypy | style | format\w* | build | tools? | tooling | local
      | bench\w* | coverage | release | publish | packaging | optional | extras? | examples?
      | commit | rtd | readthedocs | sphinx | mkdocs | qa | debug | e2e | integration | pip
    )
    (?![a-z])
    """,
    re.VERBOSE,
)
_VERSIONS_ONLY = re.compile(r"constraint|override|(?<![a-z])(?:lock|frozen|freeze)")


class Requirement(NamedTuple):
    # Its name, or its folder for one that is installed from a path.
    name: str
    folder: str
    line: int


class Include(NamedTuple):
    path: str
    line: int


@dataclass
class RequirementsFile:
    requirements: list[Requirement] = field(default_factory=list)
    includes: list[Include] = field(default_factory=list)
    # Whether it installs something from an address that does not give its name.
    has_unnamed: bool = False


@dataclass
class Requirements:
    """All that one project requires, from wherever it is written."""

    sources: Sources
    folder: str
    dependencies: list[Dependency] = field(default_factory=list)
    # Those that are installed from a folder, each with the folder as its name.
    local: list[Dependency] = field(default_factory=list)
    files: dict[str, Scope] = field(default_factory=dict)
    unread_reason: str = ""

    def add(self, requirement: str, scope: Scope, place: Located) -> None:
        if name := _REQUIREMENT.match(requirement):
            self.dependencies.append(Dependency(normalised(name[1]), scope, place))

    def add_named_file(self, written: str, scope: Scope, named_at: Located) -> None:
        """A file that the file `named_at` names."""
        path = join(parent(named_at.path), written)
        if self._is_there(path, named_at):
            self.add_file(path, scope)

    def add_file(self, path: str, scope: Scope) -> None:
        waiting = [path]
        for path in map(self._uncompiled, waiting):
            if self.files.get(path) in ("runtime", scope):
                continue
            self.files[path] = scope
            file = self.sources.parse(path, parse_requirements) or RequirementsFile()
            self._add_parsed(file, path, scope)
            for include in file.includes:
                included = join(parent(path), include.path)
                if self._is_there(included, Place(path, include.line)):
                    waiting.append(included)

    def _add_parsed(self, file: RequirementsFile, path: str, scope: Scope) -> None:
        for name, folder, line in file.requirements:
            if folder:
                # pip takes such a path from where it is run, which is the project's folder.
                self.local.append(Dependency(join(self.folder, folder), scope, Place(path, line)))
            else:
                self.add(name, scope, Place(path, line))
        if file.has_unnamed and scope == "runtime":
            self.unread_reason = f"{name_of(path)} gives a dependency by its address alone"

    def _is_there(self, path: str, named_at: Located) -> bool:
        if self.sources.exists(self._uncompiled(path)):
            return True
        reason = f"it names {quote(path)}, which is not there"
        self.sources.complain(named_at.path, named_at.line, reason)
        return False

    def _uncompiled(self, path: str) -> str:
        """What pip-compile makes from a `.in` adds only the dependencies of dependencies."""
        source = path.removesuffix(".txt") + ".in"
        if self.sources.exists(source):
            return source
        return path


def normalised(name: str) -> str:
    """As PEP 503 has it."""
    return re.sub(r"[-_.]+", "-", name).lower()


def by_purpose(paths: Iterable[str]) -> dict[Scope, list[str]]:
    """Requirements files by what their names say they are for, the plainest name first."""
    found: dict[Scope, list[str]] = {"runtime": [], "dev": []}
    for path in sorted(paths, key=_plainest_first):
        name = name_of(path).lower()
        if not name.endswith((".txt", ".in")) or name.startswith(("readme", "cmake", "manifest")):
            continue
        if _VERSIONS_ONLY.search(name):
            continue
        if _FOR_DEVELOPMENT.search(name):
            found["dev"].append(path)
        else:
            found["runtime"].append(path)
    return found


def _plainest_first(path: str) -> tuple[bool, int, str]:
    stem = name_of(path).partition(".")[0]
    return stem not in ("requirements", "base", "common", "main"), len(path), path


def parse_requirements(text: str) -> RequirementsFile:
    file = RequirementsFile()
    for number, line in _lines(text):
        if line.startswith(_CONFLICT_MARKS):
            raise Unreadable("it holds a merge conflict", number)
        if include := _INCLUDE.match(line):
            _add_include(file, include["path"].strip("\"'"), number)
        else:
            _add_requirement(file, _EDITABLE.sub("", line).strip("\"'"), number)
    return file


def _add_include(file: RequirementsFile, path: str, number: int) -> None:
    if "://" in path or "$" in path:
        file.has_unnamed = True
    else:
        file.includes.append(Include(path, number))


def _add_requirement(file: RequirementsFile, line: str, number: int) -> None:
    if line.startswith("-"):
        return  # An option, such as --index-url or -c, which only limits versions.
    name = _WHEEL.search(line) or _EGG.search(line)
    if name:
        file.requirements.append(Requirement(name["name"], "", number))
    elif _REQUIREMENT.match(line) and not line.startswith("git@"):
        file.requirements.append(Requirement(line, "", number))
    elif local := _LOCAL_PATH.match(line):
        file.requirements.append(Requirement("", local["path"], number))
    elif re.search(r"[:/$]|\{[{%]", line):
        file.has_unnamed = True
    else:
        raise Unreadable("this line is not a requirement", number)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    number = 1
    counted = 0
    for found in _LOGICAL_LINE.finditer(text):
        number += text.count("\n", counted, found.start())
        counted = found.start()
        if line := _COMMENT.sub("", found[0]).replace("\\\n", " ").strip():
            yield number, line
