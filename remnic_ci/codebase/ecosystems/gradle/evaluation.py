"""The value of an expression, where literals, variables and the build's own shape decide it."""

import re
from collections.abc import Iterator

from remnic_ci.codebase.ecosystems.gradle.catalogs import Accessor
from remnic_ci.codebase.ecosystems.gradle.expressions import (
    Argument,
    ChainStep,
    arguments,
    chain,
    operation,
)
from remnic_ci.codebase.ecosystems.gradle.members import (
    PROJECT_PROPERTIES,
    of_catalog,
    of_map,
    of_text,
    or_catalog,
)
from remnic_ci.codebase.ecosystems.gradle.model import Default, Frame, GradleProject, Value
from remnic_ci.codebase.ecosystems.gradle.values import (
    LONGEST_TEXT,
    added,
    as_part,
    contains,
    operate,
    text_of,
)
from remnic_ci.codebase.manifests.scripts import script_path
from remnic_ci.codebase.manifests.unknowns import negated

_INTERPOLATION = re.compile(r"\$\{(?P<expression>[^{}]*)\}|\$(?P<name>\w+)(?P<members>(?:\.\w+)*)")
_NUMBER_OR_JAVA_VERSION = re.compile(
    r"(?:JavaVersion\.|JvmTarget\.)?(?P<value>(?:[A-Z]+_)?\d[\d._]*)"
)
_COLLECTIONS = {
    "listOf", "setOf", "arrayOf", "sequenceOf", "mutableListOf", "mutableSetOf", "files",
    "mapOf", "mutableMapOf", "hashMapOf",
}  # fmt: skip
_LIST_OPERATORS = {"plus": "+", "minus": "-"}
# Calls that stand for their first argument, as far as the card is concerned.
_WRAPPERS = {"platform", "enforcedPlatform", "testFixtures", "variantOf", "create", "module"}
# Members that stand for what they are a member of.
_CONVERSIONS = {
    "get", "asProvider", "toString", "toInt", "toInteger", "trim", "toList", "toTypedArray",
    "absolutePath", "asFile", "orElseThrow", "flatten", "unique", "sorted",
}  # fmt: skip
# Names through which a script reaches the project that it configures.
_THE_PROJECT = {
    "project", "this", "ext", "extra", "properties", "settings", "gradle", "providers", "layout",
    "plugins", "pluginManager", "dependencies", "isolated", "dependencyProject",
}  # fmt: skip
_PROPERTY_GETTERS = {"get", "property", "findProperty", "getProperty", "gradleProperty"}
_GRADLES_OWN = {"gradleApi", "gradleTestKit", "gradleKotlinDsl", "localGroovy", "fileTree"}
_DEEPEST = 60


def evaluate(text: str, frame: Frame) -> Value:
    if frame.depth > _DEEPEST or not frame.build.take_step():
        return None
    text = text.strip().removeprefix("new ")
    frame = frame._replace(depth=frame.depth + 1)
    if number := _NUMBER_OR_JAVA_VERSION.fullmatch(text):
        return number["value"]
    if found := operation(text):
        return operate([evaluate(operand, frame) for operand in found.operands], found.operators)
    if text.startswith("!"):
        return negated(evaluate(text.removeprefix("!"), frame))
    links = chain(text)
    if links is None:
        return None
    return follow(links.start, links.steps, frame)


def follow(start: str, steps: tuple[ChainStep, ...], frame: Frame) -> Value:
    """The value of a chain, or of its first few steps."""
    if start:
        value = _literal(start, frame)
    elif not steps:
        return frame.project
    elif steps[0].name == "projects":
        return _accessed_project(steps[1:], frame)
    elif len(steps) > 1 and (known := _static_call(steps[0].name, steps[1], frame)):
        value, steps = known, steps[2:]
    else:
        value, steps = _name(steps[0], frame), steps[1:]
    for step in steps:
        value = _member(value, step, frame)
    return value


def _literal(text: str, frame: Frame) -> Value:
    inside = text[1:-1]
    if text.startswith("'"):
        return inside
    if text.startswith('"'):
        filled = _INTERPOLATION.sub(lambda part: _filled(part, frame), inside[:LONGEST_TEXT])
        return filled[:LONGEST_TEXT]
    if text.startswith("("):
        return evaluate(inside, frame)
    if inside.strip() == ":":
        return {}
    return _collection(arguments(inside), frame)


def _filled(part: re.Match[str], frame: Frame) -> str:
    if part["expression"] is not None:
        return as_part(evaluate(part["expression"], frame))
    # Groovy takes all of `$versions.json`, but Kotlin only the name of `$name.gradle.kts`.
    value = evaluate(part["name"], frame)
    if isinstance(value, str):
        return value + part["members"]
    return as_part(evaluate(part["name"] + part["members"], frame))


def _collection(items: tuple[Argument, ...], frame: Frame) -> Value:
    if items and all(item.key for item in items):
        return {item.key: evaluate(item.text, frame) for item in items}
    return [evaluate(item.text, frame) for item in items]


def _name(step: ChainStep, frame: Frame) -> Value:
    """What the first step of a chain stands for."""
    if step.arguments is not None:
        return _function(step.name, step.arguments, frame)
    if step.name in ("true", "false"):
        return step.name == "true"
    try:
        value = frame.variables[step.name]
    except KeyError:
        return _of_project(frame.project, step, frame)
    return or_catalog(value, step.name, frame)


def _function(name: str, given: tuple[Argument, ...], frame: Frame) -> Value:
    if name in _COLLECTIONS:
        return _collection(given, frame)
    if name in _GRADLES_OWN:
        return []
    if not given:
        return None
    if name in _WRAPPERS:
        return evaluate(given[0].text, frame)
    if name == "kotlin":
        return added("org.jetbrains.kotlin:kotlin-", evaluate(given[0].text, frame))
    if name == "File":
        parts = [as_part(evaluate(argument.text, frame)) for argument in given]
        return "/" + script_path(_folder_of(frame.project, frame), "/".join(parts))
    return _of_project(frame.project, ChainStep(name, given), frame)


def _static_call(owner: str, step: ChainStep, frame: Frame) -> Value:
    if not step.arguments or owner not in ("System", "JavaLanguageVersion", "JavaVersion"):
        return None
    first, *defaults = (evaluate(argument.text, frame) for argument in step.arguments)
    if owner != "System":
        return first
    if step.name != "getProperty":
        return None
    return frame.project.variable(f"systemProp.{text_of(first)}") or next(iter(defaults), None)


def _accessed_project(steps: tuple[ChainStep, ...], frame: Frame) -> Value:
    """`projects.core.db` is the project `:core:db`."""
    project = frame.build.root
    for index, step in enumerate(steps):
        child = project.child_by_accessor(step.name)
        if child is None:
            if index == 0:
                return None
            return _member(project, step, frame)
        project = child
    return project


def _member(value: Value, step: ChainStep, frame: Frame) -> Value:
    # In a map or a catalog, a name without brackets is a key, whatever it reads.
    is_key = step.arguments is None and isinstance(value, dict | Accessor)
    if step.name in _CONVERSIONS and not step.arguments and not is_key:
        return value
    if isinstance(value, GradleProject):
        return _of_project(value, step, frame)
    given = [evaluate(argument.text, frame) for argument in step.arguments or ()]
    if isinstance(value, Accessor) or step.name in ("findLibrary", "findBundle", "findVersion"):
        return of_catalog(value, step.name, given, frame)
    if isinstance(value, dict):
        return of_map(value, step.name, given)
    if isinstance(value, list):
        return _of_list(value, step, given, frame)
    if isinstance(value, Default):
        return None
    if text_of(value):
        return of_text(text_of(value), step.name, given)
    return None


def _of_project(project: GradleProject, step: ChainStep, frame: Frame) -> Value:
    if step.arguments:
        return _project_call(project, step.name, step.arguments, frame)
    if step.name in _THE_PROJECT:
        return project
    if step.name in PROJECT_PROPERTIES:
        return PROJECT_PROPERTIES[step.name](project)
    return or_catalog(project.variable(step.name), step.name, frame)


def _project_call(
    project: GradleProject, name: str, given: tuple[Argument, ...], frame: Frame
) -> Value:
    # `project(path: ":a", configuration: "b")` may have its arguments in either order.
    first = next((argument for argument in given if argument.key == "path"), given[0])
    value = evaluate(first.text, frame)
    if name in _WRAPPERS:
        return value
    if isinstance(value, dict):
        value = value.get("path")
    text = text_of(value)
    if not text:
        return None
    if name in ("project", "findProject"):
        return project.find(text) or frame.build.searched.get(text.rpartition(":")[2])
    if name in ("file", "dir"):
        return "/" + script_path(_folder_of(project, frame), text)
    if name in _PROPERTY_GETTERS:
        return project.variable(text)
    if name == "hasPlugin" and (frame.is_shared or project.has_plugin(text)):
        return project.has_plugin(text)
    return None


def _folder_of(project: GradleProject, frame: Frame) -> str:
    """Where a relative path starts: in the settings, always at the build's root."""
    if frame.path == frame.build.settings_file:
        return project.root.folder
    return project.folder


def _of_list(value: list[Value], step: ChainStep, given: list[Value], frame: Frame) -> Value:
    if step.name == "contains" and given:
        return contains(value, given[0])
    if step.name in _LIST_OPERATORS and given:
        return operate([value, given], (_LIST_OPERATORS[step.name],))
    if step.name in ("isEmpty", "empty"):
        return not value
    closure = step.closure
    if step.arguments and step.arguments[0].text.startswith("{"):
        closure = step.arguments[0].text[1:-1]
    if step.name in ("collect", "map") and closure:
        return list(_each_through(closure, value, frame))
    if step.name in ("findAll", "filter", "filterNot", "matching") and closure:
        outcomes = list(_each_through(closure, value, frame))
        if step.name == "filterNot":
            outcomes = [negated(outcome) for outcome in outcomes]
        if all(isinstance(outcome, bool) for outcome in outcomes):
            return [item for item, is_kept in zip(value, outcomes, strict=True) if is_kept]
    return None


def _each_through(closure: str, items: list[Value], frame: Frame) -> Iterator[Value]:
    head, arrow, body = closure.rpartition("->")
    name = "it"
    if arrow and head.split():
        name = head.split()[-1]
    for item in items:
        if not frame.build.take_step():
            yield None
            return
        yield evaluate(body.strip().removeprefix("return "), frame.with_variables({name: item}))
