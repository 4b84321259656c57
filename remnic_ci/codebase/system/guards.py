"""The rules of other tools that guard an architecture. Comments and layout change nothing."""

import re
from collections.abc import Iterator

from remnic_ci.codebase.manifests.scripts import without_hash_comments, without_slash_comments
from remnic_ci.codebase.system.facts import Fact, Reader, as_table
from remnic_ci.core.text.formats import parse_toml
from remnic_ci.repo.snapshot import Snapshot

_OWN_FILES = (
    r"\.importlinter|tach\.(?:domain\.)?(?:toml|ya?ml)"
    r"|\.?dependency-cruiser[\w.-]*\.(?:[cm]?[jt]s|json)"
    r"|\.?(?:deptrac|depfile)[\w.-]*\.(?:ya?ml|php)(?:\.dist)?"
)


def _own_file(snapshot: Snapshot, path: str) -> Iterator[Fact]:
    is_code = path.endswith(("js", "ts", "json", "php"))
    without_comments = without_slash_comments if is_code else without_hash_comments
    yield _rules(path, without_comments(snapshot.text(path)))


def _pyproject(snapshot: Snapshot, path: str) -> Iterator[Fact]:
    tools = as_table(parse_toml(snapshot.text(path)).get("tool", {}))
    if found := [tools[tool] for tool in ("importlinter", "tach") if tool in tools]:
        yield _rules(path, repr(found))


def _setup_cfg(snapshot: Snapshot, path: str) -> Iterator[Fact]:
    text = without_hash_comments(snapshot.text(path))
    if sections := re.findall(r"(?m)^\[importlinter.*(?:\n(?!\[).*)*", text):
        yield _rules(path, "".join(sections))


def _rules(path: str, text: str) -> Fact:
    return Fact("rules", path, value=re.sub(r"""[\s"',;]""", "", text))


READERS = (
    Reader("guard", _OWN_FILES, _own_file),
    Reader("guard", r"pyproject\.toml", _pyproject, r"\btool\.(?:importlinter|tach)\b"),
    Reader("guard", r"setup\.cfg", _setup_cfg, r"^\[importlinter"),
)
