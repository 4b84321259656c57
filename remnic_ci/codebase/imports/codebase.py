"""One snapshot's source files and their imports, read only as far as they are asked about."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, partial

from remnic_ci.codebase.card.build import read_card
from remnic_ci.codebase.catalogue import LANGUAGES
from remnic_ci.codebase.files.modules import Cut, find_modules
from remnic_ci.codebase.files.scan import scan_of
from remnic_ci.codebase.files.source_files import language_of
from remnic_ci.codebase.imports.files import Files
from remnic_ci.codebase.imports.languages import READ, ImportResolver, reader_of
from remnic_ci.codebase.imports.model import Import, Scanned, Skipped
from remnic_ci.codebase.imports.namespaces import Namespaces
from remnic_ci.codebase.model import Card
from remnic_ci.core.paths import name_of
from remnic_ci.core.second_process import side_by_side
from remnic_ci.repo.cache import ParseCache
from remnic_ci.repo.snapshot import Snapshot

# No file system has such a path, and a resolver may spend time on each of its segments.
_LONGEST_NAME = 1024
_FILES_WORTH_A_SECOND_PROCESS = 500


def configured_language(path: str) -> str | None:
    """The language whose imports this file helps to resolve, as tsconfig.json does."""
    for language in LANGUAGES.values():
        if re.fullmatch(language.configuration, name_of(path), re.VERBOSE):
            return language.name
    return None


class CodeBase:
    def __init__(
        self,
        snapshot: Snapshot,
        card: Card | None,
        cache: ParseCache,
        exclude: Sequence[str] = (),
        ours: Collection[str] = (),
        modules: Sequence[str] = (),
    ) -> None:
        """`exclude` and `ours` are as for the card, which is read here if it is switched off.

        `modules` is the setting `card.modules`.
        """
        self.snapshot = snapshot
        self.card = card or read_card(snapshot, exclude, ours, cache)
        self._cache = cache
        self._scan = scan_of(snapshot, exclude, ours, cache)
        self._module_patterns = modules
        self._imports: dict[str, list[Import]] = {}

    @cached_property
    def cut(self) -> Cut:
        packages = self.card.packages.values()
        return find_modules(self._scan, packages, self._module_patterns, self._cache)

    @cached_property
    def files(self) -> dict[str, str]:
        """The source files whose imports we read, each with its language."""
        sources = self.cut.source_paths.items()
        return {path: source.language for path, source in sources if source.language in READ}

    @cached_property
    def unread_files(self) -> dict[str, str]:
        """The source files of other languages, each with its language."""
        sources = self._files.source_paths.items()
        return {path: source.language for path, source in sources if source.language not in READ}

    @property
    def skipped(self) -> list[Skipped]:
        """Among the files read so far, those that were huge, minified, binary or broken."""
        return sorted(self._files.skipped.values())

    def is_skipped(self, path: str) -> bool:
        return path in self._files.skipped

    def imports_of(self, paths: Iterable[str]) -> list[Import]:
        """The resolved imports of those paths that are among `files`."""
        return [found for found in self._shipped(paths) if found.is_resolved]

    def unresolved_in(self, paths: Iterable[str]) -> list[Import]:
        """The imports that look local and lead nowhere."""
        return [found for found in self._shipped(paths) if not found.is_resolved]

    def places_named(self, name: str) -> list[str]:
        """The files and folders that an importable name stands for, in any language.

        For example `shop.db`, `com.acme.db`, `shop::db`, `example.com/shop/db` or `@shop/db`.
        """
        places = set()
        for language in set(self.files.values()):
            places.update(self._resolver(language).locate(name))
        return sorted(places)

    def namespaces(self) -> Namespaces:
        declared: dict[str, str] = {}
        for language in sorted(set(self.files.values())):
            declared |= self._resolver(language).namespaces()
        return Namespaces(declared)

    def read_many(self, paths: Iterable[str]) -> None:
        """Read files ahead, half of them in a second process.

        That half's scans are not kept, so this is of no use where another side will follow.
        """
        wanted = sorted(path for path in paths if path in self.files)
        if len(wanted) < _FILES_WORTH_A_SECOND_PROCESS:
            return
        self._files.prefetch(wanted)
        _, other_half = side_by_side(
            partial(self._read_share, wanted[::2]), partial(self._read_share, wanted[1::2])
        )
        imports, skipped = other_half
        self._imports.update(imports)
        self._files.skipped.update(skipped)

    def prefetch(self, paths: Iterable[str]) -> None:
        self._files.prefetch(path for path in paths if path in self.files)

    def scanned(self, path: str) -> Scanned:
        """What one of `files` says, before any of it is resolved."""
        return self._files.scanned(path, reader_of(language_of(path)).scan)

    def without_tests(self, path: str, text: str) -> str:
        """Rust keeps tests in its source files. Every line keeps its number."""
        if language_of(path) != "Rust":
            return text
        lines = text.split("\n")
        tests = self.scanned(path).test_lines
        if self._resolver("Rust").is_for_tests(path):
            tests = (range(1, len(lines) + 1),)
        for span in tests:
            lines[span.start - 1 : span.stop - 1] = [""] * len(
                lines[span.start - 1 : span.stop - 1]
            )
        return "\n".join(lines)

    def settings_in(self, path: str) -> object:
        """A value that differs between two snapshots if the file may send imports elsewhere."""
        language = configured_language(path)
        if not language or path not in self.snapshot:
            return None
        return self._resolver(language).settings(path)

    @cached_property
    def _files(self) -> Files:
        return Files(self.snapshot, self.card, self.cut, self._cache)

    def _resolver(self, language: str) -> ImportResolver:
        return self._cache.call(reader_of(language).Resolver, self._files)

    def _read_share(self, paths: list[str]) -> tuple[dict[str, list[Import]], dict[str, Skipped]]:
        self.every_import_of(paths)
        return self._imports, self._files.skipped

    def _shipped(self, paths: Iterable[str]) -> list[Import]:
        imports = self.every_import_of(filter(self.files.__contains__, paths))
        return [found for found in imports if not found.for_tests]

    def every_import_of(self, paths: Iterable[str]) -> list[Import]:
        """Of any files in a language that is read, be they source or not, resolved or not."""
        wanted = sorted({path for path in paths if language_of(path) in READ and self._has(path)})
        missing = [path for path in wanted if path not in self._imports]
        self._files.prefetch(missing)
        by_language: dict[str, list[str]] = {}
        for path in missing:
            by_language.setdefault(language_of(path) or "", []).append(path)
        for language, group in by_language.items():
            resolver = self._resolver(language)
            resolver.prepare(group)
            for path in group:
                self._imports[path] = self._resolve_file(path, resolver)
        return [found for path in wanted for found in self._imports[path]]

    def _has(self, path: str) -> bool:
        return path in self.files or self._scan.holds(path)

    def _resolve_file(self, path: str, resolver: ImportResolver) -> list[Import]:
        is_declaration_file = path.endswith(LANGUAGES[language_of(path) or ""].declaration_files)
        is_for_tests = resolver.is_for_tests(path)
        # `from a import b, c` is one import if both lead to the same file.
        found: dict[object, Import] = {}
        for statement in self.scanned(path).statements:
            if len(statement.name) > _LONGEST_NAME:
                continue
            destination = resolver.resolve(path, statement)
            if destination is None or destination.target == path:
                continue
            type_only = statement.type_only or is_declaration_file
            key = (statement.line, destination.target or destination.external or statement.name)
            if key not in found or found[key].type_only:
                where = (path, statement.line, statement.name)
                for_tests = is_for_tests or statement.for_tests
                found[key] = Import(*where, *destination, type_only, for_tests)
        return list(found.values())
