"""All that the rest of the program needs to know about an ecosystem."""

from typing import NamedTuple


class Spelling(NamedTuple):
    """How freely a rule may spell a name. Case, and `_` for `-`, never matter."""

    # A regular expression for the part of a name that may be left out.
    optional_part: str | None = None
    # A regular expression for the names in which `.` is the same as `-`.
    dots_are_dashes_in: str | None = None


class Ecosystem(NamedTuple):
    # Also the name of its folder in `ecosystems/`.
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
