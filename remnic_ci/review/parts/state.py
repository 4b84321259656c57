"""STATE.md's checks."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from remnic_ci.decisions.supersession import Supersession
from remnic_ci.review.sides.change import Change
from remnic_ci.rules.checks import Kind
from remnic_ci.rules.finding import Finding, unreadable_file

# Importing the logs' code only where there is a log saves 17 ms.
if TYPE_CHECKING:
    from remnic_ci.decisions.state.compare.comparison import Comparison
    from remnic_ci.decisions.state.model import StateFile


def findings(change: Change, kind: Kind) -> Iterator[Finding]:
    if kind is Kind.STATE:
        for path, error in change.head.state_errors.items():
            yield unreadable_file(path, error)
    for comparison in change.state_comparisons:
        if kind is Kind.STATE and comparison.head.path not in change.head.state_paths:
            continue
        if kind is Kind.CHANGE and comparison.base.text in ("", comparison.head.text):
            continue
        yield from _run(kind, change, comparison)


def _run(kind: Kind, change: Change, comparison: "Comparison") -> Iterator[Finding]:
    from remnic_ci.decisions.state.checks import CHECKS, StateSubject

    base_graph = Supersession([])
    if change.base:
        base_graph = change.base.graph
    subject = StateSubject(
        head=comparison.head,
        graph=change.head.graph,
        base=comparison.base,
        base_graph=base_graph,
        tip=_on_the_tip(change, comparison),
        comparison=comparison,
    )
    return CHECKS.run(kind, subject)


def _on_the_tip(change: Change, comparison: "Comparison") -> "StateFile":
    from remnic_ci.decisions.state.model import empty_file

    if change.tip:
        for file in change.tip.states:
            if file.path == comparison.head.path:
                return file
        # One of the branches has moved it.
        if change.tip.state and not comparison.other_files:
            return change.tip.state
    return empty_file(comparison.head.path)
