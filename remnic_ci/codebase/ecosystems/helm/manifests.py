"""Chart.yaml, and the requirements.yaml of older charts: https://helm.sh/docs/topics/charts/"""

from collections.abc import Iterator

from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.manifests.tables import ManifestTable
from remnic_ci.codebase.manifests.workspaces import Siblings, one_per_folder
from remnic_ci.codebase.manifests.yaml_tables import parse_yaml
from remnic_ci.codebase.model import Dependency, FileLine, Package, Runtime
from remnic_ci.core.paths import child, join, name_of, parent

_LOCAL = "file://"


def read(sources: Sources) -> Iterator[Package]:
    paths = sources.standalone()
    by_folder = one_per_folder(sources.paths)
    siblings = Siblings({path: _name(sources, path) for path in paths}, dict.fromkeys(paths, False))
    unpacked = _subcharts(sources)
    for path in paths:
        lists = list(filter(sources.exists, [path, child(parent(path), "requirements.yaml")]))
        subcharts = {_name(sources, each): each for each in unpacked.get(parent(path), ())}
        dependencies = []
        for entry in _listed(sources, lists):
            name, repository = entry.text("name"), entry.text("repository")
            target = subcharts.get(name)
            if repository.startswith(_LOCAL):
                target = by_folder.get(join(parent(path), repository.removeprefix(_LOCAL)), target)
            elif not repository:
                target = target or siblings.find(name, path)
            aliases = tuple(filter(None, [entry.text("alias")]))
            dependencies.append(Dependency(name, "runtime", entry.place("name"), target, aliases))
        # These are installed with the chart, listed or not.
        for name, subchart in subcharts.items():
            dependencies.append(Dependency(name, "runtime", FileLine(path, 1), subchart))
        chart = sources.table(path, parse_yaml)
        yield sources.package(
            path,
            chart.text("name"),
            dependencies=dependencies,
            description=chart.text("description"),
            runtimes=[Runtime("kubernetes", chart.text("kubeVersion"))],
            other_files=lists,
        )


def _name(sources: Sources, path: str) -> str:
    name = sources.table(path, parse_yaml).text("name")
    if not name:
        sources.complain(path, 1, "it has no `name`")
    return name


def _subcharts(sources: Sources) -> dict[str, list[str]]:
    """A chart's folder -> the charts that lie unpacked in its charts/."""
    found: dict[str, list[str]] = {}
    for folder, path in one_per_folder(sources.paths).items():
        # Helm passes over those whose names start with `_` or `.`.
        if name_of(parent(folder)) == "charts" and not name_of(folder).startswith(("_", ".")):
            found.setdefault(parent(parent(folder)), []).append(path)
    return found


def _listed(sources: Sources, paths: list[str]) -> Iterator[ManifestTable]:
    for path in paths:
        file = sources.table(path, parse_yaml)
        for entry in file.tables("dependencies"):
            if not entry.text("name"):
                file.complain("dependencies", "a dependency has no `name`")
            yield entry
