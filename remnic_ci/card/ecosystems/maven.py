"""Maven: pom.xml."""

import re
from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element

from remnic_ci.card.ecosystems.support.markup import parse_xml, text_at
from remnic_ci.card.ecosystems.support.sources import Sources
from remnic_ci.card.ecosystems.support.workspaces import Siblings, membership, outside_sources
from remnic_ci.card.model import Dependency, EntryPoint, Package
from remnic_ci.core.paths import join, parent

_PROPERTY = re.compile(r"\$\{([^${}]{1,200})\}")
_PACKAGING_PLUGIN = re.compile(r"maven-(?:jar|assembly|shade)-plugin|spring-boot-maven-plugin")
_MOST_PARENTS = _MOST_ROUNDS = 10


def read(sources: Sources) -> Iterator[Package]:
    found = membership(sources, outside_sources(sources.paths), lambda p: _modules(sources, p))
    poms = {path: _pom(sources, path) for path in found.auxiliary}
    by_artifact = Siblings(
        {p: text_at(pom, "artifactId") for p, pom in poms.items()}, found.auxiliary
    )
    projects = {path: _Project(_lineage(path, poms, by_artifact)) for path in poms}
    siblings = Siblings({path: project.name for path, project in projects.items()}, found.auxiliary)
    for path, project in projects.items():
        yield sources.package(
            path,
            project.name,
            project.entry_points(),
            [need._replace(manifest=siblings.find(need.name, path)) for need in project.needs()],
            auxiliary=found.auxiliary[path],
            is_workspace=path in found.members,
        )


def _pom(sources: Sources, path: str) -> Element:
    pom = sources.parse(path, parse_xml)
    return Element("project") if pom is None else pom


def _modules(sources: Sources, path: str) -> set[str] | None:
    pom = _pom(sources, path)
    lists = ("modules/module", "profiles/profile/modules/module", "subprojects/subproject")
    named = [join(parent(path), text_at(item, ".")) for at in lists for item in pom.iterfind(at)]
    files = (name if name.endswith("/pom.xml") else join(name, "pom.xml") for name in named)
    return set(filter(sources.exists, files)) if named else None


def _lineage(path: str, poms: dict[str, Element], by_artifact: Siblings) -> list[Element]:
    """A pom and its parents in this repository, nearest first."""
    lineage = [path]
    while len(lineage) < _MOST_PARENTS:
        above = by_artifact.find(text_at(poms[lineage[-1]], "parent/artifactId"), lineage[-1])
        if above is None or above in lineage:
            break
        lineage.append(above)
    return [poms[path] for path in lineage]


@lru_cache(maxsize=64)
def _managed_scopes(pom: Element) -> list[Element]:
    """A root pom manages hundreds of versions for every module, and only a few set a scope."""
    return [
        item
        for item in pom.iterfind("dependencyManagement/dependencies/dependency[scope]")
        if not text_at(item, "classifier") and text_at(item, "type") != "test-jar"
    ]


class _Project:
    def __init__(self, lineage: list[Element]) -> None:
        self._lineage, self._pom = lineage, lineage[0]
        self._properties = {
            item.tag: text_at(item, ".")
            for pom in reversed(lineage)
            for item in pom.iterfind("properties/*")
        }
        coordinates = {
            "groupId": text_at(self._pom, "groupId") or text_at(self._pom, "parent/groupId"),
            "artifactId": text_at(self._pom, "artifactId"),
            "parent.groupId": text_at(self._pom, "parent/groupId"),
            "parent.artifactId": text_at(self._pom, "parent/artifactId"),
        }
        for prefix in ("project.", "pom.", ""):
            self._properties = {prefix + k: v for k, v in coordinates.items()} | self._properties
        self.name = self._join(coordinates["groupId"], coordinates["artifactId"])

    def needs(self) -> Iterator[Dependency]:
        managed_scopes = {
            self._coordinates(item): text_at(item, "scope")
            for pom in reversed(self._lineage)
            for item in _managed_scopes(pom)
        }
        for at in ("dependencies/dependency", "profiles/profile/dependencies/dependency"):
            for item in self._pom.iterfind(at):
                name = self._coordinates(item)
                scope = self._resolve(text_at(item, "scope") or managed_scopes.get(name, ""))
                written = f">{text_at(item, 'artifactId')}<"
                yield Dependency(name, "dev" if scope == "test" else "runtime", None, written)

    def entry_points(self) -> Iterator[EntryPoint]:
        for plugin in self._pom.iterfind("build/plugins/plugin"):
            if _PACKAGING_PLUGIN.fullmatch(text_at(plugin, "artifactId")):
                for item in (*plugin.iter("mainClass"), *plugin.iter("Main-Class")):
                    main = self._resolve(text_at(item, "."))
                    yield EntryPoint(main.rpartition(".")[2], "application", main)

    def _coordinates(self, item: Element) -> str:
        return self._join(text_at(item, "groupId"), text_at(item, "artifactId"))

    def _join(self, group: str, artifact: str) -> str:
        return self._resolve(f"{group}:{artifact}".lstrip(":")) if artifact else ""

    def _resolve(self, text: str) -> str:
        for _ in range(_MOST_ROUNDS):
            if "${" not in text:
                break
            text = _PROPERTY.sub(lambda m: self._properties.get(m[1], m[0])[:500], text[:500])
        return text[:500]
