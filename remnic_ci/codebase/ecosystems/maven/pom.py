"""What one pom.xml says, before its parents and properties are taken into account.

See https://maven.apache.org/pom.html
"""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from remnic_ci.codebase.manifests.markup import XmlFile, parse_xml, text_at

_BOOT_PLUGIN = "spring-boot-maven-plugin"
_PACKAGING_PLUGIN = re.compile(rf"maven-(?:jar|assembly|shade)-plugin|{_BOOT_PLUGIN}")
_PROPERTY = "properties/*"
_DEPENDENCY = "dependencies/dependency"
_MODULE_LISTS = ("modules/module", "profiles/profile/modules/module", "subprojects/subproject")


class Artifact(NamedTuple):
    """An item of `dependencies` or `dependencyManagement`, as written."""

    group: str
    artifact: str
    type: str
    classifier: str
    scope: str
    line: int


class Pom:
    def __init__(self, text: str = "<project/>") -> None:
        file = parse_xml(text)
        root = file.root
        self.parent_group = text_at(root, "parent/groupId")
        self.parent_artifact = text_at(root, "parent/artifactId")
        self.group = text_at(root, "groupId") or self.parent_group
        self.artifact = text_at(root, "artifactId")
        self.packaging = text_at(root, "packaging")
        self.description = text_at(root, "description")
        self.modules = [text_at(each) for where in _MODULE_LISTS for each in root.iterfind(where)]
        # A root manages hundreds of versions. These are the few entries that set a scope.
        managed = _artifacts(file, root, f"dependencyManagement/{_DEPENDENCY}[scope]")
        self.managed_scopes = list(managed)

        self.properties: dict[str, str] = {}
        self.dependencies: list[Artifact] = []
        # Those of profiles that are off by default.
        self.occasional_dependencies: list[Artifact] = []
        for part in (root, *root.iterfind("profiles/profile")):
            if part is root or text_at(part, "activation/activeByDefault") == "true":
                self.dependencies += _artifacts(file, part, _DEPENDENCY)
                self.properties |= {each.tag: text_at(each) for each in part.iterfind(_PROPERTY)}
            else:
                self.occasional_dependencies += _artifacts(file, part, _DEPENDENCY)
        # A profile may switch Boot's plugin on for some modules: those with an application.yml.
        in_profiles = root.iterfind("profiles/profile/build/plugins/plugin/artifactId")
        self.has_boot_profile = _BOOT_PLUGIN in map(text_at, in_profiles)

        self.java_release = ""
        self.main_classes: list[str] = []
        # None where it does not mention Spring Boot's plugin, and False where it switches it off.
        self.uses_boot: bool | None = None
        for plugin in root.iterfind("build/pluginManagement/plugins/plugin"):
            self.java_release = _java_release(plugin) or self.java_release
        for plugin in root.iterfind("build/plugins/plugin"):
            self._add_plugin(plugin)

    def _add_plugin(self, plugin: Element) -> None:
        name = text_at(plugin, "artifactId")
        self.java_release = _java_release(plugin) or self.java_release
        if name == _BOOT_PLUGIN:
            self.uses_boot = not any(text_at(skip) == "true" for skip in plugin.iter("skip"))
        if _PACKAGING_PLUGIN.fullmatch(name):
            named = (*plugin.iter("mainClass"), *plugin.iter("Main-Class"))
            self.main_classes += map(text_at, named)


def _artifacts(file: XmlFile, holder: Element, where: str) -> Iterator[Artifact]:
    for item in holder.iterfind(where):
        artifact = item.find("artifactId")
        if artifact is not None:
            yield Artifact(
                group=text_at(item, "groupId"),
                artifact=text_at(artifact),
                type=text_at(item, "type") or "jar",
                classifier=text_at(item, "classifier"),
                scope=text_at(item, "scope"),
                line=file.lines[artifact],
            )


def _java_release(plugin: Element) -> str:
    if text_at(plugin, "artifactId") != "maven-compiler-plugin":
        return ""
    for setting in ("release", "target", "source"):
        if value := text_at(plugin, f"configuration/{setting}"):
            return value
    return ""
