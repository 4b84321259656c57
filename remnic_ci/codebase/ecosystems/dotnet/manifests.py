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
_COMPUTED = re.compile(r"[$@%]\(")
# net8.0, net8.0-android and netcoreapp3.1 are versions of .NET; net48 and netstandard2.0 are not.
_DOTNET_VERSION = re.compile(r"net(?:coreapp)?(?P<version>\d+\.\d+)(?:-.*)?")


def read(sources: Sources) -> Iterator[Package]:
    projects = {path: _Project(sources, path) for path in sources.standalone()}
    auxiliary = dict.fromkeys(sources.paths, True)
    auxiliary |= {path: project.is_test for path, project in projects.items()}
    project_files = _ProjectFiles(auxiliary)
    for path, project in projects.items():
        dependencies = project.packages()
        for reference in project.references("ProjectReference"):
            dependencies += project_files.resolve(reference, path)
        unread_reason = ""
        if any(each.scope == "runtime" and _COMPUTED.search(each.name) for each in dependencies):
            unread_reason = "the build computes the name of a reference"
        yield sources.package(
            path,
            project.name,
            project.entry_points(),
            dependencies,
            auxiliary=project.is_test,
            description=project.description(),
            runtimes=[Runtime("dotnet", ", ".join(project.frameworks()))],
            unread_reason=unread_reason,
            built_with=project.built_with(),
            other_names=filter(None, [project.properties.get("rootnamespace")]),
            other_files=project.files,
        )


class _Project(Evaluation):
    def __init__(self, sources: Sources, path: str) -> None:
        super().__init__(sources, path)
        self.is_test = self._is_test()
        # The test SDK sets this, and shared files ask for it.
        self.properties["istestproject"] = str(self.is_test)

    def packages(self) -> list[Dependency]:
        found = self.references("PackageReference") + self.references("GlobalPackageReference")
        for name, parser in (("packages.config", _packages_config), ("paket.references", _paket)):
            path = child(parent(self.path), name)
            if self._sources.exists(path):
                self.files.append(path)
                found += [each.in_file(path) for each in self._sources.parse(path, parser) or []]
        return found

    def references(self, tag: str) -> list[Dependency]:
        found: list[Dependency] = []
        for item in self.items:
            if item.element.tag != tag:
                continue
            # A project's own items all count: each is a part of some build of it.
            if item.place.path != self.path and self.holds(item.conditions) is False:
                continue
            if removed := {name.lower() for name in self._names(item, "Remove")}:
                found = [each for each in found if each.name.lower() not in removed]
            for name in self._names(item, "Include"):
                found.append(Dependency(name, self._scope(item), item.place))
        return found

    def entry_points(self) -> Iterator[EntryPoint]:
        output = self.setting("outputtype")
        is_service = any(sdk.startswith(_APPLICATION_SDKS) for sdk in self.sdks)
        is_maui = output == "exe" and self.setting("usemaui") == "true"
        if (is_service and output != "library") or output == "winexe" or is_maui:
            yield EntryPoint(self.name, "application", name_of(self.path))
        elif output == "exe":
            yield EntryPoint(self.name, "command", name_of(self.path))

    def built_with(self) -> list[str]:
        shared = [each.name for each in self.references("FrameworkReference")]
        switches = [name for name in _SWITCHES if self.setting(name) == "true"]
        return [sdk.partition("/")[0] for sdk in (*self.sdks, *shared, *switches)]

    def description(self) -> str:
        description = self.properties.get("description", "")
        if "$(" in description:
            return ""
        return description

    def frameworks(self) -> list[str]:
        one = self.properties.get("targetframework", "")
        written = self.properties.get("targetframeworks") or one
        # Projects from before the SDK write v4.8 for net48.
        if not written and (old := self.properties.get("targetframeworkversion")):
            written = old.replace("v", "net").replace(".", "")
        found = set()
        for framework in written.replace(";", " ").split():
            if modern := _DOTNET_VERSION.fullmatch(framework):
                found.add(modern["version"])
            elif framework.isascii() and "$" not in framework:
                found.add(framework)
        return sorted(found)

    def _names(self, item: Item, attribute: str) -> list[str]:
        written = self.expand(item.element.get(attribute, ""), item.place.path)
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
        if is_for_tests and self.holds(item.conditions) is None:
            return "dev"
        return "runtime"

    def _is_test(self) -> bool:
        if declared := self.setting("istestproject"):
            return declared == "true"
        if any(sdk.startswith("MSTest") for sdk in self.sdks):
            return True
        surely_ours = [p for p in self.packages() if p.path == self.path or p.scope == "runtime"]
        packages = {each.name.lower() for each in surely_ours}
        return bool(_TEST_NAME.search(self.name)) or not packages.isdisjoint(_TEST_PACKAGES)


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


def _stem(path: str) -> str:
    return name_of(path).rpartition(".")[0]
