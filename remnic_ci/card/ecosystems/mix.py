"""Mix: mix.exs."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from remnic_ci.card.ecosystems.support.scripts import first, without_hash_comments
from remnic_ci.card.ecosystems.support.sources import Sources
from remnic_ci.card.ecosystems.support.workspaces import matching, membership, one_per_folder
from remnic_ci.card.model import Dependency, EntryPoint, Package
from remnic_ci.core.paths import join, parent

# A dependency's tuple goes on with a version, a module attribute or one of Mix's options.
_DEPENDENCY = re.compile(
    r"""\{\s*:"?(\w+)"?\s*,\s*((?:"[\s~<>=]*\d|@|\w+\(\)|"""
    r"""\[?(?:in_umbrella|path|git|github|only|hex|app"""
    r"""|tag|branch|ref|override|runtime|optional|env):)[^{}]{0,1000})\}"""
)


class _Project(NamedTuple):
    app: str
    apps_path: str
    # Each with the folder that it names, if any.
    needs: list[tuple[Dependency, str]]
    entry_points: list[EntryPoint]


def read(sources: Sources) -> Iterator[Package]:
    by_folder = one_per_folder(sources.paths)

    def project_at(path: str) -> _Project:
        return sources.parse(path, _parse) or _Project("", "", [], [])

    def members_of(path: str) -> set[str] | None:
        apps = project_at(path).apps_path
        return matching(parent(path), [f"{apps}/*"], by_folder) if apps else None

    found = membership(sources, sources.paths, members_of)
    packages = one_per_folder(found.auxiliary)
    for path, auxiliary in found.auxiliary.items():
        project = project_at(path)
        yield sources.package(
            path,
            project.app,
            project.entry_points,
            [
                need._replace(manifest=packages.get(join(parent(path), folder)) if folder else None)
                for need, folder in project.needs
            ],
            auxiliary=auxiliary,
            is_workspace=path in found.members,
        )


def _parse(text: str) -> _Project:
    script = re.sub(r"#\{[^{}]{0,200}\}", "0", without_hash_comments(text))
    needs = []
    for name, options in _DEPENDENCY.findall(script):
        only = first(r"\bonly:\s*(\[[^\]]*|~w[(\[][^)\]]*|[:@]\w+)", options)
        only = first(rf"^\s*{only}\s(.*)", script) if only.startswith("@") else only
        folder = f"../{name}" if re.search(r"in_umbrella:\s*true", options) else ""
        need = Dependency(name, "dev" if only and "prod" not in only else "runtime")
        needs.append((need, first(r'\bpath:\s*(?:Path\.expand\()?"([^"]+)"', options) or folder))
    settings = _DEPENDENCY.sub("", script)
    app = first(r'\bapp:\s*(?::"?|(?=@))(@?\w+)', settings)
    if app.startswith("@"):
        app = first(rf"{app}\s+:(\w+)", settings)
    entry_points = []
    if module := first(r"\bmod:\s*\{\s*([\w.]+)", settings):
        entry_points.append(EntryPoint(app, "application", module))
    if script_options := first(r"(\[[^\[\]]{0,500}\bmain_module:[^\[\]]{0,500})", settings):
        name = first(r'\bname:\s*[:"]([\w-]+)', script_options) or app
        module = first(r"main_module:\s*([\w.]+)", script_options)
        entry_points.append(EntryPoint(name, "command", module))
    return _Project(
        app, first(r'\bapps_path:\s*(?:Path\.expand\()?"([^"]+)"', settings), needs, entry_points
    )
