"""Mix: mix.exs. See `mix help deps`, and the docs of `Mix.Project`"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from remnic_ci.codebase.manifests.scripts import (
    LineIndex,
    NamedDependency,
    first,
    without_hash_comments,
)
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.manifests.workspaces import matching, membership, one_per_folder
from remnic_ci.codebase.model import EntryPoint, Package, Runtime, Scope
from remnic_ci.core.paths import join, parent

# {:plug, "~> 1.0", only: :test}. What follows the name tells it from any other tuple.
_DEPENDENCY = re.compile(
    r"""
    \{ \s* :"?(?P<name>\w+)"? \s*,\s*
    (?P<options>
        (?: "[\s~<>=]*\d | ~r   # a version,
          | @ | \w+\(\)         # a module attribute or a function that gives one,
          | \[? (?: in_umbrella|path|git|github|only|hex|app|tag|branch|ref
                  | override|runtime|optional|env|sparse|subdir|organization|repo|targets|manager ):
        )
        (?: [^{}] | \{"[^{}]{0,200}\} ){0,1000}     # system_env: [{"CC", "gcc"}]
    )
    \}
    """,
    re.VERBOSE,
)
# "#{@version}", whose braces would end the tuple.
_INTERPOLATION = re.compile(r"#\{[^{}\n]{0,200}\}")
_MODULE_ATTRIBUTE = re.compile(r"^[ \t]*(?P<name>@\w+)[ \t]+(?P<value>.*)", re.MULTILINE)
# The options around `main_module:`, as in [main_module: Shop.CLI, name: "shop"].
_ESCRIPT_OPTIONS = r"(\[[^\[\]]{0,500}\bmain_module:[^\[\]]{0,500})"
_COMPUTED_DEPENDENCIES = re.compile(
    r"""
      \bdeps: \s* [A-Z][\w.]* \. [a-z]                  # deps: Shared.deps()
    | \bdefp? [ ] deps (?:\(\))? ,? [ ] do:? \s* [A-Z]  # or a deps() that only calls a module
    | \{ [a-z]\w* , [ ] (?: "~> | in_umbrella: )        # {name, "~> 1.0"}, in a loop
    """,
    re.VERBOSE,
)
_FOLDER = r'\s*(?:Path\.expand\()?"([^"]+)"'


class _Requirement(NamedTuple):
    mention: NamedDependency
    # Where it is in the repository, from this project's folder, if it is.
    folder: str


@dataclass
class _Project:
    app: str = ""
    apps_path: str = ""
    description: str = ""
    elixir: str = ""
    unread_reason: str = ""
    requirements: list[_Requirement] = field(default_factory=list)
    entry_points: list[EntryPoint] = field(default_factory=list)


def read(sources: Sources) -> Iterator[Package]:
    by_folder = one_per_folder(sources.paths)
    found = membership(sources, sources.paths, lambda path: _members(sources, path, by_folder))
    for path, auxiliary in found.auxiliary.items():
        project = sources.parse(path, _parse) or _Project()
        dependencies = []
        for mention, folder in project.requirements:
            sibling = None
            if folder:
                sibling = by_folder.get(join(parent(path), folder))
            dependencies.append(mention.in_file(path, sibling))
        yield sources.package(
            path,
            project.app,
            project.entry_points,
            dependencies,
            auxiliary=auxiliary,
            is_workspace=path in found.members,
            description=project.description,
            runtimes=[Runtime("elixir", project.elixir)],
            unread_reason=project.unread_reason,
        )


def _members(sources: Sources, path: str, by_folder: dict[str, str]) -> set[str] | None:
    project = sources.parse(path, _parse)
    if not project or not project.apps_path:
        return None
    return matching(parent(path), [f"{project.apps_path}/*"], by_folder)


def _parse(text: str) -> _Project:
    script = _INTERPOLATION.sub("0", without_hash_comments(text))
    attributes: dict[str, str] = {}
    for attribute in _MODULE_ATTRIBUTE.finditer(script):
        attributes.setdefault(attribute["name"], attribute["value"])
    # A dependency's options include `app:` too.
    settings = _DEPENDENCY.sub("", script)
    app = first(r'\bapp:\s*(:"?\w+|@\w+)', settings)
    app = first(r'^:"?(\w+)', attributes.get(app, app))
    unread_reason = ""
    if _COMPUTED_DEPENDENCIES.search(script):
        unread_reason = "mix.exs computes its dependencies"
    return _Project(
        app=app,
        description=_string_option("description", settings, attributes),
        elixir=_string_option("elixir", settings, attributes),
        unread_reason=unread_reason,
        apps_path=first(rf"\bapps_path:{_FOLDER}", settings),
        requirements=list(_requirements(script, attributes)),
        entry_points=list(_entry_points(app, settings)),
    )


def _string_option(name: str, settings: str, attributes: dict[str, str]) -> str:
    """The string after `name:`, be it there, in a module attribute or in a function."""
    value = first(rf'\b{name}:\s*("[^"\n]*"|@?\w+)', settings)
    if value.isidentifier():
        value = first(rf'\bdefp? {value}(?:\(\))?,? do:?\s*("[^"\n]*")', settings)
    return first(r'^"([^"]*)"', attributes.get(value, value))


def _requirements(script: str, attributes: dict[str, str]) -> Iterator[_Requirement]:
    lines = LineIndex(script)
    for found in _DEPENDENCY.finditer(script):
        name, options = found["name"], found["options"]
        mention = NamedDependency(
            name, _scope(options, attributes), lines.line_at(found.start("name"))
        )
        folder = first(rf"\bpath:{_FOLDER}", options)
        if not folder and re.search(r"in_umbrella:\s*true", options):
            folder = f"../{name}"
        yield _Requirement(mention, folder)


def _scope(options: str, attributes: dict[str, str]) -> Scope:
    # only: [:dev, :test], only: ~w(dev test)a, only: :test or only: @environments
    environments = first(r"\bonly:\s*(\[[^\]]*|~w[(\[][^)\]]*|[:@]\w+)", options)
    if environments.startswith("@"):
        environments = attributes.get(environments, "")
    if environments and "prod" not in environments:
        return "dev"
    return "runtime"


def _entry_points(app: str, settings: str) -> Iterator[EntryPoint]:
    if module := first(r"\bmod:\s*\{\s*([\w.]+)", settings):
        yield EntryPoint(app, "application", module)
    if options := first(_ESCRIPT_OPTIONS, settings):
        name = first(r'\bname:\s*[:"]([\w-]+)', options) or app
        yield EntryPoint(name, "command", first(r"main_module:\s*([\w.]+)", options))
