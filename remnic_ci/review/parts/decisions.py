"""The checks that hold code to the decisions of both logs."""

from collections.abc import Iterator

from remnic_ci.review.governing.stale_references import stale_references
from remnic_ci.review.sides.change import Change
from remnic_ci.rules.checks import Kind
from remnic_ci.rules.finding import Finding


def findings(change: Change, kind: Kind) -> Iterator[Finding]:
    if kind is Kind.CHANGE:
        yield from stale_references(change)
    # Most logs state no rule, and the engine with its scanners takes 15 ms to import.
    if _states_rules(change):
        from remnic_ci.review.enforcement.checks import CHECKS

        yield from CHECKS.run(kind, change)


def notes(change: Change) -> list[str]:
    if not _states_rules(change):
        return []
    from remnic_ci.review.enforcement import checks

    return checks.notes(change)


def _states_rules(change: Change) -> bool:
    return any(side and side.constraints for side in (change.head, change.base, change.later))
