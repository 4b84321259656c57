"""What the commands on decisions share, whichever log they read."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

from remnic_ci.core.parameters import About
from remnic_ci.project.opening import Project
from remnic_ci.report.model import ReportedDecision
from remnic_ci.review.sides.side import Side

Everything = Annotated[bool, About("Include retired decisions.", name="all")]
Enforce = Annotated[
    Sequence[str],
    About("A rule on imports, as in: src/domain must not import src/web.", metavar="RULE"),
]
KeepRules = Annotated[bool, About("Carry the old decision's rules and references over.")]


class DecisionText(ReportedDecision):
    # For a retired decision, the ids of those that stand in its place.
    standing: list[str]
    text: str


class _WrittenAlways(TypedDict):
    id: str
    path: str
    status: str


class Written(_WrittenAlways, total=False):
    supersedes: str


def both_logs(project: Project) -> Side:
    """For a command that reads both logs. It says so if one of them is missing from its answer."""
    side = Side(project.snapshot, project.config)
    for path, error in side.state_errors.items():
        project.invocation.remark(
            f"{path}:{error.line}: its entries are left out, since {error.reason}."
        )
    return side
