"""Java and Kotlin. A name is found by each file's `package` line, wherever the file lies.

See Java Language Specification, 7.5; https://kotlinlang.org/docs/packages.html
"""

import re
from collections.abc import Collection, Iterator
from functools import cache, cached_property
from posixpath import commonprefix

from remnic_ci.codebase.ecosystems.jvm import JVM
from remnic_ci.codebase.ecosystems.jvm.libraries import PACKAGES
from remnic_ci.codebase.files.modules import ROOT
from remnic_ci.codebase.imports.files import Files
from remnic_ci.codebase.imports.languages import ImportResolver
from remnic_ci.codebase.imports.model import Destination, Offers, Scanned, Statement
from remnic_ci.codebase.imports.scanning import Lines, code_pieces
from remnic_ci.core.paths import name_of, parent

_NOT_JAVA = re.compile(
    r"""
      //[^\n]* | /\*
    | \"\"\" [^"\\]* (?: (?: \\. | "(?!"") ) [^"\\]* )* (?:\"\"\")?
    | " [^"\\\n]* (?: \\. [^"\\\n]* )* "?
    | ' (?: \\. | [^'\\\n] ) '
    """,
    re.VERBOSE | re.DOTALL,
)
_NOT_KOTLIN = re.compile(
    r"""
      //[^\n]* | /\*
    | " (?P<template>
        "" .*? (?: \"\"\"+ | \Z )
      | [^"\\$\n]* (?: (?: \\. | \$ (?:\{[^{}\n]*\})? ) [^"\\$\n]* )* "?    # "a ${f("b")}"
      )
    | ' (?: \\. | [^'\\\n] ) '
    """,
    re.VERBOSE | re.DOTALL,
)
# import static a.b.C.*;    import a.`in`.C as D    package a.b
_HEADER = re.compile(
    r"""
    (?<![\w.`$]) (?P<keyword> import | package ) \s+ (?: (?:static|module) \s+ )?
    (?P<name> [\w$`]+ (?: \s*\.\s* (?: [\w$`]+ | \* ) )* )
    """,
    re.VERBOSE,
)
# com.shop.web.View, and in Kotlin also the function com.shop.web.render
_QUALIFIED = re.compile(r"(?<![\w.$])[a-z]\w*(?:\s*\.(?:@\w+\s+)*\w+)+")
# As in `java.util.@Nullable List`.
_ANNOTATION_OR_SPACE = re.compile(r"@\w+|\s")
_UP_TO_THE_CLASS = re.compile(r"(?:[a-z_]\w*\.)+[A-Z]\w*")
# Where no manifest names the library: fields are seldom spelt like the `Class` of `a.b.Class`.
_LIKE_A_CLASS = re.compile(r"(?!this\.|super\.)\w+(?:\.\w+)+\.[A-Z]+[a-z]\w*")
_PLATFORMS = ("java.", "javax.", "jakarta.", "jdk.", "kotlin.", "kotlinx.", "android.", "androidx.")
_BODY = re.compile(r"(?<![\w.`$])(?:class|interface|enum|record|object|fun|val|var)\s+[\w`<$]")
_KOTLIN_DECLARATION = re.compile(
    r"""
    ^ (?: (?: [a-z]+ | @[\w.:]+ (?:\([^()\n]*\))? ) [ ]+ ){0,8}          # public inline
    (?: (?: class | interface | object | typealias ) [ ]+ `? (?P<type> \w+ )
      | (?: fun | val | var ) (?![ ]+interface\b) (?P<signature> [ <][^\n]{0,300} ) )
    """,
    re.VERBOSE | re.MULTILINE,
)
_TYPE_ARGUMENTS = re.compile(r"<(?:->|[^<>])*>")
# The `name` of ` Receiver.name(`, ` name:` and ` (() -> Unit).name(`.
_KOTLIN_NAME = re.compile(r"\s*(?:(?:suspend )?\(.*?\)\??\.)?(?:\w+\??\.)*`?(\w+)")
_KOTLIN_FACADE = re.compile(r'@file:\s*JvmName\("(\w+)"\)')
_GENERATED_BY_ANDROID = re.compile(r"\.(?:R|BuildConfig|databinding)(?:\.|$)")
_DEEPEST_TYPE_ARGUMENTS = 4
_MOST_SEGMENTS = 30


def scan(text: str, extension: str) -> Scanned:
    is_kotlin = extension == "kt"
    code = "".join(
        code_pieces(text, _NOT_KOTLIN if is_kotlin else _NOT_JAVA, comments_nest=is_kotlin)
    )
    header = _BODY.split(code, maxsplit=1)[0]
    lines = Lines(code)
    body_start = 0
    package = ""
    statements = []
    for found in _HEADER.finditer(header):
        name = "".join(found["name"].replace("`", "").split())
        body_start = found.end()
        if found["keyword"] == "package":
            package = name
        elif name:
            statements.append(Statement(lines.at(found.start()), name))
    for name, position in _qualified_names(code, body_start, is_kotlin).items():
        statements.append(Statement(lines.at(position), name, inline=True))
    names: set[str] = set()
    if is_kotlin:
        names = {*_kotlin_names(code), *_KOTLIN_FACADE.findall(text)}
    return Scanned(tuple(statements), Offers(package, frozenset(names)))


def _qualified_names(code: str, start: int, is_kotlin: bool) -> dict[str, int]:
    """Where each first stands. Only the resolver can tell a package from a variable."""
    positions: dict[str, int] = {}
    for found in _QUALIFIED.finditer(code, start):
        name = _ANNOTATION_OR_SPACE.sub("", found[0])
        if up_to_the_class := _UP_TO_THE_CLASS.match(name):
            positions.setdefault(up_to_the_class[0], found.start())
        elif is_kotlin and name.count(".") > 1:
            positions.setdefault(name, found.start())
    return positions


def _kotlin_names(code: str) -> Iterator[str]:
    """What the file declares at the start of a line, which is how top-level code is written."""
    for found in _KOTLIN_DECLARATION.finditer(code):
        if found["type"]:
            yield found["type"]
            continue
        signature = found["signature"]
        for _ in range(_DEEPEST_TYPE_ARGUMENTS):
            signature = _TYPE_ARGUMENTS.sub("", signature)
        if name := _KOTLIN_NAME.match(signature):
            yield name[1]


class Resolver(ImportResolver):
    def __init__(self, files: Files) -> None:
        super().__init__(files)
        self._sources = files.sources(JVM)
        self._packages = files.packages("maven", "gradle").values()
        self._kotlin_files: list[str] = []
        # A public Java class is in the file of its name, so no other file need be read for it.
        self._java_files: dict[str, list[str]] = {}
        for source in self._sources:
            for path in source.paths():
                if path.endswith(".java"):
                    self._java_files.setdefault(_stem(path), []).append(path)
                else:
                    self._kotlin_files.append(path)
        self._java_classes = cache(self._find_java_classes)
        self._places = cache(self._find_places)

    def prepare(self, paths: Collection[str]) -> None:
        words = set()
        for path in paths:
            for statement in self._files.scanned(path, scan).statements:
                words.update(statement.name.split("."))
        self._files.prefetch(file for word in words for file in self._java_files.get(word, ()))

    def resolve(self, path: str, statement: Statement) -> Destination | None:
        name = statement.name
        if places := self._places(name):
            # Two source sets may both have it. The nearer one is the likelier.
            return Destination(max(places, key=lambda place: _shared_length(place, path)))
        if statement.inline and not (name.startswith(self._libraries) or _LIKE_A_CLASS.match(name)):
            return None
        if not self._looks_local(name):
            return Destination(external=name.removesuffix(".*"))
        if _GENERATED_BY_ANDROID.search(name):
            return None
        return Destination(self._outside_the_source(name))

    def locate(self, name: str) -> list[str]:
        places = []
        for package, folders in self._folders_of_package.items():
            if f"{package}.".startswith(f"{name}."):
                places += folders
        return sorted(set(places)) or self._declaring_files(name)

    def _find_places(self, name: str) -> list[str]:
        if name.endswith(".*") and name[:-2] in self._folders_of_package:
            return self._folders_of_package[name[:-2]]
        return self._declaring_files(name)

    def _declaring_files(self, name: str) -> list[str]:
        """For `a.b.C.D`, the files of `C` in package `a.b`."""
        parts = name.split(".", _MOST_SEGMENTS)
        for count in range(len(parts) - 1, -1, -1):
            package = ".".join(parts[:count])
            found = list(self._java_classes(parts[count]).get(package, ()))
            found += self._kotlin_declarations.get((package, parts[count]), ())
            if found and (package or parts[0][:1].isupper() or len(parts) == 1):
                return found
        return []

    def _find_java_classes(self, name: str) -> dict[str, list[str]]:
        """The files of the classes of that name, by package."""
        found: dict[str, list[str]] = {}
        for path in self._java_files.get(name, ()):
            found.setdefault(self._package_of(path), []).append(path)
        return found

    def _outside_the_source(self, name: str) -> str | None:
        """The file of a class that only its name or place kept from being source: `ABTest`."""
        package = _package_part(name)
        stem = name.removeprefix(f"{package}.").partition(".")[0]
        paths = [*self._files.others_named(f"{stem}.java"), *self._files.others_named(f"{stem}.kt")]
        return next((path for path in paths if self._package_of(path) == package), None)

    @cached_property
    def _libraries(self) -> tuple[str, ...]:
        """How the names start that are surely a package's."""
        needs = {need.name for each in self._packages for need in each.dependencies}
        groups = {need.partition(":")[0] for need in needs if "." in need}
        return (*_PLATFORMS, *(f"{name}." for name in (*groups, *PACKAGES.values())))

    def _looks_local(self, name: str) -> bool:
        package = _package_part(name)
        if package in self._folders_of_package:
            return True
        if not self._own_prefix or not name.startswith(self._own_prefix):
            return False
        # A library may share the project's prefix, as `com.acme.money` does with `com.acme`.
        return not self._prefix_is_shared

    def _package_of(self, path: str) -> str:
        return self._files.scanned(path, scan).offers.package

    @cached_property
    def _kotlin_declarations(self) -> dict[tuple[str, str], list[str]]:
        """A Kotlin file may declare anything, so all of them are read."""
        self._files.prefetch(self._kotlin_files)
        found: dict[tuple[str, str], list[str]] = {}
        for path in self._kotlin_files:
            offers = self._files.scanned(path, scan).offers
            # Java sees the functions of `orders.kt` as the class `OrdersKt`.
            facade = _stem(path)[:1].upper() + _stem(path)[1:] + "Kt"
            for name in (*offers.names, facade):
                found.setdefault((offers.package, name), []).append(path)
        return found

    def namespaces(self) -> dict[str, str]:
        self._files.prefetch([*self._kotlin_files, *(s.paths()[0] for s in self._sources)])
        found: dict[str, str] = {}
        for source in self._sources:
            paths = source.paths()
            first = self._package_of(paths[0])
            found |= dict.fromkeys(paths, first)
            # Where a folder is named for its first file's package, the other Java files follow.
            if f"/{source.path}".endswith("/" + first.replace(".", "/")):
                paths = [path for path in paths if path.endswith(".kt")]
            self._files.prefetch(paths)
            found |= {path: self._package_of(path) for path in paths}
        return found

    @cached_property
    def _folders_of_package(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for folder, package in dict.fromkeys((parent(p), n) for p, n in self.namespaces().items()):
            found.setdefault(package, []).append(folder or ROOT)
        found.pop("", None)
        return found

    @cached_property
    def _own_prefix(self) -> str:
        """`com.acme.shop.`, if every package starts so. One segment alone says nothing."""
        common = commonprefix([package.split(".") for package in self._folders_of_package])
        if len(common) < 2:
            return ""
        return ".".join(common) + "."

    @cached_property
    def _prefix_is_shared(self) -> bool:
        needs = (need.name for each in self._packages for need in each.dependencies)
        return any(need.replace(":", ".").startswith(self._own_prefix) for need in needs)


def _stem(path: str) -> str:
    return name_of(path).rpartition(".")[0]


def _package_part(name: str) -> str:
    """All before the first capitalised segment, or else before the last one."""
    parts = name.split(".")
    for count, part in enumerate(parts):
        if part[:1].isupper():
            return ".".join(parts[:count])
    return ".".join(parts[:-1])


def _shared_length(place: str, path: str) -> int:
    return len(commonprefix([place.split("/"), path.split("/")]))
