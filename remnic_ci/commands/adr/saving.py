"""Saving records, so that they read back as meant and their index stays true."""

from collections.abc import Sequence

from remnic_ci.core.errors import Refused, Unreadable
from remnic_ci.core.paths import is_within, parent
from remnic_ci.core.text.file import TextFile
from remnic_ci.decisions.adr.read.index.reading import IndexReader, find_indexes
from remnic_ci.decisions.adr.read.log import status_settings
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.read.parser import parse_records
from remnic_ci.decisions.adr.write.edits import status_edits
from remnic_ci.decisions.adr.write.index import Mender
from remnic_ci.project.config.settings import ADR_STATUSES, ADR_STRICT
from remnic_ci.project.files import load, save, unreadable
from remnic_ci.project.opening import Project
from remnic_ci.review.sides.side import Side


def file_of(project: Project, record: Record) -> TextFile:
    file = load(project, record.path)
    if record.broken or file is None:
        raise unreadable(record.path, record.broken or Unreadable("it is gone"))
    return file


def save_status(
    project: Project, record: Record, status: str, heir: Record | None = None, reason: str = ""
) -> Record:
    """Returns the record as it now is."""
    file = file_of(project, record)
    position = 0
    if not record.has_own_file:
        # An earlier edit of this command may have moved it within its file.
        current = records_in(project, record.path, record.log, file.text)
        position = _position_of(record, current)
        record = current[position]
    edited = file.edited(status_edits(record, status, heir, reason))
    found = records_in(project, record.path, record.log, edited.text)[position : position + 1]
    save(project, record.path, edited)
    return read_back(found, record.path, status)


def records_in(project: Project, path: str, log: str, text: str) -> list[Record]:
    return parse_records(path, log, text, status_settings(project.config))


def read_back(found: Sequence[Record], path: str, status: str) -> Record:
    """The last guard against text that would change the record's meaning."""
    if len(found) == 1 and not found[0].broken:
        stated = {source.reading.status for source in found[0].statuses}
        if stated - {None} == {status}:
            return found[0]
    raise Refused(
        f"{path} would not read back as {status}. Reword the text, or edit the file by hand."
    )


def update_indexes(project: Project, side: Side, written: Sequence[Record]) -> None:
    """For these records alone: whatever else is wrong in an index is for `adr index`."""
    own_words = project.config[ADR_STATUSES]
    now = {record.key: record for record in (*side.records, *written)}
    for old in find_indexes(side.snapshot, side.records, own_words):
        file = load(project, old.path)
        if file is None:
            continue
        below = [record for record in now.values() if is_within(record.path, parent(old.path))]
        reader = IndexReader(old.path, file.text, own_words)
        index = reader.read(below, side.snapshot.__contains__, earlier=set(side.records))
        if edits := Mender(index).edits(only=written):
            save(project, old.path, file.edited(edits))
            project.plan.remarks.append(f"Updated {old.path}.")


def _position_of(entry: Record, entries: Sequence[Record]) -> int:
    texts = [other.document.text.rstrip() for other in entries]
    return texts.index(entry.document.text.rstrip())


def require_allowed(project: Project, status: str) -> None:
    if status == "deprecated" and project.config[ADR_STRICT]:
        raise Refused("`adr.strict` has no deprecated status. Use `adr supersede` instead.")
