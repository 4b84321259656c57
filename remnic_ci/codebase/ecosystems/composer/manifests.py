"""Composer: composer.json. See https://getcomposer.org/doc/04-schema.md"""

from collections.abc import Collection, Iterator

from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.manifests.tables import ManifestTable, parse_json
from remnic_ci.codebase.manifests.tasks import main_tasks
from remnic_ci.codebase.manifests.workspaces import Siblings, in_showcases
from remnic_ci.codebase.model import Dependency, EntryPoint, Package, Runtime, Scope
from remnic_ci.core.paths import join, name_of, parent

_SECTIONS: dict[str, Scope] = {"require": "runtime", "require-dev": "dev"}


def read(sources: Sources) -> Iterator[Package]:
    paths = list(filter(sources.stands_alone, sources.paths))
    showcases = in_showcases(sources, sources.paths)
    sources.prefetch([*paths, *showcases])
    tables = {path: sources.table(path, parse_json) for path in paths}
    names = {path: table.text("name").lower() for path, table in tables.items()}
    names |= {path: sources.peek(path, _name_in) or "" for path in showcases}
    siblings = Siblings(names, {path: path not in tables for path in names})
    for path, table in tables.items():
        yield sources.package(
            path,
            table.text("name"),
            _entry_points(table, sources.files_in(parent(path))),
            _dependencies(path, table, siblings),
            description=table.text_if_any("description"),
            runtimes=[Runtime("php", _php_version(table.table("require")))],
            tasks=main_tasks(table.table_if_any("scripts"), "composer run"),
        )


def _name_in(text: str) -> str:
    data = parse_json(text)
    if not isinstance(data, dict):
        return ""
    return str(data.get("name", "")).lower()


def _php_version(required: ManifestTable) -> str:
    return required.text_if_any("php") or required.text_if_any("php-64bit")


def _entry_points(table: ManifestTable, files_beside: Collection[str]) -> Iterator[EntryPoint]:
    if "artisan" in files_beside:  # Laravel's counterpart of Django's manage.py
        yield EntryPoint("artisan", "application", "artisan")
    for file in table.text_or_texts("bin"):
        yield EntryPoint(name_of(file), "command", join("", file))


def _dependencies(path: str, table: ManifestTable, siblings: Siblings) -> Iterator[Dependency]:
    for section, scope in _SECTIONS.items():
        required = table.table(section)
        for written in required:
            # A name with no vendor is the platform: php, ext-json.
            if "/" in written:
                name = written.lower()
                yield Dependency(name, scope, required.place(written), siblings.find(name, path))
