"""What a change does to the module map: modules, first and last imports, and new cycles."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from remnic_ci.card.modules import Cut, Module
from remnic_ci.imports.affected import affected_files
from remnic_ci.imports.codebase import CodeBase
from remnic_ci.imports.graph import Link, ModuleGraph
from remnic_ci.imports.model import Import
from remnic_ci.repo.snapshot import FileChange
from remnic_ci.report.model import ModuleChange

_Kind = Literal["module", "import", "cycle"]
_Action = Literal["added", "removed", "changed"]


def module_changes(
    base: CodeBase, head: CodeBase, files: Sequence[FileChange]
) -> list[ModuleChange]:
    comparison = _Comparison(base, head, files)
    return [*comparison.modules(), *comparison.imports(), *comparison.cycles()]


class _Comparison:
    def __init__(self, base: CodeBase, head: CodeBase, files: Sequence[FileChange]) -> None:
        self._base = ModuleGraph(base, base.cut.shared_with(head.cut))
        self._head = ModuleGraph(head, head.cut.shared_with(base.cut))
        affected = affected_files(base, head, files)
        # The links that the affected files make. Other files may make the same ones.
        self._links_before = self._base.links_in(affected.base)
        self._links_after = self._head.links_in(affected.head)
        # The names of the modules that stand on both sides.
        self._new_name = _standing_modules(self._base.cut, self._head.cut, files)
        self._old_name = {new: old for old, new in self._new_name.items()}

    def modules(self) -> Iterator[ModuleChange]:
        for module in self._head.cut.folder_modules():
            old_name = self._old_name.get(module.path)
            if old_name is None:
                yield _module_row("added", module, self._links_after.values())
            elif old_name != module.path:
                yield _row("module", "changed", [old_name, module.path], module.files[0])
        for module in self._base.cut.folder_modules():
            new_name = self._new_name.get(module.path)
            if new_name is None:
                yield _module_row("removed", module, self._links_before.values())
            elif not self._head.cut.modules[new_name].is_folder:
                yield _row("module", "changed", [module.path, new_name], new_name)

    def imports(self) -> Iterator[ModuleChange]:
        """An import has not come or gone just because one side of its file was skipped."""
        for link in self._between_standing(self._links_after.values(), self._old_name):
            if not self._before(link) and not self._base.code.is_skipped(link.imports[0].path):
                yield _import_row("import", "added", [link.source, link.target], link.imports[0])
        for link in self._between_standing(self._links_before.values(), self._new_name):
            source, target = self._new_name[link.source], self._new_name[link.target]
            if (source, target) in self._links_after or target in self._head.links_from(source):
                continue
            if not self._head.code.is_skipped(link.imports[0].path):
                yield _import_row("import", "removed", [source, target], link.imports[0])

    def cycles(self) -> Iterator[ModuleChange]:
        told: set[frozenset[str]] = set()
        for link in self._between_standing(self._links_after.values(), self._old_name):
            if not link.at_runtime or self._before(link, at_runtime=True):
                continue
            way_back = self._head.runtime_path(link.target, link.source)
            if way_back and frozenset(way_back) not in told and not self._was_in_a_cycle(link):
                told.add(frozenset(way_back))
                yield _import_row("cycle", "added", [link.source, *way_back], link.at_runtime[0])

    @staticmethod
    def _between_standing(links: Iterable[Link], standing: dict[str, str]) -> list[Link]:
        kept = [link for link in links if link.source in standing and link.target in standing]
        return sorted(kept, key=lambda link: (link.source, link.target))

    def _before(self, link: Link, at_runtime: bool = False) -> bool:
        """Whether the base had this link. Its whole module is read only if need be."""
        source, target = self._old_name[link.source], self._old_name[link.target]

        def counts(old: Link | None) -> bool:
            return old is not None and (bool(old.at_runtime) or not at_runtime)

        if counts(self._links_before.get((source, target))):
            return True
        return counts(self._base.links_from(source).get(target))

    def _was_in_a_cycle(self, link: Link) -> bool:
        """A shortcut through an old tangle is no news."""
        source, target = self._old_name[link.source], self._old_name[link.target]
        return bool(
            self._base.runtime_path(source, target) and self._base.runtime_path(target, source)
        )


def _standing_modules(base: Cut, head: Cut, files: Sequence[FileChange]) -> dict[str, str]:
    """Base name -> head name. A module is renamed if at least half its files went to a new one."""
    names = {path: path for path in base.modules.keys() & head.modules.keys()}
    taken = set(names)
    moves: Counter[tuple[str, str]] = Counter()
    for change in files:
        old, new = base.module_of(change.old or ""), head.module_of(change.new or "")
        if old and new and old not in names and new not in taken:
            moves[old, new] += 1
    for old in sorted(base.modules.keys() - names.keys()):
        # `db.py` became the folder `db`.
        folder = old.rpartition(".")[0]
        if not base.modules[old].is_folder and folder in head.modules and folder not in taken:
            names[old] = folder
            taken.add(folder)
    for (old, new), count in moves.most_common():
        if old not in names and new not in taken and count * 2 >= len(base.modules[old].files):
            names[old] = new
            taken.add(new)
    return names


def _row(
    kind: _Kind, action: _Action, modules: list[str], path: str, line: int = 1
) -> ModuleChange:
    return ModuleChange(
        kind=kind,
        action=action,
        subject=" -> ".join(modules),
        path=path,
        line=line,
        modules=modules,
        imports=[],
        imported_by=[],
    )


def _import_row(kind: _Kind, action: _Action, modules: list[str], found: Import) -> ModuleChange:
    return _row(kind, action, modules, found.path, found.line)


def _module_row(action: _Action, module: Module, links: Iterable[Link]) -> ModuleChange:
    row = _row("module", action, [module.path], module.files[0])
    for link in sorted(links, key=lambda link: (link.source, link.target)):
        if link.source == module.path:
            row["imports"].append(link.target)
        elif link.target == module.path:
            row["imported_by"].append(link.source)
    return row
