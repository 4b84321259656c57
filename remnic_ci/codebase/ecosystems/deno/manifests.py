"""Deno: deno.json and deno.jsonc. See https://docs.deno.com/runtime/fundamentals/configuration/"""

import re
from collections.abc import Iterator

from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.manifests.tables import ManifestTable, parse_jsonc
from remnic_ci.codebase.manifests.tasks import main_tasks
from remnic_ci.codebase.manifests.workspaces import Siblings, matching, membership, one_per_folder
from remnic_ci.codebase.model import Dependency, EntryPoint, Package
from remnic_ci.core.paths import join, nearest_folder, parent

# jsr:@std/path@^1/posix
_FROM_A_REGISTRY = re.compile(r"(?P<registry>jsr|npm):/?(?P<name>(?:@[^/@]+/)?[^/@]+)")


def read(sources: Sources) -> Iterator[Package]:
    by_folder = one_per_folder(sources.paths)

    def members_of(path: str) -> set[str] | None:
        if patterns := sources.table(path, parse_jsonc).listed("workspace", "members"):
            return matching(parent(path), patterns, by_folder)
        return None

    found = membership(sources, by_folder.values(), members_of)
    tables = {path: sources.table(path, parse_jsonc) for path in found.auxiliary}
    names = {path: table.text("name") for path, table in tables.items()}
    siblings = Siblings(names, found.auxiliary)
    for path, table in tables.items():
        import_map = _import_map(sources, path)
        imports = sources.table(import_map, parse_jsonc).table("imports")
        yield sources.package(
            path,
            names[path],
            _entry_points(table),
            _dependencies(import_map, imports, siblings, by_folder),
            auxiliary=found.auxiliary[path],
            is_workspace=path in found.members,
            description=table.text_if_any("description"),
            tasks=main_tasks(table.table_if_any("tasks"), "deno task"),
            other_files=[import_map],
        )


def _import_map(sources: Sources, path: str) -> str:
    """The file that holds a package's `imports`: its manifest, unless that names another."""
    table = sources.table(path, parse_jsonc)
    named = join(parent(path), table.text_if_any("importMap"))
    if "imports" not in table and sources.exists(named):
        return named
    return path


def _entry_points(table: ManifestTable) -> Iterator[EntryPoint]:
    if table.holds("exports", str):
        main = table.text("exports")
    else:
        main = table.table("exports").text(".")
    if main:
        yield EntryPoint(table.text("name") or ".", "library", join("", main))


def _dependencies(
    path: str, imports: ManifestTable, siblings: Siblings, by_folder: dict[str, str]
) -> Iterator[Dependency]:
    for alias in imports:
        specifier = imports.text(alias)
        place = imports.place(alias)
        if published := _FROM_A_REGISTRY.match(specifier):
            sibling = None
            if published["registry"] == "jsr":
                sibling = siblings.find(published["name"], path)
            yield Dependency(published["name"], "runtime", place, sibling, (alias,))
        elif specifier.startswith("."):
            folder = nearest_folder(join(parent(path), specifier), by_folder)
            if folder is not None:
                yield Dependency(alias, "runtime", place, by_folder[folder])
        else:
            yield Dependency(alias.rstrip("/"), "runtime", place)
