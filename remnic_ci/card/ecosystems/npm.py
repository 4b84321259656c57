"""npm, Yarn, pnpm and Bun: package.json."""

from collections.abc import Iterator
from typing import Any

from remnic_ci.card.ecosystems.support.sources import Sources
from remnic_ci.card.ecosystems.support.tables import Table, parse_json
from remnic_ci.card.ecosystems.support.workspaces import (
    Siblings,
    matching,
    membership,
    one_per_folder,
)
from remnic_ci.card.model import Dependency, EntryPoint, Package, Scope
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import join, name_of, parent
from remnic_ci.text.formats import compose_yaml

_SECTIONS: dict[str, Scope] = {
    "dependencies": "runtime",
    "optionalDependencies": "runtime",
    "peerDependencies": "runtime",
    "devDependencies": "dev",
}
_PNPM = "pnpm-workspace.yaml"


def read(sources: Sources) -> Iterator[Package]:
    return _Reader(sources).packages()


class _Reader:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        # A pnpm workspace needs no package.json; its own file then stands as the root.
        self._by_folder = one_per_folder(sources.paths)
        self._found = membership(sources, self._by_folder.values(), self._members)
        self._tables = {
            path: sources.table(path, parse_json)
            for path in self._found.auxiliary
            if name_of(path) != _PNPM
        }
        self._everyone = Siblings(
            {p: t.text("name") for p, t in self._tables.items()}, self._found.auxiliary
        )
        self._siblings: dict[str, Siblings] = {}
        self._explicit: set[str] = set()
        for root, members in self._found.members.items():
            tables = {path: self._tables[path] for path in {root, *members} & self._tables.keys()}
            names = {path: table.text("name") for path, table in tables.items()}
            self._siblings[root] = Siblings(names, self._found.auxiliary)
            specs = (spec for table in tables.values() for _, _, spec in _declared(table))
            if any(spec.startswith("workspace:") for spec in specs):
                self._explicit.add(root)

    def packages(self) -> Iterator[Package]:
        for path, table in self._tables.items():
            yield self._sources.package(
                path,
                table.text("name"),
                _entry_points(table),
                [
                    Dependency(
                        name,
                        _SECTIONS[section],
                        self._target(path, section, name, spec),
                        _aliased(spec),
                    )
                    for section, name, spec in _declared(table)
                ],
                auxiliary=self._found.auxiliary[path],
                is_workspace=path in self._found.members,
            )

    def _members(self, path: str) -> set[str] | None:
        pnpm, patterns = join(parent(path), _PNPM), None
        if self._sources.exists(pnpm):
            patterns = self._sources.parse(pnpm, _pnpm_packages)
        if patterns is None and path != pnpm:
            table = self._sources.table(path, parse_json)
            if table.holds("workspaces", dict):
                table = table.table("workspaces")
                patterns = table.texts("packages") or None
            else:
                patterns = table.texts("workspaces") or None
        return None if patterns is None else matching(parent(path), patterns, self._by_folder)

    def _target(self, path: str, section: str, name: str, spec: str) -> str | None:
        protocol, colon, rest = spec.partition(":")
        if not colon:
            protocol, rest = "", spec
        if protocol in ("file", "link", "portal") or rest.startswith(("./", "../")) or rest == "..":
            target = self._by_folder.get(join(parent(path), rest))
            return target if target in self._tables else None
        root = self._found.root_of.get(path)
        if protocol == "workspace":
            # Rush and nested workspaces declare members where this reader does not look.
            wanted = rest.rpartition("@")[0] or name
            return (root and self._siblings[root].find(wanted, path)) or self._everyone.find(
                wanted, path
            )
        if root is None:
            return None
        plain_range = protocol in ("", "catalog") and "/" not in rest
        if section == "peerDependencies" or (plain_range and root not in self._explicit):
            return self._siblings[root].find(name, path)
        return None


def _declared(table: Table) -> Iterator[tuple[str, str, str]]:
    for section in _SECTIONS:
        if section in table:
            specs = table.table(section)
            yield from (
                (section, name, specs.text(name)) for name in specs if not name.startswith("//")
            )


def _aliased(spec: str) -> str:
    """The real package behind `npm:name@range`."""
    return spec[4:5] + spec[5:].partition("@")[0] if spec.startswith("npm:") else ""


def _entry_points(table: Table) -> Iterator[EntryPoint]:
    name = table.text("name")
    if table.holds("bin", dict):
        commands = table.table("bin")
        for command in commands:
            yield EntryPoint(name_of(command), "command", join("", commands.text(command)))
    elif table.holds("bin", list):
        yield from (EntryPoint(name_of(t), "command", join("", t)) for t in table.texts("bin"))
    elif target := table.text("bin"):
        yield EntryPoint(name_of(name), "command", join("", target))
    library = main_export(table.data.get("exports")) or table.text("main") or table.text("module")
    if library:
        yield EntryPoint(name or ".", "library", join("", library))
    if start := table.table("scripts").text("start"):
        yield EntryPoint("start", "application", start)


def main_export(exports: Any) -> str:
    """The file behind ".". Conditions are tried in a fixed order, so key order cannot matter."""
    preferred = (".", "import", "default", "require", "node", "module")
    waiting = [exports]
    while waiting:
        value = waiting.pop()
        if isinstance(value, str):
            return value
        if isinstance(value, list):
            waiting += reversed(value)
        elif isinstance(value, dict):
            others = sorted(k for k in value if k not in (*preferred, "types") and k[:1] != ".")
            waiting += reversed([value.get(key) for key in (*preferred, *others)])
    return ""


def _pnpm_packages(text: str) -> list[str] | None:
    import yaml

    document = compose_yaml(text)
    if document is None:
        return None
    if not isinstance(document, yaml.MappingNode):
        raise Unreadable("its top level is not a mapping")
    for key, value in document.value:
        if key.value == "packages" and value.value != "":
            listed = isinstance(value, yaml.SequenceNode)
            if not listed or not all(isinstance(item, yaml.ScalarNode) for item in value.value):
                raise Unreadable("`packages` is not a list of strings", key.start_mark.line + 1)
            return [item.value for item in value.value]
    return None
