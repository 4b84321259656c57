"""The checks that hold code to the decisions of both logs."""

from collections.abc import Iterator

from remnic_ci.review.change import Change
from remnic_ci.review.constraints import check_constraints
from remnic_ci.review.references import stale_references
from remnic_ci.rules.checks import Checks, Kind
from remnic_ci.rules.finding import Finding

CHECKS = Checks[Change]()
CHECKS.about_state(check_constraints)
CHECKS.about_change(stale_references)


def findings(change: Change, kind: Kind) -> Iterator[Finding]:
    return CHECKS.run(kind, change)
