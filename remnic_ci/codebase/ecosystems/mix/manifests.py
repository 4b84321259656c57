"""Mix: mix.exs. See `mix help deps`, and the docs of `Mix.Project`"""

import re
from collections.abc import Iterator, Mapping

from remnic_ci.codebase.manifests.scripts import LineIndex, first, without_hash_comments
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.manifests.workspaces import matching, membership, one_per_folder
from remnic_ci.codebase.model import Dependency, EntryPoint, FileLine, Package, Runtime, Scope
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


def read(sources: Sources) -> Iterator[Package]:
    by_folder = one_per_folder(sources.paths)

    def members_of(path: str) -> set[str] | None:
        project = sources.parse(path, _Project)
        if not project or not project.apps_path:
            return None
        return matching(parent(path), [f"{project.apps_path}/*"], by_folder)

    found = membership(sources, sources.paths, members_of)
    for path, auxiliary in found.auxiliary.items():
        project = sources.parse(path, _Project) or _Project("")
        unread_reason = ""
        if _COMPUTED_DEPENDENCIES.search(project.script):
            unread_reason = "mix.exs computes its dependencies"
        yield sources.package(
            path,
            project.app,
            project.entry_points(),
            project.dependencies(path, by_folder),
            auxiliary=auxiliary,
            is_workspace=path in found.members,
            description=project.string_option("description"),
            runtimes=[Runtime("elixir", project.string_option("elixir"))],
            unread_reason=unread_reason,
        )


class _Project:
    def __init__(self, text: str) -> None:
        self.script = _INTERPOLATION.sub("0", without_hash_comments(text))
        # Of a module attribute that is set twice, the first value.
        self._attributes: dict[str, str] = dict(reversed(_MODULE_ATTRIBUTE.findall(self.script)))
        # A dependency's options include `app:` too.
        self._settings = _DEPENDENCY.sub("", self.script)
        app = first(r'\bapp:\s*(:"?\w+|@\w+)', self._settings)
        self.app = first(r'^:"?(\w+)', self._attributes.get(app, app))
        self.apps_path = first(rf"\bapps_path:{_FOLDER}", self._settings)

    def string_option(self, name: str) -> str:
        """The string after `name:`, be it there, in a module attribute or in a function."""
        value = first(rf'\b{name}:\s*("[^"\n]*"|@?\w+)', self._settings)
        if value.isidentifier():
            value = first(rf'\bdefp? {value}(?:\(\))?,? do:?\s*("[^"\n]*")', self._settings)
        return first(r'^"([^"]*)"', self._attributes.get(value, value))

    def dependencies(self, path: str, by_folder: Mapping[str, str]) -> Iterator[Dependency]:
        lines = LineIndex(self.script)
        for found in _DEPENDENCY.finditer(self.script):
            name, options = found["name"], found["options"]
            sibling = None
            if folder := first(rf"\bpath:{_FOLDER}", options):
                sibling = by_folder.get(join(parent(path), folder))
            elif re.search(r"in_umbrella:\s*true", options):
                sibling = by_folder.get(join(parent(path), f"../{name}"))
            place = FileLine(path, lines.line_at(found.start("name")))
            yield Dependency(name, self._scope(options), place, sibling)

    def entry_points(self) -> Iterator[EntryPoint]:
        if module := first(r"\bmod:\s*\{\s*([\w.]+)", self._settings):
            yield EntryPoint(self.app, "application", module)
        if options := first(_ESCRIPT_OPTIONS, self._settings):
            name = first(r'\bname:\s*[:"]([\w-]+)', options) or self.app
            yield EntryPoint(name, "command", first(r"main_module:\s*([\w.]+)", options))

    def _scope(self, options: str) -> Scope:
        # only: [:dev, :test], only: ~w(dev test)a, only: :test or only: @environments
        environments = first(r"\bonly:\s*(\[[^\]]*|~w[(\[][^)\]]*|[:@]\w+)", options)
        if environments.startswith("@"):
            environments = self._attributes.get(environments, "")
        if environments and "prod" not in environments:
            return "dev"
        return "runtime"
