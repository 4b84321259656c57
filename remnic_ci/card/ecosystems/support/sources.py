"""What an ecosystem's reader may ask of the repository."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeVar

from remnic_ci.card.ecosystems.support.tables import Table
from remnic_ci.card.model import Dependency, EntryPoint, Package, Problem, merged
from remnic_ci.card.scan import Scan
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import in_side_folder, name_of, parent
from remnic_ci.repo.cache import ParseCache
from remnic_ci.repo.snapshot import Snapshot
from remnic_ci.text.file import TextFile
from remnic_ci.text.formats import TOO_DEEP

T = TypeVar("T")


class Sources:
    def __init__(self, ecosystem: str, snapshot: Snapshot, scan: Scan, cache: ParseCache) -> None:
        self._ecosystem, self._snapshot, self._scan, self._cache = ecosystem, snapshot, scan, cache
        self.paths = scan.manifests[ecosystem]
        self.folders = scan.folders
        self.problems: dict[str, Problem] = {}
        self._tables: dict[str, Table] = {}

    def named(self, *names: str) -> list[str]:
        return [path for path in self.paths if name_of(path) in names]

    def files_in(self, folder: str) -> Collection[str]:
        return self.folders.get(folder, ())

    def exists(self, path: str) -> bool:
        return name_of(path) in self.files_in(parent(path))

    def in_output(self, path: str) -> bool:
        return bool(self._scan.output_folders(parent(path)))

    def stands_alone(self, path: str) -> bool:
        """Whether a manifest counts even though no workspace declares it."""
        return not in_side_folder(parent(path)) and not self.in_output(path)

    def prefetch(self, paths: Iterable[str]) -> None:
        self._snapshot.prefetch(paths)

    def parse(self, path: str, parser: Callable[[str], T]) -> T | None:
        """The parsed file, or None once its problem is noted."""
        return self._parse(path, parser)[1]

    def table(self, path: str, parser: Callable[[str], Any]) -> Table:
        """A JSON or TOML manifest. A broken one reads as empty."""
        if path not in self._tables:
            text, data = self._parse(path, parser)
            if not isinstance(data, dict):
                self.complain(path, 1, "its top level is not an object")
                data = {}
            self._tables[path] = Table(data, text, lambda *found: self.complain(path, *found))
        return self._tables[path]

    def complain(self, path: str, line: int, reason: str) -> None:
        self.problems.setdefault(path, Problem(path, line, reason, self._ecosystem))

    def package(
        self,
        manifest: str,
        name: str | None,
        entry_points: Iterable[EntryPoint] = (),
        needs: Iterable[Dependency] = (),
        *,
        auxiliary: bool = False,
        is_workspace: bool = False,
        computed_needs: bool = False,
    ) -> Package:
        wanted = [need for need in merged(needs) if need.manifest != manifest]
        entries = {(entry.kind, entry.name): entry for entry in sorted(entry_points, reverse=True)}
        return Package(
            manifest,
            self._ecosystem,
            name or None,
            auxiliary,
            tuple(sorted(entry for entry in entries.values() if entry.name)),
            tuple(need for need in wanted if need.manifest),
            tuple(need for need in wanted if not need.manifest and need.name),
            is_workspace,
            computed_needs,
        )

    def _parse(self, path: str, parser: Callable[[str], T]) -> tuple[str, T | None]:
        try:
            text = self._cache.call(TextFile.decode, self._snapshot.read(path)).text
            return text, self._cache.call(parser, text)
        except Unreadable as error:
            self.complain(path, error.line, error.reason)
        except RecursionError:
            self.complain(path, 1, TOO_DEEP)
        return "", None
