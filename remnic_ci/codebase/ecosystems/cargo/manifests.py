"""Cargo: Cargo.toml. See https://doc.rust-lang.org/cargo/reference/manifest.html"""

import re
from collections.abc import Iterator

from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.manifests.tables import ManifestTable
from remnic_ci.codebase.manifests.workspaces import matching, membership, one_per_folder
from remnic_ci.codebase.model import Dependency, EntryPoint, Package, Runtime, Scope
from remnic_ci.core.paths import ancestors, is_within, join, parent
from remnic_ci.core.text.formats import parse_toml

_SECTIONS: dict[str, Scope] = {
    "dependencies": "runtime",
    "dev-dependencies": "dev",
    "dev_dependencies": "dev",
    "build-dependencies": "dev",
    "build_dependencies": "dev",
}
_BIN_FOLDER = re.compile(r"(?:(?P<crate>.*)/)?src/bin(?:/(?P<name>[^/]+))?")
# A command's name -> its file, from the crate's folder.
_Binaries = dict[str, str]


def read(sources: Sources) -> Iterator[Package]:
    by_folder = one_per_folder(sources.paths)
    found = membership(sources, sources.paths, lambda path: _members(sources, path, by_folder))
    roots = one_per_folder(found.members)
    binaries = _conventional_binaries(sources)
    for path, auxiliary in found.auxiliary.items():
        table = sources.table(path, parse_toml)
        enclosing = (roots[folder] for folder in ancestors(path) if folder in roots)
        root = found.root_of.get(path) or next(enclosing, path)
        yield sources.package(
            path,
            table.table("package").text("name"),
            _entry_points(sources, path, binaries.get(parent(path), {})),
            _dependencies(sources, path, root),
            auxiliary=auxiliary,
            is_workspace=path in found.members,
            description=_field(sources, path, root, "description"),
            runtimes=[Runtime("rust", _field(sources, path, root, "rust-version"))],
            other_files=[root],
        )


def _field(sources: Sources, path: str, root: str, key: str) -> str:
    """A field of `[package]`, which `key.workspace = true` takes from the workspace."""
    table = sources.table(path, parse_toml)
    package = table.table("package")
    if "package" in table and not package.holds(key, dict):
        return package.text_if_any(key)
    return sources.table(root, parse_toml).table("workspace", "package").text_if_any(key)


def _members(sources: Sources, root: str, by_folder: dict[str, str]) -> set[str] | None:
    table = sources.table(root, parse_toml)
    if "workspace" not in table:
        return None
    folder = parent(root)
    patterns = table.table("workspace").texts("members")
    excluded = [join(folder, path) for path in table.table("workspace").texts("exclude")]
    named = {join(folder, pattern) for pattern in patterns}

    def admitted(path: str) -> bool:
        return parent(path) in named or not any(is_within(path, other) for other in excluded)

    waiting = [root, *filter(admitted, matching(folder, patterns, by_folder))]
    members = set(waiting)
    sources.prefetch(waiting)
    # Cargo makes a member of every path dependency inside the workspace's folder.
    for member in waiting:  # The list grows as it is walked.
        for dependency in _dependencies(sources, member, root):
            path = dependency.manifest
            if not path or path in members:
                continue
            if sources.exists(path) and is_within(path, folder) and admitted(path):
                waiting.append(path)
                members.add(path)
    return members


def _dependencies(sources: Sources, path: str, root: str) -> Iterator[Dependency]:
    table = sources.table(path, parse_toml)
    shared = sources.table(root, parse_toml).table("workspace", "dependencies")
    for declared, scope in _sections(table):
        for key in declared:
            spec = declared.details(key)
            written_in = parent(path)
            if spec.data.get("workspace") is True:
                spec = shared.details(key)
                written_in = parent(root)
            manifest = None
            if local := spec.text("path"):
                manifest = join(join(written_in, local), "Cargo.toml")
            name = spec.text("package") or key
            yield Dependency(name, scope, declared.place(key), manifest, (key,))


def _sections(table: ManifestTable) -> Iterator[tuple[ManifestTable, Scope]]:
    """The tables of dependencies, with those for one platform: `[target.wasm32.dependencies]`."""
    targets = table.table("target")
    for holder in (table, *map(targets.table, targets)):
        for section, scope in _SECTIONS.items():
            if section in holder:
                yield holder.table(section), scope


def _entry_points(sources: Sources, path: str, in_bin_folder: _Binaries) -> Iterator[EntryPoint]:
    table = sources.table(path, parse_toml)
    package = table.table("package")
    name = package.text("name")
    if not name:
        return
    conventional = dict(in_bin_folder)
    if sources.exists(join(parent(path), "src/main.rs")):
        conventional[name] = "src/main.rs"
    for command, file in _binaries(table, conventional).items():
        yield EntryPoint(command, "command", file)

    has_library_file = sources.exists(join(parent(path), "src/lib.rs"))
    if "lib" in table or (has_library_file and package.data.get("autolib") is not False):
        library = table.table("lib")
        target = join("", library.text("path") or "src/lib.rs")
        yield EntryPoint(library.text("name") or name, "library", target)


def _binaries(table: ManifestTable, conventional: _Binaries) -> _Binaries:
    found = {}
    for binary in table.tables("bin"):
        name = binary.text("name")
        found[name] = join("", binary.text("path")) or conventional.get(name, "")
    if table.table("package").data.get("autobins") is not False:
        claimed = set(found.values())
        for name, file in conventional.items():
            if file not in claimed:
                found.setdefault(name, file)
    return found


def _conventional_binaries(sources: Sources) -> dict[str, _Binaries]:
    """For each crate's folder, its src/bin/NAME.rs and src/bin/NAME/main.rs."""
    found: dict[str, _Binaries] = {}
    for folder in sorted(folder for folder in sources.folders if "src/bin" in folder):
        if place := _BIN_FOLDER.fullmatch(folder):
            binaries = found.setdefault(place["crate"] or "", {})
            for file in sources.files_in(folder):
                if not place["name"] and file.endswith(".rs"):
                    binaries[file.removesuffix(".rs")] = f"src/bin/{file}"
                elif file == "main.rs":
                    binaries[place["name"]] = f"src/bin/{place['name']}/main.rs"
    return found
