"""Every record of a snapshot."""

from collections.abc import Mapping

from remnic_ci.adr.model import Record
from remnic_ci.adr.names import parse_name, split
from remnic_ci.adr.parser import parse_record, unreadable_record
from remnic_ci.core.errors import Unreadable
from remnic_ci.repo.cache import ParseCache
from remnic_ci.repo.snapshot import Snapshot


def read_records(
    snapshot: Snapshot, found: Mapping[str, str], own_words: Mapping[str, str], cache: ParseCache
) -> list[Record]:
    """`found` has each candidate file's log."""
    snapshot.prefetch(found)
    word_pairs = tuple(own_words.items())
    records = []
    for path, log in found.items():
        try:
            records.append(cache.call(_parse, path, log, snapshot.text(path), word_pairs))
        except Unreadable as error:
            if parse_name(split(path).stem):
                records.append(unreadable_record(path, log, error))
    return [record for record in records if record]


def _parse(path: str, log: str, text: str, own_words: tuple[tuple[str, str], ...]) -> Record | None:
    return parse_record(path, log, text, dict(own_words))
