"""The simple properties and methods of projects, catalogs, maps and texts."""

from collections.abc import Callable

from remnic_ci.codebase.ecosystems.gradle.catalogs import Accessor, Catalog
from remnic_ci.codebase.ecosystems.gradle.model import Frame, GradleProject, Value
from remnic_ci.codebase.ecosystems.gradle.values import LONGEST_TEXT, text_of

PROJECT_PROPERTIES: dict[str, Callable[[GradleProject], Value]] = {
    "name": lambda project: project.name,
    "path": lambda project: project.path,
    "parent": lambda project: project.parent,
    "rootProject": lambda project: project.root,
    "projectDir": lambda project: f"/{project.folder}",
    "projectDirectory": lambda project: f"/{project.folder}",
    "rootDir": lambda project: f"/{project.root.folder}",
    "settingsDir": lambda project: f"/{project.root.folder}",
    "children": lambda project: [*project.children],
    "childProjects": lambda project: {child.name: child for child in project.children},
    "subprojects": lambda project: [*project.descendants()],
    "allprojects": lambda project: [project, *project.descendants()],
}


def or_catalog(value: Value, name: str, frame: Frame) -> Value:
    """A name that has no known value may be that of a version catalog."""
    if value is None and name in frame.build.catalogs:
        return Accessor(frame.build.catalogs[name], name)
    return value


def of_catalog(value: Value, name: str, given: list[Value], frame: Frame) -> Value:
    if not isinstance(value, Accessor):
        # A plugin's class has to look its catalog up, in more ways than can be followed.
        value = Accessor(frame.build.catalogs.get("libs", Catalog()), "libs")
    if not given:
        return value.then(name)
    alias = text_of(given[0])
    if not alias:
        return None
    for kind in ("bundle", "version", "plugin"):
        if kind in name.lower():
            return value.then(f"{kind}s").then(alias)
    return value.then(alias)


def of_map(value: dict[str, Value], name: str, given: list[Value]) -> Value:
    if name == "get" and given:
        return value.get(text_of(given[0]))
    if name == "values":
        return list(value.values())
    if name in ("keys", "keySet"):
        return list(value)
    return value.get(name)


def of_text(text: str, name: str, given: list[Value]) -> Value:
    match name, [_known_or_none(each) for each in given]:
        case "startsWith", [str(part)]:
            return text.startswith(part)
        case "endsWith", [str(part)]:
            return text.endswith(part)
        case "contains", [str(part)]:
            return part in text
        case "equals", [str(other)]:
            return text == other
        case "replace", [str(old), str(new)]:
            return text.replace(old, new)[:LONGEST_TEXT]
        case "removePrefix", [str(prefix)]:
            return text.removeprefix(prefix)
        case "split" | "tokenize", [str(separator)] if separator:
            return [*text.split(separator)]
        case "resolve" | "file" | "dir", [str(below)]:
            return f"{text}/{below}"
    return None


def _known_or_none(value: Value) -> str | None:
    if value == "":
        return ""
    return text_of(value) or None
