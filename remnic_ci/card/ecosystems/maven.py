"""Maven: pom.xml."""

import re
from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element

from remnic_ci.card.ecosystems.support.markup import XmlFile, parse_xml, text_at
from remnic_ci.card.ecosystems.support.scripts import Mention
from remnic_ci.card.ecosystems.support.sources import Sources
from remnic_ci.card.ecosystems.support.workspaces import Siblings, membership, outside_sources
from remnic_ci.card.model import EntryPoint, Package, Scope
from remnic_ci.core.paths import join, parent

# ${project.groupId}
_PROPERTY = re.compile(r"\$\{([^${}]{1,200})\}")
_PACKAGING_PLUGIN = re.compile(r"maven-(?:jar|assembly|shade)-plugin|spring-boot-maven-plugin")
_MODULE_LISTS = ("modules/module", "profiles/profile/modules/module", "subprojects/subproject")
_DEPENDENCY_LISTS = ("dependencies/dependency", "profiles/profile/dependencies/dependency")
_MOST_PARENTS = 10
# Properties can refer to each other, in a circle or so as to double at every step.
_MOST_ROUNDS = 10
_LONGEST_VALUE = 500
_BROKEN = XmlFile(Element("project"), {})


def read(sources: Sources) -> Iterator[Package]:
    found = membership(sources, outside_sources(sources.paths), lambda p: _modules(sources, p))
    poms = {path: sources.parse(path, parse_xml) or _BROKEN for path in found.auxiliary}
    artifacts = {path: text_at(pom.root, "artifactId") for path, pom in poms.items()}
    by_artifact = Siblings(artifacts, found.auxiliary)
    projects = {path: _Project(_lineage(path, poms, by_artifact)) for path in poms}
    siblings = Siblings({path: project.name for path, project in projects.items()}, found.auxiliary)
    for path, project in projects.items():
        yield sources.package(
            path,
            project.name,
            project.entry_points(),
            [each.in_file(path, siblings.find(each.name, path)) for each in project.dependencies()],
            auxiliary=found.auxiliary[path],
            is_workspace=path in found.members,
        )


def _modules(sources: Sources, path: str) -> set[str] | None:
    pom = sources.parse(path, parse_xml) or _BROKEN
    files = []
    for where in _MODULE_LISTS:
        for item in pom.root.iterfind(where):
            module = join(parent(path), text_at(item))
            if not module.endswith("/pom.xml"):
                module = join(module, "pom.xml")
            files.append(module)
    if not files:
        return None
    return set(filter(sources.exists, files))


def _lineage(path: str, poms: dict[str, XmlFile], by_artifact: Siblings) -> list[XmlFile]:
    """A pom and its parents in this repository, nearest first."""
    lineage = [path]
    while len(lineage) < _MOST_PARENTS:
        wanted = text_at(poms[lineage[-1]].root, "parent/artifactId")
        above = by_artifact.find(wanted, lineage[-1])
        if above is None or above in lineage:
            break
        lineage.append(above)
    return [poms[path] for path in lineage]


@lru_cache(maxsize=64)
def _managed_scopes(pom: Element) -> list[Element]:
    """A root pom manages hundreds of versions for every module, and only a few set a scope."""
    found = []
    for item in pom.iterfind("dependencyManagement/dependencies/dependency[scope]"):
        if not text_at(item, "classifier") and text_at(item, "type") != "test-jar":
            found.append(item)
    return found


class _Project:
    def __init__(self, lineage: list[XmlFile]) -> None:
        self._lineage = lineage
        self._pom = lineage[0].root
        coordinates = {
            "groupId": text_at(self._pom, "groupId") or text_at(self._pom, "parent/groupId"),
            "artifactId": text_at(self._pom, "artifactId"),
            "parent.groupId": text_at(self._pom, "parent/groupId"),
            "parent.artifactId": text_at(self._pom, "parent/artifactId"),
        }
        self._properties = {}
        for key, value in coordinates.items():
            for prefix in ("project.", "pom.", ""):
                self._properties[prefix + key] = value
        for pom in reversed(lineage):
            for item in pom.root.iterfind("properties/*"):
                self._properties[item.tag] = text_at(item)
        self.name = self._name(coordinates["groupId"], coordinates["artifactId"])

    def dependencies(self) -> Iterator[Mention]:
        managed = {}
        for pom in reversed(self._lineage):
            for item in _managed_scopes(pom.root):
                managed[self._name_of(item)] = text_at(item, "scope")
        lines = self._lineage[0].lines
        for where in _DEPENDENCY_LISTS:
            for item in self._pom.iterfind(where):
                name = self._name_of(item)
                scope: Scope = "runtime"
                if self._resolve(text_at(item, "scope") or managed.get(name, "")) == "test":
                    scope = "dev"
                for artifact in item.iterfind("artifactId"):
                    yield Mention(name, scope, lines[artifact])

    def entry_points(self) -> Iterator[EntryPoint]:
        for plugin in self._pom.iterfind("build/plugins/plugin"):
            if _PACKAGING_PLUGIN.fullmatch(text_at(plugin, "artifactId")):
                for item in (*plugin.iter("mainClass"), *plugin.iter("Main-Class")):
                    main = self._resolve(text_at(item))
                    yield EntryPoint(main.rpartition(".")[2], "application", main)

    def _name_of(self, item: Element) -> str:
        return self._name(text_at(item, "groupId"), text_at(item, "artifactId"))

    def _name(self, group: str, artifact: str) -> str:
        if not artifact:
            return ""
        return self._resolve(f"{group}:{artifact}".lstrip(":"))

    def _resolve(self, text: str) -> str:
        for _ in range(_MOST_ROUNDS):
            if "${" not in text:
                break
            text = _PROPERTY.sub(self._value_of, text[:_LONGEST_VALUE])
        return text[:_LONGEST_VALUE]

    def _value_of(self, reference: re.Match[str]) -> str:
        return self._properties.get(reference[1], reference[0])[:_LONGEST_VALUE]
