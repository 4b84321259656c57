"""Imports: as a file writes them, and as they resolve."""

from typing import NamedTuple


class Statement(NamedTuple):
    """One imported name, as written."""

    line: int
    name: str
    type_only: bool = False
    # Python: the `c` of `from a.b import c`, which may or may not be a module.
    # Rust: the name that the `use` binds.
    member: str = ""
    # The inline `mod` blocks around it in Rust, and the segments of its namespace in C#.
    scope: tuple[str, ...] = ()
    # A name in the code, with no import line.
    inline: bool = False
    # Under Rust's `#[cfg(test)]`.
    for_tests: bool = False


class Submodule(NamedTuple):
    """Rust's `mod name;` or `mod name { }`."""

    # Its name, after those of the inline modules around it.
    names: tuple[str, ...]
    is_inline: bool
    for_tests: bool
    # The value of `#[path = "..."]`.
    file: str


class Offers(NamedTuple):
    """What a file declares that decides where other files' imports lead."""

    # Its first namespace, with dots.
    package: str = ""
    # What it declares at the top level. In C# and PHP each name has its namespace before it.
    names: frozenset[str] = frozenset()
    submodules: tuple[Submodule, ...] = ()


class Scanned(NamedTuple):
    """All that is kept of a file's text. It does not depend on where the file is."""

    statements: tuple[Statement, ...] = ()
    offers: Offers = Offers()
    # Rust: the lines of each item that is only for tests.
    test_lines: tuple[range, ...] = ()
    # C#: the capitalised words of its code, which tell what it takes from a namespace.
    words: frozenset[str] = frozenset()


class Import(NamedTuple):
    """It has a `target` or an `external` name. With neither, it is unresolved."""

    path: str
    line: int
    name: str
    # A file, or a folder for a package or a namespace. The repository's own folder is ".".
    target: str | None
    # The whole name: `lodash/fp`, `node:fs`, `os.path`, `org.slf4j.Logger`, `serde::de`.
    external: str | None
    type_only: bool
    inline: bool = False
    for_tests: bool = False

    @property
    def is_resolved(self) -> bool:
        return bool(self.target or self.external)


class Destination(NamedTuple):
    """Where a name leads. Nowhere, if it has neither field."""

    target: str | None = None
    external: str | None = None


NOWHERE = Destination()


class Skipped(NamedTuple):
    """A file whose content could not be used."""

    path: str
    reason: str
