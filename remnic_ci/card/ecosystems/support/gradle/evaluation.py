"""The value of an expression, where literals, variables and the build's own shape decide it."""

import re
from collections.abc import Callable, Iterator

from remnic_ci.card.ecosystems.support.gradle.catalogs import Accessor, Catalog
from remnic_ci.card.ecosystems.support.gradle.expressions import (
    Argument,
    Operation,
    Step,
    arguments,
    chain,
    operation,
)
from remnic_ci.card.ecosystems.support.gradle.model import Default, Frame, Project, Value, resolve

_INTERPOLATION = re.compile(r"\$\{(?P<expression>[^{}]*)\}|\$(?P<name>\w+)(?P<members>(?:\.\w+)*)")
_NUMBER_OR_JAVA_VERSION = re.compile(
    r"(?:JavaVersion\.|JvmTarget\.)?(?P<value>(?:[A-Z]+_)?\d[\d._]*)"
)
_PLAIN_STRING = re.compile(r"""["'](?P<text>[^"'$]{0,200})["']""")
_UNKNOWN_PART = "${unknown}"
_COLLECTIONS = {
    "listOf",
    "setOf",
    "arrayOf",
    "mutableListOf",
    "mutableSetOf",
    "sequenceOf",
    "files",
}
_LIST_OPERATORS = {"plus": "+", "minus": "-"}
_MAPS = {"mapOf", "mutableMapOf", "hashMapOf"}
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
_LONGEST_TEXT = 1000
_LONGEST_LIST = 5000


def evaluate(text: str, frame: Frame) -> Value:
    if frame.depth > _DEEPEST or not frame.build.take_step():
        return None
    text = text.strip().removeprefix("new ")
    if plain := _PLAIN_STRING.fullmatch(text):
        return plain["text"]
    frame = frame._replace(depth=frame.depth + 1)
    if number := _NUMBER_OR_JAVA_VERSION.fullmatch(text):
        return number["value"]
    if found := operation(text):
        return _operate(found, frame)
    if text.startswith("!"):
        return _negated(evaluate(text.removeprefix("!"), frame))
    links = chain(text)
    if links is None:
        return None
    return follow(links.start, links.steps, frame)


def follow(start: str, steps: tuple[Step, ...], frame: Frame) -> Value:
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


def text_of(value: Value) -> str:
    """A value as a string, or nothing if any of it is unknown."""
    if isinstance(value, Accessor):
        return value.text() or ""
    if isinstance(value, str) and "$" not in value:
        return value
    return ""


def items_of(value: Value) -> list[Value]:
    """A list's items, with those of the lists in it. Anything else is a list of one."""
    found: list[Value] = []
    waiting = [value]
    for _ in range(_LONGEST_LIST):
        if not waiting:
            break
        item = waiting.pop()
        if isinstance(item, list):
            waiting += reversed(item)
        else:
            found.append(item)
    return found


def added(left: Value, right: Value) -> Value:
    if isinstance(left, dict) and isinstance(right, dict):
        return left | right
    if isinstance(left, list):
        return items_of([left, right])
    if isinstance(left, str) or isinstance(right, str):
        return (_as_part(left) + _as_part(right))[:_LONGEST_TEXT]
    return None


def _as_part(value: Value) -> str:
    if isinstance(value, str):
        return value
    return text_of(value) or _UNKNOWN_PART


def _operate(found: Operation, frame: Frame) -> Value:
    values = [evaluate(operand, frame) for operand in found.operands]
    operator = found.operators[0]
    if operator == "?":
        return _chosen(values[0], values[1], values[-1])
    if operator in ("?:", "as", "as?"):
        # Of a value that may be overridden and its default, the one that is known.
        return next((value for value in values if value is not None), None)
    if operator in ("||", "&&"):
        return _logic(values, decisive=operator == "||")
    if operator in ("+", "-"):
        return _sum(values, found.operators)
    outcome = _equal(values[0], values[1])
    if operator.endswith("in"):
        outcome = _contains(values[1], values[0])
    if operator.startswith("!"):
        return _negated(outcome)
    return outcome


def _chosen(condition: Value, if_true: Value, if_false: Value) -> Value:
    if condition is True:
        return if_true
    if condition is False:
        return if_false
    # As in `override != null ? override : standard`.
    if if_true is None and isinstance(if_false, str):
        return if_false
    if if_false is None and isinstance(if_true, str):
        return if_true
    if if_true is None or if_false is None:
        return None
    return [if_true, if_false]


def _logic(values: list[Value], *, decisive: bool) -> bool | None:
    """One true operand decides an `or`, and one false operand an `and`."""
    if any(value is decisive for value in values):
        return decisive
    if all(isinstance(value, bool) for value in values):
        return not decisive
    return None


def _sum(values: list[Value], operators: tuple[str, ...]) -> Value:
    total = values[0]
    for operator, value in zip(operators, values[1:], strict=True):
        if operator == "+":
            total = added(total, value)
        elif isinstance(total, list) and None not in items_of(value):
            total = [item for item in total if not _contains([value], item)]
        else:
            total = None
    return total


def _negated(value: Value) -> bool | None:
    if not isinstance(value, bool):
        return None
    return not value


def _equal(left: Value, right: Value) -> bool | None:
    if isinstance(left, Project) and isinstance(right, Project):
        return left is right
    if isinstance(left, Default) or isinstance(right, Default):
        return None
    if not text_of(left) or not text_of(right):
        return None
    return text_of(left) == text_of(right)


def _contains(holder: Value, item: Value) -> bool | None:
    if isinstance(holder, list):
        return _logic([_equal(each, item) for each in items_of(holder)], decisive=True)
    if not text_of(holder) or not text_of(item):
        return None
    return text_of(item) in text_of(holder)


def _literal(text: str, frame: Frame) -> Value:
    inside = text[1:-1]
    if text.startswith("'"):
        return inside
    if text.startswith('"'):
        filled = _INTERPOLATION.sub(lambda part: _filled(part, frame), inside[:_LONGEST_TEXT])
        return filled[:_LONGEST_TEXT]
    if text.startswith("("):
        return evaluate(inside, frame)
    if inside.strip() == ":":
        return {}
    return _collection(arguments(inside), frame)


def _filled(part: re.Match[str], frame: Frame) -> str:
    if part["expression"] is not None:
        return _as_part(evaluate(part["expression"], frame))
    # Groovy takes all of `$versions.json`, but Kotlin only the name of `$name.gradle.kts`.
    value = evaluate(part["name"], frame)
    if isinstance(value, str):
        return value + part["members"]
    return _as_part(evaluate(part["name"] + part["members"], frame))


def _collection(items: tuple[Argument, ...], frame: Frame) -> Value:
    if items and all(item.key for item in items):
        return {item.key: evaluate(item.text, frame) for item in items}
    return [evaluate(item.text, frame) for item in items]


def _name(step: Step, frame: Frame) -> Value:
    """What the first step of a chain stands for."""
    if step.arguments is not None:
        return _function(step.name, step.arguments, frame)
    if step.name in ("true", "false"):
        return step.name == "true"
    try:
        value = frame.variables[step.name]
    except KeyError:
        return _of_project(frame.project, step, frame)
    return _or_catalog(value, step.name, frame)


def _or_catalog(value: Value, name: str, frame: Frame) -> Value:
    """A name that has no known value may be that of a version catalog."""
    if value is None and name in frame.build.catalogs:
        return Accessor(frame.build.catalogs[name], name)
    return value


def _function(name: str, given: tuple[Argument, ...], frame: Frame) -> Value:
    if name in _COLLECTIONS or name in _MAPS:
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
        parts = [_as_part(evaluate(argument.text, frame)) for argument in given]
        return "/" + resolve(_folder_of(frame.project, frame), "/".join(parts))
    return _of_project(frame.project, Step(name, given), frame)


def _static_call(owner: str, step: Step, frame: Frame) -> Value:
    if not step.arguments or owner not in ("System", "JavaLanguageVersion", "JavaVersion"):
        return None
    first, *defaults = (evaluate(argument.text, frame) for argument in step.arguments)
    if owner != "System":
        return first
    if step.name != "getProperty":
        return None
    return frame.project.variable(f"systemProp.{text_of(first)}") or next(iter(defaults), None)


def _accessed_project(steps: tuple[Step, ...], frame: Frame) -> Value:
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


def _member(value: Value, step: Step, frame: Frame) -> Value:
    # In a map or a catalog, a name without brackets is a key, whatever it reads.
    is_key = step.arguments is None and isinstance(value, dict | Accessor)
    if step.name in _CONVERSIONS and not step.arguments and not is_key:
        return value
    if isinstance(value, Project):
        return _of_project(value, step, frame)
    given = [evaluate(argument.text, frame) for argument in step.arguments or ()]
    if isinstance(value, Accessor) or step.name in ("findLibrary", "findBundle", "findVersion"):
        return _of_catalog(value, step.name, given, frame)
    if isinstance(value, dict):
        return _of_map(value, step.name, given)
    if isinstance(value, list):
        return _of_list(value, step, given, frame)
    if isinstance(value, Default):
        return None
    if text_of(value):
        return _of_text(text_of(value), step.name, [_known_or_none(each) for each in given])
    return None


def _of_project(project: Project, step: Step, frame: Frame) -> Value:
    if step.arguments:
        return _project_call(project, step.name, step.arguments, frame)
    if step.name in _THE_PROJECT:
        return project
    if step.name in _PROJECT_PROPERTIES:
        return _PROJECT_PROPERTIES[step.name](project)
    return _or_catalog(project.variable(step.name), step.name, frame)


_PROJECT_PROPERTIES: dict[str, Callable[[Project], Value]] = {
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


def _project_call(project: Project, name: str, given: tuple[Argument, ...], frame: Frame) -> Value:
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
        return "/" + resolve(_folder_of(project, frame), text)
    if name in _PROPERTY_GETTERS:
        return project.variable(text)
    if name == "hasPlugin" and (frame.is_shared or project.has_plugin(text)):
        return project.has_plugin(text)
    return None


def _folder_of(project: Project, frame: Frame) -> str:
    """Where a relative path starts: in the settings, always at the build's root."""
    if frame.path == frame.build.settings_file:
        return project.root.folder
    return project.folder


def _of_catalog(value: Value, name: str, given: list[Value], frame: Frame) -> Value:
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


def _of_map(value: dict[str, Value], name: str, given: list[Value]) -> Value:
    if name == "get" and given:
        return value.get(text_of(given[0]))
    if name == "values":
        return list(value.values())
    if name in ("keys", "keySet"):
        return list(value)
    return value.get(name)


def _of_list(value: list[Value], step: Step, given: list[Value], frame: Frame) -> Value:
    if step.name == "contains" and given:
        return _contains(value, given[0])
    if step.name in _LIST_OPERATORS and given:
        return _sum([value, given], (_LIST_OPERATORS[step.name],))
    if step.name in ("isEmpty", "empty"):
        return not value
    closure = step.closure
    if step.arguments and step.arguments[0].text.startswith("{"):
        closure = step.arguments[0].text[1:-1]
    if step.name in ("collect", "map") and closure:
        return list(_each_through(closure, value, frame))
    if step.name in ("findAll", "filter", "filterNot", "matching") and closure:
        outcomes = list(_each_through(closure, value, frame))
        if all(isinstance(outcome, bool) for outcome in outcomes):
            wanted = step.name != "filterNot"
            return [item for item, kept in zip(value, outcomes, strict=True) if kept is wanted]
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


def _known_or_none(value: Value) -> str | None:
    if value == "":
        return ""
    return text_of(value) or None


def _of_text(text: str, name: str, given: list[str | None]) -> Value:
    match name, given:
        case "startsWith", [str(part)]:
            return text.startswith(part)
        case "endsWith", [str(part)]:
            return text.endswith(part)
        case "contains", [str(part)]:
            return part in text
        case "equals", [str(other)]:
            return text == other
        case "replace", [str(old), str(new)]:
            return text.replace(old, new)[:_LONGEST_TEXT]
        case "removePrefix", [str(prefix)]:
            return text.removeprefix(prefix)
        case "split" | "tokenize", [str(separator)] if separator:
            return [*text.split(separator)]
        case "resolve" | "file" | "dir", [str(below)]:
            return f"{text}/{below}"
    return None
