"""What the card does not know, so that its silence is not taken for absence."""

from collections.abc import Iterable, Sequence

from remnic_ci.codebase.files.scan import Scan, is_manifest
from remnic_ci.codebase.model import Package, Problem
from remnic_ci.codebase.overview import Unread
from remnic_ci.core.paths import ancestors, name_of, parent

# Each with its file names, and with endings that start with a dot.
_TOOLS = {
    "Ant": ("build.xml", "ivy.xml"),
    "Autotools": ("configure.ac",),
    "Bazel": ("MODULE.bazel", "WORKSPACE", "WORKSPACE.bazel", "BUILD.bazel"),
    "Buck": ("BUCK",),
    "Carthage": ("Cartfile",),
    "Clojure": ("deps.edn", "project.clj", "shadow-cljs.edn", "build.boot"),
    "CocoaPods": ("Podfile", ".podspec"),
    "Conan": ("conanfile.txt", "conanfile.py"),
    "Conda": ("environment.yml", "environment.yaml", "pixi.toml"),
    "Crystal": ("shard.yml",),
    "D": ("dub.json", "dub.sdl"),
    "Elm": ("elm.json",),
    "Erlang": ("rebar.config",),
    "Foundry": ("foundry.toml",),
    "Gleam": ("gleam.toml",),
    "GN": ("BUILD.gn",),
    "Godot": ("project.godot",),
    "Haskell": (".cabal", "cabal.project", "stack.yaml"),
    "Julia": ("Project.toml",),
    "LuaRocks": (".rockspec",),
    "Meson": ("meson.build",),
    "Mill": ("build.mill", "build.sc"),
    "Nim": (".nimble",),
    "OCaml": ("dune-project", ".opam"),
    "Pants": ("pants.toml",),
    "Perl": ("cpanfile", "Makefile.PL", "Build.PL", "dist.ini"),
    "PlatformIO": ("platformio.ini",),
    "PureScript": ("spago.yaml", "spago.dhall"),
    "R": ("DESCRIPTION",),
    "sbt": ("build.sbt",),
    "SCons": ("SConstruct",),
    "Terraform's JSON syntax": (".tf.json",),
    "Terragrunt": ("terragrunt.hcl",),
    "vcpkg": ("vcpkg.json",),
    "Visual C++": (".vcxproj",),
    "Xcode": ("project.pbxproj",),
    "xmake": ("xmake.lua",),
    "Zig": ("build.zig", "build.zig.zon"),
}
# One build has a file in each of its folders, so only the outermost are worth naming.
_SPAN_FOLDERS = ("Ant", "Bazel", "Buck", "GN", "Meson", "Terragrunt", "xmake")
_TOOL_OF_FILE = {file: tool for tool, files in _TOOLS.items() for file in files}
_ENDINGS = tuple(file for file in _TOOL_OF_FILE if file.startswith("."))


def unsupported_manifests(scan: Scan) -> tuple[Unread, ...]:
    paths_by_tool: dict[str, list[str]] = {}
    for path in scan.main_paths(lambda name: name in _TOOL_OF_FILE or name.endswith(_ENDINGS)):
        # A tool leaves this list by getting a reader.
        if not is_manifest(path) and not path.startswith((".", "doc/", "docs/")):
            known_as = next(filter(path.endswith, _ENDINGS), name_of(path))
            paths_by_tool.setdefault(_TOOL_OF_FILE[known_as], []).append(path)
    found = []
    for tool, paths in paths_by_tool.items():
        if tool in _SPAN_FOLDERS:
            paths = _outermost(paths)
        found += [Unread(path, f"{tool} is not supported") for path in paths]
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
