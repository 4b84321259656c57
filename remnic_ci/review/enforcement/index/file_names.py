"""What a name stands for in a rule about text or files, where it covers more than source."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from remnic_ci.codebase.files.source_files import language_of
from remnic_ci.core.paths import is_vendored, is_within, matcher, name_of, parent
from remnic_ci.review.enforcement.index.name_search import NameSearch
from remnic_ci.review.enforcement.index.selectors import selector_of
from remnic_ci.review.enforcement.index.uses import CodeIndex

# What else a plain name means: each file of that name, or each folder if the root has none.
ANY_FILE = "file"
ANY_FOLDER = "folder"


class FileName:
    """With no slash, a glob applies at any depth, as does a file's name that the root lacks."""

    def __init__(self, index: CodeIndex, name: str, reach: str) -> None:
        self._index, self.name = index, name
        self.selector = selector_of(index, name)
        path = self.selector.path
        self._is_bare = name == path and "/" not in name
        if self._is_bare and (reach == ANY_FILE or not index.side.has(name)):
            path = f"**/{path}"
        # The brackets of the route `app/[id]/**` may be meant as they stand.
        self._is_path = matcher([path, path.replace("[", "[[]")])
        # As the name of a module, `*.config` would cover `vite.config.ts` and `Shop.Config`.
        is_about_paths = self._is_bare and name.startswith(("*", ".")) and name[:3] != "**."
        is_about_paths |= self.selector.is_glob and "/" in name and not name.startswith("@")
        self._may_be_a_module = not is_about_paths
        self._is_any_folder = is_vendored(name) or (reach == ANY_FOLDER and path != name)
        self._depth = None if self._may_be_a_module or "**" in path else path.count("/")
        self._covers_folder = cache(self._find_whether_it_covers)

    def covers(self, path: str) -> bool:
        if self._covers_folder(parent(path)) or self._is_path(path):
            return True
        return self._may_be_a_module and self.selector.member_of(path) is not None

    def has(self, path: str) -> bool:
        """Whether it is among `files`."""
        if is_vendored(self.selector.path):
            return path in self._index.side.snapshot and self.covers(path)
        return self._index.side.scan.holds(path) and self.covers(path)

    def is_folder(self, folder: str) -> bool:
        """Whether it stands for that very folder, and not for one above it."""
        if self._may_be_a_module and folder in self.selector.roots:
            return True
        if self._is_bare and not self.selector.is_glob:
            # A plain word is a folder of the root, unless it is one like `__pycache__`.
            return self.name == (name_of(folder) if self._is_any_folder else folder)
        # `*.js` does not mean the folder `highlight.js`.
        return bool(folder) and self._is_path(folder) and not language_of(folder)

    def among(self, paths: NameSearch[str]) -> Iterator[str]:
        return filter(self.covers, self._candidates(paths))

    @cached_property
    def files(self) -> list[str]:
        """Tests and all."""
        return list(self.among(self._all_files))

    @cached_property
    def folders(self) -> list[str]:
        """Those that it stands for, without the folders in them."""
        near = self._candidates(self._index.folders)
        if self._depth is not None:
            near = [folder for folder in near if folder.count("/") == self._depth]
        return list(filter(self.is_folder, near))

    @cached_property
    def exists(self) -> bool:
        return self._index.side.has(self.selector.path) or any(self.among(self._all_files))

    @property
    def _all_files(self) -> NameSearch[str]:
        """With the vendored ones, if it says `vendor` or the like."""
        if is_vendored(self.selector.path):
            return self._index.every_path
        return self._index.files

    def _candidates(self, paths: NameSearch[str]) -> list[str]:
        if self._may_be_a_module:
            return self.selector.candidates(paths)
        return paths.near(self.selector.path)

    def _find_whether_it_covers(self, folder: str) -> bool:
        if not folder:
            return self.name == "/"
        return self._covers_folder(parent(folder)) or self.is_folder(folder)


class FileNames:
    def __init__(self, index: CodeIndex, names: Iterable[str], reach: str = "") -> None:
        self._index = index
        self.names = [index.side.cache.call(FileName, index, name, reach) for name in names]

    def covers(self, path: str) -> bool:
        return any(name.covers(path) for name in self.names)

    def files(self, among: Iterable[str] | None = None) -> list[str]:
        if among is None:
            return sorted({path for name in self.names for path in name.files})
        return sorted(path for path in among if any(name.has(path) for name in self.names))

    def links(self) -> list[str]:
        side = self._index.side
        links = filter(self.covers, sorted(side.snapshot.links))
        return [link for link in links if not (is_vendored(link) or side.scan.excludes(link))]

    def bear_on(self, path: str) -> bool:
        return self.covers(path) or any(is_within(file, path) for file in self.files())
