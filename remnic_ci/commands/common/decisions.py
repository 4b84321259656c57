"""What the commands on decisions share, whichever log they read."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, TypedDict

from remnic_ci.commands.common.command import lines
from remnic_ci.core.parameters import About
from remnic_ci.core.text.escaping import printable
from remnic_ci.core.text.phrases import shorten
from remnic_ci.decisions.model import Decision
from remnic_ci.decisions.state.model import Entry
from remnic_ci.decisions.supersession import Supersession
from remnic_ci.project.opening import Project
from remnic_ci.report.model import ReportedDecision, status_label
from remnic_ci.review.convert import decision_of
from remnic_ci.review.sides.decision_text import text_of
from remnic_ci.review.sides.side import Side

_LONGEST_TITLE = 200
Everything = Annotated[bool, About("Include retired decisions.", name="all")]
Enforce = Annotated[
    Sequence[str],
    About("A rule, as in: src/domain must not import src/web.", metavar="RULE"),
]
BaseBranch = Annotated[str, About("The base branch, or auto.", metavar="REV")]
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


def decision_lines(decisions: Iterable[ReportedDecision]) -> str:
    return lines(f"{row['id']}  {status_of(row):<10}  {row['title']}" for row in decisions)


def status_of(decision: Mapping[str, object]) -> str:
    return status_label(str(decision["status"]), stated=bool(decision["states_status"]))


def decision_text(found: DecisionText) -> str:
    if not found["standing"]:
        return found["text"]
    standing = ", ".join(found["standing"])
    return f"{found['id']} is {found['status']}; {standing} stands now.\n\n{found['text']}"


def written_line(written: Written) -> str:
    return printable(f"{written['id']}  {written['status']}  {written['path']}")


def renumbered_lines(moves: Iterable[Mapping[str, str]]) -> str:
    moved = lines(f"{move['from']} is now {move['id']}  {move['path']}" for move in moves)
    return moved or "No number of this branch collides."


def heading_of(decision: Mapping[str, Any]) -> list[str]:
    place = decision["path"]
    if decision["line"] > 1:
        place += f":{decision['line']}"
    title = shorten(decision["title"], _LONGEST_TITLE)
    return [f"{decision['id']}  {status_of(decision)}  {title}", f"  {place}"]


def in_full(decision: Decision, graph: Supersession) -> DecisionText:
    text = text_of(decision)
    if isinstance(decision, Entry):
        text = text.rstrip() + "\n"
        # A row means little without its table's header.
        if decision.table:
            text = f"{decision.table.text.rstrip()}\n{text}"
    standing = [heir.id for heir in graph.standing_for(decision)]
    return {**decision_of(decision, graph), "standing": standing, "text": text}
