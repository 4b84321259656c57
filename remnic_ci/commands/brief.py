"""`brief`: what a person or a coding agent reads first."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

from remnic_ci.commands.common.decisions import both_logs
from remnic_ci.commands.delta.command import since_marker
from remnic_ci.commands.modules import MappedModule, module_imports
from remnic_ci.commands.why import Reason, reasons_for
from remnic_ci.core.parameters import About
from remnic_ci.decisions.state.read.handoff import handoff_fields
from remnic_ci.project.opening import Invocation, reading
from remnic_ci.report.model import Delta, ReportedDecision
from remnic_ci.review.convert import decisions_of


class Brief(TypedDict):
    card: str | None
    decisions: list[ReportedDecision]
    handoff: str | None
    delta: Delta | None
    # The Handoff's own.
    next_step: str | None
    # What `why` gives for the paths that were named.
    governing: list[Reason]
    modules: list[MappedModule]


def brief(
    invocation: Invocation,
    paths: Annotated[
        Sequence[str],
        About(
            "The files or folders that you will work on. Their decisions come first.",
            flag="--for",
            metavar="PATH",
        ),
    ] = (),
    room: int = 0,
) -> Brief:
    """For a text of at most `room` bytes, a module map that cannot fit is left incomplete."""
    with reading(invocation) as project:
        side = both_logs(project)
        active = [decision for decision in side.graph.decisions if decision.active]
        found = Brief(
            card=side.card_text.text or None,
            decisions=decisions_of(active, side.graph),
            handoff=None,
            delta=None,
            next_step=None,
            governing=[],
            modules=[],
        )
        for state in side.states:
            if handoff := state.body("handoff").strip():
                found["handoff"] = handoff
                found["next_step"] = handoff_fields(state).get("next_step")
                break
        if project.config.allows("delta"):
            found["delta"] = since_marker(project.repository)
        if project.config.allows("imports"):
            found["modules"] = module_imports(side.code, room)
        if paths:
            found["governing"] = reasons_for(project, side, paths)
        return found
