"""Dart and Flutter: pubspec.yaml."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from remnic_ci.codebase.manifests.scripts import NamedDependency
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.manifests.workspaces import (
    Siblings,
    matching,
    membership,
    one_per_folder,
)
from remnic_ci.codebase.manifests.yaml_tables import YamlTable, parse_yaml_table
from remnic_ci.codebase.model import Dependency, EntryPoint, Package, Runtime, Scope
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import child, join, parent

_SCOPES: dict[str, Scope] = {"dependencies": "runtime", "dev_dependencies": "dev"}
_RUNTIMES = {"sdk": "dart", "flutter": "flutter"}
# A dependency from one of these sources is never the sibling that has its name.
_OUTSIDE_SOURCES = ("git", "sdk")


@dataclass(frozen=True)
class _Requirement:
    mention: NamedDependency
    # The folder of a `path` dependency, relative to the pubspec.
    path: str
    is_outside: bool


@dataclass(frozen=True)
class _Pubspec:
    name: str = ""
    description: str = ""
    runtimes: Sequence[Runtime] = ()
    requirements: Sequence[_Requirement] = ()
    # Command -> the name of its script in bin/.
    executables: Mapping[str, str] = field(default_factory=dict)
    workspace: Sequence[str] = ()


def read(sources: Sources) -> Iterator[Package]:
    # Mason keeps templates of packages in `__brick__`, with placeholders in them.
    paths = [path for path in sources.paths if "__brick__/" not in path and "{{" not in path]
    by_folder = one_per_folder(paths)

    def members_of(path: str) -> set[str] | None:
        if patterns := _pubspec_at(sources, path).workspace:
            return matching(parent(path), patterns, by_folder)
        return None

    found = membership(sources, paths, members_of)
    auxiliary = {
        path: is_auxiliary or _is_a_bricks_hooks(sources, path)
        for path, is_auxiliary in found.auxiliary.items()
    }
    pubspecs = {path: _pubspec_at(sources, path) for path in auxiliary}
    siblings = Siblings({path: pubspec.name for path, pubspec in pubspecs.items()}, auxiliary)
    for path, pubspec in pubspecs.items():
        yield sources.package(
            path,
            pubspec.name,
            _entry_points(sources, parent(path), pubspec),
            [_dependency(each, path, by_folder, siblings) for each in pubspec.requirements],
            auxiliary=auxiliary[path],
            is_workspace=path in found.members,
            description=pubspec.description,
            runtimes=pubspec.runtimes,
        )


def _pubspec_at(sources: Sources, path: str) -> _Pubspec:
    return sources.parse(path, _parse) or _Pubspec()


def _is_a_bricks_hooks(sources: Sources, path: str) -> bool:
    """Such a package runs only when Mason fills in its template."""
    return sources.exists(join(parent(path), "../brick.yaml"))


def _dependency(
    requirement: _Requirement, path: str, by_folder: Mapping[str, str], siblings: Siblings
) -> Dependency:
    target = None
    if requirement.path:
        target = by_folder.get(join(parent(path), requirement.path))
    elif not requirement.is_outside:
        target = siblings.find(requirement.mention.name, path)
    return requirement.mention.in_file(path, target)


def _entry_points(sources: Sources, folder: str, pubspec: _Pubspec) -> Iterator[EntryPoint]:
    def has(relative: str) -> bool:
        return sources.exists(child(folder, relative))

    for command, script in pubspec.executables.items():
        yield EntryPoint(command, "command", f"bin/{script}.dart")
    # What a bare `dart run` starts.
    default_script = f"bin/{pubspec.name}.dart"
    if has(default_script) and pubspec.name not in pubspec.executables.values():
        yield EntryPoint(pubspec.name, "command", default_script)
    uses_flutter = any(each.mention.name == "flutter" for each in pubspec.requirements)
    if uses_flutter and has("lib/main.dart"):
        yield EntryPoint(pubspec.name, "application", "lib/main.dart")
    if has(f"lib/{pubspec.name}.dart"):
        yield EntryPoint(pubspec.name, "library", f"lib/{pubspec.name}.dart")


def _parse(text: str) -> _Pubspec:
    pubspec = parse_yaml_table(text)
    if not pubspec.text("name"):
        raise Unreadable("it has no `name`")
    environment, executables = pubspec.table("environment"), pubspec.table("executables")
    return _Pubspec(
        name=pubspec.text("name"),
        description=pubspec.text("description"),
        runtimes=[Runtime(name, environment.text(key)) for key, name in _RUNTIMES.items()],
        requirements=list(_requirements(pubspec)),
        executables={command: executables.text(command) or command for command in executables},
        workspace=pubspec.texts("workspace"),
    )


def _requirements(pubspec: YamlTable) -> Iterator[_Requirement]:
    overrides = pubspec.table("dependency_overrides")
    for key, scope in _SCOPES.items():
        listed = pubspec.table(key)
        for name in listed:
            source = listed.details(name)
            if name in overrides:
                source = overrides.details(name)
            yield _Requirement(
                NamedDependency(name, scope, listed.line(name)),
                path=source.text("path"),
                is_outside=any(kind in source for kind in _OUTSIDE_SOURCES),
            )
