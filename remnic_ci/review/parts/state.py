"""STATE.md's checks."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from remnic_ci.decisions.supersession import Supersession
from remnic_ci.review.change import Change
from remnic_ci.review.side import Side
from remnic_ci.rules.checks import Kind
from remnic_ci.rules.finding import Finding, unreadable_file

# Importing the logs' code only where there is a log saves 17 ms.
if TYPE_CHECKING:
    from remnic_ci.state.model import StateFile
    from remnic_ci.state.rules import StateSubject


def findings(change: Change, kind: Kind) -> Iterator[Finding]:
    head = change.head
    if kind is Kind.STATE and head.state_error:
        yield unreadable_file(head.state_path, head.state_error)
    if _has_something_to_check(change, kind):
        from remnic_ci.state.rules import CHECKS

        yield from CHECKS.run(kind, _subject(change))


def _has_something_to_check(change: Change, kind: Kind) -> bool:
    if kind is Kind.STATE:
        return change.head.state is not None
    return change.entries is not None and change.entries.base is not change.entries.head


def _subject(change: Change) -> "StateSubject":
    from remnic_ci.state.comparison import Comparison
    from remnic_ci.state.rules import StateSubject

    comparison = change.entries or Comparison(_file_of(None), _file_of(change.head))
    base_graph = Supersession([])
    if change.base:
        base_graph = change.base.graph
    return StateSubject(
        head=comparison.head,
        graph=change.head.graph,
        base=comparison.base,
        base_graph=base_graph,
        tip=_file_of(change.tip),
        comparison=comparison,
    )


def _file_of(side: Side | None) -> "StateFile":
    from remnic_ci.state.model import empty_file

    if side and side.state:
        return side.state
    return empty_file(path="")
