"""npm, Yarn, pnpm and Bun: package.json, and the project.json of Nx.

See `npm help package.json`; https://nx.dev/docs/reference/project-configuration
"""

import re
from collections.abc import Iterator

from remnic_ci.codebase.ecosystems.npm.workspaces import (
    NX_PROJECT,
    PNPM_WORKSPACE,
    Workspaces,
    may_satisfy,
)
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.manifests.tables import ManifestTable, parse_json, parse_jsonc
from remnic_ci.codebase.manifests.tasks import main_tasks
from remnic_ci.codebase.manifests.workspaces import Siblings, membership
from remnic_ci.codebase.model import Dependency, EntryPoint, HasPlace, Package, Runtime, Scope, Task
from remnic_ci.core.paths import join, matcher, name_of, parent

_SECTIONS: dict[str, Scope] = {
    "dependencies": "runtime",
    "optionalDependencies": "runtime",
    "peerDependencies": "runtime",
    "devDependencies": "dev",
}
_PATH_PROTOCOLS = ("file", "link", "portal")
_RUNTIMES = ("node", "bun", "deno")
# Conditions are tried in a fixed order, so that the order of keys cannot matter.
_EXPORT_CONDITIONS = (".", "import", "default", "require", "node", "module")
# A build puts these into an application, so their own guides make them development dependencies.
# In a workspace's root or a library they may only serve tests. Each has files that show its use.
_BUILT_IN = {
    "@sveltejs/kit": ("svelte.config.",),
    "@tauri-apps/cli": (),
    "astro": ("astro.config.",),
    "electron": ("electron-builder.", "electron.vite.", "forge.config."),
    "ember-source": ("ember-cli-build.",),
    "next": ("next.config.",),
    "nuxt": ("nuxt.config.",),
}
# These count only beside a bundler's configuration.
_BUNDLED = ("@angular/core", "preact", "react", "solid-js", "svelte", "vue")
_BUNDLERS = ("angular.json", "rollup.config.", "svelte.config.", "vite.config.", "webpack.")
_KEYS_OF_A_LIBRARY = ("exports", "files", "module", "peerDependencies", "types")
_OTHER_SCRIPT = re.compile(r"\b(?:npm|pnpm|yarn|bun) (?:run )?([\w:-]+)")
# A command of a script that builds, checks or prints, and so starts nothing.
_STARTS_NOTHING = re.compile(
    r"""
    \s* (?: (?: npx | cross-env | \w+=\S* ) \s+ )*
    (?: (?: echo | exit | true | cd | rm | rimraf | tsc | tsup | tsdx | rollup | babel | swc
          | microbundle | unbuild | jest | vitest | mocha | karma | eslint | prettier ) (?!\S)
      | (?: webpack | esbuild ) (?!\S) (?!.*serve)
      | (?! node | tsx | ts-node | bun\s(?!run) | deno | serve | http-server )
        \S+ \s+ (?:run\s+)? (?: build | compile | watch | test | lint | clean ) \b
    )
    """,
    re.VERBOSE,
)


def read(sources: Sources) -> Iterator[Package]:
    return _Reader(sources).packages()


class _Reader:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._workspaces = Workspaces(sources)
        self._by_folder = self._workspaces.by_folder
        self._found = membership(sources, self._by_folder.values(), self._workspaces.members)
        self._tables: dict[str, ManifestTable] = {}
        for path in self._found.auxiliary:
            if name_of(path) == NX_PROJECT:
                self._tables[path] = sources.table(path, parse_jsonc)
            elif name_of(path) != PNPM_WORKSPACE:
                self._tables[path] = sources.table(path, parse_json)
        self._everyone = self._by_name(list(self._tables))
        self._siblings: dict[str, Siblings] = {}
        # The workspaces in which a plain range such as `^1.2` means a member of that name.
        self._linking_ranges: set[str] = set()
        for root, members in self._found.members.items():
            paths = [path for path in {root, *members} if path in self._tables]
            self._siblings[root] = self._by_name(paths)
            uses_protocol = any(_uses_workspace_protocol(self._tables[path]) for path in paths)
            if self._workspaces.links_ranges(root, uses_protocol=uses_protocol):
                self._linking_ranges.add(root)

    def packages(self) -> Iterator[Package]:
        for path, table in self._tables.items():
            if name_of(path) == NX_PROJECT:
                yield self._nx_project(path, table)
            else:
                yield self._package(path, table)

    def _package(self, path: str, table: ManifestTable) -> Package:
        entry_points = list(_entry_points(table))
        # Where a package has no `start` script, npm runs its server.js.
        has_server = "server.js" in self._sources.files_in(parent(path))
        if has_server and "start" not in table.table("scripts"):
            entry_points.append(EntryPoint("start", "application", "node server.js"))
        return self._sources.package(
            path,
            table.text("name"),
            entry_points,
            self._dependencies(path, table),
            auxiliary=self._found.auxiliary[path],
            is_workspace=path in self._found.members,
            description=table.text_if_any("description"),
            runtimes=_runtimes(table.table_if_any("engines")),
            tasks=self._tasks(path, table),
            built_with=self._built_in(path, table),
        )

    def _built_in(self, path: str, table: ManifestTable) -> Iterator[str]:
        if any(key in table for key in _KEYS_OF_A_LIBRARY) and not table.data.get("private"):
            return
        files = self._sources.files_in(parent(path))
        is_application = path not in self._found.members or "main" in table
        for name in table.table_if_any("devDependencies"):
            signs = _BUNDLERS if name in _BUNDLED else _BUILT_IN.get(name, ())
            is_used = signs and any(file.startswith(signs) for file in files)
            if is_used or (is_application and name in _BUILT_IN):
                yield name

    def _nx_project(self, path: str, table: ManifestTable) -> Package:
        """A project that shares the dependencies of the workspace's package.json."""
        name = table.text("name") or name_of(parent(path))
        entry_points = []
        if table.text("projectType") == "application":
            entry_points.append(EntryPoint(name, "application", table.text("sourceRoot")))
        dependencies = []
        for wanted, place in self._implicit_dependencies(table).items():
            if target := self._member_named(wanted, path):
                dependencies.append(Dependency(wanted, "runtime", place, target))
        return self._sources.package(
            path, name, entry_points, dependencies, auxiliary=self._found.auxiliary[path]
        )

    def _implicit_dependencies(self, project: ManifestTable) -> dict[str, HasPlace]:
        """The names that patterns such as `["shop-*", "!shop-web"]` leave."""
        found: dict[str, HasPlace] = {}
        for pattern, place in project.placed_texts("implicitDependencies"):
            names = [pattern.removeprefix("!")]
            if "*" in pattern:
                every_name = [table.text("name") for table in self._tables.values()]
                names = list(filter(matcher(names), every_name))
            for name in names:
                if pattern.startswith("!"):
                    found.pop(name, None)
                else:
                    found[name] = place
        return found

    def _tasks(self, path: str, table: ManifestTable) -> list[Task]:
        """A workspace's tasks are those of its root."""
        if self._found.root_of.get(path, path) != path:
            return []
        return main_tasks(table.table("scripts"), f"{self._workspaces.manager(path)} run")

    def _by_name(self, paths: list[str]) -> Siblings:
        names = {path: self._tables[path].text("name") for path in paths}
        return Siblings(names, self._found.auxiliary)

    def _dependencies(self, path: str, table: ManifestTable) -> Iterator[Dependency]:
        for section, usual_scope in _SECTIONS.items():
            if section not in table:
                continue
            specs = table.table(section)
            for name in specs:
                # JSON has no comments, so people write them as keys.
                if name.startswith("//"):
                    continue
                spec = specs.text(name)
                scope = usual_scope
                if section == "peerDependencies" and _is_optional_peer(table, name):
                    scope = "dev"
                target = self._target(path, section, name, spec)
                yield Dependency(name, scope, specs.place(name), target, _aliases(spec))

    def _target(self, path: str, section: str, name: str, spec: str) -> str | None:
        """The manifest of the package in this repository that a dependency means, if any."""
        protocol, colon, rest = spec.partition(":")
        if not colon:
            protocol, rest = "", spec
        if protocol in _PATH_PROTOCOLS or rest.startswith(("./", "../")) or rest == "..":
            return self._by_folder.get(join(parent(path), rest))
        if protocol == "workspace":
            # `workspace:core@*` names another package than its key does.
            return self._member_named(rest.rpartition("@")[0] or name, path)
        root = self._found.root_of.get(path)
        if root is None:
            return None
        sibling = self._siblings[root].find(name, path)
        if sibling is None or section == "peerDependencies":
            return sibling
        is_plain_range = protocol in ("", "catalog") and "/" not in rest
        fits = may_satisfy(self._tables[sibling].text_if_any("version"), rest)
        if is_plain_range and fits and root in self._linking_ranges:
            return sibling
        return None

    def _member_named(self, name: str, asking: str) -> str | None:
        root = self._found.root_of.get(asking)
        if root and (member := self._siblings[root].find(name, asking)):
            return member
        # Rush and nested workspaces declare members where this reader does not look.
        return self._everyone.find(name, asking)


def _runtimes(engines: ManifestTable) -> list[Runtime]:
    return [Runtime(name, engines.text_if_any(name)) for name in engines if name in _RUNTIMES]


def _is_optional_peer(table: ManifestTable, name: str) -> bool:
    peer = table.table_if_any("peerDependenciesMeta").table_if_any(name)
    return peer.data.get("optional") is True


def _uses_workspace_protocol(table: ManifestTable) -> bool:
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


def _entry_points(table: ManifestTable) -> Iterator[EntryPoint]:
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
    is_published = any(key in table for key in _KEYS_OF_A_LIBRARY)
    if library and "electron" in table.table_if_any("devDependencies") and not is_published:
        yield EntryPoint(name or ".", "application", join("", library))
    elif library:
        yield EntryPoint(name or ".", "library", join("", library))
    scripts = table.table("scripts")
    start = scripts.text("start")
    commands_run = _OTHER_SCRIPT.sub(lambda call: scripts.text_if_any(call[1]) or call[0], start)
    if start and not all(map(_STARTS_NOTHING.match, re.split(r"[&|;]+", commands_run))):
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
