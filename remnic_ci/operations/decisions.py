"""What the `adr` and `state` commands both take and give."""

from typing import Annotated, TypedDict

from remnic_ci.core.parameters import About
from remnic_ci.report.model import ReportedDecision

Everything = Annotated[bool, About("Include retired decisions.", name="all")]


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
