"""Deno: deno.json and deno.jsonc."""

import re
from collections.abc import Iterator

from remnic_ci.card.ecosystems.support.sources import Sources
from remnic_ci.card.ecosystems.support.tables import Table, parse_jsonc
from remnic_ci.card.ecosystems.support.workspaces import (
    Siblings,
    matching,
    membership,
    one_per_folder,
)
from remnic_ci.card.model import Dependency, EntryPoint, Package
from remnic_ci.core.paths import ancestors, join, parent

_REGISTRY = re.compile(r"(jsr|npm):/?((?:@[^/@]+/)?[^/@]+)")


def read(sources: Sources) -> Iterator[Package]:
    by_folder = one_per_folder(sources.paths)

    def members_of(path: str) -> set[str] | None:
        table = sources.table(path, parse_jsonc)
        nested = table.holds("workspace", dict)
        patterns = table.table("workspace").texts("members") if nested else table.texts("workspace")
        return matching(parent(path), patterns, by_folder) if patterns else None

    found = membership(sources, by_folder.values(), members_of)
    tables = {path: sources.table(path, parse_jsonc) for path in found.auxiliary}
    siblings = Siblings(
        {path: table.text("name") for path, table in tables.items()}, found.auxiliary
    )
    packages = one_per_folder(tables)
    for path, table in tables.items():
        name = table.text("name")
        main = (
            table.text("exports")
            if table.holds("exports", str)
            else table.table("exports").text(".")
        )
        yield sources.package(
            path,
            name,
            [EntryPoint(name or ".", "library", join("", main))] if main else [],
            _needs(path, table.table("imports"), siblings, packages),
            auxiliary=found.auxiliary[path],
            is_workspace=path in found.members,
        )


def _needs(
    path: str, imports: Table, siblings: Siblings, packages: dict[str, str]
) -> Iterator[Dependency]:
    for alias in imports:
        specifier = imports.text(alias)
        if registry := _REGISTRY.match(specifier):
            sibling = siblings.find(registry[2], path) if registry[1] == "jsr" else None
            yield Dependency(registry[2], "runtime", sibling, alias)
        elif specifier.startswith("."):
            target = join(parent(path), specifier)
            folder = next((f for f in (target, *ancestors(target)) if f in packages), None)
            if folder is not None:
                yield Dependency(alias, "runtime", packages[folder])
        else:
            yield Dependency(alias.rstrip("/"), "runtime")
