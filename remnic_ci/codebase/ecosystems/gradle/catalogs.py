"""Version catalogs: what `libs.guava` stands for.

See https://docs.gradle.org/current/userguide/version_catalogs.html
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from remnic_ci.codebase.manifests.tables import ManifestTable


@dataclass
class Catalog:
    """Every key is an alias in the form that `key_of` gives."""

    libraries: dict[str, str] = field(default_factory=dict)
    bundles: dict[str, list[str]] = field(default_factory=dict)
    plugins: dict[str, str] = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)

    def add_file(self, table: ManifestTable) -> None:
        libraries = table.table("libraries")
        for alias in libraries:
            library = libraries.details(alias)
            written = libraries.text_if_any(alias) or library.text("module")
            if not written and "name" in library:
                written = f"{library.text('group')}:{library.text('name')}"
            self.libraries[key_of(alias)] = without_version(written)
        bundles = table.table("bundles")
        for alias in bundles:
            self.bundles[key_of(alias)] = bundles.texts(alias)
        plugins = table.table("plugins")
        for alias in plugins:
            written = plugins.text_if_any(alias) or plugins.details(alias).text("id")
            self.plugins[key_of(alias)] = written.partition(":")[0]
        versions = table.table("versions")
        for alias in versions:
            self.versions[key_of(alias)] = versions.text_if_any(alias)


class CatalogLibrary(NamedTuple):
    # `group:artifact`, or nothing if the catalog does not have it.
    coordinates: str
    # As a script would write it: `libs.guava`.
    accessor: str


class Accessor(NamedTuple):
    """A way into a catalog, such as `libs.bundles.net`, which may not be complete yet."""

    catalog: Catalog
    catalog_name: str
    alias: str = ""

    def then(self, name: str) -> "Accessor":
        return self._replace(alias=f"{self.alias}.{name}".lstrip("."))

    def libraries(self) -> list[CatalogLibrary]:
        aliases = [self.alias]
        if self.alias.startswith("bundles."):
            aliases = self.catalog.bundles.get(key_of(self.alias.removeprefix("bundles.")), aliases)
        found = []
        for alias in aliases:
            accessor = f"{self.catalog_name}.{re.sub('[-_]', '.', alias)}"
            found.append(CatalogLibrary(_entry(self.catalog.libraries, alias) or "", accessor))
        return found

    def text(self) -> str | None:
        """The version, the plugin's id or the library's coordinates."""
        kind, _, alias = self.alias.partition(".")
        if kind == "versions":
            return _entry(self.catalog.versions, alias)
        if kind == "plugins":
            return _entry(self.catalog.plugins, alias)
        return _entry(self.catalog.libraries, self.alias)


def key_of(alias: str) -> str:
    """`json-core`, `json_core` and `json.core` are one alias."""
    return re.sub(r"[-_]", ".", alias).lower()


def without_version(coordinates: str) -> str:
    """`io.zorp:zorp`, for `io.zorp:zorp:1.0`."""
    return ":".join(coordinates.split(":")[:2])


def _entry(entries: dict[str, str], alias: str) -> str | None:
    # These are properties of an entry, unless they are the end of its alias.
    bare = re.sub(r"\.(?:module|pluginId|requiredVersion|orNull)$", "", alias)
    return entries.get(key_of(alias)) or entries.get(key_of(bare))
