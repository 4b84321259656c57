"""What a setup.py passes to setup(), worked out from its literals. It is never run."""

import ast
import re
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

# Names can refer to each other, so `b = a + a` repeated would double without end.
_LONGEST_TEXT = 10_000
_LONGEST_LIST = 2000
_MOST_HINTS = 50


class Text(NamedTuple):
    text: str
    line: int


class Computed(NamedTuple):
    """A value that only Python could work out."""

    # The strings that went into it, among them the name of any file that it is read from.
    hints: frozenset[str]


Value: TypeAlias = "Text | Computed | list[Text | Computed] | dict[str, Value]"
# Among the arguments of a call, this key holds a `**name` that cannot be worked out.
OTHER_KEYS = "**"


def setup_arguments(module: ast.Module) -> dict[str, Value] | None:
    """The arguments of the fullest call of setup(), or None if there is no call."""
    script = _Script()
    script.run(module.body)
    return max(script.setup_calls, key=len, default=None)


def items_of(value: "Value | None") -> list[Text | Computed]:
    if value is None:
        return []
    if isinstance(value, dict):
        return [item for inner in value.values() for item in items_of(inner)][:_LONGEST_LIST]
    if isinstance(value, list):
        return value
    return [value]


class _Script:
    """Goes through the statements in order, taking every branch."""

    def __init__(self) -> None:
        self.setup_calls: list[dict[str, Value]] = []
        self._variables: dict[str, Value] = {}
        self._setup_names = {"setup"}
        self._returned: list[Text | Computed] = []

    def run(self, statements: Iterable[ast.AST], *, in_branch: bool = False) -> None:
        for statement in statements:
            if isinstance(statement, ast.Assign):
                for target in statement.targets:
                    self._assign(target, self._value(statement.value), in_branch=in_branch)
            else:
                self._step(statement, in_branch=in_branch)

    def _step(self, statement: ast.AST, *, in_branch: bool) -> None:
        match statement:
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                self._assign(target, self._value(value), in_branch=in_branch)
            case ast.AugAssign(target=target, value=value):
                self._extend(target, self._value(value))
            case ast.Expr(value=value):
                self._evaluate_for_effect(value)
            case ast.Return(value=ast.expr() as value):
                self._returned += items_of(self._value(value))
            case ast.ImportFrom(names=names):
                self._setup_names.update(n.asname for n in names if n.name == "setup" and n.asname)
            case ast.FunctionDef():
                self._define(statement)
            case ast.With(items=items, body=body):
                for item in items:
                    self._bind_unknown(item.optional_vars, item.context_expr)
                self.run(body, in_branch=in_branch)
            case ast.For(target=target, iter=source, body=body):
                self._bind_unknown(target, source)
                self.run(body, in_branch=True)
            case ast.If() | ast.Try() | ast.ExceptHandler():
                self.run(ast.iter_child_nodes(statement), in_branch=True)

    def _evaluate_for_effect(self, expression: ast.expr) -> None:
        match expression:
            case ast.Call(
                func=ast.Attribute(value=target, attr="append" | "extend" | "add" | "update")
            ):
                for argument in expression.args:
                    self._extend(target, self._value(argument))
                if expression.keywords:
                    self._extend(target, self._keywords(expression))
            case _:
                self._value(expression)

    def _define(self, function: ast.FunctionDef) -> None:
        """A function stands for what it returns. Its body may also hold the call of setup()."""
        variables, returned = self._variables, self._returned
        self._variables, self._returned = dict(variables), []
        parameters = function.args.args
        for parameter in parameters:
            self._variables[parameter.arg] = Computed(frozenset())
        # Defaults belong to the last parameters.
        for parameter, default in zip(parameters[::-1], function.args.defaults[::-1], strict=False):
            self._variables[parameter.arg] = self._unknown(default)
        self.run(function.body)
        variables[function.name] = self._returned[:_LONGEST_LIST]
        self._variables, self._returned = variables, returned

    def _bind_unknown(self, target: ast.expr | None, source: ast.expr) -> None:
        if isinstance(target, ast.Name):
            self._variables[target.id] = self._unknown(source)

    def _assign(self, target: ast.expr, value: Value, *, in_branch: bool) -> None:
        holder, key = self._slot(target)
        earlier = holder.get(key)
        if in_branch and isinstance(earlier, list):
            holder[key] = _added(earlier, value)
        elif not in_branch or not isinstance(earlier, Text):
            holder[key] = value

    def _extend(self, target: ast.expr, more: Value) -> None:
        holder, key = self._slot(target)
        if key in holder:
            holder[key] = _added(holder[key], more)

    def _slot(self, target: ast.expr) -> tuple[dict[str, Value], str]:
        """Where `name` or `name["key"]` is kept. Anything else is kept nowhere."""
        match target:
            case ast.Name(id=name):
                return self._variables, name
            case ast.Subscript(value=ast.Name(id=name), slice=ast.Constant(value=str(key))):
                holder = self._variables.get(name)
                if isinstance(holder, dict):
                    # A copy, so that no table ever comes to hold itself.
                    self._variables[name] = copy = dict(holder)
                    return copy, key
        return {}, ""

    def _value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(value=str(text)):
                return Text(text[:_LONGEST_TEXT], node.lineno)
            case ast.Constant():
                return []
            case ast.Name() | ast.Subscript():
                holder, key = self._slot(node)
                if key in holder:
                    return holder[key]
            case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
                return self._all_items(items)
            case ast.IfExp(body=one, orelse=other):
                return self._all_items([one, other])
            case ast.Starred(value=inner):
                return self._value(inner)
            case ast.Dict():
                return self._table(node)
            case ast.BinOp(left=left, op=ast.Add(), right=right):
                return _added(self._value(left), self._value(right))
            case ast.Call():
                return self._call(node)
        return self._template(node) or self._unknown(node)

    def _template(self, node: ast.expr) -> Text | None:
        """The start of `f"core=={version}"` or `"core==%s" % version`, if it holds a whole name."""
        match node:
            case (
                ast.JoinedStr(values=[ast.Constant(value=str(text)), *_])
                | ast.BinOp(left=ast.Constant(value=str(text)), op=ast.Mod())
                | ast.Call(func=ast.Attribute(value=ast.Constant(value=str(text)), attr="format"))
            ) if _has_whole_name(text):
                return Text(text, node.lineno)
        return None

    def _call(self, call: ast.Call) -> Value:
        match call.func:
            case ast.Name(id="dict"):
                return self._keywords(call)
            case ast.Name(id="list" | "sorted" | "set" | "tuple"):
                return self._all_items(call.args)
            case ast.Name(id=name) if name in self._variables and not call.args + call.keywords:
                return self._variables[name]
            case ast.Name(id=name) if name in self._setup_names:
                self.setup_calls.append(self._keywords(call))
            # Not `django.setup()`, which builds no package.
            case ast.Attribute(attr="setup") if call.keywords or _is_of_setuptools(call):
                self.setup_calls.append(self._keywords(call))
        return self._template(call) or self._unknown(call)

    def _keywords(self, call: ast.Call) -> dict[str, Value]:
        found: dict[str, Value] = {}
        for keyword in call.keywords:
            found |= self._entries(keyword.arg, keyword.value)
        return found

    def _table(self, node: ast.Dict) -> dict[str, Value]:
        found: dict[str, Value] = {}
        for key, value in zip(node.keys, node.values, strict=True):
            if key is None:
                found |= self._entries(None, value)
            elif isinstance(name := self._value(key), Text):
                found |= self._entries(name.text, value)
        return found

    def _entries(self, key: str | None, node: ast.expr) -> dict[str, Value]:
        """What `key=node` adds to a table, or `**node` if there is no key."""
        value = self._value(node)
        if key is not None:
            return {key: _shallow(value)}
        if isinstance(value, dict):
            return value
        return {OTHER_KEYS: value}

    def _all_items(self, nodes: Iterable[ast.expr]) -> list[Text | Computed]:
        return [item for node in nodes for item in items_of(self._value(node))][:_LONGEST_LIST]

    def _unknown(self, node: ast.AST) -> Computed:
        hints = set()
        for inner in ast.walk(node):
            if isinstance(inner, ast.Constant) and isinstance(inner.value, str):
                hints.add(inner.value)
            elif isinstance(inner, ast.Name):
                hints |= _hints_of(self._variables.get(inner.id))
        return Computed(frozenset(sorted(hints)[:_MOST_HINTS]))


def _added(left: Value, right: Value) -> Value:
    if isinstance(left, dict) and isinstance(right, dict):
        return left | right
    if isinstance(left, dict):
        return left | {OTHER_KEYS: right}
    if isinstance(left, Text) and isinstance(right, Text):
        return Text((left.text + right.text)[:_LONGEST_TEXT], left.line)
    if isinstance(left, Text) and _has_whole_name(left.text):
        return left
    if isinstance(left, list) or isinstance(right, list):
        return (items_of(left) + items_of(right))[:_LONGEST_LIST]
    return Computed(frozenset(_hints_of(left) | _hints_of(right)))


def _shallow(value: Value) -> Value:
    """Tables in tables go no deeper than `entry_points` needs, so that none can grow huge."""
    if not isinstance(value, dict):
        return value
    return {key: items_of(inner) for key, inner in value.items()}


def _hints_of(value: "Value | None") -> set[str]:
    hints = set()
    for item in items_of(value)[:_MOST_HINTS]:
        if isinstance(item, Text):
            hints.add(item.text)
        else:
            hints |= item.hints
    return hints


def _has_whole_name(start: str) -> bool:
    return bool(re.match(r"[\w.-]+ ?[\[<>=~!@;]", start))


def _is_of_setuptools(call: ast.Call) -> bool:
    return bool(re.search(r"setuptools|core\.", ast.unparse(call.func)))
