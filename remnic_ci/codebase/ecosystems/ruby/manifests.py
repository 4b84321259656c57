"""RubyGems and Bundler: gemspecs and Gemfiles."""

from collections.abc import Iterator

from remnic_ci.codebase.ecosystems.ruby.scripts import Gemfile, Gemspec
from remnic_ci.codebase.manifests.scripts import NamedDependency, first
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.manifests.workspaces import Siblings, in_showcases, one_per_folder
from remnic_ci.codebase.model import Dependency, EntryPoint, Package, Runtime, Scope
from remnic_ci.core.paths import child, join, name_of, parent


def read(sources: Sources) -> Iterator[Package]:
    paths = list(filter(sources.stands_alone, sources.paths))
    showcases = in_showcases(sources, filter(_is_gemspec, sources.paths))
    sources.prefetch([*paths, *showcases])
    gemspecs = {p: sources.parse(p, Gemspec) or Gemspec("") for p in filter(_is_gemspec, paths)}
    names = {path: _name(path, gemspec) for path, gemspec in gemspecs.items()}
    for path in showcases:
        names[path] = _name(path, sources.peek(path, Gemspec) or Gemspec(""))
    siblings = Siblings(names, {path: path not in gemspecs for path in [*paths, *names]})

    gemfiles = one_per_folder(path for path in paths if not _is_gemspec(path))
    # Where a folder has several gemspecs, the Gemfile goes with the one of the shortest name.
    for path in sorted(gemspecs, key=len):
        yield _gem(sources, path, gemspecs[path], gemfiles.pop(parent(path), None), siblings)
    for path in gemfiles.values():
        yield _application(sources, path, siblings)


def _is_gemspec(path: str) -> bool:
    return path.endswith(".gemspec")


def _name(path: str, gemspec: Gemspec) -> str:
    # RubyGems expects a gemspec to be named for its gem, which serves where the name is computed.
    return gemspec.name or name_of(path).removesuffix(".gemspec")


def _gem(
    sources: Sources, path: str, gemspec: Gemspec, gemfile: str | None, siblings: Siblings
) -> Package:
    entry_points = _rails(sources, parent(path))
    # Whoever installs a gem gets only what its gemspec names. A site runs with its Gemfile.
    scope: Scope = "dev"
    if entry_points:
        scope = "runtime"
    bundle = _Bundle(sources, gemfile, scope)
    if _computes_a_name(gemspec.gems):
        bundle.unread_reason = "the gemspec computes its dependencies"

    commands = gemspec.executables
    if commands is None:
        commands = list(sources.files_in(join(parent(path), gemspec.bindir)))
    entry_points += [EntryPoint(name, "command", join(gemspec.bindir, name)) for name in commands]
    gems = [gem.in_file(path) for gem in gemspec.gems]
    for gem in bundle.gems:
        # A Gemfile lists the repository's other gems to work on them, and not because of this one.
        if gem.scope == "runtime" or not siblings.find(gem.name, path):
            gems.append(gem)
    return sources.package(
        path,
        _name(path, gemspec),
        entry_points,
        [gem.on(siblings.find(gem.name, path)) for gem in gems],
        description=gemspec.summary,
        runtimes=[Runtime("ruby", gemspec.ruby_version)],
        unread_reason=bundle.unread_reason,
        other_files=bundle.files,
    )


def _application(sources: Sources, path: str, siblings: Siblings) -> Package:
    bundle = _Bundle(sources, path, "runtime")
    return sources.package(
        path,
        None,
        _rails(sources, parent(path)) or _other_server(sources, parent(path)),
        [gem.on(siblings.find(gem.name, path)) for gem in bundle.gems],
        runtimes=[Runtime("ruby", _ruby_version(sources, path))],
        unread_reason=bundle.unread_reason,
        other_files=bundle.files,
    )


class _Bundle:
    """A Gemfile, if there is one, with the files that it includes."""

    def __init__(self, sources: Sources, gemfile: str | None, scope: Scope) -> None:
        self.gems: list[Dependency] = []
        self.files: set[str] = set()
        self.unread_reason = ""
        waiting = [(gemfile, scope)]
        for path, scope in waiting:  # The list grows as it is walked.
            if not path or path in self.files:
                continue
            self.files.add(path)
            file = sources.parse(path, Gemfile) or Gemfile("")
            for gem in file.gems:
                self.gems.append(gem._replace(scope=_narrower(scope, gem.scope)).in_file(path))
            if _computes_a_name(file.gems) and scope == "runtime":
                self.unread_reason = "the Gemfile computes the names of gems"
            for written, inner in file.includes:
                if sources.exists(included := join(parent(path), written)):
                    waiting.append((included, _narrower(scope, inner)))
                elif not written and _narrower(scope, inner) == "runtime":
                    self.unread_reason = "the Gemfile computes which files it includes"


def _computes_a_name(gems: list[NamedDependency]) -> bool:
    return any(not gem.name and gem.scope == "runtime" for gem in gems)


def _narrower(outer: Scope, inner: Scope) -> Scope:
    if outer == "dev":
        return "dev"
    return inner


def _ruby_version(sources: Sources, path: str) -> str:
    gemfile = sources.parse(path, Gemfile) or Gemfile("")
    version_file = join(parent(path), gemfile.version_file or ".ruby-version")
    # 3.3.1, ruby-3.3.1, or `ruby 3.3.1` in a .tool-versions
    return gemfile.ruby_version or first(r"^(?:ruby[- ])?(\d[\w.]*)", sources.text(version_file))


def _rails(sources: Sources, folder: str) -> list[EntryPoint]:
    if not sources.exists(child(folder, "config/application.rb")):
        return []
    return [EntryPoint("rails", "application", "config/application.rb")]


def _other_server(sources: Sources, folder: str) -> list[EntryPoint]:
    """Beside a gemspec these would only start an example, so this is for applications alone."""
    for name, file in (("rails", "bin/rails"), ("rackup", "config.ru")):
        if sources.exists(child(folder, file)):
            return [EntryPoint(name, "application", file)]
    return []
