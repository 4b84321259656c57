"""What Maven's and Gradle's readers share."""

import re

from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.model import EntryPoint, Runtime

# 17, 1.8, VERSION_1_8 or JVM_17
_JAVA_RELEASE = re.compile(r"(?:[A-Z]+_)?(?:1[._])?(?P<number>\d+)(?:\.\d+)*")
_APPLICATION_FILES = ("Application.java", "Application.kt", "Application.groovy")


def java_runtimes(release: str) -> list[Runtime]:
    found = _JAVA_RELEASE.fullmatch(release)
    if not found:
        return []
    return [Runtime("java", found["number"])]


def started_by(main_class: str) -> EntryPoint:
    return EntryPoint(main_class.rpartition(".")[2], "application", main_class)


def folders_with_an_application(sources: Sources) -> set[str]:
    """The projects with a class such as ShopApplication, as Spring Boot names its main class.

    A build often gives Boot's plugin to all its projects. This tells the libraries apart.
    """
    found = set()
    for folder, names in sources.folders.items():
        project, marker, _ = f"/{folder}/".partition("/src/main/")
        if marker and any(name.endswith(_APPLICATION_FILES) for name in names):
            found.add(project.removeprefix("/"))
    return found


def folders_holding(sources: Sources, name: str) -> set[str]:
    """The folders that have a subfolder of this name."""
    found = set()
    for folder in sources.folders:
        holder, marker, _ = f"/{folder}/".partition(f"/{name}/")
        if marker:
            found.add(holder.removeprefix("/"))
    return found
