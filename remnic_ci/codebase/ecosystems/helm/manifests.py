"""Helm: Chart.yaml, and the requirements.yaml of older charts."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.manifests.workspaces import Siblings, one_per_folder
from remnic_ci.codebase.manifests.yaml_tables import YamlTable, parse_yaml_table
from remnic_ci.codebase.model import Dependency, FileLine, Package, Runtime
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import child, join, name_of, parent

_LOCAL = "file://"
_OLDER_LIST = "requirements.yaml"


class _Requirement(NamedTuple):
    name: str
    repository: str
    alias: str
    line: int


class _Chart(NamedTuple):
    name: str = ""
    description: str = ""
    kubernetes: str = ""
    requirements: Sequence[_Requirement] = ()


def read(sources: Sources) -> Iterator[Package]:
    charts = _Charts(sources)
    paths = list(filter(sources.stands_alone, sources.paths))
    sources.prefetch(paths)
    names = {path: charts.at(path).name for path in paths}
    siblings = Siblings(names, auxiliary=dict.fromkeys(paths, False))
    for path in paths:
        chart = charts.at(path)
        yield sources.package(
            path,
            chart.name,
            dependencies=charts.dependencies(path, siblings),
            description=chart.description,
            runtimes=[Runtime("kubernetes", chart.kubernetes)],
            other_files=charts.listed_in(path),
        )


class _Charts:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._by_folder = one_per_folder(sources.paths)
        # A chart's folder -> the charts that lie unpacked in its charts/.
        self._subcharts: dict[str, list[str]] = {}
        for folder, path in self._by_folder.items():
            # Helm passes over those whose names start with `_` or `.`.
            if name_of(parent(folder)) == "charts" and not name_of(folder).startswith(("_", ".")):
                self._subcharts.setdefault(parent(parent(folder)), []).append(path)

    def at(self, path: str) -> _Chart:
        return self._sources.parse(path, _parse_chart) or _Chart()

    def listed_in(self, path: str) -> Mapping[str, Sequence[_Requirement]]:
        """A chart's requirements, by the file that lists them."""
        listed = {path: self.at(path).requirements}
        older = child(parent(path), _OLDER_LIST)
        if self._sources.exists(older):
            listed[older] = self._sources.parse(older, _parse_older_list) or ()
        return listed

    def dependencies(self, path: str, siblings: Siblings) -> Iterator[Dependency]:
        subcharts = {self.at(each).name: each for each in self._subcharts.get(parent(path), ())}
        for file, requirements in self.listed_in(path).items():
            for requirement in requirements:
                target = self._local_chart(path, requirement) or subcharts.get(requirement.name)
                if not target and not requirement.repository:
                    target = siblings.find(requirement.name, path)
                aliases = tuple(filter(None, [requirement.alias]))
                place = FileLine(file, requirement.line)
                yield Dependency(requirement.name, "runtime", place, target, aliases)
        # These are installed with the chart, listed or not.
        for name, subchart in subcharts.items():
            yield Dependency(name, "runtime", FileLine(path, 1), subchart)

    def _local_chart(self, path: str, requirement: _Requirement) -> str | None:
        if not requirement.repository.startswith(_LOCAL):
            return None
        return self._by_folder.get(join(parent(path), requirement.repository.removeprefix(_LOCAL)))


def _parse_chart(text: str) -> _Chart:
    chart = parse_yaml_table(text)
    if not chart.text("name"):
        raise Unreadable("it has no `name`")
    return _Chart(
        name=chart.text("name"),
        description=chart.text("description"),
        kubernetes=chart.text("kubeVersion"),
        requirements=_requirements(chart),
    )


def _parse_older_list(text: str) -> list[_Requirement]:
    return _requirements(parse_yaml_table(text))


def _requirements(file: YamlTable) -> list[_Requirement]:
    found = []
    for entry in file.tables("dependencies"):
        name = entry.text("name")
        if not name:
            raise Unreadable("a dependency has no `name`", file.line("dependencies"))
        found.append(
            _Requirement(name, entry.text("repository"), entry.text("alias"), entry.line("name"))
        )
    return found
