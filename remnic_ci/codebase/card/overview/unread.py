"""What the card does not know, so that its silence is not taken for absence."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from remnic_ci.codebase.files.scan import Scan, is_manifest
from remnic_ci.codebase.model import Package, Problem
from remnic_ci.codebase.overview import Unread
from remnic_ci.core.paths import ancestors, name_of, parent


class _Tool(NamedTuple):
    name: str
    # File names, and endings that start with a dot.
    files: tuple[str, ...]
    # One build has a file in each of its folders, so only the outermost are worth naming.
    spans_folders: bool = False


_TOOLS = (
    _Tool("Ant", ("build.xml", "ivy.xml"), spans_folders=True),
    _Tool("Autotools", ("configure.ac",)),
    _Tool("Bazel", ("MODULE.bazel", "WORKSPACE", "WORKSPACE.bazel", "BUILD.bazel"), True),
    _Tool("Buck", ("BUCK",), spans_folders=True),
    _Tool("Carthage", ("Cartfile",)),
    _Tool("Clojure", ("deps.edn", "project.clj", "shadow-cljs.edn", "build.boot")),
    _Tool("CocoaPods", ("Podfile", ".podspec")),
    _Tool("Conan", ("conanfile.txt", "conanfile.py")),
    _Tool("Conda", ("environment.yml", "environment.yaml", "pixi.toml")),
    _Tool("Crystal", ("shard.yml",)),
    _Tool("D", ("dub.json", "dub.sdl")),
    _Tool("Elm", ("elm.json",)),
    _Tool("Erlang", ("rebar.config",)),
    _Tool("Foundry", ("foundry.toml",)),
    _Tool("Gleam", ("gleam.toml",)),
    _Tool("GN", ("BUILD.gn",), spans_folders=True),
    _Tool("Godot", ("project.godot",)),
    _Tool("Haskell", (".cabal", "cabal.project", "stack.yaml")),
    _Tool("Julia", ("Project.toml",)),
    _Tool("LuaRocks", (".rockspec",)),
    _Tool("Meson", ("meson.build",), spans_folders=True),
    _Tool("Mill", ("build.mill", "build.sc")),
    _Tool("Nim", (".nimble",)),
    _Tool("OCaml", ("dune-project", ".opam")),
    _Tool("Pants", ("pants.toml",)),
    _Tool("Perl", ("cpanfile", "Makefile.PL", "Build.PL", "dist.ini")),
    _Tool("PlatformIO", ("platformio.ini",)),
    _Tool("PureScript", ("spago.yaml", "spago.dhall")),
    _Tool("R", ("DESCRIPTION",)),
    _Tool("sbt", ("build.sbt",)),
    _Tool("SCons", ("SConstruct",)),
    _Tool("Terraform's JSON syntax", (".tf.json",)),
    _Tool("Terragrunt", ("terragrunt.hcl",), spans_folders=True),
    _Tool("vcpkg", ("vcpkg.json",)),
    _Tool("Visual C++", (".vcxproj",)),
    _Tool("Xcode", ("project.pbxproj",)),
    _Tool("xmake", ("xmake.lua",), spans_folders=True),
    _Tool("Zig", ("build.zig", "build.zig.zon")),
)
_TOOL_OF_FILE = {file: tool for tool in _TOOLS for file in tool.files}
_ENDINGS = tuple(file for file in _TOOL_OF_FILE if file.startswith("."))


def unsupported_manifests(scan: Scan) -> tuple[Unread, ...]:
    paths_by_tool: dict[_Tool, list[str]] = {}
    for path in scan.main_paths(lambda name: name in _TOOL_OF_FILE or name.endswith(_ENDINGS)):
        # A tool leaves this list by getting a reader.
        if not is_manifest(path) and not path.startswith((".", "doc/", "docs/")):
            known_as = next(filter(path.endswith, _ENDINGS), name_of(path))
            paths_by_tool.setdefault(_TOOL_OF_FILE[known_as], []).append(path)
    found = []
    for tool, paths in paths_by_tool.items():
        if tool.spans_folders:
            paths = _outermost(paths)
        found += [Unread(path, f"{tool.name} is not supported") for path in paths]
    return tuple(found)


def partly_read(packages: Iterable[Package], problems: Iterable[Problem]) -> list[Unread]:
    reasons = {}
    for package in packages:
        if package.unread_reason and not package.auxiliary:
            reasons[package.manifest] = package.unread_reason
    for problem in problems:
        reasons[problem.path] = "it cannot be parsed"
    return [Unread(path, reason) for path, reason in reasons.items()]


def _outermost(paths: Sequence[str]) -> list[str]:
    folders = {parent(path) for path in paths}
    return [path for path in paths if folders.isdisjoint(ancestors(parent(path)))]
