"""`brief`: what a person or a coding agent reads first."""

from typing import Any

from remnic_ci.operations.delta import since_marker
from remnic_ci.project.opening import Invocation, reading
from remnic_ci.review.convert import decisions_of
from remnic_ci.review.side import Side


def brief(invocation: Invocation) -> dict[str, Any]:
    with reading(invocation) as project:
        side = Side(project.snapshot, project.config)
        return {
            "card": side.card_text.text or None,
            "decisions": decisions_of((d for d in side.graph.decisions if d.active), side.graph),
            "handoff": (side.state.body("handoff").strip() or None) if side.state else None,
            "delta": since_marker(project.repository) if project.config.allows("delta") else None,
        }
