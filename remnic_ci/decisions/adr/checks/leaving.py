"""Records that the head no longer has: removed, or only moved out of the check's sight."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import name_of, parent, relative_to
from remnic_ci.core.text.phrases import plural, quote
from remnic_ci.core.text.tokens import words
from remnic_ci.decisions.adr.checks.subject import CHECKS, Logs
from remnic_ci.decisions.adr.compare.matching import phrases
from remnic_ci.decisions.adr.names import split
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.rules.adr import ADR_REMOVED
from remnic_ci.rules.finding import Finding
from remnic_ci.rules.general import CONFIG_LOOSENED

_LONGEST_SHOWN_TITLE = 60
# It keeps the time linear where many changed files share one name.
_MOST_COMPARED = 5


class _Unseen(NamedTuple):
    """A record whose text is still in the repository, where it is not read as a record."""

    record: Record
    path: str


@CHECKS.about_change
def records_that_left(logs: Logs) -> Iterator[Finding]:
    texts = {record.document.text for record in logs.records} - {""}
    gone = [old for old in logs.base_records if old not in logs.pairs]
    gone = [old for old in gone if old.document.text not in texts]  # Else it was a copy.
    # A single-file log that cannot be read has its own finding.
    unreadable = {record.path for record in logs.records if record.broken}
    gone = [old for old in gone if old.path not in unreadable]
    if not gone:
        return
    unseen = _still_there(gone, logs)
    yield from _loosenings(unseen, logs)
    accounted_for = {record for record, _ in unseen}
    for old in gone:
        if old not in accounted_for and not old.is_stated_proposal:
            yield _removal(old)


def _removal(old: Record) -> Finding:
    message = f"{old.id} ({quote(old.title, _LONGEST_SHOWN_TITLE)}) is gone."
    hint = (
        "Restore it from the base branch, and retire it with `adr supersede` or `adr deprecate`. "
        "If the log moved, name its folder in `adr.dirs`."
    )
    finding = old.finding(ADR_REMOVED, old.line, message, hint, " ".join(old.words))
    return replace(finding, former_details=(" ".join((old.former or old).words),))


def _still_there(gone: list[Record], logs: Logs) -> list[_Unseen]:
    """In its old file, or moved along with most of its log. One that left alone is removed."""
    in_the_check = {record.path for record in logs.records}
    new_places = defaultdict(list)
    for old_path, path in logs.changed_files:
        if path and path != old_path and path not in in_the_check:
            new_places[split(path).stem].append(path)
            if old_path:
                new_places[old_path].append(path)
    holds = _finder(logs)
    in_place, moved = [], []
    for old in gone:
        if old.path not in in_the_check and holds(old.path, old):
            in_place.append(_Unseen(old, old.path))
            continue
        for path in [*new_places[old.path], *new_places[old.stem]][:_MOST_COMPARED]:
            if holds(path, old):
                moved.append(_Unseen(old, path))
                break
    sizes = Counter(record.log for record in logs.base_records)
    leaving = Counter(record.log for record, _ in moved)
    staying = {old.log for old in logs.pairs}
    moved_logs = {log for log in leaving if log not in staying or leaving[log] > sizes[log] / 2}
    return in_place + [unseen for unseen in moved if unseen.record.log in moved_logs]


def _finder(logs: Logs) -> Callable[[str, Record], bool]:
    """Looks for a record in files that the check no longer reads, and reads each only once."""
    phrases_in = cache(lambda text: phrases(words(text)))

    def holds(path: str, old: Record) -> bool:
        if path not in logs.snapshot:
            return False
        try:
            text = logs.snapshot.text(path)
        except Unreadable:
            return old.broken is not None
        own = phrases(words(old.document.text))
        return text == old.document.file_text or len(own & phrases_in(text)) > len(own) / 2

    return holds


def _loosenings(unseen: list[_Unseen], logs: Logs) -> Iterator[Finding]:
    by_folder = defaultdict(list)
    for record, path in unseen:
        # A changed `adr.dirs` is reported by itself.
        if not (logs.dirs_changed and path == record.path):
            by_folder[_log_of(record, path)].append(_Unseen(record, path))
    for folder, group in by_folder.items():
        record, path = group[0]
        what = record.id
        if len(group) > 1:
            what = plural(len(group), "record")
        message = f"This change takes {what} in {quote(folder or '.')} out of the check."
        yield Finding(
            CONFIG_LOOSENED,
            path,
            1,
            message,
            _remedy(record, folder, logs),
            owner="adr.dirs",
            detail=f"leaves {folder} unchecked",
        )


def _log_of(old: Record, path: str) -> str:
    """The folder that is to `path` what the old log was to the record."""
    folder = parent(path)
    for name in reversed(relative_to(parent(old.path), old.log).split("/")):
        if name and name == name_of(folder):
            folder = parent(folder)
    return folder


def _remedy(old: Record, folder: str, logs: Logs) -> str:
    checked = {record.log for record in logs.records}
    if not old.has_own_file:
        return "Name the file DECISIONS.md or decision-log.md, with several numbered headings."
    if folder in checked:
        return "Check that this is meant. A record needs a number of its own, or a known status."
    dirs = [log or "." for log in sorted({*checked, folder})]
    return f"If that is not meant, set `adr.dirs = {json.dumps(dirs, ensure_ascii=False)}`."
