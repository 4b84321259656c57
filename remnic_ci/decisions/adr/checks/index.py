"""`adr-index`: an index lists every record, with its status, and nothing else."""

from collections.abc import Iterator

from remnic_ci.core.paths import name_of
from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.adr.checks.links import misleading_link
from remnic_ci.decisions.adr.checks.subject import CHECKS, Logs
from remnic_ci.decisions.adr.names import split
from remnic_ci.decisions.adr.read.index.model import LogIndex
from remnic_ci.decisions.adr.read.index.reading import find_indexes
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.rules.adr import ADR_INDEX
from remnic_ci.rules.finding import Finding

_HINT = "Run `remnic-ci adr index`."


@CHECKS.about_state
def outdated_indexes(logs: Logs) -> Iterator[Finding]:
    earlier = None
    if logs.pairs:
        earlier = set(logs.pairs.values())
    for index in find_indexes(logs.snapshot, logs.records, dict(logs.settings.own_words), earlier):
        yield from _missing_records(index)
        yield from _dead_links(index)
        yield from _outdated_statuses(index)
        for link, line, _, record in index.mentions:
            if record:
                yield from misleading_link(index.path, line, index.written(link.label), record)


def _missing_records(index: LogIndex) -> Iterator[Finding]:
    line = index.rows[-1].mention.line
    for record in index.missing:
        yield _about(record, index, line, f"{record.id} is missing from this index.", "missing")


def _dead_links(index: LogIndex) -> Iterator[Finding]:
    in_rows = {row.mention for row in index.rows}
    for mention in index.dead:
        message = f"The link to {quote(index.written(mention.link.target))} leads nowhere."
        hint = "Point it at the record's present file name."
        if mention in in_rows:
            hint = _HINT
        stem = split(mention.path).stem
        yield Finding(ADR_INDEX, index.path, mention.line, message, hint, None, index.path, stem)


def _outdated_statuses(index: LogIndex) -> Iterator[Finding]:
    for row in index.rows:
        record = row.mention.record
        shown = index.outdated_status(row)
        if record and shown:
            message = f"This index shows {record.id} as {shown}, but it is {record.status}."
            finding = _about(record, index, row.mention.line, message, "status")
            yield finding.resting_on(f"{shown} {record.status}")


def _about(record: Record, index: LogIndex, line: int, message: str, what: str) -> Finding:
    detail = f"{name_of(index.path)} {what}"
    return Finding(ADR_INDEX, index.path, line, message, _HINT, record.id, record.key, detail)
