"""STATE.md's checks."""

from collections.abc import Iterator

from remnic_ci.review.change import Change
from remnic_ci.rules.checks import Kind
from remnic_ci.rules.finding import Finding, unreadable_file


def findings(change: Change, kind: Kind) -> Iterator[Finding]:
    head, base = change.head, change.base
    if kind is Kind.CHANGE:
        if base and base.state is not head.state and change.entries:
            yield from change.entries.findings(base.graph, head.graph)
        return
    if head.state_error:
        yield unreadable_file(head.state_path, head.state_error)
    if head.state:
        from remnic_ci.state.rules.entries import check_numbers, check_state

        older, tip = (side.state if side else None for side in (base, change.tip))
        yield from check_state(head.state, head.graph, older, tip)
        for finding, keeper in check_numbers(head.state, older, tip):
            yield finding.shared_with(keeper)
