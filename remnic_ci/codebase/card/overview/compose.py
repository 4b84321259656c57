"""Reading Compose files, with their `include` and `extends`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from remnic_ci.codebase.files.scan import Scan
from remnic_ci.codebase.manifests.addresses import plain_address
from remnic_ci.codebase.manifests.yaml_tables import YamlTable, parse_yaml_table
from remnic_ci.codebase.model import Problem
from remnic_ci.codebase.overview import COMPOSE, SERVICES_ELSEWHERE, Service, Unread
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import ancestors, join, leaves_repository, name_of, parent
from remnic_ci.core.text.formats import TOO_DEEP
from remnic_ci.core.text.phrases import quote
from remnic_ci.repo.cache import ParseCache
from remnic_ci.repo.snapshot import Snapshot

_VARIABLE = re.compile(
    r"""
    \$\{ (?P<name>\w+) (?:             # ${TAG}
        :?- (?P<default> [^{}]* )       # ${TAG:-17}
      | :?\? [^{}]*                     # ${TAG:?Set it first}
    )? \}
    """,
    re.VERBOSE,
)
# A default may itself be a variable: ${A:-${B:-17}}.
_DEEPEST_VARIABLE = 3
_LONGEST_EXTENDS_CHAIN = 10


class _Reference(NamedTuple):
    """Another Compose file, as one names it."""

    written: str
    line: int


class _Definition(NamedTuple):
    """A service as one file writes it."""

    image: str
    context: str
    depends_on: Sequence[str]
    # The service that it extends, and that one's file if it is another.
    extends: str
    extends_file: _Reference | None


class _File(NamedTuple):
    definitions: Mapping[str, _Definition] = {}
    includes: Sequence[_Reference] = ()


@dataclass
class _Merged:
    images: list[str] = field(default_factory=list)
    builds: list[str] = field(default_factory=list)
    depends_on: set[str] = field(default_factory=set)
    files: set[str] = field(default_factory=set)


class Compose:
    """`problems` and `unread` are filled as `services` reads the files."""

    def __init__(self, snapshot: Snapshot, scan: Scan, cache: ParseCache) -> None:
        self._snapshot = snapshot
        self._scan = scan
        self._cache = cache
        self._files: dict[str, _File] = {}
        # Both by path, as a file is named only once.
        self.problems: dict[str, Problem] = {}
        self.unread: dict[str, Unread] = {}

    def services(self, paths: Sequence[str]) -> list[Service]:
        self._snapshot.prefetch(paths)
        merged: dict[str, _Merged] = {}
        for path in self._with_includes(paths):
            for name in self._file(path).definitions:
                self._merge(merged.setdefault(name, _Merged()), path, name)
        return [
            Service(
                name=name,
                images=tuple(dict.fromkeys(service.images)),
                build=next(iter(service.builds), None),
                depends_on=tuple(sorted(service.depends_on)),
                files=frozenset(service.files),
            )
            for name, service in sorted(merged.items())
        ]

    def _with_includes(self, paths: Sequence[str]) -> list[str]:
        found = list(paths)
        seen = set(found)
        for path in found:  # The list grows as it is walked.
            for include in self._file(path).includes:
                included = self._follow(include, path)
                if included not in seen:
                    seen.add(included)
                    found.append(included)
        return found

    def _merge(self, service: _Merged, path: str, name: str) -> None:
        """Add one file's definition, with what it inherits."""
        image = build = ""
        for _ in range(_LONGEST_EXTENDS_CHAIN):
            service.files.add(path)
            definition = self._file(path).definitions.get(name)
            if definition is None:
                break
            service.depends_on.update(definition.depends_on)
            # A service's own value wins over those that it extends.
            image = image or definition.image
            if definition.context and not build:
                build = _build_folder(path, definition.context)
            name = definition.extends
            if definition.extends_file:
                path = self._follow(definition.extends_file, path)
        if image:
            service.images.append(image)
        if build:
            service.builds.append(build)

    def _follow(self, reference: _Reference, naming_file: str) -> str:
        """The path that is meant. If no file is there, the naming file is marked."""
        path = join(parent(naming_file), reference.written)
        if path in self._snapshot:
            return path
        in_submodule = not self._snapshot.submodules.isdisjoint(ancestors(path))
        is_address_or_variable = ":" in reference.written or "$" in reference.written
        is_elsewhere = leaves_repository(path) or path in self._snapshot.links
        if in_submodule or is_address_or_variable or is_elsewhere:
            self.unread[naming_file] = Unread(naming_file, SERVICES_ELSEWHERE)
        else:
            reason = f"it names {quote(path)}, which is not there"
            self._complain(naming_file, reference.line, reason)
        return path

    def _complain(self, path: str, line: int, reason: str) -> None:
        self.problems.setdefault(path, Problem(path, line, reason, COMPOSE))

    def _file(self, path: str) -> _File:
        if path not in self._files:
            self._files[path] = self._read(path)
        return self._files[path]

    def _read(self, path: str) -> _File:
        if name_of(path) not in self._scan.folders.get(parent(path), ()):
            return _File()
        try:
            return self._cache.call(_parse, self._snapshot.text(path))
        except Unreadable as error:
            self._complain(path, error.line, error.reason)
        except RecursionError:
            self._complain(path, 1, TOO_DEEP)
        return _File()


def _build_folder(path: str, context: str) -> str:
    if "://" in context or context.startswith("git@"):
        return plain_address(context)
    return join(parent(path), context) or "."


def _parse(text: str) -> _File:
    file = parse_yaml_table(text)
    if "services" in file:
        services = file.table("services")
        definitions = {name: _definition(services.table(name)) for name in services}
    else:
        definitions = dict(_first_format_definitions(file))
    includes = []
    for written in filter(None, _included_paths(file)):
        includes.append(_Reference(_with_defaults(written), file.line("include")))
    return _File(definitions, includes)


def _first_format_definitions(file: YamlTable) -> Iterator[tuple[str, _Definition]]:
    """Compose's first format has its services at the top level."""
    for name in file:
        if file.holds_table(name) and not name.startswith("x-"):
            service = file.table(name)
            if "image" in service or "build" in service:
                yield name, _definition(service)


def _definition(service: YamlTable) -> _Definition:
    if service.holds_table("build"):
        context = service.table("build").text("context") or "."
    else:
        context = service.text("build")
    if service.holds_table("depends_on"):
        depends_on = list(service.table("depends_on"))
    else:
        depends_on = service.texts("depends_on")
    extends = service.details("extends")
    extends_file = None
    if written := extends.text("file"):
        extends_file = _Reference(_with_defaults(written), extends.line("file"))
    return _Definition(
        image=_with_defaults(service.text("image")),
        context=_with_defaults(context),
        depends_on=depends_on,
        extends=_extended_service(service),
        extends_file=extends_file,
    )


def _extended_service(service: YamlTable) -> str:
    if service.holds_table("extends"):
        return service.table("extends").text("service")
    return service.text("extends")


def _included_paths(file: YamlTable) -> Iterator[str]:
    for include in file.texts_and_tables("include"):
        if isinstance(include, str):
            yield include
        elif include.holds_list("path"):
            yield from include.texts("path")
        else:
            yield include.text("path")


def _with_defaults(value: str) -> str:
    """No `.env` file is read, so a variable without a default stays one."""

    def resolved(variable: re.Match[str]) -> str:
        if variable["default"] is None:
            return f"${variable['name']}"
        return variable["default"]

    for _ in range(_DEEPEST_VARIABLE):
        value = _VARIABLE.sub(resolved, value)
    return value
