"""What a change does to the module map: modules, first and last imports, and new cycles."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Literal

from remnic_ci.codebase.files.modules import Cut, Module
from remnic_ci.codebase.files.source_files import language_of
from remnic_ci.codebase.imports.affected import affected_files
from remnic_ci.codebase.imports.codebase import CodeBase, configured_language
from remnic_ci.codebase.imports.graph import ModuleGraph, ModuleLink
from remnic_ci.codebase.imports.model import Import
from remnic_ci.core.paths import parent, with_ancestors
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
        # The changed files that configure a resolver, each with its language.
        self._configuration = {
            path: language
            for change in files
            for path in change
            if path and (language := configured_language(path))
        }
        affected = affected_files(base, head, files)
        # The links that the affected files make. Other files may make the same ones.
        self._links_before = self._base.links_in(affected.base)
        self._links_after = self._head.links_in(affected.head)
        # The names of the modules that stand on both sides.
        self._new_name = _standing_modules(self._base.cut, self._head.cut, files)
        self._old_name = {new: old for old, new in self._new_name.items()}

    def modules(self) -> Iterator[ModuleChange]:
        base, head = self._base.cut, self._head.cut
        added = _one_sided(head, base, self._old_name)
        yield from _module_rows("added", added, self._links_after.values())
        removed = _one_sided(base, head, self._new_name)
        yield from _module_rows("removed", removed, self._links_before.values())
        for old, new in sorted(self._new_name.items()):
            if old != new and (base.modules[old].is_folder or head.modules[new].is_folder):
                yield _row("module", "changed", [old, new], head.modules[new])

    def imports(self) -> Iterator[ModuleChange]:
        for link in _between_standing(self._links_after.values(), self._old_name):
            if not self._before(link) and self._would_show(self._base, link):
                yield _row("import", "added", [link.source, link.target], link.imports[0])
        for link in _between_standing(self._links_before.values(), self._new_name):
            source, target = self._new_name[link.source], self._new_name[link.target]
            if (source, target) in self._links_after or target in self._head.links_from(source):
                continue
            if self._would_show(self._head, link):
                yield _row("import", "removed", [source, target], link.imports[0])

    def cycles(self) -> Iterator[ModuleChange]:
        told: set[frozenset[str]] = set()
        for link in _between_standing(self._links_after.values(), self._old_name):
            if not link.at_runtime or self._before(link, at_runtime=True):
                continue
            if not self._would_show(self._base, link):
                continue
            way_back = self._head.runtime_path(link.target, link.source)
            if way_back and frozenset(way_back) not in told and not self._was_in_a_cycle(link):
                told.add(frozenset(way_back))
                yield _row("cycle", "added", [link.source, *way_back], link.at_runtime[0])

    def _before(self, link: ModuleLink, at_runtime: bool = False) -> bool:
        """Whether the base had this link. Its whole module is read only if need be."""
        source, target = self._old_name[link.source], self._old_name[link.target]

        def counts(old: ModuleLink | None) -> bool:
            return old is not None and (bool(old.at_runtime) or not at_runtime)

        if counts(self._links_before.get((source, target))):
            return True
        return counts(self._base.links_from(source).get(target))

    def _would_show(self, side: ModuleGraph, link: ModuleLink) -> bool:
        """An import has not come or gone just because one side of a file cannot be read."""
        path = link.imports[0].path
        if side.code.why_skipped(path):
            return False
        broken = {problem.path for problem in side.code.card.problems}
        return not any(
            language == language_of(path) and (file in broken or side.code.why_skipped(file))
            for file, language in self._configuration.items()
        )

    def _was_in_a_cycle(self, link: ModuleLink) -> bool:
        """A shortcut through an old tangle is no news."""
        source, target = self._old_name[link.source], self._old_name[link.target]
        return bool(
            self._base.runtime_path(source, target) and self._base.runtime_path(target, source)
        )


def _between_standing(links: Iterable[ModuleLink], standing: Collection[str]) -> list[ModuleLink]:
    kept = [link for link in links if link.source in standing and link.target in standing]
    return sorted(kept, key=lambda link: (link.source, link.target))


def _standing_modules(base: Cut, head: Cut, files: Sequence[FileChange]) -> dict[str, str]:
    """Base name -> head name. Renamed means that half the files of both are the same ones."""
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
        size = max(len(base.modules[old].files), len(head.modules[new].files))
        if old not in names and new not in taken and count * 2 >= size:
            names[old] = new
            taken.add(new)
    return names


def _one_sided(cut: Cut, other: Cut, standing: Collection[str]) -> dict[str, list[Module]]:
    """The folders that only `cut` has, each with the modules that it is.

    A folder of single-file modules counts too, unless it is a package: the card reports those.
    """
    if len(standing) == len(cut.modules):
        return {}
    # No news: a folder that both sides have, that files moved into, or that has folder modules.
    on_both_sides = with_ancestors(map(parent, other.modules))
    above_modules = with_ancestors(parent(module.path) for module in cut.folder_modules())
    known = {"", *map(parent, standing), *on_both_sides, *above_modules}
    other_packages = {"", *(source.package.folder for source in other.sources)}
    found: dict[str, list[Module]] = {}
    for module in cut.modules.values():
        if module.path in standing or module.path in on_both_sides:
            continue
        folder = parent(module.path)
        if module.is_folder:
            found.setdefault(module.path, []).append(module)
        elif module.package in other_packages and folder not in known:
            found.setdefault(folder, []).append(module)
    return found


def _row(kind: _Kind, action: _Action, modules: list[str], at: Import | Module) -> ModuleChange:
    path, line = (at.path, at.line) if isinstance(at, Import) else (at.files[0], 1)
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


def _module_rows(
    action: _Action, folders: dict[str, list[Module]], links: Iterable[ModuleLink]
) -> list[ModuleChange]:
    folder_of = {module.path: folder for folder in folders for module in folders[folder]}
    rows = {folder: _row("module", action, [folder], folders[folder][0]) for folder in folders}
    edges = {
        (folder_of.get(link.source, link.source), folder_of.get(link.target, link.target))
        for link in links
    }
    for source, target in sorted(edges):
        if source in rows and source != target:
            rows[source]["imports"].append(target)
        if target in rows and source != target:
            rows[target]["imported_by"].append(source)
    return list(rows.values())
