"""The rules about which entry supersedes which."""

from collections.abc import Iterator

from remnic_ci.core.text.phrases import quote
from remnic_ci.core.text.tokens import words
from remnic_ci.decisions.state.checks.subject import CHECKS, StateSubject
from remnic_ci.decisions.state.model import Entry
from remnic_ci.decisions.statuses import read_status
from remnic_ci.decisions.supersession import through
from remnic_ci.rules.adr import ADR_NOT_SUPERSEDED
from remnic_ci.rules.finding import Finding
from remnic_ci.rules.state import STATE_SUPERSESSION

_NAME_IT = "Name the entry that replaces it. `state supersede` writes both sides."
_NO_REASON = ("by", "on", "por", "pela", "pelo", "em", "ad", "nnn", "xxx", "tbd", "todo")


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
            message = f"{entry.id} is superseded by itself{through(cycle, entry)}"
            finding = _finding(entry, message, _NAME_IT, "cycle")
            yield finding.resting_on(" ".join(link.reference.label for link in entry.links))


@CHECKS.about_state
def superseded_by_nothing(subject: StateSubject) -> Iterator[Finding]:
    for entry in subject.head.entries:
        if entry.status != "superseded" or subject.graph.successors(entry):
            continue
        if not any(link.to_newer for link in entry.links) and not _gives_a_reason(entry):
            message = f"{entry.id} is superseded, but nothing says by what or why."
            hint = f"{_NAME_IT} If there is none, add the reason or make it `deprecated`."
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


def _gives_a_reason(entry: Entry) -> bool:
    after_the_word = entry.status_text[read_status(entry.status_text).end :]
    return any(word.isalpha() and word not in _NO_REASON for word in words(after_the_word))


def _finding(entry: Entry, message: str, hint: str, detail: str) -> Finding:
    return entry.finding(STATE_SUPERSESSION, entry.status_line, message, hint, detail)
