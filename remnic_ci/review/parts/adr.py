"""The decision records' checks."""

from collections.abc import Iterator

from remnic_ci.config.settings import ADR_STRICT
from remnic_ci.review.change import Change
from remnic_ci.rules.checks import Kind
from remnic_ci.rules.finding import Finding


def findings(change: Change, kind: Kind) -> Iterator[Finding]:
    head, base = change.head, change.base
    if kind is Kind.STATE and head.records:
        from remnic_ci.adr.rules.log import check_ids, check_records

        strict = head.config[ADR_STRICT]
        yield from check_records(
            head.records, head.graph, head.snapshot.__contains__, strict=strict
        )
        for finding, keeper in check_ids(head.records, change.records, change.landed_records):
            yield finding.shared_with(keeper)
    if kind is Kind.CHANGE and base and base.records:
        from remnic_ci.adr.rules.changes import check_changes, check_removals

        def left_the_log(path: str) -> bool:
            return path in head.snapshot and path not in head.record_files

        yield from check_removals(base.records, head.records, change.records, left_the_log)
        yield from check_changes(change.records, base.graph, head.graph)
