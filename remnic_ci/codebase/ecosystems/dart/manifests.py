"""pubspec.yaml: https://dart.dev/tools/pub/pubspec"""

from collections.abc import Iterator, Mapping

from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.manifests.tables import ManifestTable
from remnic_ci.codebase.manifests.workspaces import Siblings, matching, membership, one_per_folder
from remnic_ci.codebase.manifests.yaml_tables import parse_yaml
from remnic_ci.codebase.model import Dependency, EntryPoint, Package, Runtime, Scope
from remnic_ci.core.paths import child, join, parent

_SCOPES: dict[str, Scope] = {"dependencies": "runtime", "dev_dependencies": "dev"}
_RUNTIMES = {"sdk": "dart", "flutter": "flutter"}


def read(sources: Sources) -> Iterator[Package]:
    # Mason keeps templates of packages in `__brick__`, with placeholders in them.
    paths = [path for path in sources.paths if "__brick__/" not in path and "{{" not in path]
    by_folder = one_per_folder(paths)

    def members_of(path: str) -> set[str] | None:
        if patterns := sources.table(path, parse_yaml).texts("workspace"):
            return matching(parent(path), patterns, by_folder)
        return None

    found = membership(sources, paths, members_of)
    # The hooks of a brick run only when Mason fills in its template.
    auxiliary = {
        path: is_auxiliary or sources.exists(join(parent(path), "../brick.yaml"))
        for path, is_auxiliary in found.auxiliary.items()
    }
    pubspecs = {path: sources.table(path, parse_yaml) for path in auxiliary}
    siblings = Siblings({path: each.text("name") for path, each in pubspecs.items()}, auxiliary)
    for path, pubspec in pubspecs.items():
        if not pubspec.text("name"):
            sources.complain(path, 1, "it has no `name`")
        environment = pubspec.table("environment")
        yield sources.package(
            path,
            pubspec.text("name"),
            _entry_points(sources, parent(path), pubspec),
            _dependencies(path, pubspec, by_folder, siblings),
            auxiliary=auxiliary[path],
            is_workspace=path in found.members,
            description=pubspec.text("description"),
            runtimes=[Runtime(name, environment.text(key)) for key, name in _RUNTIMES.items()],
        )


def _dependencies(
    path: str, pubspec: ManifestTable, by_folder: Mapping[str, str], siblings: Siblings
) -> Iterator[Dependency]:
    overrides = pubspec.table("dependency_overrides")
    for key, scope in _SCOPES.items():
        listed = pubspec.table(key)
        for name in listed:
            source = (overrides if name in overrides else listed).details(name)
            target = None
            if folder := source.text("path"):
                target = by_folder.get(join(parent(path), folder))
            elif "git" not in source and "sdk" not in source:
                target = siblings.find(name, path)
            yield Dependency(name, scope, listed.place(name), target)


def _entry_points(sources: Sources, folder: str, pubspec: ManifestTable) -> Iterator[EntryPoint]:
    name, executables = pubspec.text("name"), pubspec.table("executables")
    scripts = {command: executables.text(command) or command for command in executables}
    for command, script in scripts.items():
        yield EntryPoint(command, "command", f"bin/{script}.dart")
    conventional = [EntryPoint(name, "library", f"lib/{name}.dart")]
    if name not in scripts.values():  # What a bare `dart run` starts.
        conventional.append(EntryPoint(name, "command", f"bin/{name}.dart"))
    if any("flutter" in pubspec.table(key) for key in _SCOPES):
        conventional.append(EntryPoint(name, "application", "lib/main.dart"))
    yield from (entry for entry in conventional if sources.exists(child(folder, entry.target)))
