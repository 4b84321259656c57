"""The map, as `modules --format json` prints it."""

from typing import TypedDict


class MappedModule(TypedDict):
    path: str
    imports: list[str]


class MappedLink(TypedDict):
    source: str
    target: str
    # How many imports make the link, and how many of those are not for types alone.
    count: int
    at_runtime: int


class MappedPackage(TypedDict):
    path: str
    # Its modules, the top layer first. The modules of a cycle share a layer.
    layers: list[list[str]]


class FileImport(TypedDict):
    path: str
    line: int
    target: str | None
    external: str | None
    type_only: bool
    # A name in the code, with no import line.
    inline: bool


class UnresolvedImport(TypedDict):
    path: str
    line: int
    name: str


class SkippedFile(TypedDict):
    path: str
    reason: str


class ModuleMap(TypedDict):
    modules: list[MappedModule]
    links: list[MappedLink]
    packages: list[MappedPackage]
    cycles: list[list[str]]
    # The number of source files in each module that is a folder.
    file_counts: dict[str, int]
    imports: list[FileImport]
    unresolved: list[UnresolvedImport]
    skipped: list[SkippedFile]
    # The number of source files in each language whose imports we do not read.
    not_read: dict[str, int]
    suggestions: list[str] | None


def members(package: MappedPackage) -> list[str]:
    return [module for layer in package["layers"] for module in layer]
