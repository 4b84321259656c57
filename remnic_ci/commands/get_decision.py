"""`state get`, and the same for both logs at once."""

from collections.abc import Sequence
from typing import Annotated

from remnic_ci.commands.common.command import Command
from remnic_ci.commands.common.decisions import DecisionText, decision_text, in_full
from remnic_ci.commands.state.opened import OpenState
from remnic_ci.core.errors import NotFound, RemnicError
from remnic_ci.core.parameters import About
from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.model import Decision
from remnic_ci.decisions.references import Reference
from remnic_ci.decisions.supersession import Supersession
from remnic_ci.project.opening import Invocation, Project, reading
from remnic_ci.review.sides.side import Side

AnyId = Annotated[
    str, About("Its id, as in ADR-0003 or AD-007, or a record's path.", positional=True)
]


def get_entry(
    invocation: Invocation,
    id: Annotated[str, About("The entry's id or number, as in AD-007.", positional=True)],
) -> DecisionText:
    """Print an entry, by its id."""
    with reading(invocation, "state") as project:
        opened = OpenState(project)
        entries = opened.entries
        found = _named(Supersession(entries), id)
        if not found:
            raise NotFound(f"There is no entry {quote(id)}. See `remnic-ci state list --all`.")
        if len(found) > 1:
            raise RemnicError(f"{_several(id, found)} Renumber one first.")
        return in_full(found[0], Supersession([*opened.side.records, *entries]))


def get_decision(invocation: Invocation, id: AnyId) -> DecisionText:
    with reading(invocation) as project:
        return in_full(*find_decision(project, Side(project.snapshot, project.config), id))


def find_decision(project: Project, side: Side, id: str) -> tuple[Decision, Supersession]:
    graph = side.graph
    # A STATE.md that git ignores is not in the snapshot.
    if side.state_path not in side.state_paths and project.config.allows("state"):
        graph = Supersession([*side.records, *OpenState(project).state.entries])
    found = _named(graph, id)
    if not found:
        raise NotFound(f"There is no decision {quote(id)}. Find its id with `search`.")
    if len(found) > 1:
        raise RemnicError(f"{_several(id, found)} Give a whole id, or a record's path.")
    return found[0], graph


def _named(graph: Supersession, id: str) -> list[Decision]:
    return graph.resolver.candidates(Reference(id), None)


def _several(id: str, found: Sequence[Decision]) -> str:
    places = ", ".join(f"{decision.id} at {decision.path}:{decision.line}" for decision in found)
    return f"{quote(id)} names several decisions: {places}."


GET_ENTRY = Command(get_entry, decision_text)
