"""In Java and Kotlin, a file's `package` line names it, whatever folder it lies in."""

from remnic_ci.codebase.files.source_files import JVM
from remnic_ci.codebase.imports.codebase import CodeBase
from remnic_ci.core.paths import ancestors, name_of, parent


class JavaNames:
    """The names here have slashes, as in `org/shop/db/Row`, so that globs fit them."""

    def __init__(self, code: CodeBase) -> None:
        self._code = code
        self._package_of_file: dict[str, str] = {}
        self._package_of_folder: dict[str, str] = {}
        sources = [source for source in code.cut.sources if source.language == JVM]
        code.prefetch(source.paths()[0] for source in sources)
        to_read = []
        for source in sources:
            package = self._read_package(source.paths()[0])
            self._package_of_folder[source.path] = package
            # Where a folder is named for its first file's package, the other Java files follow.
            if f"/{source.path}".endswith(f"/{package}"):
                to_read += [path for path in source.paths() if not path.endswith(".java")]
            else:
                to_read += source.paths()
        code.prefetch(to_read)
        self._package_of_file = {path: self._read_package(path) for path in to_read}

        declared = {*self._package_of_file.values(), *self._package_of_folder.values()}
        # With `org/shop/db` come `org/shop` and `org`.
        self.packages = declared.union(*map(ancestors, declared)) - {""}

    def is_source_folder(self, folder: str) -> bool:
        return folder in self._package_of_folder

    def name_for(self, path: str) -> str:
        """Of a folder, or of a file, which need not exist. Empty if it is in no package."""
        if path in self._package_of_folder:
            return self._package_of_folder[path]
        package = self._package_of_file.get(path, self._package_of_folder.get(parent(path)))
        if not package:
            return ""
        return f"{package}/{name_of(path).partition('.')[0]}"

    def _read_package(self, path: str) -> str:
        return self._code.scanned(path).offers.package.replace(".", "/")
