"""`brief`: what a person or a coding agent reads first."""

from typing import TypedDict

from remnic_ci.operations.delta import since_marker
from remnic_ci.project.opening import Invocation, reading
from remnic_ci.report.model import Delta, ReportedDecision
from remnic_ci.review.convert import decisions_of
from remnic_ci.review.side import Side


class Brief(TypedDict):
    card: str | None
    decisions: list[ReportedDecision]
    handoff: str | None
    delta: Delta | None


def brief(invocation: Invocation) -> Brief:
    with reading(invocation) as project:
        side = Side(project.snapshot, project.config)
        active = [decision for decision in side.graph.decisions if decision.active]
        handoff = delta = None
        if side.state:
            handoff = side.state.body("handoff").strip() or None
        if project.config.allows("delta"):
            delta = since_marker(project.repository)
        return Brief(
            card=side.card_text.text or None,
            decisions=decisions_of(active, side.graph),
            handoff=handoff,
            delta=delta,
        )
