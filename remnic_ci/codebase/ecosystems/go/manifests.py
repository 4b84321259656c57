"""Go modules: go.mod. See https://go.dev/ref/mod#go-mod-file"""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from remnic_ci.codebase.manifests.addresses import without_major_version
from remnic_ci.codebase.manifests.scripts import NamedDependency, first
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.manifests.workspaces import Siblings, one_per_folder
from remnic_ci.codebase.model import EntryPoint, Package, Runtime
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import (
    ancestors,
    child,
    in_side_folder,
    is_within,
    name_of,
    nearest_folder,
    parent,
    relative_to,
)

_NEVER_A_MODULE = re.compile(r"(?:^|/)(?:testdata|fixtures?|__fixtures__)/")
# The go tool ignores folders that start with a dot or an underscore. The others serve tests.
_IGNORED_FOLDER = re.compile(r"(?:^|/)(?:[._]|(?:testing|testutils?|testhelpers?)/)")
_WORD = re.compile(r""" "[^"]*" | `[^`]*` | [()] | [^\s()]+ """, re.VERBOSE)
_PACKAGE_CLAUSE = r"^package (\w+)[ \t]*(?:$|;|/[/*])"
_INDIRECT = re.compile(r"\s*indirect\s*(?:;|$)")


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
    modules = {path: sources.parse(path, _Module) or _Module("") for path in paths}
    auxiliary = {path: in_side_folder(parent(path)) for path in paths}
    siblings = Siblings({path: module.path for path, module in modules.items()}, auxiliary)
    programs = _programs(sources)
    for path, module in modules.items():
        yield sources.package(
            path,
            module.path,
            [_command(sources, module.path, path, folder) for folder in programs.get(path, [])],
            [each.in_file(path, siblings.find(each.name, path)) for each in module.requires],
            auxiliary=auxiliary[path],
            runtimes=[Runtime("go", module.go_version)],
        )


def _programs(sources: Sources) -> dict[str, list[str]]:
    """For each go.mod, the folders of the programs that no deeper module claims."""
    by_folder = one_per_folder(sources.paths)
    # In cmd/, programs and their libraries are laid out alike. Only the package clause tells.
    samples = {
        folder: child(folder, min(name for name in names if _has_code([name])))
        for folder, names in sources.folders.items()
        if "cmd/" in folder and "main.go" not in names and _is_in_cmd(sources, folder)
    }
    sources.prefetch(samples.values())
    found: dict[str, list[str]] = {}
    for folder, names in sources.folders.items():
        if "main.go" not in names and folder not in samples:
            continue
        owner = nearest_folder(folder, by_folder)
        if owner is None or not sources.stands_alone(child(folder, "main.go")):
            continue
        inside = relative_to(folder, owner)
        if folder in samples:
            usual = "main" if parent(inside) == "cmd" else ""
            if (first(_PACKAGE_CLAUSE, sources.text(samples[folder])) or usual) != "main":
                continue
        if not _IGNORED_FOLDER.search(inside):
            found.setdefault(by_folder[owner], []).append(folder)
    return found


def _is_in_cmd(sources: Sources, folder: str) -> bool:
    """Whether a folder is laid out as one of the programs in a cmd/."""
    above, in_cmd, below = f"/{folder}".rpartition("/cmd/")
    if not in_cmd or "internal" in below.split("/") or not _has_code(sources.files_in(folder)):
        return False
    # Otherwise cmd/ is a library of one program's subcommands.
    above = above.removeprefix("/")
    holders = [each for each in ancestors(folder) if is_within(each, child(above, "cmd"))]
    if "main.go" in sources.files_in(above):
        return False
    return not any(_has_code(sources.files_in(each)) for each in holders)


def _has_code(names: Collection[str]) -> bool:
    return any(name.endswith(".go") and not name.endswith("_test.go") for name in names)


def _command(sources: Sources, module_path: str, manifest: str, folder: str) -> EntryPoint:
    """Its target is its main file, where that is known."""
    inside = relative_to(folder, parent(manifest))
    main_file = sources.first_file(folder, ["main.go", f"{name_of(folder)}.go"]) or ""
    import_path = without_major_version(f"{module_path}/{inside}".rstrip("/"))
    return EntryPoint(name_of(import_path), "command", child(inside, name_of(main_file)))


class _Module:
    def __init__(self, text: str) -> None:
        self.path = ""
        self.go_version = ""
        self.requires: list[NamedDependency] = []
        for verb, arguments, comment, line in _directives(text):
            if not re.fullmatch("[a-z]+", verb) or (verb == "require" and len(arguments) != 2):
                raise Unreadable("this line is not a go.mod directive", line)
            if verb == "module" and arguments:
                self.path = arguments[0]
            elif verb == "go" and arguments:
                self.go_version = arguments[0]
            elif verb == "require" and not _INDIRECT.match(comment):
                self.requires.append(NamedDependency(arguments[0], "runtime", line))
        if self.requires and not self.path:
            raise Unreadable("it has no `module` line")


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
