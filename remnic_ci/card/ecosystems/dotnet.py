""".NET: C# and F# project files."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from remnic_ci.card.ecosystems.support.markup import XmlFile, parse_xml, text_at
from remnic_ci.card.ecosystems.support.scripts import Mention
from remnic_ci.card.ecosystems.support.sources import Sources
from remnic_ci.card.ecosystems.support.workspaces import Siblings
from remnic_ci.card.model import Dependency, EntryPoint, Package, Place, Scope
from remnic_ci.core.paths import join, matcher, name_of, parent

_TEST_PACKAGES = {"microsoft.net.test.sdk", "mstest", "xunit", "xunit.v3", "nunit", "tunit"}
_TEST_NAME = re.compile(r"Tests$|\.Test$")
_APPLICATION_SDKS = ("Microsoft.NET.Sdk.Web", "Microsoft.NET.Sdk.Worker")
_BROKEN = XmlFile(Element("Project"), {})


def read(sources: Sources) -> Iterator[Package]:
    paths = list(filter(sources.stands_alone, sources.paths))
    sources.prefetch(paths)
    projects = {path: sources.parse(path, parse_xml) or _BROKEN for path in paths}
    auxiliary = {path: _is_test(_stem(path), project) for path, project in projects.items()}
    project_files = _ProjectFiles(auxiliary)
    for path, project in projects.items():
        dependencies = [each.in_file(path) for each in _references(project, "PackageReference")]
        for reference in _references(project, "ProjectReference"):
            dependencies += project_files.resolve(reference, path)
        entry_points = _entry_points(path, project.root)
        yield sources.package(
            path, _stem(path), entry_points, dependencies, auxiliary=auxiliary[path]
        )


class _ProjectFiles:
    def __init__(self, auxiliary: dict[str, bool]) -> None:
        # MSBuild grew up on Windows, where a path's case does not matter.
        self._by_path = {path.lower(): path for path in auxiliary}
        self._by_name = Siblings({path: name_of(path).lower() for path in auxiliary}, auxiliary)

    def resolve(self, reference: Mention, path: str) -> Iterator[Dependency]:
        place = Place(path, reference.line)
        wanted = join(parent(path), reference.name)
        if "*" in reference.name:
            for covered in filter(matcher([wanted]), self._by_path.values()):
                yield Dependency(_stem(covered), reference.scope, place, covered)
            return
        file_name = name_of(wanted).rpartition(")")[2]
        if "$(" in reference.name:
            # The folder is a property's value, so only the file's name is known.
            target = self._by_name.find(file_name.lower(), path)
        else:
            target = self._by_path.get(wanted.lower())
        yield Dependency(_stem(file_name), reference.scope, place, target, (file_name,))


def _references(project: XmlFile, tag: str) -> Iterator[Mention]:
    for item in project.root.iter(tag):
        for written in item.get("Include", "").split(";"):
            if written.strip():
                yield Mention(written.strip(), _scope(item), project.lines[item])


def _scope(item: Element) -> Scope:
    if item.tag == "PackageReference" and _metadata(item, "PrivateAssets") == "all":
        return "dev"
    if _metadata(item, "ReferenceOutputAssembly") == "false":
        return "dev"
    return "runtime"


def _metadata(item: Element, name: str) -> str:
    return (item.get(name) or text_at(item, name)).lower()


def _is_test(name: str, project: XmlFile) -> bool:
    if declared := text_at(project.root, "PropertyGroup/IsTestProject").lower():
        return declared == "true"
    if project.root.get("Sdk", "").startswith("MSTest") or _TEST_NAME.search(name):
        return True
    packages = {each.name.lower() for each in _references(project, "PackageReference")}
    return not packages.isdisjoint(_TEST_PACKAGES)


def _entry_points(path: str, project: Element) -> Iterator[EntryPoint]:
    output = text_at(project, "PropertyGroup/OutputType").lower()
    sdks = [project.get("Sdk", "")]
    sdks += [sdk.get("Name", "") for sdk in project.iter("Sdk")]
    is_service = any(sdk.startswith(_APPLICATION_SDKS) for sdk in sdks)
    if (is_service and output != "library") or output == "winexe":
        yield EntryPoint(_stem(path), "application", name_of(path))
    elif output == "exe":
        yield EntryPoint(_stem(path), "command", name_of(path))


def _stem(path: str) -> str:
    return name_of(path).rpartition(".")[0]
