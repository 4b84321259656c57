"""npm, Yarn, pnpm and Bun: package.json."""

from collections.abc import Iterator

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
_PATH_PROTOCOLS = ("file", "link", "portal")
# Conditions are tried in a fixed order, so that the order of keys cannot matter.
_EXPORT_CONDITIONS = (".", "import", "default", "require", "node", "module")


def read(sources: Sources) -> Iterator[Package]:
    return _Reader(sources).packages()


class _Reader:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        # A pnpm workspace needs no package.json; its own file then stands as the root.
        self._by_folder = one_per_folder(sources.paths)
        self._found = membership(sources, self._by_folder.values(), self._members)
        self._tables: dict[str, Table] = {}
        for path in self._found.auxiliary:
            if name_of(path) != _PNPM:
                self._tables[path] = sources.table(path, parse_json)
        self._everyone = self._by_name(list(self._tables))
        self._siblings: dict[str, Siblings] = {}
        # The workspaces in which a plain range such as `^1.2` means a member of that name.
        self._linking_ranges: set[str] = set()
        for root, members in self._found.members.items():
            paths = [path for path in {root, *members} if path in self._tables]
            self._siblings[root] = self._by_name(paths)
            if not any(_uses_workspace_protocol(self._tables[path]) for path in paths):
                self._linking_ranges.add(root)

    def packages(self) -> Iterator[Package]:
        for path, table in self._tables.items():
            yield self._sources.package(
                path,
                table.text("name"),
                _entry_points(table),
                self._dependencies(path, table),
                auxiliary=self._found.auxiliary[path],
                is_workspace=path in self._found.members,
            )

    def _by_name(self, paths: list[str]) -> Siblings:
        names = {path: self._tables[path].text("name") for path in paths}
        return Siblings(names, self._found.auxiliary)

    def _members(self, path: str) -> set[str] | None:
        patterns = self._member_patterns(path)
        if patterns is None:
            return None
        return matching(parent(path), patterns, self._by_folder)

    def _member_patterns(self, path: str) -> list[str] | None:
        pnpm = join(parent(path), _PNPM)
        if self._sources.exists(pnpm):
            patterns = self._sources.parse(pnpm, _pnpm_packages)
            if patterns is not None or path == pnpm:
                return patterns
        table = self._sources.table(path, parse_json)
        if table.holds("workspaces", dict):
            return table.table("workspaces").texts("packages") or None
        return table.texts("workspaces") or None

    def _dependencies(self, path: str, table: Table) -> Iterator[Dependency]:
        for section, scope in _SECTIONS.items():
            if section not in table:
                continue
            specs = table.table(section)
            for name in specs:
                # JSON has no comments, so people write them as keys.
                if not name.startswith("//"):
                    spec = specs.text(name)
                    target = self._target(path, section, name, spec)
                    yield Dependency(name, scope, specs.place(name), target, _aliases(spec))

    def _target(self, path: str, section: str, name: str, spec: str) -> str | None:
        """The manifest of the package in this repository that a dependency means, if any."""
        protocol, colon, rest = spec.partition(":")
        if not colon:
            protocol, rest = "", spec
        if protocol in _PATH_PROTOCOLS or rest.startswith(("./", "../")) or rest == "..":
            return self._package_in(join(parent(path), rest))
        if protocol == "workspace":
            # `workspace:core@*` names another package than its key does.
            return self._member_named(rest.rpartition("@")[0] or name, path)
        root = self._found.root_of.get(path)
        if root is None:
            return None
        is_plain_range = protocol in ("", "catalog") and "/" not in rest
        if section == "peerDependencies" or (is_plain_range and root in self._linking_ranges):
            return self._siblings[root].find(name, path)
        return None

    def _package_in(self, folder: str) -> str | None:
        manifest = self._by_folder.get(folder)
        if manifest not in self._tables:
            return None
        return manifest

    def _member_named(self, name: str, asking: str) -> str | None:
        root = self._found.root_of.get(asking)
        if root and (member := self._siblings[root].find(name, asking)):
            return member
        # Rush and nested workspaces declare members where this reader does not look.
        return self._everyone.find(name, asking)


def _uses_workspace_protocol(table: Table) -> bool:
    for section in _SECTIONS:
        specs = table.table_if_any(section)
        if any(specs.text_if_any(name).startswith("workspace:") for name in specs):
            return True
    return False


def _aliases(spec: str) -> tuple[str, ...]:
    """The real package behind `npm:name@range` or `npm:@scope/name@range`."""
    if not spec.startswith("npm:"):
        return ()
    wanted = spec.removeprefix("npm:")
    return (wanted.rpartition("@")[0] or wanted,)


def _entry_points(table: Table) -> Iterator[EntryPoint]:
    name = table.text("name")
    if table.holds("bin", dict):
        commands = table.table("bin")
        for command in commands:
            yield EntryPoint(name_of(command), "command", join("", commands.text(command)))
    elif table.holds("bin", list):
        for target in table.texts("bin"):
            yield EntryPoint(name_of(target), "command", join("", target))
    elif target := table.text("bin"):
        yield EntryPoint(name_of(name), "command", join("", target))
    library = main_export(table.data.get("exports")) or table.text("main") or table.text("module")
    if library:
        yield EntryPoint(name or ".", "library", join("", library))
    if start := table.table("scripts").text("start"):
        yield EntryPoint("start", "application", start)


def main_export(exports: object) -> str:
    """The file behind "." in a manifest's `exports`."""
    waiting = [exports]
    while waiting:
        value = waiting.pop()
        if isinstance(value, str):
            return value
        if isinstance(value, list):
            waiting += reversed(value)
        elif isinstance(value, dict):
            waiting += reversed(_alternatives(value))
    return ""


def _alternatives(conditions: dict[str, object]) -> list[object]:
    """The values of the usual conditions, then of the others. A key like "./x" is a subpath."""
    keys = [key for key in _EXPORT_CONDITIONS if key in conditions]
    for key in sorted(conditions):
        if key not in _EXPORT_CONDITIONS and key != "types" and not key.startswith("."):
            keys.append(key)
    return [conditions[key] for key in keys]


def _pnpm_packages(text: str) -> list[str] | None:
    import yaml

    document = compose_yaml(text)
    if document is None:
        return None
    if not isinstance(document, yaml.MappingNode):
        raise Unreadable("its top level is not a mapping")
    for key, value in document.value:
        if key.value == "packages" and value.value != "":
            is_list = isinstance(value, yaml.SequenceNode)
            if not is_list or not all(isinstance(item, yaml.ScalarNode) for item in value.value):
                raise Unreadable("`packages` is not a list of strings", key.start_mark.line + 1)
            return [item.value for item in value.value]
    return None
