"""From a file to a `Record`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from remnic_ci.core.errors import BeyondLimits, Unreadable
from remnic_ci.core.paths import join, relative_to
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Span, line_of
from remnic_ci.core.text.outline import Outline, with_plain_bars
from remnic_ci.core.text.tokens import plain
from remnic_ci.decisions.adr.names import (
    RecordName,
    as_formerly_numbered,
    is_single_file_log,
    parse_id,
    parse_name,
    split,
)
from remnic_ci.decisions.adr.read.model import Record, is_named_for
from remnic_ci.decisions.adr.read.single_file import LogEntry, entries_of
from remnic_ci.decisions.adr.read.syntax.document import RecordDocument, read_document, whole_file
from remnic_ci.decisions.adr.read.syntax.fields import IN_A_TABLE
from remnic_ci.decisions.adr.read.syntax.frontmatter import (
    Frontmatter,
    FrontValue,
    read_frontmatter,
)
from remnic_ci.decisions.adr.read.syntax.roles import Role, role_of
from remnic_ci.decisions.adr.read.syntax.status_sources import (
    StatusSource,
    status_prose,
    status_sources,
)
from remnic_ci.decisions.adr.read.syntax.titles import title_of
from remnic_ci.decisions.links import Link, links_in, links_of_value, says_a_limit
from remnic_ci.decisions.model import Located
from remnic_ci.decisions.statuses import read_status

_STATUS_FOLDERS = frozenset({"drafts", "proposals", "archive", "archived"})
_ID_OR_STATUS_LINE = lazy_pattern(
    r"""(?im)^(?P<key>id|status)[ \t]*[:=][ \t]*["']?(?P<value>[\w.-]+)"""
)
_SEARCHED_FOR_KEYS = 2000
_COMMA = lazy_pattern(r",\s+")
# These may explain the statuses, and have none.
_ABOUT_THE_LOG = lazy_pattern(
    r"(?i)(?:adrs?[-_])?(?:contributing|changelog|agents|claude|guide(?:lines)?|process|how-?to"
    r"|conventions|glossary|lifecycle|status(?:es)?|overview)$"
)
# A form to fill in has the sections too.
_BLANK = lazy_pattern(r"(?i)_|(?:new[-_])?(?:adr|decision|skeleton|blank|example|sample)$")
_NO_OUTLINE = Outline([""], [0], [], frozenset())
_NOWHERE = Span(0, 0)


class BrokenFrontmatter(Unreadable):
    """The file itself is readable."""


class StatusSettings(NamedTuple):
    # `adr.statuses`, as pairs, so that it can be a cache's key.
    own_words: tuple[tuple[str, str], ...] = ()
    # What a record that states no status counts as.
    default: str = "proposed"


def parse_records(path: str, log: str, text: str, settings: StatusSettings) -> list[Record]:
    """Usually one. A single-file log has several, and a file that is no record has none."""
    try:
        frontmatter = read_frontmatter(text)
    except Unreadable as error:
        if not is_single_file_log(path):
            return [unreadable_record(path, log, _as_fault(error), text)]
        frontmatter = None
    document = read_document(path, text, frontmatter)
    if is_single_file_log(path):
        return list(_entries(path, log, document, settings))
    record = _record(path, log, document, settings)
    if numbered := as_formerly_numbered(record.stem):
        former_id, slug = numbered
        title = title_of(document.scalar("title"), document.header.title, f"0-{slug}")
        former = replace(record, id=document.scalar("id") or former_id, title=title)
        record = replace(record, former=former)
    declares_itself = "id" in document.values or document.status_value
    if record.name or declares_itself:
        return [record]
    has_the_sections = document.has_section(Role.CONTEXT) and document.has_section(Role.DECISION)
    is_a_record = record.has_known_status or (has_the_sections and not _BLANK.match(record.stem))
    if is_a_record and not _ABOUT_THE_LOG.match(record.stem):
        return [record]
    return []


def unreadable_record(path: str, log: str, error: Unreadable, text: str = "") -> Record:
    """It keeps its id and status, so that nothing which refers to it looks broken too."""
    values: dict[str, FrontValue] = {}
    for found in _ID_OR_STATUS_LINE.finditer(text[:_SEARCHED_FOR_KEYS]):
        key, line = found["key"].lower(), line_of(text, found.start())
        values.setdefault(key, FrontValue(key, line, "scalar", (found["value"],), _NOWHERE))
    frontmatter = Frontmatter("yaml", values, _NOWHERE, lines=0)
    return _record(path, log, whole_file(text, frontmatter, _NO_OUTLINE), StatusSettings(), error)


def _as_fault(error: Unreadable) -> Unreadable:
    if isinstance(error, BeyondLimits):
        return error
    return BrokenFrontmatter(error.reason, error.line)


def _entries(
    path: str, log: str, document: RecordDocument, settings: StatusSettings
) -> Iterator[Record]:
    entries, former = entries_of(document), None
    outer = entries_of(document, as_formerly=True) if any(one.is_nested for one in entries) else []
    by_line = {entry.document.header.lines.start: entry for entry in outer}
    for entry in entries:
        if holder := by_line.get(entry.document.header.lines.start):
            former = _entry(path, log, holder, settings)
        yield replace(_entry(path, log, entry, settings), former=former)


def _entry(path: str, log: str, entry: LogEntry, settings: StatusSettings) -> Record:
    line = entry.document.header.lines.start + 1
    return replace(
        _record(path, log, entry.document, settings),
        key=f"{path}:{line}",
        id=entry.name.id,
        line=line,
        title=plain(entry.title) or entry.name.id,
        prefix=entry.name.prefix,
        number=entry.name.number,
        suffix=entry.name.suffix,
        scope=f"{path}#{entry.series}".removesuffix("#"),
    )


def _record(
    path: str,
    log: str,
    document: RecordDocument,
    settings: StatusSettings,
    broken: Unreadable | None = None,
) -> Record:
    folder, stem, _ = split(path)
    name = parse_name(stem)
    named = name or RecordName(id=stem)
    numbered = _numbering(document.scalar("id"), named)
    statuses = status_sources(document, dict(settings.own_words))
    status = settings.default
    if statuses:
        status = statuses[0].reading.status or "proposed"
    return Record(
        key=path,
        id=document.scalar("id") or named.id,
        source="adr",
        path=path,
        line=1,
        title=title_of(document.scalar("title"), document.header.title, stem),
        status=status,
        states_status=bool(statuses),
        date=_date(document),
        prefix=numbered.prefix,
        number=numbered.number,
        scope=_scope(folder, log, stem),
        log=log,
        links=tuple(dict.fromkeys(_links(document, statuses))),
        refs=tuple(_refs(document)),
        forbids=(*document.items("forbid", "forbids"), *_in_header(document, Role.FORBID)),
        enforces=(*document.items("enforce"), *_in_header(document, Role.ENFORCE)),
        name=name,
        suffix=numbered.suffix,
        statuses=statuses,
        document=document,
        broken=broken,
    )


def _numbering(written_id: str, name: RecordName) -> RecordName:
    own = parse_id(written_id)
    if own is None:
        return name
    # An id such as Docusaurus's `adrs-adr001` repeats the file's number under another name.
    if own.number == name.number and not own.prefix.isupper():
        return name
    return own


def _date(document: RecordDocument) -> str | None:
    dates = [*document.items("date"), *_in_header(document, Role.DATE)]
    if dates:
        return dates[0].text
    return None


def _scope(folder: str, log: str, stem: str) -> str:
    """Folders named for a status, or for the record itself, share their parent's numbering."""
    scope = log
    for part in relative_to(folder, log).split("/"):
        if part and not _names_a_status(part) and not is_named_for(part, stem):
            scope = join(scope, part)
    return scope


def _names_a_status(folder: str) -> bool:
    reading = read_status(folder)
    return folder.lower() in _STATUS_FOLDERS or bool(reading.status and reading.end == len(folder))


def _links(document: RecordDocument, statuses: tuple[StatusSource, ...]) -> Iterator[Link]:
    for text, line in document.items("supersedes"):
        yield from links_of_value(text, line, to_newer=False, explicit=True)
    for text, line in document.items("supersededby"):
        yield from links_of_value(text, line, to_newer=True, explicit=True)
    # As `adrs --ng` writes them: https://github.com/joshrotenberg/adrs
    if links := document.values.get("links"):
        for row in links.rows:
            role = role_of(row.get("kind", ""))
            if role in (Role.SUPERSEDES, Role.SUPERSEDED_BY):
                target, to_newer = row.get("target", ""), role is Role.SUPERSEDED_BY
                yield from links_of_value(target, links.line, to_newer=to_newer, explicit=True)
    for source in statuses:
        if not source.fault:
            yield from links_in(status_prose(document, source), source.field.line)
    for field in document.header.fields:
        if field.role is Role.LINKS:
            yield from links_in(field.text, field.line)
        elif field.role in (Role.SUPERSEDES, Role.SUPERSEDED_BY):
            to_newer = field.role is Role.SUPERSEDED_BY
            label = document.header.text[field.extent.start : field.span.start]
            for link in links_of_value(field.text, field.line, to_newer=to_newer, explicit=False):
                yield link._replace(whole=link.whole and not says_a_limit(label))


def _refs(document: RecordDocument) -> Iterator[Located]:
    # `files` is archgate's: https://github.com/archgate/cli, concepts/adrs in its docs.
    keys = ["entityrefs", "scope", "affects", "files"]
    if (affects := document.values.get("affects")) and affects.rows:
        keys.remove("scope")  # To adrkit it is a size, such as "domain".
        yield from _path_matchers(affects)
    for text, line in document.items(*keys):
        for ref in _COMMA.split(text):
            yield Located(ref, line)
    for text, line in _in_header(document, Role.REFS):
        for ref in _COMMA.split(text):
            yield Located(ref.strip("`"), line)


def _path_matchers(affects: FrontValue) -> Iterator[Located]:
    """adrkit's: https://github.com/mbeacom/adrkit, its records 0002 and 0009."""
    for matcher in affects.rows:
        if matcher.get("type") == "path" and matcher.get("pattern") and "repo" not in matcher:
            sign = "!" if matcher.get("negate", "").lower() == "true" else ""
            yield Located(sign + matcher["pattern"], affects.line)


def _in_header(document: RecordDocument, role: Role) -> list[Located]:
    return [
        Located(
            with_plain_bars(field.text) if field.place in IN_A_TABLE else field.text, field.line
        )
        for field in document.header.with_role(role)
        if field.text
    ]
