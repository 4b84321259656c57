"""What an ecosystem's reader may ask of the repository."""

from bisect import bisect
from collections.abc import Callable, Collection, Iterable
from functools import cache, partial
from typing import TypeVar

from remnic_ci.codebase.files.scan import Scan
from remnic_ci.codebase.manifests.key_lines import key_lines
from remnic_ci.codebase.manifests.tables import DataWithLines, ManifestTable, TableFile
from remnic_ci.codebase.model import Dependency, EntryPoint, Package, Problem, Runtime, Task, merged
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import child, in_side_folder, name_of, parent
from remnic_ci.core.text.file import TextFile
from remnic_ci.core.text.formats import TOO_DEEP
from remnic_ci.repo.cache import ParseCache
from remnic_ci.repo.snapshot import Snapshot

Parsed = TypeVar("Parsed")


class Sources:
    def __init__(self, ecosystem: str, snapshot: Snapshot, scan: Scan, cache: ParseCache) -> None:
        self._ecosystem = ecosystem
        self._snapshot = snapshot
        self._scan = scan
        self._cache = cache
        self._texts: dict[str, str] = {}
        self._tables: dict[str, ManifestTable] = {}
        # The ecosystem's manifests, and the file names in every folder that is scanned.
        self.paths = scan.manifests.get(ecosystem, [])
        self.folders = scan.folders
        self.opened: set[str] = set()
        # Manifests that count wherever they are, because a main package needs them.
        self.needed: set[str] = set()
        self.problems: dict[str, Problem] = {}

    def named(self, *names: str) -> list[str]:
        return [path for path in self.paths if name_of(path) in names]

    def paths_below(self, folder: str) -> list[str]:
        if not folder:
            return self.paths
        # The paths are sorted, and "0" is the character after "/".
        return self.paths[bisect(self.paths, f"{folder}/") : bisect(self.paths, f"{folder}0")]

    def files_in(self, folder: str) -> Collection[str]:
        return self.folders.get(folder, ())

    def exists(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        return name in self.folders.get(folder, ())

    def first_file(self, folder: str, names: Iterable[str]) -> str | None:
        return next(filter(self.exists, (child(folder, name) for name in names)), None)

    def in_output(self, path: str) -> bool:
        return bool(self._scan.output_folders(parent(path)))

    def stands_alone(self, path: str) -> bool:
        """Whether a manifest counts even though no workspace declares it."""
        if path in self.needed:
            return True
        return not in_side_folder(parent(path)) and not self.in_output(path)

    def standalone(self) -> list[str]:
        """The manifests that stand alone, which are about to be read."""
        paths = list(filter(self.stands_alone, self.paths))
        self.prefetch(paths)
        return paths

    def prefetch(self, paths: Iterable[str]) -> None:
        self._snapshot.prefetch(filter(self.exists, paths))

    def parse(self, path: str, parser: Callable[[str], Parsed]) -> Parsed | None:
        """The parsed file, or None once its problem is noted."""
        try:
            return self._cache.call(parser, self._text(path))
        except Unreadable as error:
            self.complain(path, error.line, error.reason)
        except RecursionError:
            self.complain(path, 1, TOO_DEEP)
        return None

    def peek(self, path: str, parser: Callable[[str], Parsed]) -> Parsed | None:
        """Like `parse`, for a file that may be no package's: if it is broken, nobody is told."""
        try:
            return self._cache.call(parser, self._text(path))
        except (Unreadable, RecursionError):
            return None

    def text(self, path: str) -> str:
        """A file that is missing or unreadable has none, and nobody is told."""
        if not self.exists(path):
            return ""
        return self.peek(path, str) or ""

    def table(self, path: str, parser: Callable[[str], object]) -> ManifestTable:
        """A JSON, TOML or YAML manifest. A broken one reads as empty."""
        if path not in self._tables:
            data = self.parse(path, parser)
            if not isinstance(data, dict):
                self.complain(path, 1, "its top level is not an object")
                data = {}
            find_lines = partial(key_lines, self._texts.get(path, ""))
            if isinstance(data, DataWithLines):
                find_lines = partial(dict, data.lines)
            file = TableFile(path, cache(find_lines), partial(self.complain, path))
            self._tables[path] = ManifestTable(data, file)
        return self._tables[path]

    def complain(self, path: str, line: int, reason: str) -> None:
        """Note a file's problem. Only its first is kept."""
        self.problems.setdefault(path, Problem(path, line, reason, self._ecosystem))

    def package(
        self,
        manifest: str,
        name: str | None,
        entry_points: Iterable[EntryPoint] = (),
        dependencies: Iterable[Dependency] = (),
        *,
        folder: str | None = None,
        auxiliary: bool = False,
        is_workspace: bool = False,
        description: str = "",
        runtimes: Iterable[Runtime] = (),
        tasks: Iterable[Task] = (),
        unread_reason: str = "",
        other_names: Iterable[str] = (),
        built_with: Iterable[str] = (),
        other_files: Iterable[str] = (),
    ) -> Package:
        """A package with its parts sorted, and without repeats or blanks.

        A dependency may point at any manifest. If that makes no package, it becomes external.
        `other_files` are all those that it was read from: a fault in one casts doubt on it.
        """
        edges = []
        external = []
        for dependency in merged(dependencies):
            if dependency.manifest and dependency.manifest != manifest:
                edges.append(dependency)
            elif dependency.name and not dependency.manifest:
                external.append(dependency)
        if folder is None:
            folder = parent(manifest)
        return Package(
            manifest=manifest,
            folder=folder,
            ecosystem=self._ecosystem,
            name=name or None,
            auxiliary=auxiliary,
            entry_points=_distinct(entry_points),
            edges=tuple(edges),
            dependencies=tuple(external),
            is_workspace=is_workspace,
            description=" ".join(description.split()),
            runtimes=tuple(sorted(runtime for runtime in runtimes if runtime.version)),
            tasks=tuple(sorted(tasks)),
            unread_reason=unread_reason,
            other_names=tuple(other_names),
            built_with=tuple(sorted(set(built_with))),
            other_files=frozenset(other_files) - {manifest},
        )

    def _text(self, path: str) -> str:
        if path not in self._texts:
            self.opened.add(path)
            self._texts[path] = self._cache.call(TextFile.decode, self._snapshot.read(path)).text
        return self._texts[path]


def _distinct(entry_points: Iterable[EntryPoint]) -> tuple[EntryPoint, ...]:
    found: dict[tuple[str, str], EntryPoint] = {}
    for entry in sorted(entry_points):
        if entry.name:
            found.setdefault((entry.name, entry.kind), entry)
    return tuple(found.values())
