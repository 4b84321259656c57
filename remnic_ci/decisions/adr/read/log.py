"""Every record of a snapshot."""

from collections import defaultdict
from collections.abc import Mapping

from remnic_ci.core.errors import Unreadable
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.adr.names import is_single_file_log, parse_name, split
from remnic_ci.decisions.adr.read.companions import is_companion_title, without_companions
from remnic_ci.decisions.adr.read.discovery import LOG_FOLDER, named_folders
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.read.parser import StatusSettings, parse_records, unreadable_record
from remnic_ci.project.config.model import Config
from remnic_ci.project.config.settings import ADR_DEFAULT_STATUS, ADR_DIRS, ADR_STATUSES, STATE_FILE
from remnic_ci.repo.cache import ParseCache
from remnic_ci.repo.snapshot import Snapshot

# As in "## RX-009 FIX 2", but not "Fix the clock".
_FOLLOW_UP = lazy_pattern(
    r"(?i)\W*(?:fix|correction|update|revision|follow-?up)[\s\d]*(?:[:)—–]|$)"
)


def status_settings(config: Config, own_config: Config | None = None) -> StatusSettings:
    """Every side is read by the head's `config`, but keeps the words of its `own_config`."""
    own_words = {**(own_config or config)[ADR_STATUSES], **config[ADR_STATUSES]}
    return StatusSettings(tuple(own_words.items()), config[ADR_DEFAULT_STATUS])


def records_of(
    snapshot: Snapshot,
    found: Mapping[str, str],
    config: Config,
    own_config: Config,
    cache: ParseCache,
) -> list[Record]:
    """`found` has each candidate file's log."""
    snapshot.prefetch(found)
    settings = status_settings(config, own_config)
    records = []
    for path, log in found.items():
        if path == own_config[STATE_FILE]:
            continue
        try:
            records += cache.call(parse_records, path, log, snapshot.text(path), settings)
        except Unreadable as error:
            if parse_name(split(path).stem) or is_single_file_log(path):
                records.append(unreadable_record(path, log, error))

    def is_a_log(folder: str) -> bool:
        is_named = LOG_FOLDER.search(folder) or folder in own_config[ADR_DIRS]
        return bool(is_named) or folder in named_folders(snapshot)

    return _without_repeating_headings(without_companions(records, is_a_log))


def _without_repeating_headings(records: list[Record]) -> list[Record]:
    """A single-file log's headings may amend an earlier one, or sum up the files beside it."""
    in_files = {(record.log, record.number) for record in records if record.has_own_file}
    by_file = defaultdict(list)
    for record in records:
        if not record.has_own_file:
            by_file[record.path].append(record)
    repeating = set()
    for entries in by_file.values():
        summaries = [entry for entry in entries if (entry.log, entry.number) in in_files]
        if len(summaries) > len(entries) / 2:
            repeating.update(entries)
        originals = {entry.slot for entry in entries if not _is_a_follow_up(entry)}
        for entry in entries:
            if entry.slot in originals and _is_a_follow_up(entry):
                repeating.add(entry)
    return [record for record in records if record not in repeating]


def _is_a_follow_up(entry: Record) -> bool:
    return is_companion_title(entry.title) or bool(_FOLLOW_UP.match(entry.title))
