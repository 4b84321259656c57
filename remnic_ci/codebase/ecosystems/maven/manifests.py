"""Maven: pom.xml."""

import re
from collections.abc import Iterator
from functools import cached_property

from remnic_ci.codebase.ecosystems.jvm.packages import (
    folders_with_an_application,
    java_runtimes,
    started_by,
)
from remnic_ci.codebase.ecosystems.maven.pom import Artifact, Pom, parse_pom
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
    return _Reader(sources).packages()


class _Reader:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._found = membership(sources, outside_sources(sources.paths), self._modules)
        self._poms = {path: self._pom(path) for path in self._found.auxiliary}
        artifacts = {path: pom.artifact for path, pom in self._poms.items()}
        self._by_artifact = Siblings(artifacts, self._found.auxiliary)
        full_names = {path: f"{pom.group}:{pom.artifact}" for path, pom in self._poms.items()}
        self._by_full_name = Siblings(full_names, self._found.auxiliary)

    def packages(self) -> Iterator[Package]:
        projects = {path: _Project(self._lineage(path)) for path in self._poms}
        names = {path: project.name for path, project in projects.items()}
        siblings = Siblings(names, self._found.auxiliary)
        for path, project in projects.items():
            dependencies = project.dependencies()
            yield self._sources.package(
                path,
                project.name,
                self._entry_points(path, project),
                [each.on(siblings.find(each.name, path)) for each in dependencies],
                auxiliary=self._found.auxiliary[path],
                is_workspace=path in self._found.members,
                description=project.resolve(project.pom.description),
                runtimes=java_runtimes(project.java_release()),
                unread_reason=_unread_reason(dependencies),
                built_with=project.built_with(),
                other_files=project.lineage,
            )

    def _pom(self, path: str) -> Pom:
        return self._sources.parse(path, parse_pom) or Pom()

    def _modules(self, path: str) -> set[str] | None:
        modules = self._pom(path).modules
        if not modules:
            return None
        files = set()
        for module in modules:
            named = join(parent(path), module)
            if self._sources.exists(named):
                files.add(named)
            elif self._sources.exists(join(named, "pom.xml")):
                files.add(join(named, "pom.xml"))
        return files

    def _lineage(self, path: str) -> dict[str, Pom]:
        """A pom and its parents in this repository, nearest first."""
        lineage: dict[str, Pom] = {}
        current: str | None = path
        while current and current not in lineage and len(lineage) < _MOST_PARENTS:
            lineage[current] = self._poms[current]
            current = self._parent_of(current)
        return lineage

    def _parent_of(self, path: str) -> str | None:
        pom = self._poms[path]
        if exact := self._by_full_name.find(f"{pom.parent_group}:{pom.parent_artifact}", path):
            return exact
        # Many groups have an artifact called `parent`, but a group can be left out or a property.
        namesake = self._by_artifact.find(pom.parent_artifact, path)
        if namesake is None:
            return None
        if not pom.parent_group or "${" in pom.parent_group + self._poms[namesake].group:
            return namesake
        return None

    def _entry_points(self, path: str, project: "_Project") -> list[EntryPoint]:
        main_classes = [project.resolve(name) for name in project.pom.main_classes]
        if named := [started_by(name) for name in main_classes if "${" not in name]:
            return named
        if project.pom.packaging == "pom" or not project.uses_boot():
            return []
        if start_class := project.property("start-class"):
            return [started_by(start_class)]
        if project.pom.uses_boot or parent(path) in self._with_an_application:
            name = project.resolve(project.pom.artifact)
            return [EntryPoint(name, "application", "spring-boot:run")]
        return []

    @cached_property
    def _with_an_application(self) -> set[str]:
        return folders_with_an_application(self._sources)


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


def _unread_reason(dependencies: list[Dependency]) -> str:
    if any(each.scope == "runtime" and "${" in each.name for each in dependencies):
        return "a dependency's name comes from a property that is set elsewhere"
    return ""
