"""What became of the base's files, packages, imports and the names in its rules."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import takewhile
from posixpath import commonpath
from typing import TypeVar, cast

from remnic_ci.codebase.catalogue import LANGUAGES
from remnic_ci.codebase.model import Package
from remnic_ci.core.grouping import grouped
from remnic_ci.core.paths import ancestors, is_glob, name_of, nearest_folder, parent
from remnic_ci.review.enforcement.index.selectors import selector_of
from remnic_ci.review.enforcement.index.uses import (
    End,
    Library,
    Source,
    Use,
    index_of,
    separator_in,
)
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.renames import moved_files
from remnic_ci.review.sides.side import Side

SameEnd = TypeVar("SameEnd", bound=End)


class Renames:
    def __init__(self, change: Change, base: Side) -> None:
        self._change = change
        self._before, self._now = index_of(base), index_of(change.head)
        self._old_uses_of = cache(self._index_old_uses)

    def successor(self, old: SameEnd) -> SameEnd:
        return cast(SameEnd, self._successors.get(old, old))

    def predecessor(self, new: SameEnd) -> SameEnd:
        return cast(SameEnd, self._predecessors.get(new, new))

    def old_path(self, path: str) -> str:
        """Of a file, a folder or a manifest."""
        return self._old_manifests.get(path) or self.predecessor(path)

    def new_name(self, name: str) -> str:
        """What a name in one of the base's rules has become."""
        return _followed(name, self._new_names)

    def old_name(self, name: str) -> str:
        return _followed(name, self._old_names)

    def earlier_uses(self, use: Use) -> Iterator[Use]:
        """Those of the base that became this one."""
        old_uses = self._old_uses_of(use.source)
        yield from old_uses.by_new_target.get(use.target, ())
        language = isinstance(use.target, str) and self._now.code.files.get(use.target)
        if language and LANGUAGES[language].declares_namespaces:
            # `web.*` had `web.Page` too, so spelling it out adds nothing.
            yield from old_uses.by_new_target.get(parent(str(use.target)), ())
        yield from filter(self._is_merely_rerouted, old_uses.by_spelling.get(_spelling(use), ()))

    def earlier_library_imports(self, source: Source) -> list[Use]:
        return self._old_uses_of(source).of_libraries

    def is_new_name(self, name: str) -> bool:
        """Whether it stands for a part of the head, and for nothing in the base."""
        was_here = selector_of(self._before, name).matches_something_here
        return not was_here and selector_of(self._now, name).matches_something_here

    def _new_rule_names(self) -> dict[str, str]:
        """`shop.db` -> `shop.store`, if what the one covered has moved to the other."""
        arrived = filter(self.is_new_name, _rule_names(self._now.side))
        candidates = [selector_of(self._now, name) for name in arrived]
        new_names = {}
        for name in _rule_names(self._before.side):
            if not self._is_gone(name):
                continue
            files = selector_of(self._before, name).files
            moved = [self._successors[path] for path in files if path in self._successors]
            heirs = [heir for heir in candidates if moved and all(map(heir.member_of, moved))]
            if heirs:
                new_names[name] = min(heirs, key=lambda heir: len(heir.files)).name
            elif place := self._new_place(name):
                new_names[name] = place
        return new_names

    def _is_gone(self, name: str) -> bool:
        """A folder is gone with its source, though a README may stay behind."""
        now = selector_of(self._now, name)
        if now.files:
            return False
        return not now.matches_something_here or bool(selector_of(self._before, name).files)

    def _new_place(self, name: str) -> str | None:
        """As a path, for a name that no rule of the head has followed."""
        separator = separator_in(name)
        parts = name.split(separator)
        fixed = list(takewhile(lambda part: not is_glob(part), parts))
        start = separator.join(fixed)
        files = selector_of(self._before, start).files if start and self._is_gone(start) else []
        if not files:
            return None
        common = commonpath(files)
        named = (place for place in (common, *ancestors(common)) if name_of(place) == fixed[-1])
        place = self._destinations.get(next(named, common))
        return place and "/".join([place, *parts[len(fixed) :]])

    @cached_property
    def _destinations(self) -> dict[str, str]:
        return moved_files(self._change.files, still_there=lambda _place: False)

    def _is_merely_rerouted(self, old: Use) -> bool:
        """As when `db.py` is split up. But `from web import a` is not `from web import b`."""
        is_still_there = isinstance(old.target, str) and self._now.side.has(old.target)
        # A package can be read from more files than its manifest, so any may be touched.
        is_touched = isinstance(old.source, Package) or old.source in self._change.paths
        return not (is_still_there and is_touched)

    def _index_old_uses(self, source: Source) -> "_OldUses":
        return _OldUses(list(self._before.uses_by(self.predecessor(source))), self)

    @cached_property
    def _successors(self) -> dict[End, Source]:
        """What the head has for each moved file, for its folder, and for each package."""
        change = self._change
        found: dict[End, Source] = {}
        found.update(moved_files(change.files, change.head.has).items())
        old_packages, new_packages = self._before.code.card.packages, self._now.code.card.packages
        for manifest, package in old_packages.items():
            if successor := new_packages.get(change.packages.get(manifest, manifest)):
                found[package] = successor
        return found

    @cached_property
    def _new_names(self) -> dict[str, str]:
        return self._change.new_names | self._new_rule_names()

    @cached_property
    def _old_names(self) -> dict[str, str]:
        """What moves into a folder that was there is not renamed."""
        return {new: old for old, new in self._new_names.items() if not self._before.has(new)}

    @cached_property
    def _old_manifests(self) -> dict[str, str]:
        return {new: old for old, new in self._change.packages.items()}

    @cached_property
    def _predecessors(self) -> dict[End, End]:
        return {new: old for old, new in self._successors.items()}


class _OldUses:
    """Those of one file or package. A generated file can have thousands, hence the index."""

    def __init__(self, uses: list[Use], renames: Renames) -> None:
        self.by_new_target = grouped(uses, lambda use: renames.successor(use.target))
        self.by_spelling = grouped(uses, _spelling)
        self.of_libraries = [use for use in uses if isinstance(use.target, Library)]


def _spelling(use: Use) -> str:
    """To NuGet, as to other registries, the case of a name does not matter."""
    return use.written.lower() if isinstance(use.source, Package) else use.written


def _followed(name: str, other_names: dict[str, str]) -> str:
    """A glob follows the folder that it starts with."""
    start = nearest_folder(name, other_names)
    return other_names[start] + name.removeprefix(start) if start else name


def _rule_names(side: Side) -> list[str]:
    forms = [constraint.form for constraint in side.constraints if constraint.form]
    return sorted({name for form in forms for name in form.names()})
