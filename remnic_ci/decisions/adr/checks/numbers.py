"""`adr-id-mismatch` and `adr-duplicate-id`: a record has one number, and has it alone."""

from collections.abc import Iterator
from typing import NamedTuple

from remnic_ci.core.paths import name_of
from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.adr.checks.subject import CHECKS, Logs
from remnic_ci.decisions.adr.compare.numbering import FreeNumbers, collisions, with_number
from remnic_ci.decisions.adr.names import date_and_sequence, parse_id
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.rules.adr import ADR_DUPLICATE_ID, ADR_ID_MISMATCH
from remnic_ci.rules.finding import Finding

_LONGEST_SHOWN_NAME = 120


class _Claim(NamedTuple):
    """A number that a record gives itself."""

    place: str
    number: int | None
    line: int


@CHECKS.about_state
def mismatched_numbers(logs: Logs) -> Iterator[Finding]:
    for record in logs.readable:
        if record.file_number is None:
            continue
        for place, number, line in _claims(record):
            if number != record.file_number:
                message = f"The {place} says {number}, but the file name says {record.file_number}."
                finding = record.finding(ADR_ID_MISMATCH, line, message, "Make them agree.", place)
                yield finding.resting_on(str(number))


@CHECKS.about_state
def mismatched_dates(logs: Logs) -> Iterator[Finding]:
    """For names such as ADR-20260105-002."""
    for record in logs.readable:
        named = date_and_sequence(record.stem)
        heading = record.document.header.title
        if named is None or heading is None:
            continue
        headed = date_and_sequence(heading.text)
        if headed and (headed.date, headed.sequence) != (named.date, named.sequence):
            said, meant = heading.text[: headed.digits.end], record.stem[: named.digits.end]
            message = f"The heading says {quote(said)}, but the file name says {quote(meant)}."
            line = heading.line + 1
            finding = record.finding(ADR_ID_MISMATCH, line, message, "Make them agree.", "heading")
            yield finding.resting_on(f"{headed.date} {headed.sequence}")


@CHECKS.about_state
def duplicate_ids(logs: Logs) -> Iterator[Finding]:
    free = FreeNumbers(logs.records, logs.landed, list(logs.pairs))
    in_head = set(logs.records)
    from_base = set(logs.pairs.values())
    for record, keeper in collisions(logs.records, logs.pairs, logs.landed):
        holder = quote(name_of(keeper.path), _LONGEST_SHOWN_NAME)
        if not keeper.has_own_file:
            holder = quote(keeper.title)
        if keeper not in in_head:
            holder += " on the base branch"
        message = f"{record.id} is already taken by {holder}."
        hint = "Give it an id of its own."
        if record.number is not None:
            new_id = with_number(record, free.take(record.scope, record.prefix))
            command = "remnic-ci adr renumber --base BRANCH"
            # With no base, there is no telling whether the duplicate is an old one.
            if record in from_base or not (logs.base_records or logs.changed_files):
                command += " --all"
            hint = f"Give it the next free number, {new_id}: `{command}`."
        finding = record.finding(ADR_DUPLICATE_ID, record.line, message, hint, str(record.number))
        yield finding.shared_with(keeper.key)


def _claims(record: Record) -> Iterator[_Claim]:
    document = record.document
    if "id" in document.values and (own := parse_id(record.id)):
        yield _Claim("id", own.number, document.values["id"].line)
    for key in ("number", "adr", "adrnumber"):
        if own := parse_id(document.scalar(key)):
            yield _Claim(f"`{document.values[key].key}` key", own.number, document.values[key].line)
    heading = document.header.title
    numbered = document.heading_number
    if heading and numbered and numbered.may_be_of(record.prefix):
        yield _Claim("heading", numbered.number, heading.line + 1)
