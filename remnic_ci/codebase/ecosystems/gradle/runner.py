"""Walking through a script: its variables, conditions, loops, functions and applied scripts."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from remnic_ci.codebase.ecosystems.gradle.evaluation import evaluate, follow
from remnic_ci.codebase.ecosystems.gradle.expressions import (
    Argument,
    Chain,
    ChainStep,
    chain,
    masked,
)
from remnic_ci.codebase.ecosystems.gradle.model import Frame, GradleProject, Value
from remnic_ci.codebase.ecosystems.gradle.statements import (
    GradleStatement,
    parameter_names,
    parse_script,
)
from remnic_ci.codebase.ecosystems.gradle.values import added, items_of, text_of
from remnic_ci.codebase.manifests.scripts import script_path
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.core.paths import parent

_MODIFIERS = r"(?:(?:private|internal|public|static|final|const|override|inline|abstract|open)\s+)*"
# These run on masked text, where all that is inside brackets or quotes reads `___`.
# fun Project.addRoom(___): Unit, or def addRoom(___)
_FUNCTION = re.compile(
    rf"{_MODIFIERS}(?:def|fun|void)\s(?:[\w<>.,:*? ]{{1,100}}[. ])?(?P<name>\w+) ?\((?P<names>_*)\)"
)
# val a: String = …, List<String> a = …, ext.a = …, ext["a"] += …
_ASSIGNMENT = re.compile(
    rf"""
    {_MODIFIERS} (?P<declaration> (?:def|val|var|[A-Z][\w<>,\[\]]*) [ ] )?
    (?P<target> [\w.()\[\]?!]+ ) (?: [ ]?:[ ][\w<>,.?\ ]{{1,80}}? )?
    \s{{0,80}} (?P<operator> \+?=(?!=) | << | (?<=[ ])by[ ]extra(?=\() )
    """,
    re.VERBOSE,
)
_BRANCH = re.compile(r"(?:if|else)\b")
_CONDITION = re.compile(r"(?:else\s+)?if\s*\((?P<condition>.*)\)$", re.DOTALL)
_FOR = re.compile(r"for ?\((?:[\w<>]+ )?(?P<name>\w+) ?(?:in |:)(?P<items>.*)\)$", re.DOTALL)
_LOOPS = {"each", "forEach", "onEach", "all", "configureEach", "eachWithIndex"}
_SCOPE_FUNCTIONS = {"with", "apply", "run", "let", "also", "tap"}
_DEEPEST_CALL = 45


class Function(NamedTuple):
    parameters: tuple[str, ...]
    body: list[GradleStatement]
    path: str


class ScriptRunner:
    """Takes every branch that it cannot rule out. What a call means is up to a subclass."""

    def __init__(self, sources: Sources) -> None:
        self.sources = sources
        self.functions: dict[str, Function] = {}

    def handle(self, statement: GradleStatement, call: Chain, frame: Frame) -> bool:
        """Act on a call or a block, and say whether that was all there is to do."""
        raise NotImplementedError

    def assign(self, project: GradleProject, name: str, value: Value, frame: Frame) -> None:
        """Set a property of a project."""
        project.variables[name] = value

    def notice(self, name: str, value: Value, frame: Frame, owners: Sequence[str] = ()) -> None:
        """Hear of any assignment. In `options.release = 17`, the owner is `options`."""

    def run_file(self, path: str, frame: Frame) -> None:
        frame.project.scripts.add(path)
        statements = self.sources.parse(path, parse_script) or []
        self.define_functions(statements, path)
        self.run(statements, frame._replace(path=path).with_variables({}))

    def define_functions(self, statements: list[GradleStatement], path: str) -> None:
        for statement in statements:
            found = statement.body is not None and _FUNCTION.match(masked(statement.text))
            if found:
                names = parameter_names(statement.text[found.start("names") : found.end("names")])
                self.functions[found["name"]] = Function(names, statement.body or [], path)

    def run(self, statements: list[GradleStatement], frame: Frame) -> bool:
        """Whether the statements surely end in a `return`."""
        # Whether an earlier branch of the current if/else was taken. None: perhaps.
        taken: bool | None = False
        for statement in statements:
            if not frame.build.take_step() or frame.depth > _DEEPEST_CALL:
                frame.project.unread_reason = "its build scripts are too involved to follow"
                return False
            if statement.text == "return" or statement.text.startswith("return@"):
                return True
            if not _BRANCH.match(statement.text):
                self._step(statement, frame)
                continue
            if statement.text.startswith("if"):
                taken = False
            holds = self._branch_holds(statement, taken, frame)
            if holds is False:
                continue
            taken = holds or None
            inner = frame
            if holds is None:
                inner = _in_doubt(frame)
            if self.run(statement.body or [], inner):
                if holds:
                    return True
                frame = inner
        return False

    def run_body(self, statement: GradleStatement, frame: Frame, *values: Value) -> None:
        """Run a block, with values for its parameters or for `it`."""
        frame.build.take_step()
        names = statement.parameters or ("it",)
        variables: dict[str, Value] = dict.fromkeys(names)
        variables.update(zip(names, values, strict=False))
        self.run(statement.body or [], frame.with_variables(variables))

    def run_function(self, function: Function, given: tuple[Argument, ...], frame: Frame) -> None:
        variables: dict[str, Value] = dict.fromkeys(function.parameters)
        names = iter(function.parameters)
        for argument in given:
            variables[argument.key or next(names, "it")] = evaluate(argument.text, frame)
        self.run(function.body, frame._replace(path=function.path).with_variables(variables))

    def apply_script(self, written: str, frame: Frame) -> bool:
        """Follow an `apply from:`. False if the script is not in the repository."""
        name = text_of(evaluate(written, frame))
        # A path starts at the project, but a shared script's author may think of its own folder.
        for folder in (frame.project.folder, parent(frame.path), frame.build.root.folder):
            path = script_path(folder, name)
            if self.sources.exists(path):
                if path not in frame.project.scripts:
                    self.run_file(path, frame._replace(blocks=()))
                return True
        return False

    def _branch_holds(
        self, statement: GradleStatement, taken: bool | None, frame: Frame
    ) -> bool | None:
        if taken:
            return False
        holds: Value = True
        if found := _CONDITION.match(statement.text):
            holds = evaluate(found["condition"], frame)
        if holds is False:
            return False
        if holds is True and taken is False:
            return True
        return None

    def _step(self, statement: GradleStatement, frame: Frame) -> None:
        mask = masked(statement.text)
        if statement.body is not None and _FUNCTION.match(mask):
            return
        if assignment := _ASSIGNMENT.match(mask):
            self._assignment(statement, assignment, frame)
        elif loop := _FOR.match(statement.text):
            self._loop(statement._replace(parameters=(loop["name"],)), loop["items"], frame)
        elif (call := chain(statement.text)) and call.steps:
            self._call(statement, call, frame)
        else:
            self._enter(statement, frame)

    def _call(self, statement: GradleStatement, call: Chain, frame: Frame) -> None:
        if self.handle(statement, call, frame):
            return
        last = call.steps[-1]
        if statement.body is not None and last.name in _LOOPS:
            items = statement.text[: masked(statement.text).rfind(".")].removesuffix("?")
            self._loop(statement, items, frame)
        elif statement.body is not None and last.name in _SCOPE_FUNCTIONS:
            self._scope_function(statement, call, frame)
        elif last.name in ("set", "add", "addAll") and last.arguments:
            self._setter(call, frame)
        else:
            if last.name in self.functions and last.name not in frame.callers:
                inside = frame._replace(callers=(*frame.callers, last.name))
                self.run_function(self.functions[last.name], last.arguments or (), inside)
            self._enter(statement, frame)

    def _enter(self, statement: GradleStatement, frame: Frame) -> None:
        if statement.body is None:
            return
        if statement.text.startswith(("when", "switch")):
            frame = _in_doubt(frame)
        # An `ext` block sets the project's own properties, as if it were not there.
        if re.search(r"\b(?:ext|extra)$", statement.text):
            frame = frame._replace(blocks=())
        else:
            frame = frame._replace(blocks=(*frame.blocks, statement.text))
        self.run_body(statement, frame)

    def _loop(self, statement: GradleStatement, written: str, frame: Frame) -> None:
        items = evaluate(written, frame)
        if isinstance(items, dict):
            for key, value in list(items.items()):
                self.run_body(statement, frame, key, value)
        elif isinstance(items, list):
            for item in items_of(items):
                is_shared = frame.is_shared or isinstance(item, GradleProject)
                self.run_body(statement, frame._replace(is_shared=is_shared), item)
        elif "projects" in written.lower():
            self.run_body(statement, frame._replace(is_doubtful=True))
        else:
            self._enter(statement, frame)

    def _scope_function(self, statement: GradleStatement, call: Chain, frame: Frame) -> None:
        """`with(a) { … }` or `a.apply { … }`."""
        last = call.steps[-1]
        subject = follow(call.start, call.steps[:-1], frame)
        if last.arguments:
            subject = evaluate(last.arguments[0].text, frame)
        if isinstance(subject, GradleProject):
            if re.search(r"\bdependencies\b", statement.text):
                frame = frame._replace(in_dependencies=True)
            self.run_body(statement, frame.for_project(subject), subject)
        else:
            self._enter(statement, frame)

    def _setter(self, call: Chain, frame: Frame) -> None:
        """`a.set(1)`, `ext.set("a", 1)` or `list.add(1)`."""
        *owner, last = call.steps
        values = [evaluate(argument.text, frame) for argument in last.arguments or ()]
        if last.name != "set":
            holder = follow(call.start, tuple(owner), frame)
            if isinstance(holder, list):
                holder[:] = items_of([holder, values])
        elif len(values) > 1:
            self._store((*owner, ChainStep(text_of(values[0]))), values[1], frame)
        elif owner:
            self._store(tuple(owner), values[0], frame)

    def _assignment(self, statement: GradleStatement, found: re.Match[str], frame: Frame) -> None:
        written = statement.text[found.start("target") : found.end("target")]
        target = chain(written)
        if target is None or not target.steps:
            return
        expression = statement.text[found.end() :].strip()
        if statement.body is not None and not expression:
            function = Function(statement.parameters or ("it",), statement.body, frame.path)
            self.functions[target.steps[-1].name] = function
            return
        if statement.body is not None:
            expression += " { }"  # The value depends on a block that is no part of the text.
            self._enter(statement, frame)
        value = evaluate(expression, frame)
        if found["operator"] in ("+=", "<<"):
            value = added(evaluate(written, frame), value)
        if found["declaration"] and found["operator"] == "=":
            frame.variables[written] = value
        else:
            self._store(target.steps, value, frame)

    def _store(self, target: tuple[ChainStep, ...], value: Value, frame: Frame) -> None:
        *owner, last = target
        name = last.name
        if last.arguments:
            name = text_of(evaluate(last.arguments[0].text, frame))
        self.notice(name, value, frame, [step.name for step in owner])
        if not owner:
            for variables in frame.variables.maps:
                if name in variables:
                    variables[name] = value
                    return
            if frame.blocks:
                return  # It is a setting of some task or extension.
        holder = follow("", tuple(owner), frame)
        if isinstance(holder, GradleProject):
            self.assign(holder, name, value, frame)
        elif isinstance(holder, dict):
            holder[name] = value


def _in_doubt(frame: Frame) -> Frame:
    """Under a condition that cannot be decided, a shared block may be for any of its projects."""
    return frame._replace(is_doubtful=frame.is_doubtful or frame.is_shared)
