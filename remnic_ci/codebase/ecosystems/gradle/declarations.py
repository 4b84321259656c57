"""One line of a `dependencies` block.

See https://docs.gradle.org/current/userguide/declaring_dependencies.html
"""

import re

from remnic_ci.codebase.ecosystems.gradle.catalogs import Accessor
from remnic_ci.codebase.ecosystems.gradle.evaluation import evaluate
from remnic_ci.codebase.ecosystems.gradle.expressions import Argument
from remnic_ci.codebase.ecosystems.gradle.model import Frame, GradleProject, Value
from remnic_ci.codebase.ecosystems.gradle.values import items_of, text_of
from remnic_ci.codebase.manifests.scripts import first
from remnic_ci.codebase.model import Dependency, FileLine, Scope
from remnic_ci.core.paths import name_of

_RUNTIME = re.compile(
    r"""
      (?:api|implementation|compileOnly|runtimeOnly) $     # also debugImplementation
    | ^ (?:compile|runtime|optional|provided(?:Compile|Runtime)?) $
    """,
    re.VERBOSE | re.IGNORECASE,
)
_FOR_TESTS = re.compile(r"(?<![a-z])test|Test|^(?:jmh|integration|e2e|benchmark|sample)")
_NOT_A_CONFIGURATION = {"exclude", "include", "because", "println", "requireCapability", "force"}
# com.google.guava:guava, then perhaps a version, a classifier or @aar
_COORDINATES = re.compile(r"[\w.-]+:[\w.-]+(?=[:@]|$)")
# libs.guava or deps.json, which a rule may use in place of the coordinates.
_REFERENCE = r"(?<![\w.'])([A-Za-z]\w*(?:\.(?!get\b|asProvider\b)\w+)+)"
_LOCAL_FILES = re.compile(r"(?:\w+\.)?(?:files|fileTree)\b|.*\.(?:output|\w+Classpath)$|\{")


def is_runtime_configuration(name: str) -> bool:
    return bool(_RUNTIME.search(name))


def declare(configuration: str, given: tuple[Argument, ...], line: int, frame: Frame) -> None:
    """Give the project what `implementation(a, b)` names."""
    if configuration in _NOT_A_CONFIGURATION:
        return
    scope: Scope = "dev"
    is_for_tests = any(map(_FOR_TESTS.search, (configuration, *frame.blocks)))
    # A script keeps a configuration of its own making in a variable: `val osgiApi = …`.
    is_custom = configuration in frame.variables and not configuration.islower()
    if is_runtime_configuration(configuration) and not is_for_tests and not is_custom:
        scope = "runtime"
    if frame.is_doubtful:
        _give_up(frame, scope, f"{name_of(frame.path)} computes which projects get a dependency")
        return

    if _is_one_library(given):
        keys = iter(("group", "name"))
        parts = {each.key or next(keys, ""): evaluate(each.text, frame) for each in given}
        _add(parts, "", scope, FileLine(frame.path, line + given[0].lines_down), frame)
        return
    for argument in given:
        if argument.key or _LOCAL_FILES.match(argument.text):
            continue
        place = FileLine(frame.path, line + argument.lines_down)
        reference = first(_REFERENCE, argument.text.partition('"')[0])
        found = evaluate(argument.text, frame)
        if found is None and reference and _is_named_by(reference, argument.text):
            _add_unresolved(reference, scope, place, frame)
            continue
        for value in items_of(found):
            _add(value, reference, scope, place, frame)


def _is_one_library(given: tuple[Argument, ...]) -> bool:
    """As in `group: "a", name: "b"`, or Kotlin's `("a", "b", "1.0")`."""
    if any(argument.key in ("group", "name") for argument in given):
        return True
    return len(given) > 1 and bool(re.fullmatch(r'"[\w.-]+"', given[0].text))


def _add(value: Value, reference: str, scope: Scope, place: FileLine, frame: Frame) -> None:
    project = frame.project
    if isinstance(value, GradleProject):
        project.projects.append((Dependency(value.name, scope, place), value))
    elif isinstance(value, Accessor):
        for library in value.libraries():
            name, accessor = library.text(), library.written()
            if ":" not in name:
                name = accessor
                _give_up(frame, scope, f"{accessor} is in no version catalog of the repository")
            project.libraries.append(_library(name, scope, place, accessor, reference))
    elif coordinates := _coordinates(value):
        project.libraries.append(_library(coordinates, scope, place, reference, reference))
    elif not (isinstance(value, dict) and "name" in value and "group" not in value):  # A local jar.
        _give_up(frame, scope, f"{name_of(frame.path)} computes a dependency")


def _is_named_by(reference: str, written: str) -> bool:
    if reference.startswith(("projects.", "project.", "it.")):
        return False
    return written == reference or reference.startswith("libs.")


def _add_unresolved(reference: str, scope: Scope, place: FileLine, frame: Frame) -> None:
    """Under the name that the script gives it, which at least the diff can show."""
    frame.project.libraries.append(Dependency(reference, scope, place))
    # Compose's plugin supplies these, and they are known by these very names.
    if not reference.startswith("compose."):
        _give_up(frame, scope, f"{reference} is defined where it cannot be read")


def _coordinates(value: Value) -> str:
    if isinstance(value, dict):
        value = f"{text_of(value.get('group'))}:{text_of(value.get('name'))}"
    if isinstance(value, str) and (found := _COORDINATES.match(value)):
        return found[0]
    return ""


def _library(name: str, scope: Scope, place: FileLine, accessor: str, reference: str) -> Dependency:
    former_name = ""
    aliases = {accessor}
    if reference.startswith("libs.") and not reference.startswith("libs.find"):
        former_name = reference
        aliases.add(reference)
    return Dependency(name, scope, place, None, tuple(sorted(aliases - {""})), former_name)


def _give_up(frame: Frame, scope: Scope, reason: str) -> None:
    # Only what a project needs at runtime is shown on the card, or can break a rule.
    if scope == "runtime":
        frame.project.note_unread(reason)
