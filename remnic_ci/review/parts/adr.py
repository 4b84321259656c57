"""The decision records' checks."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from remnic_ci.decisions.supersession import Supersession
from remnic_ci.project.config.settings import ADR_DIRS, ADR_STRICT
from remnic_ci.review.sides.change import Change
from remnic_ci.rules.checks import Kind
from remnic_ci.rules.finding import Finding

if TYPE_CHECKING:
    from remnic_ci.decisions.adr.read.model import Record


def findings(change: Change, kind: Kind) -> Iterator[Finding]:
    head = change.head
    base_records: Sequence[Record] = ()
    base_graph = Supersession(())
    dirs_changed = False
    if change.base and change.base.records:
        base_records = change.base.records
        base_graph = change.base.graph
        dirs_changed = change.base.own_config[ADR_DIRS] != head.own_config[ADR_DIRS]
    if not head.records and not base_records:
        return
    # Importing the records' code only where there is a log saves 17 ms.
    from remnic_ci.decisions.adr.checks import CHECKS, Logs
    from remnic_ci.decisions.adr.read.log import status_settings

    logs = Logs(
        records=head.records,
        graph=head.graph,
        snapshot=head.snapshot,
        settings=status_settings(head.config, head.own_config),
        strict=head.config[ADR_STRICT],
        base_records=base_records,
        base_graph=base_graph,
        changed_files=change.files,
        dirs_changed=dirs_changed,
        pairs=change.records,
        landed=change.landed_records,
    )
    yield from CHECKS.run(kind, logs)
