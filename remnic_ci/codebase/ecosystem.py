"""All that the rest of the program needs to know about an ecosystem."""

from collections.abc import Callable, Container
from typing import NamedTuple


class Spelling(NamedTuple):
    """How freely a rule may spell a name. Case, and `_` for `-`, never matter."""

    # A regular expression for the part of a name that may be left out.
    optional_part: str | None = None
    # A regular expression for the names in which `.` is the same as `-`.
    dots_are_dashes_in: str | None = None


class Libraries(NamedTuple):
    """How source files name what is outside the repository."""

    # The first one or two segments of the standard library's names, in lower case.
    standard: Container[str] = ()
    # PHP's own classes and functions are those with no namespace.
    unqualified_is_standard: bool = False
    # A regular expression for what joins the segments of a name.
    separator: str = "/"
    # What may stand before a name and is no part of it: `node:`.
    schemes: tuple[str, ...] = ()
    dash_is_underscore: bool = False
    # What source files may call the library that a manifest calls this.
    import_names: Callable[[str], list[str]] = lambda name: [name]


class Language(NamedTuple):
    """Its regular expressions are written as for `re.VERBOSE`."""

    # As GitHub Linguist has it, and likewise the languages whose files it imports as its own.
    name: str
    relatives: tuple[str, ...] = ()
    # The folder in `ecosystems/` whose `imports.py` reads it. Without one it is not read.
    folder: str = ""
    libraries: Libraries = Libraries()
    # Finds its tests and its tools' scripts, in a file's path from its package's folder.
    not_shipped: str = ""
    # Matches the names of the files that decide where its imports lead.
    configuration: str = ""
    # How the names of the files end that hold only types.
    declaration_files: tuple[str, ...] = ()
    # The files of a folder see each other without an import, so they cannot be told apart.
    shares_folder: bool = False
    # A file's own text names the namespace that it is in, whatever folder it lies in.
    declares_namespaces: bool = False
    # A package compiles every file below its manifest, whatever the folders are called.
    compiles_whole_package: bool = False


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
    # What a package runs on even if its manifest gives no version.
    runtime: str = ""
    language: Language | None = None
