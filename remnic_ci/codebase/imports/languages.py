"""What the `imports.py` of an ecosystem has to offer."""

from collections.abc import Collection
from functools import cache
from importlib import import_module
from typing import Protocol, cast

from remnic_ci.codebase.catalogue import LANGUAGES
from remnic_ci.codebase.imports.files import Files
from remnic_ci.codebase.imports.model import Destination, Scanned, Statement

READ = {name for name, language in LANGUAGES.items() if language.folder}


class ImportResolver:
    def __init__(self, files: Files) -> None:
        self._files = files

    def resolve(self, path: str, statement: Statement) -> Destination | None:
        """None if it is no import after all."""
        raise NotImplementedError

    def destinations(self, path: str, statement: Statement) -> list[Destination]:
        """In place of `resolve`, for a language in which one name can lead to several places."""
        found = self.resolve(path, statement)
        return [] if found is None else [found]

    def compiled_with(self, path: str) -> list[str]:
        """The files that this one makes a part of the program without importing them."""
        return []

    def locate(self, name: str) -> list[str]:
        """The files and folders that a name such as `shop.db` stands for."""
        return []

    def prepare(self, paths: Collection[str]) -> None:
        """Fetch at once whatever else resolving these files will read."""

    def settings(self, path: str) -> object:
        """All that matters here in a configuration file, to tell whether a change to it does."""

    def is_for_tests(self, path: str) -> bool:
        """Whether other files say so of a file that looks like source."""
        return False

    def namespaces(self) -> dict[str, str]:
        """What each file declares, in a language whose files do."""
        return {}


class Reader(Protocol):
    Resolver: type[ImportResolver]

    def scan(self, text: str, extension: str) -> Scanned: ...


@cache
def reader_of(language: str) -> Reader:
    folder = LANGUAGES[language].folder
    return cast(Reader, import_module(f"remnic_ci.codebase.ecosystems.{folder}.imports"))
