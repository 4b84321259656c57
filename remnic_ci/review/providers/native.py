"""The `native` provider: tree-sitter, from the `symbols` extra."""

from collections import defaultdict
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from remnic_ci.core.errors import missing_extra
from remnic_ci.review.providers import ProviderFailed, Symbols

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

_GRAMMARS = {
    **dict.fromkeys(("py", "pyi"), ("python", "language")),
    **dict.fromkeys(("js", "jsx", "mjs", "cjs"), ("javascript", "language")),
    **dict.fromkeys(("ts", "mts", "cts"), ("typescript", "language_typescript")),
    "tsx": ("typescript", "language_tsx"),
    "go": ("go", "language"),
    "rs": ("rust", "language"),
    "java": ("java", "language"),
}
_DEFINITIONS = ("_definition", "_declaration", "_declarator", "_item", "_spec", "_signature")
# These put decorators, attributes, types or `export` around the one definition that they hold.
_WRAPPERS = ("decorated_definition", "export_statement", "field_declaration", "lexical_declaration")


def check_health() -> None:
    for grammar in set(_GRAMMARS.values()):
        _parser(*grammar)


def symbols(path: str, old: str, new: str) -> Symbols | None:
    grammar = _GRAMMARS.get(path.rpartition(".")[2])
    if grammar is None:
        return None
    roots = [
        _parser(*grammar).parse(text.encode(errors="replace")).root_node for text in (old, new)
    ]
    if any(root.has_error for root in roots):
        return None
    before, after = map(_definitions, roots)
    names = before.keys() | after.keys()
    return Symbols({name for name in names if before.get(name) != after.get(name)}, names)


@cache
def _parser(language: str, function: str) -> "Parser":
    try:
        from tree_sitter import Language, Parser

        return Parser(Language(getattr(import_module(f"tree_sitter_{language}"), function)()))
    except ImportError:
        raise ProviderFailed(missing_extra("symbols")) from None


def _definitions(root: "Node") -> dict[str, list[bytes]]:
    """The source of each definition, by dotted name. Overloads share a name."""
    found: dict[str, list[bytes]] = defaultdict(list)
    waiting = [(root, "")]
    while waiting:
        node, scope = waiting.pop()
        if name := _name(node):
            scope = f"{scope}.{name}".lstrip(".")[-300:]
            found[scope].append(_source(node))
        waiting += [(child, scope) for child in node.named_children]
    return found


def _name(node: "Node") -> str:
    field = {"impl_item": "type", "assignment": "left", "augmented_assignment": "left"}.get(
        node.type
    )
    named = (
        node.child_by_field_name(field or "name")
        if field or node.type.endswith(_DEFINITIONS)
        else None
    )
    if named is None:
        return ""
    name = (named.text or b"").decode().partition("<")[0]
    # A Go method belongs to its receiver's type.
    receiver = node.child_by_field_name("receiver")
    owner = (
        (receiver.text or b"").decode().partition("[")[0].strip("()").split() if receiver else []
    )
    return f"{owner[-1].lstrip('*')}.{name}" if owner else name


def _source(node: "Node") -> bytes:
    while node.parent and node.parent.type in _WRAPPERS:
        node = node.parent
    source, above = node.text or b"", node.prev_named_sibling
    while above and above.type in ("attribute_item", "decorator"):
        source, above = (above.text or b"") + source, above.prev_named_sibling
    return source
