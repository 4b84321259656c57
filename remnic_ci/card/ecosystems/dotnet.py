""".NET: C# and F# project files."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from remnic_ci.card.ecosystems.support.markup import parse_xml, text_at
from remnic_ci.card.ecosystems.support.sources import Sources
from remnic_ci.card.ecosystems.support.workspaces import Siblings
from remnic_ci.card.model import Dependency, EntryPoint, Package
from remnic_ci.core.paths import join, matcher, name_of, parent

_TEST_PACKAGES = {"microsoft.net.test.sdk", "mstest", "xunit", "xunit.v3", "nunit", "tunit"}
_TEST_NAME = re.compile(r"Tests$|\.Test$")


def read(sources: Sources) -> Iterator[Package]:
    paths = list(filter(sources.stands_alone, sources.paths))
    sources.prefetch(paths)
    parsed = {path: sources.parse(path, parse_xml) for path in paths}
    projects = {path: Element("Project") if xml is None else xml for path, xml in parsed.items()}
    auxiliary = {path: _is_test(_stem(path), project) for path, project in projects.items()}
    # MSBuild grew up on Windows, where a path's case does not matter.
    by_path = {path.lower(): path for path in paths}
    by_file = Siblings({path: name_of(path).lower() for path in paths}, auxiliary)
    for path, project in projects.items():
        needs = [need for need, _ in _references(project, "PackageReference")]
        for need, written in _references(project, "ProjectReference"):
            if "*" in written:
                covered = matcher([join(parent(path), written)])
                needs += [Dependency(_stem(p), need.scope, p, written) for p in paths if covered(p)]
                continue
            file = name_of(join("", written)).rpartition(")")[2]
            target = by_path.get(join(parent(path), written).lower())
            if "$(" in written:
                target = by_file.find(file.lower(), path)
            needs.append(Dependency(_stem(file), need.scope, target, file))
        entry_points = _entry_points(path, project)
        yield sources.package(path, _stem(path), entry_points, needs, auxiliary=auxiliary[path])


def _references(project: Element, tag: str) -> Iterator[tuple[Dependency, str]]:
    for item in project.iter(tag):
        private = tag == "PackageReference" and _metadata(item, "PrivateAssets") == "all"
        for_build = private or _metadata(item, "ReferenceOutputAssembly") == "false"
        for written in filter(None, map(str.strip, item.get("Include", "").split(";"))):
            yield Dependency(written, "dev" if for_build else "runtime"), written


def _metadata(item: Element, name: str) -> str:
    return (item.get(name) or text_at(item, name)).lower()


def _is_test(name: str, project: Element) -> bool:
    if declared := text_at(project, "PropertyGroup/IsTestProject").lower():
        return declared == "true"
    packages = {written.lower() for _, written in _references(project, "PackageReference")}
    by_sdk = project.get("Sdk", "").startswith("MSTest")
    return by_sdk or bool(packages & _TEST_PACKAGES or _TEST_NAME.search(name))


def _entry_points(path: str, project: Element) -> Iterator[EntryPoint]:
    output = text_at(project, "PropertyGroup/OutputType").lower()
    sdks = [project.get("Sdk", ""), *(sdk.get("Name", "") for sdk in project.iter("Sdk"))]
    web = any(sdk.startswith(("Microsoft.NET.Sdk.Web", "Microsoft.NET.Sdk.Worker")) for sdk in sdks)
    if (web and output != "library") or output == "winexe":
        yield EntryPoint(_stem(path), "application", name_of(path))
    elif output == "exe":
        yield EntryPoint(_stem(path), "command", name_of(path))


def _stem(path: str) -> str:
    return name_of(path).rpartition(".")[0]
