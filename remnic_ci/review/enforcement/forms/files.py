"""Holding a repository to the rules about which files it has, and where."""

import glob
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from functools import cache, cached_property
from posixpath import splitext
from typing import TypeVar

from remnic_ci.codebase.model import FileLine
from remnic_ci.core.grouping import grouped
from remnic_ci.core.paths import child, is_glob, join, matcher, name_of, parent, with_ancestors
from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.forms.files import OWN_NAME, Accompanied, FileForm, Placed
from remnic_ci.decisions.forms.lists import spelled
from remnic_ci.review.enforcement.checker import (
    LONGEST_NAME,
    Among,
    Checker,
    Problem,
    Violation,
    matches_nothing,
)
from remnic_ci.review.enforcement.index.contents import contents_of
from remnic_ci.review.enforcement.index.file_names import ANY_FILE, FileNames
from remnic_ci.review.enforcement.index.uses import CodeIndex
from remnic_ci.review.enforcement.misnamed import corrected_path
from remnic_ci.review.sides.side import Side

OwnForm = TypeVar("OwnForm", bound=FileForm)


class _FileChecker(Checker[OwnForm]):
    def __init__(self, index: CodeIndex, form: OwnForm) -> None:
        super().__init__(index, form)
        self._named = FileNames(index, form.subjects, ANY_FILE)

    def files(self) -> list[str]:
        return self._narrowed(self._named.files())

    def limits(self, path: str) -> bool:
        return self._named.bear_on(path)

    def _narrowed(self, paths: list[str]) -> list[str]:
        paths = [path for path in paths if not self.exceptions.covers(path)]
        return contents_of(self.index).narrowed(paths, self.form, tests=True)


class PlaceChecker(_FileChecker[Placed]):
    def __init__(self, index: CodeIndex, form: Placed) -> None:
        super().__init__(index, form)
        self._places = FileNames(index, form.places)

    def find(self, among: Among) -> Iterator[Violation]:
        paths = self._named.files(among) + ([] if self.form.containing else self._named.links())
        deed, remedy = "exists", "Remove the file"
        if self.form.places:
            deed, remedy = f"lies outside {spelled(self.form.places)}", "Move the file"
        for path in self._narrowed([path for path in paths if not self._places.covers(path)]):
            holding = " and holds that text" if self.form.containing else ""
            words = f"{quote(path, LONGEST_NAME)} {deed}{holding}"
            yield Violation(path, "place", FileLine(path, 1), words, remedy)

    def problems(self, record: str = "") -> Iterator[Problem]:
        """A place may be one that no file has needed yet, unless it looks mistyped."""
        for place in self._places.names:
            if place.exists:
                continue
            path = place.selector.path
            deeper = (each for each in self.index.folders.near(path) if each.endswith(f"/{path}"))
            if guess := corrected_path(self.index, path) or min(deeper, default=None):
                yield matches_nothing(place.name, guess)


class CompanionChecker(_FileChecker[Accompanied]):
    def files(self) -> list[str]:
        if self.form.is_about_files:
            return [path for path in super().files() if not self._is_a_companion(path)]
        return super().files()

    def find(self, among: Among) -> Iterator[Violation]:
        tree = self.index.side.cache.call(_Tree, self.index.side)
        for owner, folder, name in self._owners():
            for choice in self.form.companions:
                if not any(tree.has(folder, pattern, name) for pattern in choice):
                    wanted = tuple(pattern.replace(OWN_NAME, name) for pattern in choice)
                    deed = f"{quote(owner, LONGEST_NAME)} has no {spelled(wanted, 'or')}"
                    target = "\n".join(("has no", *choice))
                    yield Violation(owner, target, FileLine(owner, 1), deed, "Add it", lacks=True)

    def problems(self, record: str = "") -> Iterator[Problem]:
        if self.form.is_about_files or self._folders:
            return
        for name in self._named.names:
            if name.files and (splitext(name.name)[1] or not name.selector.is_glob):
                problem = f"{quote(name.name)} matches files, and the rule is about folders"
                hint = f"Name their folders, or use `{OWN_NAME}` in what each file must have."
                yield Problem(problem, hint, f"name {name.name}")

    def is_served_by(self, path: str) -> bool:
        """Whether it is what some file or folder must have, by that very name."""
        return any(
            join(folder, pattern.replace(OWN_NAME, name)).lstrip("/") == path
            for _, folder, name in self._owners()
            for choice in self.form.companions
            for pattern in choice
        )

    def _owners(self) -> Iterator[tuple[str, str, str]]:
        """Each with the folder in which to look, and its name less the last extension."""
        if self.form.is_about_files:
            return ((path, parent(path), splitext(name_of(path))[0]) for path in self.files())
        return ((folder or ".", folder, "") for folder in self._folders)

    @cached_property
    def _folders(self) -> list[str]:
        folders = {folder for name in self._named.names for folder in name.folders}
        if self.form.containing:
            folders &= with_ancestors(map(parent, self.files()))
        return sorted(folder for folder in folders if not self.exceptions.covers(folder))

    @cached_property
    def _is_a_companion(self) -> Callable[[str], bool]:
        globs = []
        for pattern in (pattern for choice in self.form.companions for pattern in choice):
            path = join("", pattern.replace(OWN_NAME, "*")).replace("../", "")
            globs.append(path[1:] if path.startswith("/") else f"**/{path}")
        return matcher(globs)


class _Tree:
    """Looks a glob up one segment at a time, since each file asks for a glob of its own."""

    def __init__(self, side: Side) -> None:
        self._side, self._snapshot = side, side.snapshot
        self._entries = cache(self._find_entries)

    def has(self, folder: str, pattern: str, own_name: str) -> bool:
        if self._side.has(join(folder, pattern.replace(OWN_NAME, own_name)).lstrip("/")):
            return True
        places = ["" if pattern.startswith("/") else folder]
        at_any_depth = False
        for segment in filter(None, pattern.replace("\\", "/").split("/")):
            if segment in (".", ".."):
                places = [join(place, segment) for place in places]
            elif segment != "**":
                tables = (self._entries(place, at_any_depth) for place in set(places))
                places = [path for table in tables for path in _named(table, segment, own_name)]
            at_any_depth = segment == "**"
        return bool(places)

    @cached_property
    def _others(self) -> dict[str, list[str]]:
        """What each folder holds that is no plain file."""
        snapshot = self._snapshot
        paths = {*with_ancestors(snapshot.folders), *snapshot.links, *snapshot.submodules}
        return grouped(paths - {""}, parent)

    def _find_entries(self, folder: str, at_any_depth: bool) -> dict[str, list[str]]:
        """The paths of the files and folders in it, by name."""
        paths, waiting = [], [folder]
        for place in waiting:  # The list grows as it is walked.
            others = self._others.get(place, [])
            paths += [child(place, name) for name in self._snapshot.folders.get(place, ())] + others
            if at_any_depth:
                waiting += others
        return grouped(paths, name_of)


def _named(entries: dict[str, list[str]], segment: str, own_name: str) -> list[str]:
    literal = segment.replace(OWN_NAME, own_name)
    if literal in entries or not is_glob(segment.replace(OWN_NAME, "")):
        return entries.get(literal, [])
    pattern = segment.replace(OWN_NAME, glob.escape(own_name))
    clue = own_name if OWN_NAME in segment else ""
    names = [name for name in entries if clue in name and fnmatchcase(name, pattern)]
    return [path for name in names for path in entries[name]]
