"""Compose files, with `include` and `extends`: https://docs.docker.com/reference/compose-file/"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from remnic_ci.codebase.manifests.addresses import plain_address
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.manifests.tables import ManifestTable
from remnic_ci.codebase.manifests.yaml_tables import parse_yaml_documents
from remnic_ci.codebase.model import HasPlace
from remnic_ci.codebase.overview import SERVICES_ELSEWHERE, Service, Unread
from remnic_ci.core.paths import ancestors, join, leaves_repository, parent
from remnic_ci.core.text.phrases import quote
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


class Compose:
    """`unread` and the problems of `sources` are filled as `services` reads the files."""

    def __init__(self, snapshot: Snapshot, sources: Sources) -> None:
        self._snapshot = snapshot
        self._sources = sources
        self._definitions = cache(self._find_definitions)
        self.unread: set[Unread] = set()

    def services(self, paths: Sequence[str]) -> list[Service]:
        self._snapshot.prefetch(paths)
        merged: dict[tuple[str, str], Service] = {}
        for path, folder in self._with_includes(paths).items():
            for name in self._definitions(path):
                so_far = merged.get((name, folder), Service(name, folder))
                merged[name, folder] = self._merged(so_far, path)
        return [merged[key] for key in sorted(merged)]

    def _with_includes(self, paths: Sequence[str]) -> dict[str, str]:
        """Each file, with the folder of the application that it is a part of."""
        found = list(paths)
        folders = {path: parent(path) for path in paths}
        for path in filter(self._sources.exists, found):  # The list grows as it is walked.
            file = self._sources.table(path, parse_yaml_documents)
            for written in filter(None, _included_paths(file)):
                included = self._follow(written, file.place("include"))
                if included not in folders:
                    found.append(included)
                folders[included] = folders[path]
        return folders

    def _find_definitions(self, path: str) -> dict[str, ManifestTable]:
        if not self._sources.exists(path):
            return {}
        file = self._sources.table(path, parse_yaml_documents)
        if "services" in file:
            return {name: file.table("services", name) for name in file.table("services")}
        # Compose's first format has its services at the top level.
        tables = {name: file.table_if_any(name) for name in file if not name.startswith("x-")}
        return {name: each for name, each in tables.items() if "image" in each or "build" in each}

    def _merged(self, service: Service, path: str) -> Service:
        """With one more file's definition, and what that inherits."""
        name, files, depends_on = service.name, set(service.files), set(service.depends_on)
        image = build = ""
        for _ in range(_LONGEST_EXTENDS_CHAIN):
            files.add(path)
            definition = self._definitions(path).get(name)
            if definition is None:
                break
            needs = definition.table_if_any("depends_on").data or definition.texts("depends_on")
            depends_on.update(needs)
            # A service's own value wins over those that it extends.
            image = image or _with_defaults(definition.text("image"))
            build = build or _build_folder(path, definition)
            extends = definition.details("extends")
            name = extends.text("service") or definition.text_if_any("extends")
            if written := extends.text("file"):
                path = self._follow(written, extends.place("file"))
        return replace(
            service,
            images=tuple(dict.fromkeys(filter(None, [*service.images, image]))),
            build=service.build or build or None,
            depends_on=tuple(sorted(depends_on)),
            files=frozenset(files),
        )

    def _follow(self, written: str, named_at: HasPlace) -> str:
        """The path that is meant. If no file is there, the naming file is marked."""
        written = _with_defaults(written)
        path = join(parent(named_at.path), written)
        if path in self._snapshot:
            return path
        in_submodule = not self._snapshot.submodules.isdisjoint(ancestors(path))
        is_address_or_variable = ":" in written or "$" in written
        is_elsewhere = leaves_repository(path) or path in self._snapshot.links
        if in_submodule or is_address_or_variable or is_elsewhere:
            self.unread.add(Unread(named_at.path, SERVICES_ELSEWHERE))
        else:
            reason = f"it names {quote(path)}, which is not there"
            self._sources.complain(named_at.path, named_at.line, reason)
        return path


def _build_folder(path: str, service: ManifestTable) -> str:
    if service.holds("build", dict):
        context = _with_defaults(service.table("build").text("context") or ".")
    else:
        context = _with_defaults(service.text("build"))
    if "://" in context or context.startswith("git@"):
        return plain_address(context)
    return context and (join(parent(path), context) or ".")


def _included_paths(file: ManifestTable) -> Iterator[str]:
    for include in file.items("include", "a list of strings or tables", str | dict):
        yield from [include] if isinstance(include, str) else include.text_or_texts("path")


def _with_defaults(value: str) -> str:
    """No `.env` file is read, so a variable without a default stays one."""

    def resolved(variable: re.Match[str]) -> str:
        if variable["default"] is None:
            return f"${variable['name']}"
        return variable["default"]

    for _ in range(_DEEPEST_VARIABLE):
        value = _VARIABLE.sub(resolved, value)
    return value
