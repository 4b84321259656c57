"""`adr list` and `adr get`."""

from remnic_ci.commands.adr.lookup import Log, RecordId, find_record
from remnic_ci.commands.common.command import Command
from remnic_ci.commands.common.decisions import (
    DecisionText,
    Everything,
    decision_lines,
    decision_text,
    in_full,
)
from remnic_ci.project.opening import Invocation, reading
from remnic_ci.report.model import ReportedDecision
from remnic_ci.review.convert import decisions_of
from remnic_ci.review.sides.side import Side


def list_records(
    invocation: Invocation, *, everything: Everything = False
) -> list[ReportedDecision]:
    """List the active records."""
    with reading(invocation, "adr") as project:
        side = Side(project.snapshot, project.config)
        listed = [record for record in side.records if everything or record.active]
        return decisions_of(listed, side.graph)


def get(invocation: Invocation, id: RecordId, dir: Log = None) -> DecisionText:
    """Print a record, by id or path."""
    with reading(invocation, "adr") as project:
        side = Side(project.snapshot, project.config)
        return in_full(find_record(project, side, id, dir), side.graph)


LIST = Command(list_records, decision_lines)
GET = Command(get, decision_text)
