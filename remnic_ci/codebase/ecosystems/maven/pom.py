"""What one pom.xml says, before its parents and properties are taken into account.

See https://maven.apache.org/pom.html
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element

from remnic_ci.codebase.manifests.markup import XmlFile, parse_xml, text_at

_BOOT_PLUGIN = "spring-boot-maven-plugin"
_PACKAGING_PLUGIN = re.compile(rf"maven-(?:jar|assembly|shade)-plugin|{_BOOT_PLUGIN}")
_MODULE_LISTS = ("modules/module", "profiles/profile/modules/module", "subprojects/subproject")


class Artifact(NamedTuple):
    """An item of `dependencies` or `dependencyManagement`, as written."""

    group: str
    artifact: str
    type: str
    classifier: str
    scope: str
    line: int


@dataclass
class Pom:
    group: str = ""
    artifact: str = ""
    parent_group: str = ""
    parent_artifact: str = ""
    packaging: str = ""
    description: str = ""
    modules: list[str] = field(default_factory=list)
    properties: dict[str, str] = field(default_factory=dict)
    dependencies: list[Artifact] = field(default_factory=list)
    # Those of profiles that are off by default.
    occasional_dependencies: list[Artifact] = field(default_factory=list)
    # A root manages hundreds of versions. These are the few entries that set a scope.
    managed_scopes: list[Artifact] = field(default_factory=list)
    main_classes: list[str] = field(default_factory=list)
    java_release: str = ""
    # None where it does not mention Spring Boot's plugin, and False where it switches it off.
    uses_boot: bool | None = None
    # A profile may switch the plugin on for some modules, such as those with an application.yml.
    has_boot_profile: bool = False


def parse_pom(text: str) -> Pom:
    file = parse_xml(text)
    root = file.root
    pom = Pom(
        group=text_at(root, "groupId") or text_at(root, "parent/groupId"),
        artifact=text_at(root, "artifactId"),
        parent_group=text_at(root, "parent/groupId"),
        parent_artifact=text_at(root, "parent/artifactId"),
        packaging=text_at(root, "packaging"),
        description=text_at(root, "description"),
        properties={item.tag: text_at(item) for item in root.iterfind("properties/*")},
        dependencies=list(_artifacts(file, root, "dependencies/dependency")),
        managed_scopes=list(
            _artifacts(file, root, "dependencyManagement/dependencies/dependency[scope]")
        ),
    )
    for where in _MODULE_LISTS:
        pom.modules += map(text_at, root.iterfind(where))
    for profile in root.iterfind("profiles/profile"):
        _add_profile(pom, file, profile)
    for plugin in root.iterfind("build/pluginManagement/plugins/plugin"):
        pom.java_release = _java_release(plugin) or pom.java_release
    for plugin in root.iterfind("build/plugins/plugin"):
        _add_plugin(pom, plugin)
    return pom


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


def _add_profile(pom: Pom, file: XmlFile, profile: Element) -> None:
    if _BOOT_PLUGIN in map(text_at, profile.iterfind("build/plugins/plugin/artifactId")):
        pom.has_boot_profile = True
    dependencies = _artifacts(file, profile, "dependencies/dependency")
    if text_at(profile, "activation/activeByDefault") != "true":
        pom.occasional_dependencies += dependencies
        return
    pom.dependencies += dependencies
    for item in profile.iterfind("properties/*"):
        pom.properties[item.tag] = text_at(item)


def _add_plugin(pom: Pom, plugin: Element) -> None:
    name = text_at(plugin, "artifactId")
    pom.java_release = _java_release(plugin) or pom.java_release
    if name == _BOOT_PLUGIN:
        pom.uses_boot = not any(text_at(skip) == "true" for skip in plugin.iter("skip"))
    if _PACKAGING_PLUGIN.fullmatch(name):
        pom.main_classes += map(text_at, (*plugin.iter("mainClass"), *plugin.iter("Main-Class")))


def _java_release(plugin: Element) -> str:
    if text_at(plugin, "artifactId") != "maven-compiler-plugin":
        return ""
    for setting in ("release", "target", "source"):
        if value := text_at(plugin, f"configuration/{setting}"):
            return value
    return ""
