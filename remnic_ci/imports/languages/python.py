"""Python: `import a.b` and `from a import b`."""

import re
import sys
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from remnic_ci.core.paths import ancestors, name_of, parent
from remnic_ci.imports.files import Files
from remnic_ci.imports.languages.support.python_roots import Roots, child, declared_roots
from remnic_ci.imports.languages.support.text import Lines
from remnic_ci.imports.model import NOWHERE, Destination, Scanned, Statement

# Each closing quote is optional, so that nothing is ever scanned twice.
_COMMENT_OR_STRING = re.compile(
    r"""
      \#[^\n]*
    | \"\"\" [^"\\]* (?: (?: \\. | "(?!"") ) [^"\\]* )* (?:\"\"\")?
    | '''    [^'\\]* (?: (?: \\. | '(?!'') ) [^'\\]* )* (?:''')?
    | " [^"\\\n]* (?: \\. [^"\\\n]* )* "?
    | ' [^'\\\n]* (?: \\. [^'\\\n]* )* '?
    """,
    re.VERBOSE | re.DOTALL,
)
# Stands for a backslash and its line break, which join two lines.
_JOINT = "\r"
_IMPORT = re.compile(
    r"""
    [\n;:] [ \t\f\r]* (?P<keyword>)
    (?: from \b [ \t\r]* (?P<source> \.+ (?:[ ]?\w[\w.]*)? | \w[\w.]* ) [ \t\r]* \b )?
    import \b [ \t\r]*
    (?: \( (?P<enclosed> [^()]* ) | (?P<bare> [^\n;]* ) )    # import (a, b)  or  import a, b
    """,
    re.VERBOSE,
)
# No import statement reaches past a line that starts a definition.
_DEFINITION = re.compile(r"\n[ \t]*(?:def|class) ")
_FIRST_NAME = re.compile(r"\s*([\w.]+|\*)")
# if TYPE_CHECKING:    if not typing.TYPE_CHECKING:    if TYPE_CHECKING and recent:
_TYPE_GUARD = re.compile(
    r"""
    \n (?P<indent>[ \t]*) (?:el)?if [ (]+ (?P<negated>not[ ]+)? (?:\w+\.)?
    (?:TYPE_CHECKING|MYPY) (?: [ )]* | [ ]and[ ] (?![^\n:]*\bor\b) [^\n:]* ) (?=:)
    """,
    re.VERBOSE,
)
_LINE_START = re.compile(r"\n([ \t]*)(?=\S)")
# Names that some supported Python lacks, so that every Python gives the same answer.
_STANDARD_LIBRARY = sys.stdlib_module_names | {
    *("tomllib", "annotationlib", "compression", "distutils", "imp", "asyncore", "asynchat"),
    *("cgi", "cgitb", "chunk", "crypt", "imghdr", "pipes", "smtpd", "telnetlib", "audioop"),
}


def scan(text: str, extension: str) -> Scanned:
    code = _code_up_to_last_import(text)
    type_blocks = list(_type_checking_blocks(code))[::-1]
    lines = Lines(code.replace(_JOINT, "\n"), first_line=0)
    statements = []
    for found in _IMPORT.finditer(code):
        position = found.start("keyword")
        while type_blocks and type_blocks[-1].stop <= position:
            type_blocks.pop()
        type_only = extension == "pyi" or (bool(type_blocks) and position in type_blocks[-1])
        line = lines.at(position)
        for item in (found["enclosed"] or found["bare"] or "").split(","):
            name = _FIRST_NAME.match(item)
            if name and found["source"]:
                source = found["source"].replace(" ", "")
                statements.append(Statement(line, source, type_only, member=name[1]))
            elif name and name[1][0] not in ".*":
                statements.append(Statement(line, name[1], type_only))
    return Scanned(tuple(statements))


def _code_up_to_last_import(text: str) -> str:
    """Without comments and strings, and with a line break before the first line."""
    last = text.rfind("import")
    if last < 0:
        return ""
    # Most files import only at their top, and the rest need not be looked at.
    if definition := _DEFINITION.search(text, last):
        text = text[: definition.start()]
    return "\n" + _COMMENT_OR_STRING.sub(_placeholder, text).replace("\\\n", _JOINT)


def _placeholder(found: re.Match[str]) -> str:
    if found[0][0] == "#":
        return ""
    return '"' + _JOINT * found[0].count("\n")


def _type_checking_blocks(code: str) -> Iterator[range]:
    """The stretches that only a type checker runs, in order."""
    if "TYPE_CHECKING" not in code and "MYPY" not in code:
        return
    position = 0
    while guard := _TYPE_GUARD.search(code, position):
        indent = guard["indent"]
        start = guard.end()
        position = _end_of_block(code, start, indent)
        if not guard["negated"]:
            yield range(start, position)
        elif code.startswith(f"\n{indent}else", position):
            start = position + 1
            position = _end_of_block(code, start, indent)
            yield range(start, position)


def _end_of_block(code: str, start: int, indent: str) -> int:
    for line in _LINE_START.finditer(code, start):
        if len(line[1]) <= len(indent):
            return line.start()
    return len(code)


def resolver(files: Files) -> "_Resolver":
    return _Resolver(files)


class _Match(NamedTuple):
    """How far a dotted name leads from one root."""

    # The file of the last module on the way, and how many of the name's parts lead to it.
    file: str = ""
    file_depth: int = 0
    # How many parts exist at all, counting folders without an `__init__.py`.
    depth: int = 0


class _Resolver:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._known: dict[tuple[str, str, str], Destination | None] = {}

    def prepare(self, paths: Collection[str]) -> None:
        """The card has read the manifests already."""

    def settings(self, path: str) -> object:
        package = self._files.packages("python").get(parent(path))
        return declared_roots(self._files, path), package and package.name

    def resolve(self, path: str, statement: Statement) -> Destination | None:
        key = (parent(path), statement.name, statement.member)
        if key not in self._known:
            self._known[key] = self._resolve(*key)
        found = self._known[key]
        # A script `celery.py` that imports `celery` means the library.
        if found and found.target == path and name_of(path) == f"{statement.name}.py":
            return Destination(external=_whole_name(statement.name, statement.member))
        return found

    def locate(self, name: str) -> list[str]:
        relative = name.replace(".", "/")
        top = name.partition(".")[0]
        places = []
        for root in self._roots.anywhere(top):
            stem = child(root, relative)
            if stem in self._roots.folders:
                places.append(stem)
            elif f"{stem}.py" in self._files:
                places.append(f"{stem}.py")
        return places

    @cached_property
    def _roots(self) -> Roots:
        return Roots(self._files)

    def _resolve(self, folder: str, name: str, member: str) -> Destination | None:
        parts = tuple(part for part in name.split(".") if part)
        if name.startswith("."):
            return self._relative(folder, name, parts, member)
        top = parts[0]
        is_library = top in _STANDARD_LIBRARY or self._roots.is_dependency(folder, top)
        looks_local = False
        for root, is_certain in self._roots.seen_from(folder, top):
            match = self._follow(root, (*parts, member))
            # A folder `email` or `redis` proves little. A file `email/sender.py` proves more.
            needs_proof = top in _STANDARD_LIBRARY or not is_certain
            if needs_proof and (match.file_depth < 2 or (is_library and len(parts) < 2)):
                continue
            if match.file_depth >= len(parts):
                return Destination(match.file)
            if match.depth >= len(parts) and self._roots.is_own_package(root, top):
                return self._namespace(root, parts, member, match)
            looks_local |= not needs_proof and self._roots.is_own_package(root, top)
        if looks_local:
            return NOWHERE
        return Destination(external=_whole_name(name, member))

    def _relative(
        self, folder: str, name: str, parts: tuple[str, ...], member: str
    ) -> Destination | None:
        levels_up = len(name) - len(name.lstrip(".")) - 1
        above = [folder, *ancestors(folder)]
        if levels_up >= len(above):
            return NOWHERE
        root = above[levels_up]
        match = self._follow(root, (*parts, member))
        if match.file and match.file_depth >= len(parts):
            return Destination(match.file)
        if not parts and match.depth == 0:
            return Destination(self._file_of(root))
        if match.depth >= len(parts):
            return self._namespace(root, parts, member, match)
        return NOWHERE

    @staticmethod
    def _namespace(root: str, parts: tuple[str, ...], member: str, match: _Match) -> Destination:
        """A folder without an `__init__.py` is its own target, and holds only modules."""
        names = [*parts, member][: match.depth]
        if member not in ("", "*") and match.depth == len(parts):
            return NOWHERE
        return Destination(child(root, "/".join(names)))

    def _follow(self, root: str, parts: tuple[str, ...]) -> _Match:
        match = _Match()
        stem = root
        for depth, part in enumerate(filter(None, parts), 1):
            stem = child(stem, part)
            file = self._file_of(stem)
            if file:
                match = _Match(file, depth, depth)
            elif stem in self._roots.folders:
                match = _Match(match.file, match.file_depth, depth)
            if stem not in self._roots.folders:
                break
        return match

    def _file_of(self, stem: str) -> str | None:
        return self._roots.module_files.get(stem)


def _whole_name(name: str, member: str) -> str:
    """`from os import path` imports `os.path`."""
    if member in ("", "*"):
        return name
    return f"{name}.{member}"
