"""The imports between modules. A module's files are read when it is first asked about."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from remnic_ci.codebase.files.modules import Cut
from remnic_ci.codebase.imports.codebase import CodeBase
from remnic_ci.codebase.imports.model import Import
from remnic_ci.core.graphs import shortest_path


class ModuleLink(NamedTuple):
    """All the imports from one module to another."""

    source: str
    target: str
    imports: list[Import]

    @property
    def at_runtime(self) -> list[Import]:
        return [found for found in self.imports if not found.type_only]


class ModuleGraph:
    def __init__(self, code: CodeBase, cut: Cut) -> None:
        self.code = code
        self.cut = cut
        self.links_from = cache(self._links_from)

    def links_in(self, paths: Iterable[str]) -> dict[tuple[str, str], ModuleLink]:
        """The links that these files make, by source and target."""
        links: dict[tuple[str, str], ModuleLink] = {}
        for found in self.code.imports_of(paths):
            source = self.cut.module_of(found.path)
            target = self.cut.module_of(found.target or "")
            if source and target and source != target:
                link = links.setdefault((source, target), ModuleLink(source, target, imports=[]))
                link.imports.append(found)
        return links

    def _links_from(self, module: str) -> dict[str, ModuleLink]:
        """By target."""
        links = self.links_in(self.cut.modules[module].files)
        return {link.target: link for link in links.values()}

    def prefetch(self, modules: Iterable[str]) -> None:
        self.code.prefetch(path for module in modules for path in self.cut.modules[module].files)

    def runtime_path(self, start: str, goal: str) -> list[str]:
        """The fewest modules through which one imports another at runtime, or none."""
        fetched: set[str] = set()
        reached = {start}

        def targets_of(module: str) -> list[str]:
            # In a partial clone each fetch is a request, so a whole step is fetched at once.
            if module not in fetched:
                self.prefetch(reached - fetched)
                fetched.update(reached)
            targets = [link.target for link in self.links_from(module).values() if link.at_runtime]
            reached.update(targets)
            return targets

        return shortest_path(start, goal, targets_of)
