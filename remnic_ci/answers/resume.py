"""What `state resume` says."""

from remnic_ci.answers.decisions import decision_lines
from remnic_ci.answers.layout import lines
from remnic_ci.operations.state.resume import Resumption


def resume_text(found: Resumption) -> str:
    handoff = step = ""
    if found["handoff"]:
        handoff = found["handoff"]["text"]
    if found["next"]:
        step = f"{found['next']['step']}: {found['next']['detail']}"
    discrepancies = [f"{row['kind']}: {row['detail']}" for row in found["discrepancies"]]
    sections = {
        "Active decisions": decision_lines(found["decisions"]),
        "Handoff": handoff,
        "Discrepancies": lines(discrepancies),
        "Next step": step,
    }
    return "\n\n".join(f"{heading}:\n{body or 'none'}" for heading, body in sections.items())
