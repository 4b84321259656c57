"""Where a name in C# leads, among the projects that its own project references.

See "Namespace and type names" in https://github.com/dotnet/csharpstandard
"""

import re
from contextlib import suppress
from functools import cache, cached_property

from remnic_ci.codebase.ecosystems.dotnet import CSHARP
from remnic_ci.codebase.imports.declarations import DeclaringResolver, Members
from remnic_ci.codebase.imports.files import Files, Scanner
from remnic_ci.codebase.imports.model import NOWHERE, Destination, Statement
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import is_within, nearest_folder, parent

_PLATFORM = ("System", "Microsoft")
_MOST_SEGMENTS = 20
# A `global using`, as a project file writes it.
_USING_ITEM = re.compile(r'<Using\s+Include="([\w.]+)"')


class UsingResolver(DeclaringResolver):
    def __init__(self, files: Files, scanner: Scanner, scan_declarations: Scanner) -> None:
        super().__init__(files, CSHARP, scan_declarations)
        self._scanner = scanner
        # The generated half of a partial class. EF Core writes its whole model into each.
        halves = {f"{path.removesuffix('.cs')}.Designer.cs" for path in self._paths}
        self._paths = [path for path in self._paths if path not in halves]
        self._projects = files.packages("dotnet")
        self._project_of = cache(lambda folder: nearest_folder(folder, self._projects))
        self._seen_by = cache(self._find_references)
        self._usings_in = cache(self._find_usings)

    def settings(self, path: str) -> object:
        return {folder: self._seen_by(folder) for folder in self._projects}

    def destinations(self, path: str, statement: Statement) -> list[Destination]:
        if statement.inline:
            return self._in_code(path, statement)
        for name in _from_the_inside_out(statement):
            if statement.member != "static" and (members := self._visible_members(path, name)):
                return self._namespace(path, name, members, statement.member)
            if statement.member not in ("", "global") and (files := self._type(path, name, 0)):
                return files
        if not self._is_foreign(statement.name):
            if members := self._members_around(path, statement.name):
                return self._namespace(path, statement.name, members, statement.member)
            if statement.name in self._outer_namespaces and statement.name not in self._members:
                return []
            above = statement.name.rpartition(".")[0]
            if above and self._visible_members(path, above) and statement.name not in self._members:
                return [NOWHERE]
        return [Destination(external=statement.name)]

    def _namespace(self, path: str, name: str, members: Members, kind: str) -> list[Destination]:
        """Of a namespace's folders, those that have what the file mentions, or else all."""
        words = self._files.scanned(path, self._scanner).words
        wanted = {*words, *(f"{word}Attribute" for word in words)}
        mentioned = {
            folder: sorted(file for member in names for file in files_by_name[member])
            for folder, files_by_name in members.items()
            if (names := files_by_name.keys() & wanted)
        }
        found = []
        # Projects add their extension methods to a library's namespace.
        if self._is_foreign(name):
            found.append(Destination(external=name))
        elif not mentioned:
            # Each file that a `global using` serves is given its own uses, so one folder will do.
            homes = [min(members, key=len)] if kind == "global" else members
            mentioned = {home: min(members[home].values()) for home in homes}
        for folder, files in mentioned.items():
            found += map(Destination, self._places_of(name, folder, files))
        return found

    def _in_code(self, path: str, statement: Statement) -> list[Destination]:
        first, dot, rest = statement.name.partition(".")
        aliases, namespaces = self._usings_in(path)
        if first in aliases:  # After `using W = Shop;`, `W.Web.View` goes on from there.
            known = aliases[first].count(".") + 1
            return self._type(path, aliases[first] + dot + rest, known + 1)
        for name in _from_the_inside_out(statement):
            known = name.count(".") - statement.name.count(".")
            # In `Status.Text`, the first word may as well be a property as a type.
            if found := self._type(path, name, known + bool(dot)):
                return [each for each in found if dot or parent(each.target or "") != parent(path)]
        if dot:
            is_library = first in _PLATFORM or self._is_foreign(statement.name)
            return [Destination(external=statement.name)] if is_library else []
        if any(f"{namespace}.{first}" in self._declaring for namespace in namespaces):
            return []
        everywhere = self._global_usings.get(self._project_of(parent(path)), ())
        return [each for space in everywhere for each in self._type(path, f"{space}.{first}", 0)]

    def _type(self, path: str, name: str, known: int) -> list[Destination]:
        """The file of the type in `A.B.Type.Member`. So many segments are known to be no type."""
        parts = name.split(".", _MOST_SEGMENTS)
        for count in range(known + 1, len(parts) + 1):
            start = ".".join(parts[:count])
            declaring = self._declaring.get(start) or self._declaring.get(f"{start}Attribute", [])
            if files := [file for file in declaring if self._sees(path, parent(file))]:
                return [Destination(path if path in files else min(files, key=len))]
        return []

    def _visible_members(self, path: str, namespace: str) -> Members:
        members = self._members.get(namespace, {})
        return {folder: names for folder, names in members.items() if self._sees(path, folder)}

    def _members_around(self, path: str, namespace: str) -> Members:
        """A project also compiles the files of another that lies in its folder."""
        return {
            folder: names
            for folder, names in self._members.get(namespace, {}).items()
            if is_within(path, self._project_of(folder) or "")
        }

    def _sees(self, path: str, folder: str) -> bool:
        """Code outside every project, as in Unity, sees all and is seen by all."""
        own, other = self._project_of(parent(path)), self._project_of(folder)
        return own is None or other is None or other in self._seen_by(own)

    def _find_references(self, project: str) -> set[str]:
        """By folder: the project, those that it references, and theirs."""
        found, waiting = {project}, [project]
        for folder in waiting:  # The list grows as it is walked.
            edges = [edge for edge in self._projects[folder].edges if edge.scope == "runtime"]
            further = {parent(edge.manifest or "") for edge in edges} & self._projects.keys()
            waiting += further - found
            found |= further
        return found

    def _find_usings(self, path: str) -> tuple[dict[str, str], list[str]]:
        """A file's aliases, and the namespaces that it uses."""
        usings = [s for s in self._files.scanned(path, self._scanner).statements if not s.inline]
        namespaces = [using.name for using in usings if using.member in ("", "global")]
        return {using.member: using.name for using in usings}, namespaces

    def _is_foreign(self, name: str) -> bool:
        """Whether its longest known start is a library's name, and not a project's."""
        parts = name.lower().split(".", _MOST_SEGMENTS)
        starts = (".".join(parts[:count]) for count in range(len(parts), 0, -1))
        return next((self._owners[start] for start in starts if start in self._owners), False)

    @cached_property
    def _owners(self) -> dict[str, bool]:
        """In lower case, each name of a project or a library, and whether it is the second."""
        projects = self._projects.values()
        own = {name.lower() for each in projects for name in (each.label, *each.other_names)}
        needs = {need.name.lower() for each in projects for need in each.dependencies}
        # `Npgsql.EntityFrameworkCore` also brings `Npgsql`.
        roots = {need.partition(".")[0] for need in needs} - {
            name.partition(".")[0] for name in own
        }
        libraries = {*map(str.lower, _PLATFORM), *needs, *roots}
        return dict.fromkeys(libraries, True) | dict.fromkeys(own, False)

    @cached_property
    def _global_usings(self) -> dict[str | None, set[str]]:
        """By project."""
        found: dict[str | None, set[str]] = {}
        for folder, project in self._projects.items():
            with suppress(Unreadable):
                text = self._files.snapshot.text(project.manifest)
                found[folder] = set(_USING_ITEM.findall(text))
        for path, scanned in self._declarations.items():
            for using in scanned.statements:
                if using.member == "global":
                    found.setdefault(self._project_of(parent(path)), set()).add(using.name)
        return found


def _from_the_inside_out(statement: Statement) -> list[str]:
    """In the namespace `A.B`, the name `C` is `A.B.C`, `A.C` or `C`."""
    scope = statement.scope
    return [".".join((*scope[:count], statement.name)) for count in range(len(scope), -1, -1)]
