"""Where a file declares its namespace, that names it, whatever folder it lies in."""

import re
from collections.abc import Callable

from remnic_ci.core.paths import ancestors, name_of, parent, with_ancestors


class Namespaces:
    """The names here have slashes, as in `org/shop/db/Row`, so that globs fit them."""

    def __init__(self, declared_by_file: dict[str, str], of_other: Callable[[str], str]) -> None:
        """`of_other` reads the namespace of a file that is no source, such as a test."""
        self._of_other = of_other
        self._of_file = {path: name.replace(".", "/") for path, name in declared_by_file.items()}
        self._of_folder = {parent(path): name for path, name in reversed(self._of_file.items())}
        self._folders = {name: folder for folder, name in self._of_folder.items() if name}
        # With `org/shop/db` come `org/shop` and `org`.
        self.packages = with_ancestors(self._of_file.values()) - {""}

    def is_source_folder(self, folder: str) -> bool:
        return folder in self._of_folder

    def folder_around(self, name: str) -> str | None:
        """That of the namespace of a name such as `org.shop.db.Row`, which no file declares."""
        start = re.sub(r"[.\\]", "/", name)
        return next(filter(None, map(self._folders.get, ancestors(start))), None)

    def name_for(self, path: str) -> str:
        """Of a folder, or of a file, which need not exist. Empty if it is in no namespace."""
        if path in self._of_folder:
            return self._of_folder[path]
        namespace = self._of_file.get(path)
        if namespace is None:
            own = self._of_other(path).replace(".", "/")
            namespace = own or self._of_folder.get(parent(path), "")
        return namespace and f"{namespace}/{name_of(path).partition('.')[0]}"
