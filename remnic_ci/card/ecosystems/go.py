"""Go modules: go.mod."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from remnic_ci.card.ecosystems.support.scripts import Mention
from remnic_ci.card.ecosystems.support.sources import Sources
from remnic_ci.card.ecosystems.support.workspaces import Siblings, one_per_folder
from remnic_ci.card.model import EntryPoint, Package
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import (
    child,
    in_side_folder,
    name_of,
    nearest_folder,
    parent,
    relative_to,
)

_NEVER_A_MODULE = re.compile(r"(?:^|/)(?:testdata|fixtures?|__fixtures__)/")
# The go tool ignores folders that start with a dot or an underscore.
_IGNORED_FOLDER = re.compile(r"(?:^|/)[._]")
_MAJOR_VERSION = re.compile(r"/v(?:[2-9]|[1-9]\d+)$")
_WORD = re.compile(r""" "[^"]*" | `[^`]*` | [()] | [^\s()]+ """, re.VERBOSE)
_INDIRECT = re.compile(r"\s*indirect\s*(?:;|$)")


@dataclass
class _Module:
    path: str = ""
    requires: list[Mention] = field(default_factory=list)


class _Directive(NamedTuple):
    verb: str
    arguments: list[str]
    comment: str
    line: int


def read(sources: Sources) -> Iterator[Package]:
    paths = []
    for path in sources.paths:
        if not _NEVER_A_MODULE.search(path) and not sources.in_output(path):
            paths.append(path)
    sources.prefetch(paths)
    modules = {path: sources.parse(path, _parse) or _Module() for path in paths}
    auxiliary = {path: in_side_folder(parent(path)) for path in paths}
    siblings = Siblings({path: module.path for path, module in modules.items()}, auxiliary)
    programs = _programs(sources)
    for path, module in modules.items():
        yield sources.package(
            path,
            module.path,
            [_command(module, file) for file in programs.get(path, [])],
            [each.in_file(path, siblings.find(each.name, path)) for each in module.requires],
            auxiliary=auxiliary[path],
        )


def _programs(sources: Sources) -> dict[str, list[str]]:
    """For each go.mod, the main files that no deeper module claims, from the module's folder."""
    by_folder = one_per_folder(sources.paths)
    found: dict[str, list[str]] = {}
    for folder, names in sources.folders.items():
        if "main.go" not in names or not sources.stands_alone(child(folder, "main.go")):
            continue
        owner = nearest_folder(folder, by_folder)
        if owner is None:
            continue
        inside = relative_to(folder, owner)
        if not _IGNORED_FOLDER.search(inside):
            found.setdefault(by_folder[owner], []).append(child(inside, "main.go"))
    return found


def _command(module: _Module, file: str) -> EntryPoint:
    import_path = f"{module.path}/{parent(file)}".rstrip("/")
    return EntryPoint(name_of(_MAJOR_VERSION.sub("", import_path)), "command", file)


def _parse(text: str) -> _Module:
    module = _Module()
    for verb, arguments, comment, line in _directives(text):
        if not re.fullmatch("[a-z]+", verb) or (verb == "require" and len(arguments) != 2):
            raise Unreadable("this line is not a go.mod directive", line)
        if verb == "module" and arguments:
            module.path = arguments[0]
        elif verb == "require" and not _INDIRECT.match(comment):
            module.requires.append(Mention(arguments[0], "runtime", line))
    if module.requires and not module.path:
        raise Unreadable("it has no `module` line")
    return module


def _directives(text: str) -> Iterator[_Directive]:
    """Each line of a block such as `require ( … )` is a directive with the block's verb."""
    block_verb = ""
    block_line = 0
    for number, line in enumerate(text.split("\n"), 1):
        statement, _, comment = line.partition("//")
        words = [word.strip('"`') for word in _WORD.findall(statement)]
        if not words:
            continue
        if words[-1] == "(":
            block_verb, block_line = words[0], number
        elif words[-1] == ")":
            block_verb = ""
        elif block_verb:
            yield _Directive(block_verb, words, comment, number)
        else:
            yield _Directive(words[0], words[1:], comment, number)
    if block_verb:
        raise Unreadable("a block is never closed", block_line)
