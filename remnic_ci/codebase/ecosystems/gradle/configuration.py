"""build.gradle, and the scripts and plugins that it applies: what each project is given.

See https://docs.gradle.org/current/dsl/org.gradle.api.Project.html
"""

import re
from collections import ChainMap
from collections.abc import Sequence
from typing import NamedTuple

from remnic_ci.codebase.ecosystems.gradle.build_logic import BuildLogic
from remnic_ci.codebase.ecosystems.gradle.declarations import declare, is_runtime_configuration
from remnic_ci.codebase.ecosystems.gradle.evaluation import evaluate, follow
from remnic_ci.codebase.ecosystems.gradle.expressions import Argument, Chain, ChainStep
from remnic_ci.codebase.ecosystems.gradle.model import Build, Frame, GradleProject, Value
from remnic_ci.codebase.ecosystems.gradle.runner import ScriptRunner
from remnic_ci.codebase.ecosystems.gradle.statements import GradleStatement
from remnic_ci.codebase.ecosystems.gradle.values import items_of, text_of
from remnic_ci.codebase.manifests.sources import Sources

# The most telling first: a newer toolchain may compile for an older release.
JAVA_SETTINGS = (
    "release",
    "targetCompatibility",
    "sourceCompatibility",
    "jvmTarget",
    "languageVersion",
    "jvmToolchain",
)
_SETTINGS = {
    "mainClass",
    "mainClassName",
    "applicationId",
    "minSdk",
    "minSdkVersion",
    *JAVA_SETTINGS,
}
# attributes("Main-Class": "a.Main"), attributes["Main-Class"] = "a.Main" and their like
_MANIFEST_MAIN_CLASS = re.compile(r"""Main-Class["']\]?\s*(?:[:=,]|to)\s*(?P<value>[^,)\s]+)""")
# The blocks in which a main class is the project's. A task that runs some tool has one too.
_PACKAGING_BLOCK = re.compile(r"(?!.*Exec).*(?:\bapplication\b|\bjar\b|Jar\b|springBoot|manifest)")
_NOT_APPLIED = re.compile(r"\bapply[ (]+false")
_PLUGIN = re.compile(
    r"""
      (?P<how>id|kotlin) [ (]* (?P<quoted> ["'][^"']+["'] )
    | (?:id|alias) [ (]+ (?P<reference> [\w.]+ )
    | `? (?P<core> [\w-]+ ) `? $
    """,
    re.VERBOSE,
)
_MODULE_INFO_PLUGIN = "org.gradlex.java-module-dependencies"
# ShopPlugin, com.shop.ShopPlugin or ShopPlugin::class.java
_CLASS = re.compile(r"(?:[a-z]\w*\.)*(?P<name>[A-Z]\w*)(?:(?:::|\.)class(?:\.java)?)?")
_CLASS_IN_BRACKETS = re.compile(rf"apply<{_CLASS.pattern}>")
_OUTSIDE_SCRIPT = re.compile(r"https?://|node_modules/")
_BOOT_JAR = re.compile(r"(?i)bootJar")


class _Deferred(NamedTuple):
    """A block that waits until every script has run, and perhaps for a plugin."""

    statement: GradleStatement
    frame: Frame
    plugin: str = ""


class Configuration(ScriptRunner):
    def __init__(self, sources: Sources, build: Build, logic_folders: list[str]) -> None:
        super().__init__(sources)
        self._build = build
        self._logic = BuildLogic(sources, build, logic_folders)
        self._deferred: list[_Deferred] = []
        self._build_files: set[str] = set()
        build.shared_files.update(self._logic.class_files)
        for path in self._logic.class_files:
            self.define_functions(self._logic.statements(path), path)

    def configure(self, build_files: dict[GradleProject, str]) -> None:
        """Run each project's build file, parents first."""
        self._build_files = set(build_files.values())
        self._build.project_count = len(self._build.projects())
        applied: set[str] = set()
        for project, path in build_files.items():
            # What a search took for a build file may turn out to be a script that another applies.
            if not (project.was_searched_for and path in applied):
                self.run_file(path, Frame(self._build, project, path, ChainMap()))
                applied |= project.scripts
        for statement, frame, plugin in self._deferred:
            if not plugin or frame.project.has_plugin(plugin):
                self.run_body(statement, frame, frame.project)

    def notice(self, name: str, value: Value, frame: Frame, owners: Sequence[str] = ()) -> None:
        settings = frame.project.settings
        # `jar.enabled = false` is `jar { enabled = false }`.
        blocks = [*frame.blocks, *(owner for owner in owners if owner not in ("project", "ext"))]
        if name == "enabled" and value is False and any(map(_BOOT_JAR.search, blocks)):
            frame.project.disables_boot_jar = True
        if name not in _SETTINGS or not text_of(value) or frame.is_doubtful:
            return
        if name.startswith("mainClass"):
            if not blocks or any(map(_PACKAGING_BLOCK.match, blocks)):
                settings.setdefault("mainClass", text_of(value))
        elif not any("test" in block.lower() for block in blocks):
            settings[name] = text_of(value)

    def handle(self, statement: GradleStatement, call: Chain, frame: Frame) -> bool:
        if frame.is_directly_in("plugins"):
            self._plugins_entry(statement.text, frame)
            return True
        if statement.body is not None and self._block(statement, call, frame):
            return True
        last = call.steps[-1]
        if applied := _applied(statement, last, frame):
            self._apply(applied, self._receiver(call, frame))
            return True
        if last.arguments and self._dependency(statement, call, frame):
            return True
        self._setting(statement, last, frame)
        return False

    def _block(self, statement: GradleStatement, call: Chain, frame: Frame) -> bool:
        last = call.steps[-1]
        if last.name == "dependencies":
            self.run_body(statement, self._receiver(call, frame)._replace(in_dependencies=True))
        elif statement.text == "apply":
            self.run_body(statement, frame._replace(blocks=(*frame.blocks, "apply")))
        elif last.name == "afterEvaluate":
            self._deferred.append(_Deferred(statement, self._receiver(call, frame)))
        elif last.name in ("withId", "withPlugin") and last.arguments:
            plugin = text_of(evaluate(last.arguments[0].text, frame))
            self._deferred.append(_Deferred(statement, self._receiver(call, frame), plugin))
        elif last.name in ("subprojects", "allprojects", "project") and not frame.in_dependencies:
            self._for_projects(statement, evaluate(statement.text, frame), frame)
        elif last.name == "configure" and last.arguments and len(call.steps) == 1:
            self._for_projects(statement, evaluate(last.arguments[0].text, frame), frame)
        else:
            return False
        return True

    def _for_projects(self, statement: GradleStatement, targets: Value, frame: Frame) -> None:
        for target in items_of(targets):
            if not isinstance(target, GradleProject):
                self.run_body(statement, frame._replace(is_doubtful=True))
                continue
            if "projects" not in statement.text:
                target.is_named_elsewhere = True
            inner = frame.for_project(target)._replace(is_shared=isinstance(targets, list))
            target.configured_from.add(frame.path)
            self.run_body(statement, inner, target)

    def _receiver(self, call: Chain, frame: Frame) -> Frame:
        """The frame for `a.dependencies { … }`, where `a` may be a project or a source set."""
        if len(call.steps) == 1:
            return frame
        receiver = follow(call.start, call.steps[:-1], frame)
        if isinstance(receiver, GradleProject):
            return frame._replace(project=receiver)
        return frame._replace(blocks=(*frame.blocks, *(step.name for step in call.steps[:-1])))

    def _dependency(self, statement: GradleStatement, call: Chain, frame: Frame) -> bool:
        last = call.steps[-1]
        given = last.arguments or ()
        if len(call.steps) > 1 and call.steps[-2].name == "dependencies":
            frame = self._receiver(call, frame)
        elif not frame.in_dependencies or (call.start and last.name):
            return False
        elif len(call.steps) > 1:
            # implementation("a:b").because("…")
            last = call.steps[0]
            given = last.arguments or ()
        configuration = last.name or text_of(follow(call.start, (), frame))
        if configuration in self.functions and not is_runtime_configuration(configuration):
            return False
        if not given or configuration in ("with", "apply"):
            return False
        if configuration in ("add", "addProvider"):
            configuration = text_of(evaluate(given[0].text, frame))
            given = given[1:]
        declare(configuration, given, statement.line, frame)
        return True

    def _setting(self, statement: GradleStatement, step: ChainStep, frame: Frame) -> None:
        """Settings in the form of a call: `jvmToolchain(17)`, `description "…"`."""
        if "Main-Class" in statement.text and (
            found := _MANIFEST_MAIN_CLASS.search(statement.text)
        ):
            self.notice("mainClass", evaluate(found["value"], frame), frame)
        if not step.arguments or statement.body is not None:
            return
        if step.name in _SETTINGS:
            self.notice(step.name, evaluate(step.arguments[0].text, frame), frame)
        elif step.name in ("group", "description") and not frame.blocks:
            frame.project.variables[step.name] = evaluate(step.arguments[0].text, frame)

    def _plugins_entry(self, text: str, frame: Frame) -> None:
        found = _PLUGIN.match(text)
        if not found or _NOT_APPLIED.search(text):
            return
        plugin = found["core"] or text_of(evaluate(found["quoted"] or found["reference"], frame))
        if found["how"] == "kotlin":
            plugin = f"org.jetbrains.kotlin.{plugin}"
        self._apply_plugin(plugin, frame)

    def _apply(self, applied: Sequence[Argument], frame: Frame) -> None:
        for argument in applied:
            if argument.key == "from":
                self._apply_from(argument.text, frame)
            elif plugin := text_of(evaluate(argument.text, frame)):
                self._apply_plugin(plugin, frame)
            elif named := _CLASS.fullmatch(argument.text):
                self._apply_plugin(named["name"], frame)

    def _apply_from(self, written: str, frame: Frame) -> None:
        if self.apply_script(written, frame):
            return
        # Any other script that is missing holds someone's local settings, such as signing keys.
        if _OUTSIDE_SCRIPT.search(f"{written} {evaluate(written, frame)}"):
            frame.project.note_unread("it applies a script from outside the repository")

    def _apply_plugin(self, plugin: str, frame: Frame) -> None:
        project = frame.project
        if not plugin:
            return
        if plugin == _MODULE_INFO_PLUGIN:
            project.unread_reason = "a plugin takes its dependencies from module-info.java"
        if not frame.is_doubtful:
            if not frame.is_shared and frame.path in self._build_files:
                project.own_plugins.add(plugin)
            project.plugins.add(plugin)
        path = self._logic.plugins.get(plugin)
        if path is None or path in project.scripts:
            return
        inside = frame._replace(blocks=(), variables=ChainMap(), is_shared=False)
        if path.endswith(".java"):
            self._apply_java_class(path, project)
        elif path.endswith((".gradle", ".gradle.kts")):
            self.run_file(path, inside)
        else:
            self._apply_class(path, inside)

    def _apply_java_class(self, path: str, project: GradleProject) -> None:
        """Java is not followed, so all that can be said is that something is missing."""
        project.scripts.add(path)
        if self._logic.adds_dependencies(path):
            project.note_unread("a plugin written in Java adds dependencies")

    def _apply_class(self, path: str, frame: Frame) -> None:
        frame.project.scripts.add(path)
        for statement in self._logic.statements(path):
            self.define_functions(statement.body or [], path)
        # Taken out again, or every later `apply(…)` would pass for a call of it.
        if apply := self.functions.pop("apply", None):
            self.run_function(apply, (Argument("project"),), frame)


def _applied(statement: GradleStatement, step: ChainStep, frame: Frame) -> Sequence[Argument]:
    """What `apply(from = "a")`, `apply { from("a") }` or `apply<APlugin>()` applies."""
    if frame.is_directly_in("apply") and step.name in ("from", "plugin"):
        return [argument._replace(key=step.name) for argument in step.arguments or ()]
    if step.name != "apply":
        return ()
    if named := _CLASS_IN_BRACKETS.search(statement.text):
        return [Argument(named["name"])]
    return step.arguments or ()
