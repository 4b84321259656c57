"""Version catalogs: what `libs.guava` stands for.

See https://docs.gradle.org/current/userguide/version_catalogs.html
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from remnic_ci.codebase.manifests.tables import ManifestTable


@dataclass
class Catalog:
    """Every key is what follows `libs.` in a script, in the form that `key_of` gives."""

    # A library's coordinates, a plugin's id or a version.
    entries: dict[str, str] = field(default_factory=dict)
    bundles: dict[str, list[str]] = field(default_factory=dict)

    def add_file(self, table: ManifestTable) -> None:
        libraries = table.table("libraries")
        for alias in libraries:
            library = libraries.details(alias)
            written = libraries.text_if_any(alias) or library.text("module")
            if not written and "name" in library:
                written = f"{library.text('group')}:{library.text('name')}"
            self.entries[key_of(alias)] = without_version(written)
        bundles = table.table("bundles")
        for alias in bundles:
            self.bundles[key_of(f"bundles.{alias}")] = bundles.texts(alias)
        plugins = table.table("plugins")
        for alias in plugins:
            written = plugins.text_if_any(alias) or plugins.details(alias).text("id")
            self.entries[key_of(f"plugins.{alias}")] = written.partition(":")[0]
        versions = table.table("versions")
        for alias in versions:
            self.entries[key_of(f"versions.{alias}")] = versions.text_if_any(alias)


class Accessor(NamedTuple):
    """A way into a catalog, such as `libs.bundles.net`, which may not be complete yet."""

    catalog: Catalog
    catalog_name: str
    alias: str = ""

    def then(self, name: str) -> "Accessor":
        return self._replace(alias=f"{self.alias}.{name}".lstrip("."))

    def libraries(self) -> list["Accessor"]:
        """Those of a bundle, or else this one."""
        aliases = self.catalog.bundles.get(key_of(self.alias), [self.alias])
        return [self._replace(alias=alias) for alias in aliases]

    def written(self) -> str:
        return f"{self.catalog_name}.{re.sub('[-_]', '.', self.alias)}"

    def text(self) -> str:
        """The catalog's entry, or nothing if it has none."""
        # These are properties of an entry, unless they are the end of its alias.
        bare = re.sub(r"\.(?:module|pluginId|requiredVersion|orNull)$", "", self.alias)
        entries = self.catalog.entries
        return entries.get(key_of(self.alias)) or entries.get(key_of(bare), "")


def key_of(alias: str) -> str:
    """`json-core`, `json_core` and `json.core` are one alias."""
    return re.sub(r"[-_]", ".", alias).lower()


def without_version(coordinates: str) -> str:
    """`io.zorp:zorp`, for `io.zorp:zorp:1.0`."""
    return ":".join(coordinates.split(":")[:2])
