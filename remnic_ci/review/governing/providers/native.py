"""The `native` provider: tree-sitter, from the `symbols` extra."""

from collections import defaultdict
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from remnic_ci.core.errors import missing_extra
from remnic_ci.review.governing.providers import ProviderFailed, Symbols

if TYPE_CHECKING:
    from tree_sitter import Node, Parser


class _Grammar(NamedTuple):
    package: str
    function: str = "language"


_PYTHON = _Grammar("tree_sitter_python")
_JAVASCRIPT = _Grammar("tree_sitter_javascript")
_TYPESCRIPT = _Grammar("tree_sitter_typescript", "language_typescript")
_GRAMMARS = {
    "py": _PYTHON,
    "pyi": _PYTHON,
    "js": _JAVASCRIPT,
    "jsx": _JAVASCRIPT,
    "mjs": _JAVASCRIPT,
    "cjs": _JAVASCRIPT,
    "ts": _TYPESCRIPT,
    "mts": _TYPESCRIPT,
    "cts": _TYPESCRIPT,
    "tsx": _Grammar("tree_sitter_typescript", "language_tsx"),
    "go": _Grammar("tree_sitter_go"),
    "rs": _Grammar("tree_sitter_rust"),
    "java": _Grammar("tree_sitter_java"),
}
# Deeply nested definitions would otherwise take memory by the square of their depth.
_LONGEST_NAME = 300
# The definitions whose name is not in a field called `name`.
_NAME_FIELDS = {"impl_item": "type", "assignment": "left", "augmented_assignment": "left"}
_DEFINITIONS = ("_definition", "_declaration", "_declarator", "_item", "_spec", "_signature")
# These put decorators, attributes, types or `export` around the one definition that they hold.
_WRAPPERS = ("decorated_definition", "export_statement", "field_declaration", "lexical_declaration")


def check_health() -> None:
    for grammar in set(_GRAMMARS.values()):
        _parser(grammar)


def symbols(path: str, old: str, new: str) -> Symbols | None:
    grammar = _GRAMMARS.get(path.rpartition(".")[2])
    if grammar is None:
        return None
    roots = [_parser(grammar).parse(text.encode(errors="replace")).root_node for text in (old, new)]
    if any(root.has_error for root in roots):
        return None
    before, after = map(_definitions, roots)
    names = before.keys() | after.keys()
    return Symbols({name for name in names if before.get(name) != after.get(name)}, names)


@cache
def _parser(grammar: _Grammar) -> "Parser":
    try:
        from tree_sitter import Language, Parser

        return Parser(Language(getattr(import_module(grammar.package), grammar.function)()))
    except ImportError:
        raise ProviderFailed(missing_extra("symbols")) from None


def _definitions(root: "Node") -> dict[str, list[bytes]]:
    """The source of each definition, by dotted name. Overloads share a name."""
    found: dict[str, list[bytes]] = defaultdict(list)
    waiting = [(root, "")]
    while waiting:
        node, scope = waiting.pop()
        if name := _name(node):
            scope = f"{scope}.{name}".lstrip(".")[-_LONGEST_NAME:]
            found[scope].append(_source(node))
        waiting += [(child, scope) for child in node.named_children]
    return found


def _name(node: "Node") -> str:
    """Empty for what is no definition."""
    if node.type not in _NAME_FIELDS and not node.type.endswith(_DEFINITIONS):
        return ""
    named = node.child_by_field_name(_NAME_FIELDS.get(node.type, "name"))
    if named is None:
        return ""
    name = _bytes(named).decode().partition("<")[0]
    if receiver_type := _receiver_type(node):
        return f"{receiver_type}.{name}"
    return name


def _receiver_type(node: "Node") -> str:
    """A Go method belongs to a type: `Card` in `func (c *Card[T]) Charge()`."""
    receiver = node.child_by_field_name("receiver")
    if receiver is None:
        return ""
    without_parameters = _bytes(receiver).decode().partition("[")[0]
    words = without_parameters.strip("()").split()
    if not words:
        return ""
    return words[-1].lstrip("*")


def _source(node: "Node") -> bytes:
    while node.parent and node.parent.type in _WRAPPERS:
        node = node.parent
    source = _bytes(node)
    above = node.prev_named_sibling
    while above and above.type in ("attribute_item", "decorator"):
        source = _bytes(above) + source
        above = above.prev_named_sibling
    return source


def _bytes(node: "Node") -> bytes:
    return node.text or b""
