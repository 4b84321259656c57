"""The rules about which entry supersedes which."""

from collections.abc import Iterator

from remnic_ci.rules.adr import ADR_NOT_SUPERSEDED
from remnic_ci.rules.finding import Finding
from remnic_ci.rules.state import STATE_SUPERSESSION
from remnic_ci.state.model import Entry
from remnic_ci.state.rules.subject import CHECKS, StateSubject
from remnic_ci.text.phrases import quote

_NAME_IT = "Name the entry that replaces it. `remnic-ci state supersede` writes both sides."
_MOST_NAMED = 6


@CHECKS.about_state
def links_to_nothing(subject: StateSubject) -> Iterator[Finding]:
    for entry in subject.head.entries:
        for resolved in subject.graph.stated_by(entry):
            if resolved.dangling:
                label = resolved.link.reference.label
                message = f"The status of {entry.id} names {quote(label)}, which does not exist."
                yield _finding(entry, message, _NAME_IT, f"missing {label}")


@CHECKS.about_state
def circular_successors(subject: StateSubject) -> Iterator[Finding]:
    for cycle in subject.graph.cycles():
        for entry in cycle:
            if not isinstance(entry, Entry) or entry.path != subject.head.path:
                continue
            message = f"{entry.id} is superseded by itself"
            if others := [other.id for other in cycle[:_MOST_NAMED] if other is not entry]:
                message += f", through {', '.join(others)}"
            yield _finding(entry, f"{message}.", _NAME_IT, "cycle")


@CHECKS.about_state
def superseded_by_nothing(subject: StateSubject) -> Iterator[Finding]:
    for entry in subject.head.entries:
        if entry.status != "superseded" or subject.graph.successors(entry):
            continue
        if not any(link.to_newer for link in entry.links):
            message = f"{entry.id} is superseded, but names no successor."
            hint = f"{_NAME_IT} If there is none, make it `deprecated`."
            yield _finding(entry, message, hint, "nothing")


@CHECKS.about_state
def active_though_a_record_supersedes_it(subject: StateSubject) -> Iterator[Finding]:
    for entry in subject.head.entries:
        if not entry.active:
            continue
        acknowledged = {resolved.target for resolved in subject.graph.stated_by(entry)}
        for record in subject.graph.successors(entry):
            if record.source != "adr" or record.status != "accepted" or record in acknowledged:
                continue
            message = f"{record.id} supersedes {entry.id}, which is still active."
            hint = f"Mark it superseded: `remnic-ci adr accept {record.id}`."
            yield entry.finding(ADR_NOT_SUPERSEDED, entry.status_line, message, hint, record.id)


def _finding(entry: Entry, message: str, hint: str, detail: str) -> Finding:
    return entry.finding(STATE_SUPERSESSION, entry.status_line, message, hint, detail)
