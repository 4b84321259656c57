"""The rules that judge the records of a snapshot together."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from remnic_ci.adr.matching import FreeNumbers, collisions, with_number
from remnic_ci.adr.model import Record
from remnic_ci.adr.parser import status_prose
from remnic_ci.adr.rules import record as record_rules
from remnic_ci.core.paths import name_of
from remnic_ci.decisions.supersession import Supersession
from remnic_ci.rules.adr import (
    ADR_CYCLE,
    ADR_DUPLICATE_ID,
    ADR_NO_SUCCESSOR,
    ADR_NOT_SUPERSEDED,
    ADR_STATUS_CONFLICT,
    ADR_UNKNOWN_TARGET,
)
from remnic_ci.rules.finding import Finding
from remnic_ci.text.phrases import quote
from remnic_ci.text.words import words

_RECORDS_THAT_MAKE_A_CUSTOM = 3


def check_records(
    records: Sequence[Record], graph: Supersession, exists: Callable[[str], bool], *, strict: bool
) -> Iterator[Finding]:
    first_words = ((r.log, r.statuses[0].reading.word) for r in records if r.statuses)
    customs: dict[str, set[str]] = {}
    for (log, word), count in Counter(first_words).items():
        if count >= _RECORDS_THAT_MAKE_A_CUSTOM:
            customs.setdefault(log, set()).add(word)
    # A record that cannot be read may be the very successor that seems to be missing.
    in_doubt = {
        r.log for r in records if r.broken and "sede" in (r.document.text.lower() or "sede")
    }
    unclear = {record.key for record in records if not record.status_is_clear}
    for record in records:
        if record.broken:
            yield record_rules.broken_record(record, record.broken)
            continue
        yield from record_rules.check_fields(record, strict=strict)
        yield from record_rules.check_status(record, customs.get(record.log, ()), strict=strict)
        yield from record_rules.check_number(record)
        yield from record_rules.check_links(record, exists)
        yield from _targets(record, graph)
        if record.key not in unclear and record.active:
            yield from _still_active(record, graph)
        if record.status == "superseded" and record.log not in in_doubt:
            yield from _successor(record, graph)
    yield from _cycles(records, graph)


def check_ids(
    records: Sequence[Record], pairs: Mapping[Record, Record], landed: Sequence[Record]
) -> Iterator[tuple[Finding, str]]:
    """Each duplicate, with the key of the record that keeps the id."""
    free, here = FreeNumbers(records, landed, list(pairs)), set(records)
    for record, keeper in collisions(records, pairs, landed):
        where = "" if keeper in here else " on the base branch"
        hint = "Give it an id of its own."
        if record.number is not None:
            new_id = with_number(record, free.take(record.scope, record.prefix))
            hint = (
                f"Give it the next free number, {new_id}: `remnic-ci adr renumber --base BRANCH`."
            )
        message = f"{record.id} is already taken by {quote(name_of(keeper.path), 120)}{where}."
        yield record.finding(ADR_DUPLICATE_ID, 1, message, hint, str(record.number)), keeper.key


def _targets(record: Record, graph: Supersession) -> Iterator[Finding]:
    for link, _, dangling in graph.stated_by(record):
        if dangling:
            label = link.reference.label or link.reference.target
            verb = "is superseded by" if link.to_newer else "supersedes"
            message = f"{record.id} {verb} {quote(label)}, which does not exist."
            hint = "Name it by its id or file. `remnic-ci adr list --all` shows the ids."
            yield record.finding(ADR_UNKNOWN_TARGET, link.line, message, hint, label)


def _still_active(record: Record, graph: Supersession) -> Iterator[Finding]:
    admitted = {
        target.key: link for link, target, _ in graph.stated_by(record) if target and link.to_newer
    }
    for heir in graph.successors(record):
        hint = f'Mark it superseded (`remnic-ci adr accept {heir.id}` does), or say "in part".'
        if heir.key in admitted and heir is not record:
            message = f"{record.id} is {record.status}, yet says that {heir.id} supersedes it."
            yield record.finding(
                ADR_STATUS_CONFLICT, admitted[heir.key].line, message, hint, heir.id
            )
        elif heir.status == "accepted" and heir is not record:
            message = f"{heir.id} supersedes {record.id}, which is still {record.status}."
            yield record.finding(ADR_NOT_SUPERSEDED, record.status_line, message, hint, heir.id)


def _successor(record: Record, graph: Supersession) -> Iterator[Finding]:
    heirs, source = graph.successors(record), record.statuses[0]
    after = words(status_prose(record.document, source)[source.reading.end :])
    reason = [word for word in after if word.isalpha() and word not in ("by", "on")]
    named = any(found.link.to_newer for found in graph.stated_by(record))
    if heirs and all(heir.status == "rejected" for heir in heirs):
        message = f"{record.id} is superseded only by {heirs[0].id}, which was rejected."
        hint = "Make it accepted again, or name the record that really replaces it."
        yield record.finding(ADR_NO_SUCCESSOR, record.status_line, message, hint)
    elif not (heirs or named or reason):
        message = f"{record.id} is superseded, but nothing says by what or why."
        hint = "Write `superseded by` and the successor's id, add a reason, or make it deprecated."
        yield record.finding(ADR_NO_SUCCESSOR, record.status_line, message, hint)


def _cycles(records: Sequence[Record], graph: Supersession) -> Iterator[Finding]:
    keys = {record.key for record in records if not record.broken}
    for cycle in graph.cycles():
        for record in (decision for decision in cycle if decision.key in keys):
            others = [other.id for other in cycle[:6] if other is not record]
            message = f"{record.id} supersedes itself" + (
                f", through {', '.join(others)}" if others else ""
            )
            line = next((link.line for link in record.links), 1)
            yield record.finding(
                ADR_CYCLE, line, message + ".", "Remove the link that points forwards."
            )
