"""The `paths` and `baseUrl` that apply to a file, from tsconfig.json or jsconfig.json.

See https://www.typescriptlang.org/tsconfig/
"""

from collections.abc import Callable, Collection, Iterator
from functools import cache, partial
from itertools import islice
from typing import Any, NamedTuple

from remnic_ci.codebase.imports.files import Files, table, texts
from remnic_ci.codebase.manifests.tables import parse_jsonc
from remnic_ci.core.paths import ancestors, is_within, join, parent, with_ancestors

_NAMES = ("tsconfig.json", "jsconfig.json")
# Nx keeps the aliases here, and may have no other file at the root.
_SHARED_NAME = "tsconfig.base.json"
_OWN_FOLDER = "${configDir}"
_OPTIONS = ("baseUrl", "paths", "outDir", "rootDir", "rootDirs")
_MOST_FILES_IN_A_CHAIN = 50


class Aliases(NamedTuple):
    """One project's options. Every folder is from the repository's root."""

    folder: str
    # As written, since a hundred projects may inherit a hundred entries, and each use a few.
    paths: dict[str, Any]
    # The folder that they start from.
    paths_folder: str
    base_url: str | None
    # The folders that `include` names, and those that it compiles from and to.
    included: list[str]
    root_dir: str | None
    out_dir: str | None
    # Folders that a relative import sees as one.
    root_dirs: list[str]

    def places(self, targets: object) -> list[str]:
        """Where an entry of `paths` leads."""
        return [_place(written, self.paths_folder, self.folder) for written in texts(targets)]


def _place(written: str, folder: str, project_folder: str) -> str:
    if written.startswith(_OWN_FOLDER):
        return join(project_folder, written.replace(_OWN_FOLDER, "."))
    return join(folder, written)


class TsConfigs:
    def __init__(self, files: Files, in_workspace: Callable[[str], list[str]]) -> None:
        """`in_workspace` gives the places that `@acme/tsconfig/base.json` may mean."""
        self._files = files
        self._in_workspace = in_workspace
        self._read = cache(partial(files.settings, parser=parse_jsonc))
        self._projects_of = cache(self._find_projects)
        self.for_folder = cache(self._covering)

    def prefetch(self, paths: Collection[str]) -> None:
        self._files.prefetch(
            join(folder, name)
            for folder in with_ancestors(map(parent, paths))
            for name in self._files.names_in(folder)
            if name.startswith(("tsconfig", "jsconfig"))
        )

    def settings(self, path: str) -> object:
        data = self._read(path)
        options = table(data, "compilerOptions")
        keys = ("extends", "references", "include")
        return [options.get(key) for key in _OPTIONS], [data.get(key) for key in keys]

    def _covering(self, folder: str) -> list[Aliases]:
        """The nearest project and those that it refers to, as far as they cover the folder."""
        nearest: list[Aliases] = []
        for above in (folder, *ancestors(folder)):
            names = [
                name for name in (*_NAMES, _SHARED_NAME) if name in self._files.names_in(above)
            ]
            if not names:
                continue
            projects = self._projects_of(join(above, names[0]))
            covering = [p for p in projects if any(is_within(folder, f) for f in p.included)]
            nearest = nearest or projects[:1]
            if covering:
                return [*covering, *nearest]
        return nearest

    def _find_projects(self, path: str) -> list[Aliases]:
        paths = [path]
        for config in paths:  # The list grows as it is walked.
            for referenced in self._references(config):
                # A project in another folder has its own files, and is found from them.
                if referenced not in paths and self._may_cover(referenced, path):
                    paths.append(referenced)
        return [self._aliases(config) for config in paths]

    @staticmethod
    def _may_cover(referenced: str, origin: str) -> bool:
        is_found_anyway = referenced.endswith("/tsconfig.json") and "/." not in f"/{referenced}"
        return not is_found_anyway or parent(referenced) == parent(origin)

    def _references(self, path: str) -> Iterator[str]:
        references = self._read(path).get("references")
        if isinstance(references, list):
            for reference in references:
                for written in texts(table(reference).get("path")):
                    if found := self._config_at(join(parent(path), written)):
                        yield found

    def _aliases(self, path: str) -> Aliases:
        # Each value, with the folder of the file that set it.
        settings: dict[str, tuple[Any, str]] = {}
        for config in self._chain(path):
            data = self._read(config)
            own = {**table(data, "compilerOptions"), **data}
            for key in own.keys() & {*_OPTIONS, "include", "files"}:
                settings.setdefault(key, (own[key], parent(config)))

        def places(key: str) -> list[str]:
            value, folder = settings.get(key, (None, ""))
            return [_place(written, folder, parent(path)) for written in texts(value)]

        def first_place(key: str) -> str | None:
            return next(iter(places(key)), None)

        base_url = first_place("baseUrl")
        mapping, folder = settings.get("paths", ({}, ""))
        if base_url is not None:
            folder = base_url
        included = [pattern.partition("*")[0].rstrip("/") for pattern in places("include")]
        included += map(parent, places("files"))
        if "include" not in settings and "files" not in settings:
            included = [parent(path)]
        return Aliases(
            folder=parent(path),
            paths=table(mapping),
            paths_folder=folder,
            base_url=base_url,
            included=included,
            root_dir=first_place("rootDir"),
            out_dir=first_place("outDir"),
            root_dirs=places("rootDirs"),
        )

    def _chain(self, path: str) -> list[str]:
        """The file and all that it extends, the one that wins first."""
        chain: list[str] = []
        waiting = [path]
        while waiting and len(chain) < _MOST_FILES_IN_A_CHAIN:
            config = waiting.pop()
            if config not in chain:
                chain.append(config)
                waiting += self._extended_by(config)
        return chain

    def _extended_by(self, path: str) -> Iterator[str]:
        for written in texts(self._read(path).get("extends")):
            places = [join(parent(path), written)]
            if not written.startswith("."):
                places = self._in_workspace(written)
            yield from islice(filter(None, map(self._config_at, places)), 1)

    def _config_at(self, place: str) -> str | None:
        for path in (place, f"{place}.json", join(place, "tsconfig.json")):
            if path in self._files:
                return path
        return None
