"""References that name nothing, and what they probably meant."""

import difflib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import takewhile
from pathlib import PurePosixPath

from remnic_ci.core.paths import ancestors, is_glob, join, name_of, parent
from remnic_ci.core.text.phrases import plural, quote
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.references import path_of
from remnic_ci.review.sides.side import Side

# Finding the nearest path is slow, and more notes than this would not be read.
_MOST_NOTES = 10
_LONGEST_PATH = 200
# Just enough for `pya` to be near `pay`.
_LEAST_LIKENESS = 0.65


def reference_notes(side: Side, references: Iterable[str]) -> list[str]:
    """For a writer to remark: a sentence for each of its references that names nothing."""
    places = Places(side)
    return [places.note(written) for written in references if places.lack(written)]


def added_reference_notes(change: Change) -> Iterator[str]:
    """The same, for the references that a change adds."""
    if change.base is None:
        return
    had = {new: {ref.text for ref in old.refs} for old, new in change.decisions.items()}
    places = Places(change.head)
    unknown = []
    for decision in change.head.graph.decisions:
        for ref in decision.refs:
            is_new = ref.text not in had.get(decision, ())
            if decision.active and is_new and places.lack(ref.text):
                unknown.append((decision, ref))
    for decision, ref in unknown[:_MOST_NOTES]:
        yield f"{decision.id}: {places.note(ref.text)}"
    if rest := unknown[_MOST_NOTES:]:
        yield f"No existing path was found for {plural(len(rest), 'other new reference')}."


class Places:
    """The files, folders and packages that a reference can name."""

    def __init__(self, side: Side) -> None:
        self._side = side

    def lack(self, written: str) -> bool:
        path = path_of(written)
        if not path or self._side.has(path) or path in self._packages:
            return False
        if is_glob(path):
            return not self._side.file_index.matching(path)
        if "/" in written or "." in written:
            return True
        # A plain word may name a feature or a team, unless it is nearly a folder or a package.
        return self.nearest(path) is not None

    def note(self, written: str) -> str:
        note = f"{quote(written, _LONGEST_PATH)} names no existing path."
        if nearest := self.nearest(path_of(written)):
            note += f" The nearest is {quote(nearest, _LONGEST_PATH)}."
        return note

    def nearest(self, path: str) -> str | None:
        """A package or path spelled nearly the same, or a file of that name in another folder."""
        segments = list(takewhile(lambda name: not is_glob(name), path[:_LONGEST_PATH].split("/")))
        wanted = "/".join(segments)
        respelled = self._respelled(segments)
        candidates = [respelled, *self._by_name.get(name_of(wanted), ()), *self._packages]
        return _closest(wanted, candidates) or respelled or None

    def _respelled(self, segments: list[str]) -> str:
        """Go down from the root by the closest name, as far as there is one."""
        place = ""
        for segment in segments:
            child = _closest(segment, self._children.get(place, ()))
            if child is None:
                break
            place = join(place, child)
        return place

    @cached_property
    def _packages(self) -> set[str]:
        if self._side.card is None:
            return set()
        return {package.name for package in self._side.card.packages.values() if package.name}

    @cached_property
    def _children(self) -> dict[str, set[str]]:
        children: dict[str, set[str]] = defaultdict(set)
        for folder, names in self._side.snapshot.folders.items():
            children[folder].update(names)
            for place in filter(None, (folder, *ancestors(folder))):
                children[parent(place)].add(name_of(place))
        return children

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name = defaultdict(list)
        for folder, names in self._children.items():
            for name in names:
                by_name[name].append(join(folder, name))
        return by_name


def _closest(wanted: str, choices: Iterable[str]) -> str | None:
    """Neither case nor a shared extension counts: `tracing.py` is not near `version.py`."""
    extension = PurePosixPath(wanted.lower()).suffix
    by_stem = {choice.lower().removesuffix(extension): choice for choice in sorted(choices)}
    stem = wanted.lower().removesuffix(extension)
    for match in difflib.get_close_matches(stem, by_stem, n=1, cutoff=_LEAST_LIKENESS):
        return by_stem[match]
    return None
