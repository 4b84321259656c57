"""The rules that hold both ends of a supersession together."""

from collections.abc import Iterator
from urllib.parse import unquote

from remnic_ci.core.paths import join, parent
from remnic_ci.core.text.phrases import quote
from remnic_ci.core.text.tokens import words
from remnic_ci.decisions.adr.checks.subject import CHECKS, Logs
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.read.syntax.status_sources import status_prose
from remnic_ci.decisions.model import Decision
from remnic_ci.decisions.references import Reference
from remnic_ci.decisions.supersession import Supersession, through
from remnic_ci.rules.adr import (
    ADR_CYCLE,
    ADR_NO_SUCCESSOR,
    ADR_NOT_SUPERSEDED,
    ADR_STATUS_CONFLICT,
    ADR_UNKNOWN_TARGET,
)
from remnic_ci.rules.finding import Finding


@CHECKS.about_state
def unknown_targets(logs: Logs) -> Iterator[Finding]:
    for record in logs.readable:
        for link, _, dangling in logs.graph.stated_by(record):
            if not dangling or _names_another_file(link.reference, record, logs):
                continue
            label = link.reference.label or link.reference.target
            verb = "supersedes"
            if link.to_newer:
                verb = "is superseded by"
            message = f"{record.id} {verb} {quote(label)}, which does not exist."
            hint = "Name it by its id or file. `remnic-ci adr list --all` shows the ids."
            yield record.finding(ADR_UNKNOWN_TARGET, link.line, message, hint, label)


@CHECKS.about_state
def replaced_but_active(logs: Logs) -> Iterator[Finding]:
    for record in logs.readable:
        if not (record.active and record.status_is_clear):
            continue
        admitted_at = _lines_naming_successors(record, logs.graph)
        for heir in logs.graph.successors(record):
            if heir is record:
                continue
            hint = _how_to_retire(heir, logs)
            if heir.key in admitted_at:
                message = f"{record.id} is {record.status}, yet says that {heir.id} supersedes it."
                line = admitted_at[heir.key]
                yield record.finding(ADR_STATUS_CONFLICT, line, message, hint, heir.id)
            elif heir.status == "accepted":
                message = f"{heir.id} supersedes {record.id}, which is still {record.status}."
                yield record.finding(ADR_NOT_SUPERSEDED, record.status_line, message, hint, heir.id)


@CHECKS.about_state
def superseded_by_nothing(logs: Logs) -> Iterator[Finding]:
    logs_in_doubt = {record.log for record in logs.records if _may_hide_a_successor(record)}
    for record in logs.readable:
        if record.status != "superseded" or record.log in logs_in_doubt:
            continue
        heirs = logs.graph.successors(record)
        names_one = any(link.to_newer for link in record.links)
        if heirs and all(heir.status == "rejected" for heir in heirs):
            message = f"{record.id} is superseded only by {heirs[0].id}, which was rejected."
            hint = "Make it accepted again, or name the record that really replaces it."
            yield record.finding(ADR_NO_SUCCESSOR, record.status_line, message, hint)
        elif not (heirs or names_one or _gives_a_reason(record)):
            message = f"{record.id} is superseded, but nothing says by what or why."
            hint = (
                "Write `superseded by` and the successor's id, add a reason, or make it deprecated."
            )
            yield record.finding(ADR_NO_SUCCESSOR, record.status_line, message, hint)


@CHECKS.about_state
def cycles(logs: Logs) -> Iterator[Finding]:
    for cycle in logs.graph.cycles():
        for record in cycle:
            if not isinstance(record, Record) or record.broken:
                continue
            message = f"{record.id} supersedes itself{through(cycle, record)}"
            line = next((link.line for link in record.links), record.line)
            hint = "Remove the link that points forwards."
            yield record.finding(ADR_CYCLE, line, message, hint)


def _names_another_file(reference: Reference, record: Record, logs: Logs) -> bool:
    """An RFC or a design document may replace a record too."""
    target = reference.target or reference.label
    # A status may say "decision 65" where the text links [decision 65](../decisions/65-x.md).
    _, is_linked, after_label = record.document.text.partition(f"[{reference.label}](")
    if is_linked and not reference.target:
        target, _, _ = after_label.partition(")")
    written = unquote(target).partition("#")[0]
    places = (join(parent(record.path), written), join("", written.lstrip("/")))
    return any(path in logs.snapshot for path in places)


def _how_to_retire(heir: Decision, logs: Logs) -> str:
    if isinstance(heir, Record) and heir.active and not heir.broken:
        command = f"remnic-ci adr accept {logs.argument_for(heir)}"
        return f'Mark it superseded (`{command}` does), or say "in part".'
    return f'Set its status to `superseded by {heir.id}`, or say "in part".'


def _lines_naming_successors(record: Record, graph: Supersession) -> dict[str, int]:
    lines = {}
    for link, target, _ in graph.stated_by(record):
        if target and link.to_newer:
            lines[target.key] = link.line
    return lines


def _may_hide_a_successor(record: Record) -> bool:
    """A record that cannot be read may be the very successor that seems to be missing."""
    text = record.document.text
    return record.broken is not None and (not text or "sede" in text.lower())


def _gives_a_reason(record: Record) -> bool:
    source = record.statuses[0]
    after_the_word = status_prose(record.document, source)[source.reading.end :]
    return any(word.isalpha() and word not in ("by", "on") for word in words(after_the_word))
