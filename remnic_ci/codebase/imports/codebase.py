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
from remnic_ci.codebase.imports.model import NOWHERE, Import, Scanned, Skipped
from remnic_ci.codebase.imports.namespaces import Namespaces
from remnic_ci.codebase.model import Card
from remnic_ci.core.grouping import grouped
from remnic_ci.core.paths import child, join, name_of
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
        return sorted(Skipped(path, reason) for path, reason in self._files.skipped.items())

    def why_skipped(self, path: str) -> str:
        return self._files.skipped.get(path, "")

    def readable(self, paths: Iterable[str]) -> set[str]:
        """Those that exist, in a language that is read."""
        return {path for path in paths if language_of(path) in READ and path in self.snapshot}

    def imports_of(self, paths: Iterable[str]) -> list[Import]:
        """The resolved imports of those paths that are among `files`."""
        return [found for found in self._shipped(paths) if found.is_resolved]

    def unresolved_in(self, paths: Iterable[str]) -> list[Import]:
        """The imports that look local and lead nowhere."""
        return [found for found in self._shipped(paths) if not found.is_resolved]

    def shipped_with(self, paths: Iterable[str]) -> set[str]:
        """What these files import, at any remove, that its name or place would not make source."""
        found: set[str] = set()
        step = self.readable(paths)
        while step:
            imports = [each for each in self.every_import_of(step) if not each.for_tests]
            reached = {path for each in imports for path in self._files_at(each)}
            for path in step:
                reached.update(self.resolver(language_of(path) or "").compiled_with(path))
            step = {path for path in reached - found if self._may_ship(path)}
            found |= step
        return found

    @cached_property
    def also_shipped(self) -> set[str]:
        """`shipped_with` all the source, all of which it therefore reads."""
        return self.shipped_with(self.files)

    def widen(self) -> None:
        """Read all the source, and count what it imports as source from here on."""
        self.read_many(self.files)
        if self.also_shipped:
            self.cut = self.cut.with_files(self.also_shipped)
            del self.files

    def places_named(self, name: str) -> list[str]:
        """The files and folders that an importable name stands for, in any language.

        For example `shop.db`, `com.acme.db`, `shop::db`, `example.com/shop/db` or `@shop/db`.
        """
        places = set()
        for language in set(self.files.values()):
            places.update(self.resolver(language).locate(name))
        return sorted(places)

    def namespaces(self) -> Namespaces:
        declared: dict[str, str] = {}
        for language in sorted(set(self.files.values())):
            declared |= self.resolver(language).namespaces()
        return Namespaces(declared, self.namespace_in)

    def namespace_in(self, path: str) -> str:
        language = LANGUAGES.get(language_of(path) or "")
        if language and language.declares_namespaces and path in self.snapshot:
            return self.scanned(path).offers.package
        return ""

    def read_many(self, paths: Iterable[str]) -> None:
        """Read files ahead, half of them in a second process.

        That half's scans are not kept, so this is of no use where another side will follow.
        """
        wanted = sorted(path for path in paths if path in self.files and path not in self._imports)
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
        self._files.prefetch(path for path in paths if language_of(path) in READ)

    def scanned(self, path: str) -> Scanned:
        """What one of `files` says, before any of it is resolved."""
        return self._files.scanned(path, reader_of(language_of(path)).scan)

    def without_tests(self, path: str, text: str) -> str:
        """Rust keeps tests in its source files. Every line keeps its number."""
        if language_of(path) != "Rust":
            return text
        lines = text.split("\n")
        tests = self.scanned(path).test_lines
        if self.resolver("Rust").is_for_tests(path):
            tests = (range(1, len(lines) + 1),)
        for span in tests:
            part = slice(span.start - 1, span.stop - 1)
            lines[part] = [""] * len(lines[part])
        return "\n".join(lines)

    def settings_in(self, path: str) -> object:
        """A value that differs between two snapshots if the file may send imports elsewhere."""
        language = configured_language(path)
        if not language or path not in self.snapshot:
            return None
        return self.resolver(language).settings(path)

    @cached_property
    def _files(self) -> Files:
        return Files(self.snapshot, self.card, self._scan, self.cut, self._cache)

    def resolver(self, language: str) -> ImportResolver:
        return self._cache.call(reader_of(language).Resolver, self._files)

    def _files_at(self, found: Import) -> list[str]:
        if found.target is None or found.target in self.snapshot:
            return [found.target or ""]
        if language_of(found.path) != "Go":
            return []  # A namespace leads only to folders of source.
        folder = join("", found.target)
        names = self._files.names_in(folder)
        return [child(folder, name) for name in names if not name.endswith("_test.go")]

    def _may_ship(self, path: str) -> bool:
        if path in self.files or language_of(path) not in READ:
            return False
        return "node_modules/" not in path and not self._scan.excludes(path)

    def _read_share(self, paths: list[str]) -> tuple[dict[str, list[Import]], dict[str, str]]:
        self.every_import_of(paths)
        return self._imports, self._files.skipped

    def _shipped(self, paths: Iterable[str]) -> list[Import]:
        imports = self.every_import_of(filter(self.files.__contains__, paths))
        return [found for found in imports if not found.for_tests]

    def every_import_of(self, paths: Iterable[str]) -> list[Import]:
        """Of any files in a language that is read, be they source or not, resolved or not."""
        wanted = sorted(self.readable(paths))
        missing = [path for path in wanted if path not in self._imports]
        self._files.prefetch(missing)
        for language, group in grouped(missing, lambda path: language_of(path) or "").items():
            self.resolver(language).prepare(group)
            for path in group:
                self._imports[path] = self._resolve_file(path, language)
        return [found for path in wanted for found in self._imports[path]]

    def _resolve_file(self, path: str, language: str) -> list[Import]:
        resolver = self.resolver(language)
        is_declaration_file = path.endswith(LANGUAGES[language].declaration_files)
        is_for_tests = resolver.is_for_tests(path)
        # `from a import b, c` is one import if both lead to the same file.
        found: dict[object, Import] = {}
        # A name in the code counts once, and not at all beside an import line that leads there.
        reached = set()
        statements = self.scanned(path).statements
        for statement in sorted(statements, key=lambda statement: statement.inline):
            line, name, inline = statement.line, statement.name, statement.inline
            if len(name) > _LONGEST_NAME:
                continue
            type_only = statement.type_only or is_declaration_file
            for_tests = statement.for_tests or is_for_tests
            for to in resolver.destinations(path, statement):
                if to.target == path or (inline and (to == NOWHERE or (to, for_tests) in reached)):
                    continue
                reached.add((to, for_tests))
                key = (line, to.target or to.external or name, for_tests)
                if key not in found or found[key].type_only:
                    found[key] = Import(path, line, name, *to, type_only, inline, for_tests)
        return sorted(found.values(), key=lambda each: each.line)
