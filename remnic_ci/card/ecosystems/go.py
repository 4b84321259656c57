"""Go modules: go.mod."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from remnic_ci.card.ecosystems.support.sources import Sources
from remnic_ci.card.ecosystems.support.workspaces import Siblings, one_per_folder
from remnic_ci.card.model import Dependency, EntryPoint, Package
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import ancestors, in_side_folder, name_of, parent, relative_to

_NEVER_A_MODULE = re.compile(r"(?:^|/)(?:testdata|fixtures?|__fixtures__)/")
_WORD = re.compile(r'"[^"]*"|`[^`]*`|[()]|[^\s()]+')


class _Module(NamedTuple):
    path: str
    requires: list[str]


def read(sources: Sources) -> Iterator[Package]:
    paths = [p for p in sources.paths if not _NEVER_A_MODULE.search(p) and not sources.in_output(p)]
    sources.prefetch(paths)
    modules = {path: sources.parse(path, _parse) or _Module("", []) for path in paths}
    auxiliary = {path: in_side_folder(parent(path)) for path in paths}
    siblings = Siblings({path: module.path for path, module in modules.items()}, auxiliary)
    programs = _programs(sources)
    for path, module in modules.items():
        yield sources.package(
            path,
            module.path,
            [_command(module, folder) for folder in programs.get(path, [])],
            [Dependency(name, "runtime", siblings.find(name, path)) for name in module.requires],
            auxiliary=auxiliary[path],
        )


def _programs(sources: Sources) -> dict[str, list[str]]:
    """For each go.mod, the folders with a main.go that no deeper module claims."""
    by_folder = one_per_folder(sources.paths)
    found: dict[str, list[str]] = {}
    for folder, names in sources.folders.items():
        if "main.go" in names and sources.stands_alone(f"{folder}/main.go"):
            owner = next((f for f in (folder, *ancestors(folder)) if f in by_folder), None)
            inside = relative_to(folder, owner or "")
            # The go tool ignores folders that start with a dot or an underscore.
            if owner is not None and not re.search(r"(?:^|/)[._]", inside):
                found.setdefault(by_folder[owner], []).append(inside)
    return found


def _command(module: _Module, folder: str) -> EntryPoint:
    import_path = re.sub(r"/v(?:[2-9]|[1-9]\d+)$", "", f"{module.path}/{folder}".rstrip("/"))
    return EntryPoint(name_of(import_path), "command", f"{folder}/main.go".lstrip("/"))


def _parse(text: str) -> _Module:
    path, requires, block, opened = "", [], "", 0
    for number, line in enumerate(text.split("\n"), 1):
        statement, _, comment = line.partition("//")
        words = [word.strip('"`') for word in _WORD.findall(statement)]
        if words[-1:] == ["("]:
            block, opened = words[0], number
        elif words[-1:] == [")"]:
            block = ""
        elif words:
            directive, *values = [block, *words] if block else words
            if not re.fullmatch("[a-z]+", directive) or (
                directive == "require" and len(values) != 2
            ):
                raise Unreadable("this line is not a go.mod directive", number)
            if directive == "module" and values:
                path = values[0]
            elif directive == "require" and not re.match(r"\s*indirect\s*(?:;|$)", comment):
                requires.append(values[0])
    if block:
        raise Unreadable("a block is never closed", opened)
    if not path and text.strip() and requires:
        raise Unreadable("it has no `module` line")
    return _Module(path, requires)
