"""setup.py, read with `ast` and never run, and setup.cfg."""

import ast
import configparser
import re
import warnings
from typing import Any, NamedTuple

from remnic_ci.card.ecosystems.support.scripts import Mention
from remnic_ci.core.errors import BeyondLimits, Unreadable
from remnic_ci.core.paths import name_of
from remnic_ci.text.formats import TOO_DEEP

_SCRIPT_GROUPS = ("console_scripts", "gui_scripts")
# Names can refer to each other, so `b = a + a` repeated would double without end.
_MOST_STEPS = 20_000


class Setup(NamedTuple):
    name: str
    requirements: list[Mention]
    scripts: dict[str, str]


def parse_setup_py(text: str) -> Setup | None:
    """None if it never calls setup()."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            nodes = list(ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError) as error:
        # The wording of a syntax error differs between Python versions; reports must not.
        raise Unreadable("it is not valid Python 3", getattr(error, "lineno", 1) or 1) from None
    except MemoryError:
        raise BeyondLimits(TOO_DEEP) from None
    aliases = {n.asname for n in nodes if isinstance(n, ast.alias) and n.name == "setup"}
    named = [n for n in nodes if isinstance(n, ast.Call) and _called(n) in {"setup", *aliases}]
    # `django.setup()` builds no package.
    calls = [
        n for n in named if n.keywords or re.search(r"^\w+$|setuptools|core\.", ast.unparse(n.func))
    ]
    if not calls:
        return None
    lines: dict[str, int] = {}
    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            for offset, line in enumerate(node.value.split("\n")):
                lines.setdefault(line.strip(), node.lineno + offset)
    call = max(calls, key=lambda call: len(call.keywords))
    return _setup(_Constants(nodes).keywords(call), lines)


def parse_setup_cfg(text: str) -> Setup:
    sections = _ini(text)
    options: dict[str, Any] = sections.get("options", {})
    required = options.get("install_requires", "")
    lines: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        for written in (line, *line.partition("=")[2].split(";")):
            lines.setdefault(written.strip(), number)
    return _setup(
        {
            **options,
            # On one line, setuptools takes a semicolon to separate requirements.
            "install_requires": re.sub(r"^.*\Z", lambda line: line[0].replace(";", "\n"), required),
            "name": sections.get("metadata", {}).get("name"),
            "extras_require": sections.get("options.extras_require"),
            "entry_points": sections.get("options.entry_points"),
        },
        lines,
    )


def _setup(arguments: dict[str, Any], lines: dict[str, int]) -> Setup:
    name, extras, groups = map(arguments.get, ("name", "extras_require", "entry_points"))
    dev = [arguments.get("tests_require"), arguments.get("setup_requires")]
    dev += extras.values() if isinstance(extras, dict) else []
    groups = _ini("\n".join(_lines(groups))) if isinstance(groups, str) else groups
    scripts = {name_of(file): file for file in _lines(arguments.get("scripts"))}
    for group in map(groups.get, _SCRIPT_GROUPS) if isinstance(groups, dict) else ():
        pairs = group.items() if isinstance(group, dict) else map(_pair, _lines(group))
        scripts |= {command: target for command, target in pairs if isinstance(target, str)}
    runtime = _lines(arguments.get("install_requires"))
    requirements = [Mention(each, "runtime", lines.get(each, 1)) for each in runtime]
    for value in dev:
        requirements += [Mention(each, "dev", lines.get(each, 1)) for each in _lines(value)]
    return Setup(
        name.strip() if isinstance(name, str) else "",
        requirements,
        scripts,
    )


def _pair(line: str) -> tuple[str, str]:
    command, _, target = line.partition("=")
    return command.strip(), target.strip()


def _lines(value: Any) -> list[str]:
    items = value if isinstance(value, list) else [value]
    lines = (line.strip() for item in items if isinstance(item, str) for line in item.split("\n"))
    return [line for line in lines if line and not line.startswith("#")]


def _ini(text: str) -> dict[str, dict[str, str]]:
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    parser.optionxform = str  # type: ignore[assignment, method-assign]  # the documented way
    try:
        # configparser takes quadratic time over a run of spaces.
        parser.read_string(re.sub(r"[^\S\n]{80,}", " " * 80, text))
    except (configparser.Error, AttributeError) as error:
        line = getattr(error, "lineno", 0) or getattr(error, "errors", [(1,)])[0][0]
        raise Unreadable("it is not a valid INI file", line) from None
    return {name: dict(parser[name]) for name in parser.sections()}


def _called(call: ast.Call) -> str:
    return str(getattr(call.func, "id", None) or getattr(call.func, "attr", ""))


class _Constants:
    """Evaluates literals, names bound to them, `+` and `dict()`. Anything else is None."""

    def __init__(self, nodes: list[ast.AST]) -> None:
        self._steps = 0
        self._bound: dict[str, ast.expr | None] = {}
        for node in nodes:
            if isinstance(node, ast.Assign | ast.AnnAssign):
                for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                    self._bound.setdefault(getattr(target, "id", ""), node.value)
        for node in nodes:
            match node:
                case ast.AugAssign(target=ast.Name(id=name), op=ast.Add(), value=more):
                    self._extend(name, more)
                case ast.Call(
                    func=ast.Attribute(value=ast.Name(id=name), attr="append"), args=items
                ):
                    self._extend(name, ast.List(items, ast.Load()))
                case ast.Call(
                    func=ast.Attribute(value=ast.Name(id=name), attr="extend"), args=[more]
                ):
                    self._extend(name, more)

    def _extend(self, name: str, more: ast.expr) -> None:
        if bound := self._bound.get(name):
            self._bound[name] = ast.BinOp(bound, ast.Add(), more)

    def keywords(self, call: ast.Call) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for keyword in call.keywords:
            value = self._value(keyword.value)
            if keyword.arg:
                found[keyword.arg] = value
            elif isinstance(value, dict):
                found |= value
        return found

    def _value(self, node: ast.expr | None) -> Any:
        self._steps += 1
        match node if self._steps < _MOST_STEPS else None:
            case ast.Constant(value=str(text)):
                return text[:10_000]
            case ast.Name(id=name):
                # Unbound while it is evaluated, so that `a = a + b` ends.
                bound = self._bound.pop(name, None)
                value, self._bound[name] = self._value(bound), bound
                return value
            case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
                return [text for item in items for text in self._strings(item)]
            case ast.Dict(keys=keys, values=values):
                pairs = zip(map(self._value, keys), map(self._value, values), strict=True)
                return {key: value for key, value in pairs if isinstance(key, str)}
            case ast.BinOp(left=left, op=ast.Add(), right=right):
                return _added(self._value(left), self._value(right))
            case ast.Call() as call if _called(call) == "dict":
                return self.keywords(call)
        return None

    def _strings(self, node: ast.expr) -> list[str]:
        return _lines(self._value(node.value if isinstance(node, ast.Starred) else node))


def _added(left: Any, right: Any) -> Any:
    if isinstance(left, str) and isinstance(right, str):
        return (left + right)[:10_000]
    return [item for side in (left, right) if isinstance(side, list) for item in side] or None
