"""One file for each language, imported only when its imports are asked for."""

from collections.abc import Collection
from functools import cache
from importlib import import_module
from typing import Protocol, cast

from remnic_ci.codebase.files.source_files import GO, JAVASCRIPT, JVM, PYTHON, RUST
from remnic_ci.codebase.imports.files import Files
from remnic_ci.codebase.imports.model import Destination, Scanned, Statement
from remnic_ci.core.patterns import lazy_pattern

# Language -> the ecosystem whose `imports.py` reads it.
READ = {PYTHON: "python", JAVASCRIPT: "npm", GO: "go", JVM: "jvm", RUST: "cargo"}
# Language -> the paths of the files that decide where its imports lead.
CONFIGURATION = {
    PYTHON: lazy_pattern(r"(?:^|/)(?:pyproject\.toml|setup\.(?:py|cfg)|requirements\.txt)$"),
    JAVASCRIPT: lazy_pattern(
        r"(?:^|/)(?:package\.json|deno\.jsonc?|pnpm-workspace\.yaml)$|[jt]sconfig.{0,80}\.json$"
    ),
    GO: lazy_pattern(r"(?:^|/)go\.mod$"),
    RUST: lazy_pattern(r"(?:^|/)Cargo\.toml$"),
}


class ImportResolver(Protocol):
    def prepare(self, paths: Collection[str]) -> None:
        """Fetch at once whatever else resolving these files will read."""

    def resolve(self, path: str, statement: Statement) -> Destination | None:
        """None if it is no import after all."""

    def locate(self, name: str) -> list[str]:
        """The files and folders that a name such as `shop.db` stands for."""

    def settings(self, path: str) -> object:
        """All that matters here in a configuration file, to tell whether a change to it does."""


class Language(Protocol):
    def scan(self, text: str, extension: str) -> Scanned: ...

    def resolver(self, files: Files) -> ImportResolver: ...


@cache
def reader_of(language: str) -> Language:
    return cast(Language, import_module(f"remnic_ci.codebase.ecosystems.{READ[language]}.imports"))
