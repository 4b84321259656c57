"""The paths that decisions refer to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from remnic_ci.core.paths import ancestors, is_glob, join, matcher
from remnic_ci.decisions.model import Decision
from remnic_ci.review.change import Change
from remnic_ci.rules.decision import DECISION_STALE_REF
from remnic_ci.rules.finding import Finding
from remnic_ci.text.phrases import quote


class PathRef(NamedTuple):
    written: str
    path: str
    symbol: str
    line: int


def path_refs(decision: Decision) -> Iterator[PathRef]:
    for written, line in decision.refs:
        # In `src/C#/a.cs` the # is part of a folder's name.
        place, symbol, *_ = [*re.split(r"#(?![^#]*/)", written.strip(), maxsplit=1), ""]
        path = join("", re.sub(r":\d+(?:-\d+)?$", "", place).lstrip("/"))
        # `#L12` is a line, and `#intro` after a document is an anchor.
        is_anchor = re.fullmatch(r"L\d+(?:-L?\d+)?", symbol) or path.endswith((".md", ".html"))
        if path and "://" not in written:
            yield PathRef(written, path, "" if is_anchor else symbol, line)


class FileIndex:
    """Files, by themselves and by each folder above them."""

    def __init__(self, files: Iterable[str]) -> None:
        self._under: dict[str, set[str]] = defaultdict(set)
        for file in files:
            for place in (file, *ancestors(file)):
                self._under[place].add(file)

    def matching(self, pattern: str) -> set[str]:
        """The files that a path, folder or glob covers, on whole segments."""
        if pattern in self._under or not is_glob(pattern):
            return self._under.get(pattern, set())
        # Brackets are literal, as in the route `app/[id]/**`.
        pattern = pattern.replace("[", "[[]")
        matches = matcher([pattern] if "/" in pattern else [f"**/{pattern}"])
        return {
            file
            for place, files in self._under.items()
            if place and matches(place)
            for file in files
        }


def stale_references(change: Change) -> Iterator[Finding]:
    head = change.head
    gone = FileIndex(old for old, new in change.files if old and old != new)
    for decision in (decision for decision in head.graph.decisions if decision.active):
        for ref in path_refs(decision):
            lost = gone.matching(ref.path)
            if not lost or head.has(ref.path):
                continue
            if is_glob(ref.path) and FileIndex(head.snapshot.paths()).matching(ref.path):
                continue
            new_path = _new_place(ref.path, lost, change)
            fate = f"renames to {quote(new_path, 200)}" if new_path else "removes"
            hint = (
                "Update the reference."
                if new_path
                else "Drop the reference, or retire the decision."
            )
            message = (
                f"{decision.id} refers to {quote(ref.written, 200)}, which this change {fate}."
            )
            yield decision.finding(DECISION_STALE_REF, ref.line, message, hint, ref.path)


def _new_place(path: str, lost: set[str], change: Change) -> str:
    """Where most of the files under a path went."""
    places: Counter[str] = Counter()
    for old in sorted(lost & change.renames.keys()):
        new, below = change.renames[old], old.removeprefix(path)
        places[new.removesuffix(below) if new.endswith(below) else new.rpartition("/")[0]] += 1
    return places.most_common(1)[0][0] if places else ""
