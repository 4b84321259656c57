"""What a new record will say, and which record it is modelled on."""

from collections.abc import Sequence
from typing import NamedTuple

from remnic_ci.core.paths import join
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.read.parser import StatusSettings, parse_records

_OWN_FORMAT = "---\nid: ADR-0000\ntitle: x\nstatus: accepted\ndate: 2000-01-01\n---\n\n## Context\n"


class RecordDraft(NamedTuple):
    title: str
    context: str
    decision: str
    consequences: str
    status: str
    date: str
    refs: Sequence[str] = ()
    rules: Sequence[str] = ()
    supersedes: Sequence[Record] = ()


def model_record(records: Sequence[Record], folder: str) -> Record:
    """The record whose style a new one follows: the newest sound one, else our own format."""
    sound = [record for record in records if not record.broken]
    if sound:
        return max(sound, key=_newness)
    [own] = parse_records(join(folder, "0000-x.md"), folder, _OWN_FORMAT, StatusSettings())
    return own


def _newness(record: Record) -> tuple[bool, str, int, str]:
    year = ""
    if record.prefix[-1:].isdigit():  # As in ADR-2026-001.
        year = record.prefix
    return bool(record.name), year, record.number or 0, record.path
