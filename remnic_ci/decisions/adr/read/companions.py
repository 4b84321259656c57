"""Files that belong to a record and are none themselves: amendments, notes, translations."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from remnic_ci.core.paths import ancestors, join, name_of, parent, relative_to
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.adr.names import parse_name, slug_of
from remnic_ci.decisions.adr.read.model import Record

_FLAGS = re.IGNORECASE | re.VERBOSE
# None of these is also a word that would end a title, as "id" and "it" are.
_LANGUAGES = "ar|cn|cs|de|en|es|fi|fr|ja|jp|ko|kr|nl|pl|pt|ru|sv|th|tr|tw|uk|vi|zh"
_REGION = r"(?:[-_](?:[a-z]{2}|han[st]))?"
_LANGUAGE_TAG = lazy_pattern(rf"[-_.](?P<language>{_LANGUAGES}){_REGION}$", _FLAGS)
# After the record's whole name, any two letters are a language: 0007-queue.it
_ANY_LANGUAGE_TAG = lazy_pattern(
    rf"(?:\.[a-z][a-z]|[-_](?:it|{_LANGUAGES})){_REGION}$ | _[a-z][a-z]$", _FLAGS
)
_ADDITION = r"amendments?|addend(?:um|a)|appendi(?:x|ces)|annex(?:es)?|errat(?:um|a)|supplements?"
_ASIDE = rf"""{_ADDITION}|notes?|research|reviews?|discussion|summary|examples?|diagrams?|faq
    |checklist|plan|analysis|benchmarks?|evidence|implementation|updates?|follow-?up|translation"""
_COMPANION_FOLDER = lazy_pattern(
    rf"(?:{_ADDITION}|notes|attachments|assets|translations|i18n|(?:it|{_LANGUAGES}){_REGION})$",
    _FLAGS,
)
_COMPANION_SLUG = lazy_pattern(
    rf"""(?:^|[-_.])(?:{_ADDITION})(?:[-_.]?\d|[-_.][a-z]$|$)   # routing-amendment-1
    | ^(?:\d+[-_.])?(?:{_ADDITION})(?![a-z])                    # amendment-night-runs
    | ^(?:(?:implementation|meeting|design|review)[-_])?notes(?:$|[-_](?:on|to|for|from|\d))
    | ^(?:implementation[-_]plan|checklist|research)$
    """,
    _FLAGS,
)
_ASIDE_WORD = lazy_pattern(rf"[-_.](?:{_ASIDE})(?![a-z])", _FLAGS)
# "Amendment 1: Nights", "Addendum to ADR-4" or "Routing (amendment)"
_COMPANION_TITLE = lazy_pattern(
    rf"\W*(?:{_ADDITION})\b | .*[(:—–-]\s*(?:{_ADDITION})\b[\s\d#)]*(?::|$)", _FLAGS
)
_SHORTEST_RECORD_NUMBER = 3
# It keeps the time linear where a whole log shares one number.
_MOST_COMPARED = 20


def is_companion_title(title: str) -> bool:
    return bool(_COMPANION_TITLE.match(title))


def without_companions(records: Sequence[Record], is_a_log: Callable[[str], bool]) -> list[Record]:
    """`is_a_log` tells a folder that is named as a log from one that only holds `adr-NNN` files."""
    files = [record for record in records if record.has_own_file]
    companions = _folder_pages_of_groups(files)
    files = [record for record in files if record not in companions]
    companions |= _inside_a_records_folder(files)
    companions |= _translations_by_name(files)
    sharing: dict[tuple[str, int], list[Record]] = defaultdict(list)
    for record in files:
        if record.file_number is not None and record not in companions:
            sharing[record.log, record.file_number].append(record)
    for holders in sharing.values():
        if len(holders) > 1:
            companions |= _among_holders_of_a_number(holders)
    companions |= _notes_on_a_record([one for one in files if one not in companions], is_a_log)
    return [record for record in records if record not in companions]


def _notes_on_a_record(files: Sequence[Record], is_a_log: Callable[[str], bool]) -> set[Record]:
    numbered = [record for record in files if record.file_number is not None]
    notes = {record for record in numbered if record.is_only_named_as_one}
    real = [record for record in numbered if record not in notes]
    # A subfolder with real records has numbers of its own.
    scopes = {record.scope for record in real}
    taken = {(record.log, record.designation) for record in real}
    own_numbers = {record.slot for record in real}
    found = {
        note
        for note in notes
        if note.slot in own_numbers
        or (note.scope not in scopes and (note.log, note.designation) in taken)
    }
    anywhere = {record.designation for record in real}
    reports = {note.log for note in notes if note.designation in anywhere} - scopes
    reports = {folder for folder in reports if not is_a_log(folder)}
    return found | {note for note in notes if note.log in reports}


def _folder_pages_of_groups(records: Sequence[Record]) -> set[Record]:
    """`02-storage/README.md` only introduces the records beside it."""
    groups = set()
    for record in records:
        digits = record.name and record.name.digits
        is_padded = digits and digits.end - digits.start >= _SHORTEST_RECORD_NUMBER
        if is_padded and not record.is_folder_page and not _is_named_as_companion(record):
            groups.add(parent(record.path))
    pages = set()
    for record in records:
        is_numbered_page = record.is_folder_page and record.file_number is not None
        if is_numbered_page and parent(record.path) in groups:
            pages.add(record)
    return pages


def _inside_a_records_folder(records: Sequence[Record]) -> set[Record]:
    owners = _owners_of_folders(records)
    if not owners:
        return set()
    inside = set()
    for record in records:
        for folder in ancestors(record.path):
            owner = owners.get(folder)
            has_a_folder_below = record.own_folder not in (None, folder)
            if owner and not has_a_folder_below and _belongs_to(record, owner):
                inside.add(record)
    return inside


def _owners_of_folders(records: Sequence[Record]) -> dict[str, Record]:
    """The folder `0007` may hold the record 0007, or lie beside it."""
    in_use = {parent(record.path) for record in records}
    owners = {}
    # Of several with a claim, one that states a status is the record.
    for record in sorted(records, key=lambda record: record.states_status):
        if record.own_folder and not _is_named_as_companion(record):
            owners[record.own_folder] = record
    for record in records:
        if record.name and record.name.digits and not record.own_folder:
            for name in (record.stem, record.stem[: record.name.digits.end]):
                if (beside := join(parent(record.path), name)) in in_use:
                    owners[beside] = record
    return owners


def _belongs_to(record: Record, owner: Record) -> bool:
    if record is owner:
        return False
    if owner.is_folder_page or not owner.own_folder:
        return True
    # Two whole records in the folder `0007` are duplicates.
    if record.own_folder and record.states_status:
        return _is_named_as_companion(record)
    # `01-storage/01-storage.md` may be the first of a group, whose others are records too.
    return record.file_number in (None, owner.file_number)


def _translations_by_name(records: Sequence[Record]) -> set[Record]:
    names = {(parent(record.path), record.stem) for record in records}
    translations = set()
    for record in records:
        original = _ANY_LANGUAGE_TAG.sub("", record.stem)
        if original != record.stem and (parent(record.path), original) in names:
            translations.add(record)
    return translations


def _among_holders_of_a_number(holders: list[Record]) -> set[Record]:
    """Two plain records with one number are duplicates, and both stay."""
    plain = [record for record in holders if not _is_named_as_companion(record)]
    originals = [record for record in plain if not _LANGUAGE_TAG.search(record.stem)]
    if not originals:
        originals = _in_the_main_language(plain)
    stays = set(originals)
    companions = set()
    for record in holders:
        home = _home_of(record)
        for original in originals[:_MOST_COMPARED]:
            is_beside = original.scope == home and original.prefix == record.prefix
            if is_beside and (record not in stays or _extends(record.stem, original.stem)):
                companions.add(record)
    return companions


def _in_the_main_language(records: list[Record]) -> list[Record]:
    by_language = defaultdict(list)
    for record in records:
        if tag := _LANGUAGE_TAG.search(record.stem):
            by_language[tag["language"].lower()].append(record)
    return by_language["en"] or next(iter(by_language.values()))


def _extends(stem: str, original: str) -> bool:
    """As `0007-queue-benchmarks` does `0007-queue`."""
    has_slug = bool(slug_of(original)) and parse_name(original) is not None
    return has_slug and stem.startswith(original) and bool(_ASIDE_WORD.search(stem, len(original)))


def _is_named_as_companion(record: Record) -> bool:
    in_such_a_folder = _home_of(record) != record.scope
    has_such_a_name = _COMPANION_SLUG.search(slug_of(record.stem))
    return in_such_a_folder or bool(has_such_a_name) or is_companion_title(record.title)


def _home_of(record: Record) -> str:
    """Its scope, without a last folder such as `amendments` or `fr`."""
    scope = record.scope
    while relative_to(scope, record.log) and _COMPANION_FOLDER.match(name_of(scope)):
        scope = parent(scope)
    return scope
