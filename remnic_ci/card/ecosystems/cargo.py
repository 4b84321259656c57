"""Cargo: Cargo.toml."""

from collections.abc import Iterator

from remnic_ci.card.ecosystems.support.sources import Sources
from remnic_ci.card.ecosystems.support.tables import Table
from remnic_ci.card.ecosystems.support.workspaces import matching, membership, one_per_folder
from remnic_ci.card.model import Dependency, EntryPoint, Package, Scope
from remnic_ci.core.paths import ancestors, is_within, join, name_of, parent, relative_to
from remnic_ci.text.formats import parse_toml

_SECTIONS: dict[str, Scope] = {
    "dependencies": "runtime",
    "dev-dependencies": "dev",
    "dev_dependencies": "dev",
    "build-dependencies": "dev",
    "build_dependencies": "dev",
}


def read(sources: Sources) -> Iterator[Package]:
    by_folder = one_per_folder(sources.paths)
    found = membership(sources, sources.paths, lambda path: _members(sources, path, by_folder))
    roots = {parent(path): path for path in found.members}
    binaries = _conventional_binaries(sources)
    for path, auxiliary in found.auxiliary.items():
        table = sources.table(path, parse_toml)
        enclosing = next((roots[folder] for folder in ancestors(path) if folder in roots), path)
        needs = _needs(sources, path, found.root_of.get(path, enclosing))
        yield sources.package(
            path,
            table.table("package").text("name"),
            _entry_points(sources, path, table, binaries.get(parent(path), {})),
            [n if n.manifest in found.auxiliary else n._replace(manifest=None) for n in needs],
            auxiliary=auxiliary,
            is_workspace=path in found.members,
        )


def _members(sources: Sources, root: str, by_folder: dict[str, str]) -> set[str] | None:
    table, folder = sources.table(root, parse_toml), parent(root)
    if "workspace" not in table:
        return None
    patterns = table.table("workspace").texts("members")
    excluded = [join(folder, path) for path in table.table("workspace").texts("exclude")]
    named = {join(folder, pattern) for pattern in patterns}

    def admitted(path: str) -> bool:
        return parent(path) in named or not any(is_within(path, other) for other in excluded)

    waiting = [root, *filter(admitted, matching(folder, patterns, by_folder))]
    members = set(waiting)
    sources.prefetch(waiting)
    # Cargo makes a member of every path dependency inside the workspace's folder.
    for member in waiting:
        for need in _needs(sources, member, root):
            path = need.manifest or member
            inside = sources.exists(path) and is_within(path, folder)
            if path not in members and inside and admitted(path):
                waiting.append(path)
                members.add(path)
    return members


def _needs(sources: Sources, path: str, root: str) -> Iterator[Dependency]:
    table = sources.table(path, parse_toml)
    shared = sources.table(root, parse_toml).table("workspace", "dependencies")
    targets = table.table("target")
    for holder in (table, *map(targets.table, targets)):
        for section, scope in _SECTIONS.items():
            declared = holder.table(section)
            for key in declared:
                spec, folder = declared.details(key), parent(path)
                if spec.data.get("workspace") is True:
                    spec, folder = shared.details(key), parent(root)
                local = spec.text("path")
                manifest = join(join(folder, local), "Cargo.toml") if local else None
                yield Dependency(spec.text("package") or key, scope, manifest, key)


def _entry_points(
    sources: Sources, path: str, table: Table, binaries: dict[str, str]
) -> Iterator[EntryPoint]:
    package, folder = table.table("package"), parent(path)
    name = package.text("name")
    if not name:
        return
    if sources.exists(join(folder, "src/main.rs")):
        binaries = {**binaries, name: "src/main.rs"}
    declared = {
        binary.text("name"): join("", binary.text("path")) or binaries.get(binary.text("name"), "")
        for binary in table.tables("bin")
    }
    if package.data.get("autobins") is not False:
        declared = {
            n: file for n, file in binaries.items() if file not in declared.values()
        } | declared
    yield from (EntryPoint(command, "command", file) for command, file in declared.items())
    conventional = package.data.get("autolib") is not False
    if "lib" in table or (conventional and sources.exists(join(folder, "src/lib.rs"))):
        library = table.table("lib")
        target = join("", library.text("path") or "src/lib.rs")
        yield EntryPoint(library.text("name") or name, "library", target)


def _conventional_binaries(sources: Sources) -> dict[str, dict[str, str]]:
    """For each crate's folder, the commands under src/bin."""
    found: dict[str, dict[str, str]] = {}
    for folder in sorted(folder for folder in sources.folders if "src/bin" in folder):
        crate, marker, below = f"/{folder}/".rpartition("/src/bin/")
        crate, names = crate.lstrip("/"), sources.files_in(folder)
        inside = relative_to(folder, crate)
        if marker and not below:
            files = {name[:-3]: f"{inside}/{name}" for name in names if name.endswith(".rs")}
            found.setdefault(crate, {}).update(files)
        elif marker and below.count("/") == 1 and "main.rs" in names:
            found.setdefault(crate, {})[name_of(folder)] = f"{inside}/main.rs"
    return found
