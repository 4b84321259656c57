"""Maven: pom.xml."""

import re
from collections.abc import Iterator
from functools import partial

from remnic_ci.codebase.ecosystems.jvm.packages import (
    folders_with_an_application,
    java_runtimes,
    started_by,
)
from remnic_ci.codebase.ecosystems.maven.pom import Artifact, Pom
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.manifests.workspaces import Siblings, membership, outside_sources
from remnic_ci.codebase.model import Dependency, EntryPoint, FileLine, Package, Scope
from remnic_ci.core.paths import join, parent

# ${project.groupId}
_PROPERTY = re.compile(r"\$\{([^${}]{1,200})\}")
_JAVA_PROPERTIES = (
    "maven.compiler.release",
    "maven.compiler.target",
    "maven.compiler.source",
    "java.version",
)
_MOST_PARENTS = 10
# Properties can refer to each other, in a circle or so as to double at every step.
_MOST_ROUNDS = 10
_LONGEST_VALUE = 500


def read(sources: Sources) -> Iterator[Package]:
    found = membership(sources, outside_sources(sources.paths), partial(_modules, sources))
    poms = {path: sources.parse(path, Pom) or Pom() for path in found.auxiliary}
    parents = dict(_parents(poms, found.auxiliary))
    projects = {path: _Project(_lineage(path, poms, parents)) for path in poms}
    siblings = Siblings({path: each.name for path, each in projects.items()}, found.auxiliary)
    with_an_application = folders_with_an_application(sources)
    for path, project in projects.items():
        dependencies = project.dependencies()
        unread_reason = ""
        if any(each.scope == "runtime" and "${" in each.name for each in dependencies):
            unread_reason = "a dependency's name comes from a property that is set elsewhere"
        yield sources.package(
            path,
            project.name,
            project.entry_points(has_application=parent(path) in with_an_application),
            [each.on(siblings.find(each.name, path)) for each in dependencies],
            auxiliary=found.auxiliary[path],
            is_workspace=path in found.members,
            description=project.resolve(project.pom.description),
            runtimes=java_runtimes(project.java_release()),
            unread_reason=unread_reason,
            built_with=project.built_with(),
            other_files=project.lineage,
        )


def _modules(sources: Sources, path: str) -> set[str] | None:
    pom = sources.parse(path, Pom)
    if not pom or not pom.modules:
        return None
    # Each is given by its pom, or by its folder.
    named = [join(parent(path), module) for module in pom.modules]
    return set(filter(sources.exists, named + [join(folder, "pom.xml") for folder in named]))


def _parents(poms: dict[str, Pom], auxiliary: dict[str, bool]) -> Iterator[tuple[str, str]]:
    """Each pom whose parent is in this repository, with that parent."""
    by_name = Siblings({p: f"{pom.group}:{pom.artifact}" for p, pom in poms.items()}, auxiliary)
    by_artifact = Siblings({path: pom.artifact for path, pom in poms.items()}, auxiliary)
    for path, pom in poms.items():
        if exact := by_name.find(f"{pom.parent_group}:{pom.parent_artifact}", path):
            yield path, exact
            continue
        # Many groups have an artifact called `parent`, but a group can be left out or a property.
        namesake = by_artifact.find(pom.parent_artifact, path)
        if namesake and (not pom.parent_group or "${" in pom.parent_group + poms[namesake].group):
            yield path, namesake


def _lineage(path: str, poms: dict[str, Pom], parents: dict[str, str]) -> dict[str, Pom]:
    """A pom and its parents, nearest first."""
    lineage: dict[str, Pom] = {}
    while path and path not in lineage and len(lineage) < _MOST_PARENTS:
        lineage[path] = poms[path]
        path = parents.get(path, "")
    return lineage


class _Project:
    """A pom with all that it inherits."""

    def __init__(self, lineage: dict[str, Pom]) -> None:
        self.lineage = lineage
        self.pom = next(iter(lineage.values()))
        coordinates = {
            "groupId": self.pom.group,
            "artifactId": self.pom.artifact,
            "parent.groupId": self.pom.parent_group,
            "parent.artifactId": self.pom.parent_artifact,
        }
        self._properties = {}
        for key, value in coordinates.items():
            for prefix in ("project.", "pom.", ""):
                self._properties[prefix + key] = value
        for pom in reversed(lineage.values()):
            self._properties.update(pom.properties)
        self.name = self._name(self.pom.group, self.pom.artifact)

    def dependencies(self) -> list[Dependency]:
        """What a child declares replaces its parent's of the same name, type and classifier."""
        managed: dict[str, str] = {}
        for pom in reversed(self.lineage.values()):
            managed |= {self._identity(item): item.scope for item in pom.managed_scopes}
        found: dict[str, Dependency] = {}
        for path, pom in reversed(self.lineage.items()):
            for item in pom.dependencies:
                found[self._identity(item)] = self._dependency(item, path, managed)
        own_path = next(iter(self.lineage))
        occasional = self.pom.occasional_dependencies
        return [
            *found.values(),
            *(self._dependency(item, own_path, managed) for item in occasional),
        ]

    def entry_points(self, *, has_application: bool) -> list[EntryPoint]:
        main_classes = map(self.resolve, self.pom.main_classes)
        if named := [started_by(name) for name in main_classes if "${" not in name]:
            return named
        if self.pom.packaging == "pom" or not self.uses_boot():
            return []
        if start_class := self.property("start-class"):
            return [started_by(start_class)]
        if self.pom.uses_boot or has_application:
            return [EntryPoint(self.resolve(self.pom.artifact), "application", "spring-boot:run")]
        return []

    def built_with(self) -> Iterator[str]:
        yield from (pom.parent_group for pom in self.lineage.values())
        if self.uses_boot():
            yield "org.springframework.boot"

    def uses_boot(self) -> bool:
        if self.property("spring-boot.repackage.skip") == "true":
            return False
        for pom in self.lineage.values():
            if pom.uses_boot is not None:
                return pom.uses_boot
        return any(pom.has_boot_profile for pom in self.lineage.values())

    def java_release(self) -> str:
        for pom in self.lineage.values():
            if pom.java_release:
                return self.resolve(pom.java_release)
        for name in _JAVA_PROPERTIES:
            if release := self.property(name):
                return release
        return ""

    def property(self, name: str) -> str:
        return self.resolve(self._properties.get(name, ""))

    def resolve(self, text: str) -> str:
        for _ in range(_MOST_ROUNDS):
            if "${" not in text:
                break
            text = _PROPERTY.sub(self._value_of, text[:_LONGEST_VALUE])
        return text[:_LONGEST_VALUE]

    def _dependency(self, item: Artifact, path: str, managed: dict[str, str]) -> Dependency:
        scope: Scope = "runtime"
        if self.resolve(item.scope or managed.get(self._identity(item), "")) == "test":
            scope = "dev"
        return Dependency(self._name(item.group, item.artifact), scope, FileLine(path, item.line))

    def _identity(self, item: Artifact) -> str:
        return self.resolve(f"{item.group}:{item.artifact}:{item.type}:{item.classifier}")

    def _name(self, group: str, artifact: str) -> str:
        if not artifact:
            return ""
        return self.resolve(f"{group}:{artifact}".lstrip(":"))

    def _value_of(self, reference: re.Match[str]) -> str:
        return self._properties.get(reference[1], reference[0])[:_LONGEST_VALUE]
