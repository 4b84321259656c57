"""All that the rest of the program needs to know about an ecosystem."""

from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from remnic_ci.codebase.manifests.sources import Sources
    from remnic_ci.codebase.model import Package


class Spelling(NamedTuple):
    """How freely a rule may spell a name. Case, and `_` for `-`, never matter."""

    # A regular expression for the part of a name that may be left out.
    optional_part: str | None = None
    # A regular expression for the names in which `.` is the same as `-`.
    dots_are_dashes_in: str | None = None


class Ecosystem(NamedTuple):
    # Also the name of the module that holds its reader, a function `read(sources)`.
    name: str
    # The file names that show it is in use. One `*` may stand for any text: `*.gemspec`.
    manifests: tuple[str, ...]
    # How the names of its lock files end.
    lock_files: tuple[str, ...] = ()
    spelling: Spelling = Spelling()
    # Whether its packages may need each other at runtime.
    allows_cycles: bool = False
    # Folders, by name, all of whose files count as manifests: `requirements`.
    manifest_folders: tuple[str, ...] = ()

    def read(self, sources: "Sources") -> Iterable["Package"]:
        # A repository needs one or two readers, and importing them all takes over 10 ms.
        reader = import_module(f"remnic_ci.codebase.ecosystems.{self.name}.manifests")
        packages: Iterable[Package] = reader.read(sources)
        return packages
