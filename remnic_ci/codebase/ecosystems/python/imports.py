"""Python: `import`, `from` and `import_module`.

See https://docs.python.org/3/reference/import.html
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from heapq import merge
from importlib.util import resolve_name

from remnic_ci.codebase.ecosystems.python.libraries import STANDARD_LIBRARY
from remnic_ci.codebase.ecosystems.python.roots import Roots, declared_roots
from remnic_ci.codebase.imports.files import Files
from remnic_ci.codebase.imports.languages import ImportResolver
from remnic_ci.codebase.imports.model import NOWHERE, Destination, Scanned, Statement
from remnic_ci.codebase.imports.scanning import Lines
from remnic_ci.core.paths import child, name_of, parent

# Each closing quote is optional, so that nothing is ever scanned twice.
_COMMENT_OR_STRING = re.compile(
    r"""
      \#[^\n]*
    | \"\"\" [^"\\]* (?: (?: \\. | "(?!"") ) [^"\\]* )* (?:\"\"\")?
    | '''    [^'\\]* (?: (?: \\. | '(?!'') ) [^'\\]* )* (?:''')?
    | " (?<=\bf") (?: [^"\\{\n]+ | \\. | \{ (?: \{ | [^{}\n]* \} )? )* "?    # f"{a["b"]}"
    | ' (?<=\bf') (?: [^'\\{\n]+ | \\. | \{ (?: \{ | [^{}\n]* \} )? )* '?
    | " [^"\\\n]* (?: \\. [^"\\\n]* )* "?
    | ' [^'\\\n]* (?: \\. [^'\\\n]* )* '?
    """,
    re.VERBOSE | re.DOTALL,
)
# Stands for a backslash and its line break, which join two lines.
_JOINT = "\r"
_NAME = r"\w+(?:[ \t\r]*\.[ \t\r]*\w+)*"
_IMPORT = re.compile(
    rf"""
    [\n;:] [ \t\f\r]* (?P<keyword> (?=lazy|from|import) ) (?: lazy [ \t\r]+ )?
    (?: from \b [ \t\r]* (?P<source> \.+ (?:[ ]?{_NAME})? | {_NAME} ) [ \t\r]* \b )?
    import \b [ \t\r]*
    (?: \( (?P<enclosed> [^()]* ) | (?P<bare> [^\n;]* ) )    # import (a, b)  or  import a, b
    """,
    re.VERBOSE,
)
# import_module("a.b"), import_module(".b", package="a"), import_module(".b", __package__)
_CALL = re.compile(
    r"""
    (?: import_module | __import__ ) \s* \( \s* (?:name\s*=\s*)? [fru]?" (?P<name>[\w.]+) " \s*
    (?: \)
      | , \s* (?:package\s*=\s*)? (?: " (?P<package>[\w.]+) " | (?P<own>__package__|__name__) )? )
    """,
    re.VERBOSE,
)
_DOTTED_NAME = re.compile(r"""["']([\w.]+)["']""")
# No import statement reaches past a line that starts a definition.
_DEFINITION = re.compile(r"\n[ \t]*(?:def|class) ")
# The `a.b` and `d` of `,a.b as c, d`.
_LISTED_NAME = re.compile(rf",\s*({_NAME}|\*)")
# if TYPE_CHECKING:    if not typing.TYPE_CHECKING:    if TYPE_CHECKING and recent:
_TYPE_GUARD = re.compile(
    r"""
    \n (?P<indent>[ \t]*) (?:el)?if [ (]+ (?P<negated>not[ ]+)? (?:\w+\.)?
    (?:TYPE_CHECKING|MYPY) (?: [ )]* | [ ]and[ ] (?![^\n:]*\bor\b) [^\n:]* ) (?=:)
    """,
    re.VERBOSE,
)
# `TYPE_CHECKING = False` spares an import of `typing`. With a true value it guards nothing.
_TRUE_GUARD = re.compile(r"\n(?:TYPE_CHECKING|MYPY) *= *(?:True|1)\b")
_LINE_START = re.compile(r"\n([ \t]*)(?=\S)")


def scan(text: str, extension: str) -> Scanned:
    code = _code_up_to_last_import(text)
    type_blocks = list(_type_checking_blocks(code))[::-1]
    lines = Lines(code.replace(_JOINT, "\n"), first_line=0)
    statements = []
    for position, name, member in merge(_imports(code), _calls(code)):
        while type_blocks and type_blocks[-1].stop <= position:
            type_blocks.pop()
        type_only = extension == "pyi" or (bool(type_blocks) and position in type_blocks[-1])
        statements.append(Statement(lines.at(position), name, type_only, member))
    return Scanned(tuple(statements))


def _imports(code: str) -> Iterator[tuple[int, str, str]]:
    """Each position, module, and the member that is taken from it."""
    for found in _IMPORT.finditer(code):
        for name in _LISTED_NAME.findall("," + (found["enclosed"] or found["bare"] or "")):
            if found["source"]:
                yield found.start("keyword"), "".join(found["source"].split()), name
            elif name != "*":
                yield found.start("keyword"), "".join(name.split()), ""


def _calls(code: str) -> Iterator[tuple[int, str, str]]:
    if "import_" not in code:
        return
    for found in _CALL.finditer(code):
        if not found["name"].startswith(".") or found["own"]:
            yield found.start(), found["name"], ""
        elif found["package"]:
            with suppress(ImportError):  # It climbs above the package.
                yield found.start(), resolve_name(found["name"], found["package"]), ""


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
    if name := _DOTTED_NAME.fullmatch(found[0]):
        return f'"{name[1]}"'
    return '"' + _JOINT * found[0].count("\n")


def _type_checking_blocks(code: str) -> Iterator[range]:
    """The stretches that only a type checker runs, in order."""
    if ("TYPE_CHECKING" not in code and "MYPY" not in code) or _TRUE_GUARD.search(code):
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


class Resolver(ImportResolver):
    def __init__(self, files: Files) -> None:
        super().__init__(files)
        self._from_folder = cache(self._absolute)

    def settings(self, path: str) -> object:
        package = self._files.packages("python").get(parent(path))
        return declared_roots(self._files, path), package and package.name

    def resolve(self, path: str, statement: Statement) -> Destination:
        name, member = statement.name, statement.member
        if name.startswith("."):
            return self._relative(parent(path), name, member)
        if not self._roots.is_anywhere(name.partition(".")[0]):
            return _external(name, member)
        found = self._from_folder(parent(path), name, member)
        # A script `celery.py` that imports `celery` means the library.
        if found.target == path and name_of(path) == f"{name}.py":
            return _external(name, member)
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

    def _absolute(self, folder: str, name: str, member: str) -> Destination:
        top, _, rest = name.partition(".")
        second = rest.partition(".")[0] or member
        is_standard = top in STANDARD_LIBRARY
        if self._roots.is_in_shared_namespace(f"{name}.{member}"):
            return _external(name, member)
        looks_local = False
        for root, is_certain in self._roots.seen_from(folder, top, second):
            stem = child(root, name.replace(".", "/"))
            file = self._file_for(stem, member)
            if is_certain and not is_standard:
                if file:
                    return Destination(file)
                if self._roots.is_own_package(root, top):
                    if namespace := self._namespace(stem, member):
                        return Destination(namespace)
                    looks_local = True
                continue
            # A folder `email` proves little, but the file of `email.sender` proves more.
            if file and rest:
                return Destination(file)
            is_library = is_standard or self._roots.is_dependency(folder, top)
            names_a_submodule = file and file != self._file_for(stem, member="")
            if names_a_submodule and (is_certain or not is_library):
                return Destination(file)
        # Libraries may add to a folder that has no `__init__.py`: that is what it is for.
        if looks_local and not self._roots.is_open_namespace(top, second):
            return NOWHERE
        return _external(name, member)

    def _relative(self, folder: str, name: str, member: str) -> Destination:
        dotted = name.lstrip(".")
        for _ in range(len(name) - len(dotted) - 1):
            if not folder:
                return NOWHERE
            folder = parent(folder)
        stem = folder
        if dotted:
            stem = child(folder, dotted.replace(".", "/"))
        return Destination(self._file_for(stem, member) or self._namespace(stem, member))

    def _file_for(self, stem: str, member: str) -> str | None:
        """`from a import b` names the module `a.b` if there is one, and else something in `a`."""
        module_files = self._roots.module_files
        if member and (submodule := module_files.get(child(stem, member))):
            return submodule
        return module_files.get(stem)

    def _namespace(self, stem: str, member: str) -> str | None:
        """A folder without an `__init__.py` is its own target."""
        if member not in ("", "*"):
            stem = child(stem, member)
        if stem in self._roots.folders:
            return stem
        return None


def _external(name: str, member: str) -> Destination:
    """`from os import path` imports `os.path`."""
    if member in ("", "*"):
        return Destination(external=name)
    return Destination(external=f"{name}.{member}")
