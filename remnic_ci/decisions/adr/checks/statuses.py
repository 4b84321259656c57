"""`adr-status` and its kin: a record has one status, and we know it."""

from collections import Counter
from collections.abc import Iterator

from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.adr.checks.subject import CHECKS, Logs
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.read.syntax.fields import FieldPlace
from remnic_ci.decisions.statuses import StatusReading, nearest_status
from remnic_ci.project.config.settings import STATUSES
from remnic_ci.rules.adr import ADR_STATUS, ADR_STATUS_CONFLICT, ADR_STATUS_UNKNOWN
from remnic_ci.rules.finding import Finding

_STRICT_STATUSES = ("proposed", "accepted", "superseded", "rejected")
_RECORDS_THAT_MAKE_A_CUSTOM = 3
_LONGEST_SHOWN_STATUS = 40


@CHECKS.about_state
def faulty_statuses(logs: Logs) -> Iterator[Finding]:
    records = [record for record in logs.readable if record.statuses]
    users = Counter((record.log, record.statuses[0].reading.word) for record in records)
    for record in records:
        _, reading, fault, _ = record.statuses[0]
        is_custom = users[record.log, reading.word] >= _RECORDS_THAT_MAKE_A_CUSTOM
        if finding := _fault(record, logs, is_custom=is_custom):
            # One wrong status does not excuse another.
            yield finding.resting_on(f"{fault} {reading.word}")
        else:
            yield from _disagreement(record)


def _fault(record: Record, logs: Logs, *, is_custom: bool) -> Finding | None:
    field, reading, fault, _ = record.statuses[0]
    if fault:
        message = f"The status of {record.id} {fault.value}."
        return record.finding(ADR_STATUS, field.line, message, _choices(reading, logs))
    is_exact = field.text in _STRICT_STATUSES and field.place is FieldPlace.FRONTMATTER
    if logs.strict and record.has_own_file and not is_exact:
        shown = quote(field.text, _LONGEST_SHOWN_STATUS)
        message = f"`adr.strict` wants an exact status in frontmatter, and {record.id} has {shown}."
        return record.finding(ADR_STATUS, field.line, message, _choices(reading, logs))
    if not reading.status:
        return _unknown_status(record, logs, is_custom=is_custom)
    return None


def _unknown_status(record: Record, logs: Logs, *, is_custom: bool) -> Finding:
    field, reading, *_ = record.statuses[0]
    problem = f"{record.id} has the unknown status {quote(field.text, _LONGEST_SHOWN_STATUS)}"
    hint = f"{_choices(reading, logs)} If it is your team's own word, add it to `adr.statuses`."
    is_typo = field.place is FieldPlace.FRONTMATTER and not is_custom
    if is_typo:
        return record.finding(ADR_STATUS, field.line, f"{problem}.", hint)
    message = f"{problem}, which counts as proposed."
    return record.finding(ADR_STATUS_UNKNOWN, field.line, message, hint)


def _disagreement(record: Record) -> Iterator[Finding]:
    first, *others = record.statuses
    for other in others:
        if other.reading.status not in (None, first.reading.status):
            here = f"{record.id} is {other.reading.status} here"
            message = f"{here}, but {first.reading.status} at line {first.field.line}."
            hint = "Make them agree, or keep only one."
            finding = record.finding(
                ADR_STATUS_CONFLICT, other.field.line, message, hint, "sources"
            )
            yield finding.resting_on(f"{first.reading.status} {other.reading.status}")
            return


def _choices(reading: StatusReading, logs: Logs) -> str:
    choices: tuple[str, ...] = STATUSES
    guess = reading.status or nearest_status(reading.word)
    if logs.strict:
        choices = _STRICT_STATUSES
        if guess not in choices:
            guess = None
    hint = f"Use one of: {', '.join(choices)}."
    if guess:
        return f"Did you mean `{guess}`? {hint}"
    return hint
