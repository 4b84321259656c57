"""What a language's resolver may ask of the repository."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from remnic_ci.codebase.files.modules import Cut
from remnic_ci.codebase.files.scan import Scan
from remnic_ci.codebase.files.source_files import SourceFolder, language_of
from remnic_ci.codebase.imports.model import Scanned
from remnic_ci.codebase.model import Card, Package
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.grouping import grouped
from remnic_ci.core.paths import ancestors, name_of, with_ancestors
from remnic_ci.core.text.file import TextFile
from remnic_ci.core.text.formats import TOO_DEEP
from remnic_ci.repo.cache import ParseCache
from remnic_ci.repo.snapshot import Snapshot

# Takes a file's text and its extension.
Scanner = Callable[[str, str], Scanned]
# As far as git looks for a zero byte.
_BINARY_PROBE = 8000
# Real source sometimes has one in a string.
_MOST_STRAY_ZEROS = 3


class Files:
    def __init__(
        self, snapshot: Snapshot, card: Card, scan: Scan, cut: Cut, cache: ParseCache
    ) -> None:
        self._scan = scan
        self.snapshot = snapshot
        self._card = card
        self._cut = cut
        self._cache = cache
        self._scanned: dict[tuple[str, Scanner], Scanned] = {}
        # Why each could not be used.
        self.skipped: dict[str, str] = {}

    def __contains__(self, path: str) -> bool:
        """Whether there is such a file, be it source or not."""
        return path in self.snapshot

    def names_in(self, folder: str) -> Collection[str]:
        return self.snapshot.folders.get(folder, ())

    def has_folder(self, folder: str) -> bool:
        return folder in self._all_folders

    def sources(self, language: str) -> list[SourceFolder]:
        return [source for source in self._cut.sources if source.language == language]

    @property
    def source_paths(self) -> dict[str, SourceFolder]:
        return self._cut.source_paths

    def others_named(self, name: str) -> list[str]:
        """The files of a name that are not source by their place, nor vendored."""
        return [path for path in self._paths_by_name.get(name, ()) if path not in self.source_paths]

    def packages(self, *ecosystems: str) -> dict[str, Package]:
        """By folder."""
        packages = self._card.packages.values()
        return {package.folder: package for package in packages if package.ecosystem in ecosystems}

    def prefetch(self, paths: Iterable[str]) -> None:
        self.snapshot.prefetch(paths)

    def scanned(self, path: str, scanner: Scanner) -> Scanned:
        """A file that cannot be used is noted as skipped, and reads as empty."""
        key = (path, scanner)
        if key not in self._scanned:
            try:
                self._scanned[key] = self._cache.call(_scan, self._blob(path), scanner)
            except Unreadable as error:
                self.skipped[path] = error.reason
                self._scanned[key] = Scanned()
        return self._scanned[key]

    def settings(self, path: str, parser: Callable[[str], Any]) -> dict[str, Any]:
        """A JSON or TOML file. An absent one reads as empty, and so does a broken one."""
        if path not in self.snapshot:
            return {}
        try:
            data = self._cache.call(parser, self.snapshot.text(path))
        except Unreadable as error:
            self.skipped[path] = error.reason
            return {}
        except RecursionError:
            self.skipped[path] = TOO_DEEP
            return {}
        return table(data)

    def _blob(self, path: str) -> "_Blob":
        # A file that was edited in the working tree has no id yet.
        identity = self.snapshot.blob_id(path) or self.snapshot.read(path)
        return _Blob(identity, path.rpartition(".")[2], path, self.snapshot)

    @cached_property
    def _paths_by_name(self) -> dict[str, list[str]]:
        return grouped(self._scan.paths_named(language_of), name_of)

    @cached_property
    def _all_folders(self) -> set[str]:
        return with_ancestors(self.snapshot.folders)


def nearest_package(path: str, packages: dict[str, Package]) -> Package | None:
    return next(filter(None, map(packages.get, ancestors(path))), None)


def table(data: Any, *keys: str) -> dict[str, Any]:
    """The table under the keys. What is absent or of another type reads as empty."""
    for key in keys:
        data = table(data).get(key)
    if isinstance(data, dict):
        return data
    return {}


def texts(value: Any) -> list[str]:
    """A setting that may be one string or a list of them."""
    if not isinstance(value, list):
        value = [value]
    return [item for item in value if isinstance(item, str)]


@dataclass(frozen=True)
class _Blob:
    """A file as a cache key: equal wherever it lies, if its content and extension are."""

    identity: str | bytes
    extension: str
    path: str = field(compare=False)
    snapshot: Snapshot = field(compare=False)


def _scan(blob: _Blob, scanner: Scanner) -> Scanned:
    text = TextFile.decode_any(blob.snapshot.read(blob.path)).text
    if text.count("\0", 0, _BINARY_PROBE) > _MOST_STRAY_ZEROS or text.startswith("\0"):
        raise Unreadable("it is binary")
    return scanner(text, blob.extension)
