"""What the `adr` and `state` commands say."""

from collections.abc import Iterable, Mapping

from remnic_ci.commands.answers.layout import lines
from remnic_ci.commands.common.decisions import DecisionText, Written
from remnic_ci.core.text.escaping import printable
from remnic_ci.report.model import ReportedDecision, status_label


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
