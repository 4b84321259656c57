"""The operations of an API."""

import re
from collections.abc import Iterator
from functools import lru_cache

from remnic_ci.codebase.manifests.scripts import (
    STRING,
    without_hash_comments,
    without_slash_comments,
)
from remnic_ci.codebase.manifests.tables import parse_json
from remnic_ci.codebase.system.facts import Fact, Reader, as_table
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import join, parent
from remnic_ci.core.text.formats import load_yaml
from remnic_ci.repo.snapshot import Snapshot

_METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace", "query")
_OBJECT_TYPE = (
    r"\btype\s+(\w+)\b(?:\s*(?:implements\b[^{}]{1,200}|(?:@\w+\s*){1,9}))?\s*\{([^{}]*)\}"
)


def _openapi(snapshot: Snapshot, path: str) -> Iterator[Fact]:
    """https://spec.openapis.org/oas/latest.html#paths-object"""
    document = as_table(_document(snapshot.text(path), path.endswith(".json")))
    if "paths" not in document and "info" not in document:
        raise Unreadable("it is no OpenAPI document")
    paths, paths_file = _followed(document.get("paths") or {}, snapshot, path)
    for route, item in paths.items():
        if route.startswith("/"):
            for method in _followed(item or {}, snapshot, paths_file)[0]:
                if method in _METHODS:
                    # A parameter's name is no part of the address.
                    key = (method, re.sub(r"\{[^{}]*\}", "{}", route))
                    yield Fact(key, f"{method.upper()} {route}")


def _followed(value: object, snapshot: Snapshot, path: str) -> tuple[dict[str, object], str]:
    """A table with what its `$ref` or its `<<` brings in, and the file that holds that."""
    table = as_table(value)
    if "<<" in table:
        table = as_table(table["<<"]) | table
    if "$ref" not in table:
        return table, path
    file, _, pointer = str(table["$ref"]).partition("#")
    path = join(parent(path), file) if file else path
    if path not in snapshot:
        raise Unreadable("it refers to a file that is not here")
    found = _document(snapshot.text(path), path.endswith(".json"))
    for key in pointer.split("/")[1:]:
        found = as_table(found).get(key.replace("~1", "/").replace("~0", "~"))
    return as_table(found) | table, path


# Every path of a document may refer to the same file.
@lru_cache(maxsize=4)
def _document(text: str, is_json: bool) -> object:
    return parse_json(text) if is_json else load_yaml(text)


def _protobuf(snapshot: Snapshot, path: str) -> Iterator[Fact]:
    """https://protobuf.dev/reference/protobuf/proto3-spec/#service_definition"""
    text = _balanced(without_slash_comments(snapshot.text(path)))
    service = ""
    for found in re.finditer(r"\bservice\s+(\w+)\s*\{|\brpc\s+(\w+)\s*\(", text):
        service = found[1] or service
        if found[2]:
            yield Fact((service, found[2]), f"{service}.{found[2]}")


def _graphql(snapshot: Snapshot, path: str) -> Iterator[Fact]:
    """https://spec.graphql.org/October2021/#sec-Root-Operation-Types"""
    text = _balanced(without_hash_comments(snapshot.text(path)))
    text = re.sub(r"\((?:[^()]|\([^()]*\))*\)", "", text)  # Arguments, with their directives.
    roots = {"Query", "Mutation", "Subscription"}
    for schema in re.findall(r"\bschema\b[^{}:]{0,200}\{([^{}]*)\}", text):
        roots.update(re.findall(r":\s*(\w+)", schema))
    for name, fields in re.findall(_OBJECT_TYPE, text):
        if name in roots:
            for field in re.findall(r"\b(\w+)\s*:", fields):
                yield Fact((name, field), f"{name}.{field}")


def _balanced(text: str) -> str:
    """Without its strings. A file that is cut short has not lost the operations that follow."""
    text = re.sub(STRING, "", text, flags=re.VERBOSE)
    if text.count("{") != text.count("}") or text.count("(") != text.count(")"):
        raise Unreadable("a bracket is never closed")
    return text


READERS = (
    Reader(
        "api",
        r".*\.(?:ya?ml|json)",
        _openapi,
        r"""(?:^|")(?:openapi|swagger)"?\s*:\s*["']?[23]\b""",
    ),
    Reader("api", r".*\.proto", _protobuf, r"\brpc\s"),
    Reader("api", r".*\.(?:graphqls?|gql)", _graphql, r"\btype\s+\w"),
)
