"""The paths that decisions refer to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from remnic_ci.core.paths import ancestors, is_glob, join, matcher, parent
from remnic_ci.decisions.model import Decision
from remnic_ci.review.change import Change
from remnic_ci.review.side import Side
from remnic_ci.rules.decision import DECISION_STALE_REF
from remnic_ci.rules.finding import Finding
from remnic_ci.text.phrases import quote

_LONGEST_PATH = 200


class PathRef(NamedTuple):
    written: str
    path: str
    symbol: str
    line: int


def path_refs(decision: Decision) -> Iterator[PathRef]:
    for written, line in decision.refs:
        place, symbol = _split_at_hash(written.strip())
        without_lines = re.sub(r":\d+(?:-\d+)?$", "", place)
        path = join("", without_lines.lstrip("/"))
        # `#L12` is a line, and `#intro` after a document is an anchor.
        if re.fullmatch(r"L\d+(?:-L?\d+)?", symbol) or path.endswith((".md", ".html")):
            symbol = ""
        if path and "://" not in written:
            yield PathRef(written, path, symbol, line)


def _split_at_hash(reference: str) -> tuple[str, str]:
    # In `src/C#/a.cs` the # is part of a folder's name.
    if found := re.search(r"#(?![^#]*/)", reference):
        return reference[: found.start()], reference[found.end() :]
    return reference, ""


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
        if "/" not in pattern:
            pattern = f"**/{pattern}"
        matches = matcher([pattern])
        found: set[str] = set()
        for place, files in self._under.items():
            if place and matches(place):
                found |= files
        return found


def stale_references(change: Change) -> Iterator[Finding]:
    gone = FileIndex(old for old, new in change.files if old and old != new)
    for decision in change.head.graph.decisions:
        if not decision.active:
            continue
        for ref in path_refs(decision):
            lost = gone.matching(ref.path)
            if lost and not _still_matches(ref.path, change.head):
                yield _stale(decision, ref, _new_place(ref.path, lost, change))


def _still_matches(path: str, head: Side) -> bool:
    if head.has(path):
        return True
    return is_glob(path) and bool(FileIndex(head.snapshot.paths()).matching(path))


def _stale(decision: Decision, ref: PathRef, new_path: str) -> Finding:
    fate, hint = "removes", "Drop the reference, or retire the decision."
    if new_path:
        fate, hint = f"renames to {quote(new_path, _LONGEST_PATH)}", "Update the reference."
    written = quote(ref.written, _LONGEST_PATH)
    message = f"{decision.id} refers to {written}, which this change {fate}."
    return decision.finding(DECISION_STALE_REF, ref.line, message, hint, ref.path)


def _new_place(path: str, lost: set[str], change: Change) -> str:
    """Where most of the files under a path went."""
    places: Counter[str] = Counter()
    for old in sorted(lost & change.renames.keys()):
        new, below = change.renames[old], old.removeprefix(path)
        if new.endswith(below):
            places[new.removesuffix(below)] += 1
        else:
            places[parent(new)] += 1
    return max(places, key=places.__getitem__, default="")
