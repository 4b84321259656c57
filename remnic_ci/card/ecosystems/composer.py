"""Composer: composer.json."""

from collections.abc import Iterator

from remnic_ci.card.ecosystems.support.sources import Sources
from remnic_ci.card.ecosystems.support.tables import parse_json
from remnic_ci.card.ecosystems.support.workspaces import Siblings
from remnic_ci.card.model import Dependency, EntryPoint, Package, Scope
from remnic_ci.core.paths import join, name_of

_SECTIONS: dict[str, Scope] = {"require": "runtime", "require-dev": "dev"}


def read(sources: Sources) -> Iterator[Package]:
    paths = list(filter(sources.stands_alone, sources.paths))
    sources.prefetch(paths)
    tables = {path: sources.table(path, parse_json) for path in paths}
    names = {path: table.text("name").lower() for path, table in tables.items()}
    siblings = Siblings(names, dict.fromkeys(paths, False))
    for path, table in tables.items():
        files = [table.text("bin")] if table.holds("bin", str) else table.texts("bin")
        yield sources.package(
            path,
            table.text("name"),
            [EntryPoint(name_of(file), "command", join("", file)) for file in files],
            [
                Dependency(name.lower(), scope, siblings.find(name.lower(), path), name)
                for section, scope in _SECTIONS.items()
                for name in table.table(section)
                # A name with no vendor is the platform: php, ext-json.
                if "/" in name
            ],
        )
