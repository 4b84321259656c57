"""Every record of a snapshot."""

from collections.abc import Mapping

from remnic_ci.adr.model import Record
from remnic_ci.adr.names import parse_name, split
from remnic_ci.adr.parser import parse_record, unreadable_record
from remnic_ci.core.errors import Unreadable
from remnic_ci.repo.snapshot import Snapshot

# Shared by the sides of a change, so that a file that several have is parsed once.
RecordCache = dict[tuple[str, str, str], Record | None]


def read_records(
    snapshot: Snapshot, found: Mapping[str, str], own_words: Mapping[str, str], cache: RecordCache
) -> list[Record]:
    """`found` has each candidate file's log."""
    snapshot.prefetch(found)
    records = []
    for path, log in found.items():
        try:
            key = (path, log, snapshot.text(path))
            if key not in cache:
                cache[key] = parse_record(*key, own_words)
            records.append(cache[key])
        except Unreadable as error:
            if parse_name(split(path)[1]):
                records.append(unreadable_record(path, log, error))
    return [record for record in records if record]
