""".NET: C#, F# and Visual Basic project files, with the files that they share.

See https://learn.microsoft.com/dotnet/core/project-sdk/msbuild-props
"""

import re
from collections.abc import Iterator

from remnic_ci.codebase.ecosystems.dotnet.msbuild import Evaluation, Item
from remnic_ci.codebase.manifests.markup import parse_xml
from remnic_ci.codebase.manifests.scripts import NamedDependency, script_path
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.manifests.workspaces import Siblings
from remnic_ci.codebase.model import Dependency, EntryPoint, Package, Runtime, Scope
from remnic_ci.core.paths import child, matcher, name_of, parent

_TEST_PACKAGES = {"microsoft.net.test.sdk", "mstest", "xunit", "xunit.v3", "nunit", "tunit"}
_TEST_NAME = re.compile(r"Tests$|\.Test$|\.Benchmarks?$")
_APPLICATION_SDKS = (
    "Microsoft.NET.Sdk.Web",
    "Microsoft.NET.Sdk.Worker",
    "Microsoft.NET.Sdk.BlazorWebAssembly",
)
# Properties that bring in a framework.
_SWITCHES = ("usemaui", "usewpf", "usewindowsforms")
# net8.0, net8.0-android and netcoreapp3.1 are versions of .NET; net48 and netstandard2.0 are not.
_DOTNET_VERSION = re.compile(r"net(?:coreapp)?(?P<version>\d+\.\d+)(?:-.*)?")


def read(sources: Sources) -> Iterator[Package]:
    paths = list(filter(sources.stands_alone, sources.paths))
    sources.prefetch(paths)
    projects = {path: _Project(sources, path) for path in paths}
    auxiliary = dict.fromkeys(sources.paths, True)
    auxiliary |= {path: project.is_test for path, project in projects.items()}
    project_files = _ProjectFiles(auxiliary)
    for path, project in projects.items():
        dependencies = project.packages()
        for reference in project.references("ProjectReference"):
            dependencies += project_files.resolve(reference, path)
        yield sources.package(
            path,
            project.name,
            project.entry_points(),
            dependencies,
            auxiliary=project.is_test,
            description=project.description(),
            runtimes=[Runtime("dotnet", ", ".join(project.frameworks()))],
            unread_reason=_unread_reason(dependencies),
            built_with=project.sdks(),
            other_names=project.namespace,
            other_files=project.files,
        )


class _Project:
    def __init__(self, sources: Sources, path: str) -> None:
        self._sources = sources
        self._path = path
        self._evaluation = Evaluation(sources, path)
        self._properties = self._evaluation.properties
        self.name = self._evaluation.name
        self.files = list(self._evaluation.files)
        self.namespace = list(filter(None, [self._properties.get("rootnamespace")]))
        self.is_test = self._is_test()
        # The test SDK sets this, and shared files ask for it.
        self._properties["istestproject"] = str(self.is_test)

    def packages(self) -> list[Dependency]:
        found = self.references("PackageReference") + self.references("GlobalPackageReference")
        for name, parser in (("packages.config", _packages_config), ("paket.references", _paket)):
            path = child(parent(self._path), name)
            if self._sources.exists(path):
                self.files.append(path)
                found += [each.in_file(path) for each in self._sources.parse(path, parser) or []]
        return found

    def references(self, tag: str) -> list[Dependency]:
        found: list[Dependency] = []
        for item in self._evaluation.items:
            if item.element.tag != tag or not self._applies(item):
                continue
            if removed := {name.lower() for name in self._names(item, "Remove")}:
                found = [each for each in found if each.name.lower() not in removed]
            for name in self._names(item, "Include"):
                found.append(Dependency(name, self._scope(item), item.place))
        return found

    def entry_points(self) -> Iterator[EntryPoint]:
        output = self._properties.get("outputtype", "").lower()
        is_service = any(sdk.startswith(_APPLICATION_SDKS) for sdk in self._evaluation.sdks)
        is_maui = output == "exe" and self._properties.get("usemaui", "").lower() == "true"
        if (is_service and output != "library") or output == "winexe" or is_maui:
            yield EntryPoint(self.name, "application", name_of(self._path))
        elif output == "exe":
            yield EntryPoint(self.name, "command", name_of(self._path))

    def sdks(self) -> list[str]:
        shared = [each.name for each in self.references("FrameworkReference")]
        switches = [name for name in _SWITCHES if self._properties.get(name, "").lower() == "true"]
        return [sdk.partition("/")[0] for sdk in (*self._evaluation.sdks, *shared, *switches)]

    def description(self) -> str:
        description = self._properties.get("description", "")
        if "$(" in description:
            return ""
        return description

    def frameworks(self) -> list[str]:
        written = self._properties.get("targetframeworks") or self._properties.get(
            "targetframework", ""
        )
        # Projects from before the SDK write v4.8 for net48.
        if not written and (old := self._properties.get("targetframeworkversion")):
            written = old.replace("v", "net").replace(".", "")
        found = set()
        for framework in written.replace(";", " ").split():
            if modern := _DOTNET_VERSION.fullmatch(framework):
                found.add(modern["version"])
            elif framework.isascii() and "$" not in framework:
                found.add(framework)
        return sorted(found)

    def _applies(self, item: Item) -> bool:
        """A project's own items all count: each is a part of some build of it."""
        if item.place.path == self._path:
            return True
        return self._evaluation.holds(item.conditions) is not False

    def _names(self, item: Item, attribute: str) -> list[str]:
        written = self._evaluation.expand(item.element.get(attribute, ""), item.place.path)
        return [name.strip() for name in written.split(";") if name.strip()]

    def _scope(self, item: Item) -> Scope:
        if item.element.tag == "GlobalPackageReference":
            return "dev"
        if item.element.tag == "PackageReference" and item.metadata("PrivateAssets") == "all":
            return "dev"
        if item.metadata("ReferenceOutputAssembly") == "false":
            return "dev"
        if item.metadata("OutputItemType") == "analyzer":
            return "dev"
        is_for_tests = any("test" in condition.lower() for condition in item.conditions)
        if is_for_tests and self._evaluation.holds(item.conditions) is None:
            return "dev"
        return "runtime"

    def _is_test(self) -> bool:
        if declared := self._properties.get("istestproject", "").lower():
            return declared == "true"
        if any(sdk.startswith("MSTest") for sdk in self._evaluation.sdks):
            return True
        packages = {each.name.lower() for each in self.packages() if self._is_surely_ours(each)}
        return bool(_TEST_NAME.search(self.name)) or not packages.isdisjoint(_TEST_PACKAGES)

    def _is_surely_ours(self, dependency: Dependency) -> bool:
        return dependency.path == self._path or dependency.scope == "runtime"


class _ProjectFiles:
    def __init__(self, auxiliary: dict[str, bool]) -> None:
        # MSBuild grew up on Windows, where a path's case does not matter.
        self._by_path = {path.lower(): path for path in auxiliary}
        self._by_name = Siblings({path: name_of(path).lower() for path in auxiliary}, auxiliary)

    def resolve(self, reference: Dependency, path: str) -> Iterator[Dependency]:
        scope, place = reference.scope, reference.place
        wanted = script_path(parent(path), reference.name)
        if "*" in reference.name:
            for covered in filter(matcher([wanted]), self._by_path.values()):
                yield Dependency(_stem(covered), scope, place, covered)
            return
        file_name = name_of(wanted).rpartition(")")[2]
        target = self._by_path.get(wanted.lower())
        if target is None and ("$(" in reference.name or reference.name.startswith("/")):
            # The folder is a property's value, so only the file's name is certain.
            target = self._by_name.find(file_name.lower(), path)
        yield Dependency(_stem(file_name), scope, place, target, (file_name,))


def _packages_config(text: str) -> list[NamedDependency]:
    file = parse_xml(text, root_tag="packages")
    found = []
    for package in file.root.iter("package"):
        scope: Scope = "runtime"
        if package.get("developmentDependency", "").lower() == "true":
            scope = "dev"
        found.append(NamedDependency(package.get("id", ""), scope, file.lines[package]))
    return found


def _paket(text: str) -> list[NamedDependency]:
    """One package to a line, among lines such as `group Test` and `File: Helpers.fs`."""
    found = []
    for number, line in enumerate(text.split("\n"), 1):
        name = re.match(r"\s*(?:nuget\s+)?([\w.-]+)(?:\s|$)", line)
        if name and name[1] not in ("group", "exclude", "alias"):
            found.append(NamedDependency(name[1], "runtime", number))
    return found


def _unread_reason(dependencies: list[Dependency]) -> str:
    for dependency in dependencies:
        if dependency.scope == "runtime" and re.search(r"[$@%]\(", dependency.name):
            return "the build computes the name of a reference"
    return ""


def _stem(path: str) -> str:
    return name_of(path).rpartition(".")[0]
