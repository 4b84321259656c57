"""`decision-stale-ref`: a change takes away a file that a decision refers to."""

from collections import Counter
from collections.abc import Iterator

from remnic_ci.core.paths import is_glob, parent
from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.model import Decision
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.references import FileIndex, PathRef, path_refs
from remnic_ci.rules.decision import DECISION_STALE_REF
from remnic_ci.rules.finding import Finding

_LONGEST_PATH = 200


def stale_references(change: Change) -> Iterator[Finding]:
    head = change.head
    gone_files = [old for old, new in change.files if old and old != new]
    if not gone_files:
        return
    gone = FileIndex(gone_files)
    for decision in head.graph.decisions:
        if not decision.active:
            continue
        for ref in path_refs(decision):
            lost = gone.matching(ref.path)
            if not lost or head.has(ref.path):
                continue
            if not is_glob(ref.path) or not head.file_index.matching(ref.path):
                yield _stale(decision, ref, _new_place(ref.path, lost, change))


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
