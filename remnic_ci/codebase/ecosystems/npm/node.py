"""Where a JavaScript specifier leads, by the rules of Node, TypeScript and bundlers.

See https://www.typescriptlang.org/docs/handbook/modules/reference.html
"""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import Any

from remnic_ci.codebase.ecosystems.npm import LANGUAGE
from remnic_ci.codebase.ecosystems.npm.libraries import NODE_MODULES
from remnic_ci.codebase.ecosystems.npm.name_maps import best_match, exported_files, mapped_files
from remnic_ci.codebase.ecosystems.npm.tsconfig import TsConfigs
from remnic_ci.codebase.files.modules import ROOT
from remnic_ci.codebase.imports.files import Files, nearest_package, table, texts
from remnic_ci.codebase.imports.languages import ImportResolver
from remnic_ci.codebase.imports.model import NOWHERE, Destination, Statement
from remnic_ci.codebase.manifests.tables import parse_json, parse_jsonc
from remnic_ci.codebase.model import Package
from remnic_ci.core.paths import ancestors, is_within, join, name_of, parent, relative_to

_UNTYPED = (".js", ".jsx", ".mjs", ".cjs")
_OTHERS = (".mts", ".cts", ".json", ".vue", ".svelte")
# React Native picks `a.ios.ts` for `./a`.
_PLATFORMS = tuple(f".{p}{e}" for p in ("native", "ios", "web") for e in (".ts", ".tsx", ".js"))
# A declaration file comes last: where both exist, it only describes the other.
_ENDINGS = (".ts", ".tsx", *_UNTYPED, ".d.ts", *_OTHERS, *_PLATFORMS)
# TypeScript has `./a.js` written for `a.ts`.
_WRITTEN_FOR = {
    "js": (".ts", ".tsx", ".js", ".jsx", ".d.ts"),
    "jsx": (".tsx", ".ts", ".jsx"),
    "mjs": (".mts", ".mjs", ".d.mts"),
    "cjs": (".cts", ".cjs", ".d.cts"),
}
_BUILT_ENDING = re.compile(r"(?:\.(?:d|min|esm?|cjs|umd))?\.[cm]?[jt]sx?$")
_OUTPUT_FOLDERS = re.compile(r"(?:(?:dist|lib|build|out|esm?|cjs|umd|types|dist-\w+)/)+")
_ENTRY_FIELDS = ("source", "module", "main", "types", "typings")
# Aliases that frameworks set up in files that are generated or are programs.
_USUAL_ALIASES = {"@": ("src", "app", ""), "~": ("src", "app", ""), "$lib": ("src/lib",)}
_USUAL_ALIASES |= {"~~": ("",), "@@": ("",)}
# SvelteKit and React Router write these when they build.
_GENERATED_TYPES = re.compile(r"\./(?:\$types(?:\.js)?$|\+types/)")
# npm:lodash@4/fp
_REGISTRY = re.compile(r"(?:npm|jsr):/?((?:@[^/]+/)?[^/@]+)(?:@[^/]*)?(.*)")


class Resolver(ImportResolver):
    def __init__(self, files: Files) -> None:
        super().__init__(files)
        self._packages = files.packages("deno") | files.packages("npm")
        self._by_name: dict[str, Package] = {}
        for package in sorted(self._packages.values(), key=lambda package: package.auxiliary):
            if package.name:
                self._by_name.setdefault(package.name, package)
        self._configs = TsConfigs(files, self._configs_in_workspace)
        self._from_folder = cache(self._resolve)
        self._manifest = cache(self._read_manifest)
        self._links = cache(self._find_links)
        self._needs = {
            folder: {dependency.name for dependency in package.dependencies}
            for folder, package in self._packages.items()
        }

    def prepare(self, paths: Collection[str]) -> None:
        self._configs.prefetch(paths)

    def settings(self, path: str) -> object:
        if name_of(path) not in ("package.json", "deno.json", "deno.jsonc"):
            return path.endswith(".json") and self._configs.settings(path)
        manifest = self._manifest(parent(path))
        fields = [
            manifest.get(key) for key in ("name", "exports", "imports", "tsconfig", *_ENTRY_FIELDS)
        ]
        # A package of the repository that is taken from a registry instead.
        published = self._by_name.keys() & self._needs.get(parent(path), ())
        return fields, published, self._links(parent(path))

    def locate(self, name: str) -> list[str]:
        if package_name(name) not in self._by_name:
            return []
        if name in self._by_name:
            return [self._by_name[name].folder or ROOT]
        file = self._in_package(self._by_name[package_name(name)], name).target
        if file and name_of(file).startswith("index."):
            return [parent(file) or ROOT]
        return texts(file)

    def resolve(self, path: str, statement: Statement) -> Destination | None:
        if _GENERATED_TYPES.search(statement.name):
            return None
        return self._from_folder(parent(path), statement.name)

    def _resolve(self, folder: str, name: str) -> Destination:
        # Bundlers take `./a.svg?raw` and `loader!./a`.
        name = name.rpartition("!")[2].partition("?")[0] or name
        if "../node_modules/" in name and not self._relative(folder, name):
            name = name.rpartition("node_modules/")[2]
        if name in (".", "..") or name.startswith(("./", "../")):
            return Destination(self._relative(folder, name))
        aliased, is_alias = self._through_tsconfig(folder, name)
        # `paths` may only give a library its types.
        if aliased and not (aliased.endswith(".d.ts") and self._is_dependency(folder, name)):
            return Destination(aliased)
        return self._through_import_map(folder, name) or self._bare(folder, name, is_alias)

    def _relative(self, folder: str, name: str) -> str | None:
        place = join(folder, name)
        found = self._find(place, only_folder=name_of(name) in ("", ".", ".."))
        found = found or self._first(self._in_other_roots(folder, place))
        if not found and (package := nearest_package(place, self._packages)):
            # bin/cli.js imports ../dist/cli.js, which is built from the source.
            top = relative_to(place, package.folder).partition("/")[0]
            if not self._files.has_folder(join(package.folder, top)):
                return self._first(self._before_building(package.folder, place))
        return found

    def _in_other_roots(self, folder: str, place: str) -> Iterator[str]:
        for project in self._configs.for_folder(folder):
            if holders := [root for root in project.root_dirs if is_within(place, root)]:
                inside = relative_to(place, max(holders, key=len))
                yield from (join(root, inside) for root in project.root_dirs)

    def _bare(self, folder: str, name: str, is_alias: bool) -> Destination:
        if registry := _REGISTRY.fullmatch(name):
            name = registry[1] + registry[2]
        own = nearest_package(f"{folder}/", self._packages)
        first, _, rest = name.partition("/")
        if first in _USUAL_ALIASES or not first:
            home = ""
            if own:
                home = own.folder
            roots = _USUAL_ALIASES.get(first, ("", "public"))
            return Destination(self._first(join(join(home, root), rest) for root in roots))
        sibling = self._by_name.get(package_name(name))
        if sibling and self._is_meant(sibling, own, folder):
            return self._in_package(sibling, name)
        if is_alias and not self._is_dependency(folder, package_name(name)):
            return NOWHERE
        return self._through_link(folder, name) or Destination(external=name)

    def _through_link(self, folder: str, name: str) -> Destination | None:
        """A `file:` dependency gives a folder of source any name."""
        package = package_name(name)
        for above in (folder, *ancestors(folder)):
            if place := self._links(above).get(package):
                file = self._find(place + name.removeprefix(package))
                return Destination(file) if file in self._files.source_paths else None
        return None

    def _find_links(self, folder: str) -> dict[str, str]:
        manifest = self._manifest(folder)
        specs = table(manifest, "devDependencies") | table(manifest, "dependencies")
        return {
            name: join(folder, spec.partition(":")[2])
            for name, spec in specs.items()
            if isinstance(spec, str) and spec.startswith(("file:", "link:"))
        }

    def _is_meant(self, sibling: Package, own: Package | None, folder: str) -> bool:
        """Whether its name, in that folder, means this package and not a published one."""
        if own and (own is sibling or any(edge.manifest == sibling.manifest for edge in own.edges)):
            return True
        name = sibling.name or ""
        return not (sibling.auxiliary or name in NODE_MODULES or self._is_dependency(folder, name))

    def _through_tsconfig(self, folder: str, name: str) -> tuple[str | None, bool]:
        """The file, and whether the name at least matches an alias for local files."""
        is_alias = False
        for project in self._configs.for_folder(folder):
            if match := best_match(project.paths, name):
                targets, starred = match
                places = [
                    join("", place.replace("*", starred)) for place in project.places(targets)
                ]
                places = [place for place in places if "node_modules" not in place]
                if found := self._first(places):
                    return found, True
                # The pattern `*` matches every library too.
                is_alias |= bool(places) and starred != name
            if project.base_url is None or name in NODE_MODULES:
                continue
            if found := self._find(join(project.base_url, name)):
                return found, True
        return None, is_alias

    def _through_import_map(self, folder: str, name: str) -> Destination | None:
        """The `imports` of package.json, which start with `#`, and those of deno.json."""
        for above in (folder, *ancestors(folder)):
            targets = mapped_files(table(self._manifest(above), "imports"), name)
            if targets is not None:
                return self._mapped(above, targets)
        if name.startswith("#"):
            return NOWHERE
        return None

    def _mapped(self, folder: str, targets: list[str]) -> Destination:
        local = [target for target in targets if target.startswith(".")]
        if targets and not local:
            return self._bare(folder, targets[0], is_alias=False)
        return Destination(self._source_of(folder, local))

    def _in_package(self, package: Package, name: str) -> Destination:
        """A workspace member by name, mapped back from what it builds to its source."""
        folder = package.folder
        manifest = self._manifest(folder)
        subpath = name.removeprefix(package.name or "").lstrip("/")
        targets = exported_files(manifest.get("exports"), subpath)
        is_offered = bool(targets) or not subpath
        if not subpath:
            targets += [file for field in _ENTRY_FIELDS for file in texts(manifest.get(field))]
        # Where the names of source and output differ, the subpath is the better clue.
        by_name = [f"src/{subpath or 'index'}", subpath or "index"]
        found = self._source_of(folder, [*targets, *by_name])
        if not found and is_offered:
            return Destination(folder or ROOT)
        return Destination(found)

    def _source_of(self, folder: str, targets: list[str]) -> str | None:
        """The first target that is source, or is built from source. Else any that exists."""
        found: list[str | None] = []
        for target in targets:
            place = join(folder, target)
            found += map(self._find_file, [place, *self._before_building(folder, place)])
        files = [file for file in found if file]
        sources = [file for file in files if file in self._files.source_paths]
        sources.sort(key=lambda file: file.endswith(LANGUAGE.declaration_files))
        return next(iter(sources + files), None)

    def _before_building(self, folder: str, place: str) -> Iterator[str]:
        """`dist/esm/a.mjs` may have been `src/a`."""
        stem = _BUILT_ENDING.sub("", place)
        for project in self._configs.for_folder(join(folder, "src")):
            if project.out_dir and is_within(stem, project.out_dir):
                for root in (*texts(project.root_dir), *project.included):
                    yield join(root, relative_to(stem, project.out_dir))
        inside = relative_to(stem, folder)
        if output := _OUTPUT_FOLDERS.match(inside):
            first_removed = inside.partition("/")[2]
            for rest in (first_removed, inside[output.end() :]):
                for root in ("src", "source", "lib", ""):
                    yield join(join(folder, root), rest)

    def _first(self, places: Iterable[str]) -> str | None:
        return next(filter(None, map(self._find, places)), None)

    def _find(self, place: str, only_folder: bool = False) -> str | None:
        """The file that a path means: with an ending added, or a folder's entry or index."""
        if not only_folder and (file := self._with_ending(place)):
            return file
        if "package.json" in self._files.names_in(place):
            manifest = self._manifest(place)
            entries = [file for field in _ENTRY_FIELDS for file in texts(manifest.get(field))]
            if file := self._source_of(place, entries):
                return file
        return self._with_ending(join(place, "index"))

    def _find_file(self, place: str) -> str | None:
        return self._with_ending(place) or self._with_ending(join(place, "index"))

    def _with_ending(self, place: str) -> str | None:
        folder, _, name = place.rpartition("/")
        names = self._files.names_in(folder)
        stem, _, extension = name.rpartition(".")
        candidates = [stem + ending for ending in _WRITTEN_FOR.get(extension, ())]
        if "." in name:
            candidates.append(name)
        for candidate in candidates:
            if candidate in names:
                return join(folder, candidate)
        for ending in _ENDINGS:
            if name + ending in names:
                return place + ending
        return None

    def _read_manifest(self, folder: str) -> dict[str, Any]:
        manifest: dict[str, Any] = {}
        for name in ("deno.jsonc", "deno.json"):
            manifest |= self._files.settings(join(folder, name), parse_jsonc)
        return manifest | self._files.settings(join(folder, "package.json"), parse_json)

    def _is_dependency(self, folder: str, name: str) -> bool:
        return any(name in self._needs.get(above, ()) for above in (folder, *ancestors(folder)))

    def _configs_in_workspace(self, name: str) -> list[str]:
        package = self._by_name.get(package_name(name))
        if not package:
            return []
        manifest = self._manifest(package.folder)
        subpath = name.removeprefix(package.name or "").lstrip("/")
        exported = exported_files(manifest.get("exports"), subpath)
        files = [file for file in exported if file.endswith(".json")]
        files += texts(subpath or manifest.get("tsconfig", ""))
        return [join(package.folder, file) for file in files]


def package_name(name: str) -> str:
    """`lodash` of `lodash/fp`, and `@acme/ui` of `@acme/ui/button`."""
    first, _, rest = name.partition("/")
    if first.startswith("@") and rest:
        return f"{first}/{rest.partition('/')[0]}"
    return first
