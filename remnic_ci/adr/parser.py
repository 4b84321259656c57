"""From a file to a `Record`."""

import re
from collections.abc import Iterator, Mapping

from remnic_ci.adr.document import Document, read_document
from remnic_ci.adr.front import Frontmatter, FrontValue, read_frontmatter
from remnic_ci.adr.header import Header
from remnic_ci.adr.model import Record
from remnic_ci.adr.names import RecordName, parse_id, parse_name, slug_of, split
from remnic_ci.adr.roles import Role
from remnic_ci.adr.status_sources import StatusSource, status_prose, status_sources
from remnic_ci.adr.titles import without_number
from remnic_ci.core.errors import BeyondLimits, Unreadable
from remnic_ci.core.paths import join, relative_to
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.links import Link, links_in, links_of_value
from remnic_ci.decisions.model import Located
from remnic_ci.decisions.statuses import read_status
from remnic_ci.text.file import Span
from remnic_ci.text.outline import Outline
from remnic_ci.text.phrases import one_line
from remnic_ci.text.words import plain

_STATUS_FOLDERS = frozenset({"drafts", "proposals", "archive", "archived"})
_ID_LINE = lazy_pattern(r"""(?im)^id[ \t]*[:=][ \t]*["']?(?P<id>[\w.-]+)""")
_SEARCHED_FOR_AN_ID = 2000
_COMMA = lazy_pattern(r",\s+")
_NO_OUTLINE = Outline([""], [0], [], frozenset())
_NOWHERE = Span(0, 0)


class BrokenFrontmatter(Unreadable):
    """The file itself is readable."""


def parse_record(path: str, log: str, text: str, own_words: Mapping[str, str]) -> Record | None:
    """None for a file that neither its name nor its frontmatter makes a record."""
    try:
        frontmatter = read_frontmatter(text)
    except BeyondLimits as error:
        return unreadable_record(path, log, error, text)
    except Unreadable as error:
        return unreadable_record(path, log, BrokenFrontmatter(error.reason, error.line), text)
    declares_itself = frontmatter and {"id", "status"} & frontmatter.values.keys()
    if not declares_itself and parse_name(split(path).stem) is None:
        return None
    return _record(path, log, read_document(path, text, frontmatter), own_words)


def unreadable_record(path: str, log: str, error: Unreadable, text: str = "") -> Record:
    """It still holds its id, so that nothing which refers to it looks broken too."""
    values = {}
    if found := _ID_LINE.search(text[:_SEARCHED_FOR_AN_ID]):
        values["id"] = FrontValue("id", 1, "scalar", (found["id"],), _NOWHERE)
    frontmatter = Frontmatter("yaml", values, _NOWHERE, lines=0)
    document = Document(text, frontmatter, _NO_OUTLINE, Header(_NO_OUTLINE))
    return _record(path, log, document, {}, error)


def _record(
    path: str,
    log: str,
    document: Document,
    own_words: Mapping[str, str],
    broken: Unreadable | None = None,
) -> Record:
    folder, stem, _ = split(path)
    name = parse_name(stem)
    named = name or RecordName(id=stem)
    numbered = _numbering(document.scalar("id"), named)
    statuses = status_sources(document, own_words)
    status = None
    if statuses:
        status = statuses[0].reading.status
    return Record(
        key=path,
        id=document.scalar("id") or named.id,
        source="adr",
        path=path,
        line=1,
        title=_title(document, stem),
        status=status or "proposed",
        states_status=bool(statuses),
        date=_date(document),
        prefix=numbered.prefix,
        number=numbered.number,
        scope=_scope(folder, log),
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


def _title(document: Document, stem: str) -> str:
    title = without_number(one_line(document.scalar("title")))
    if not title and document.header.title:
        title = plain(without_number(document.header.title.text))
    return title or re.sub("[-_]+", " ", slug_of(stem) or stem)


def _date(document: Document) -> str | None:
    dates = [*document.items("date"), *_in_header(document, Role.DATE)]
    if dates:
        return dates[0].text
    return None


def _scope(folder: str, log: str) -> str:
    """Folders named for a status share their parent's numbering."""
    scope = log
    for part in relative_to(folder, log).split("/"):
        if part and not _names_a_status(part):
            scope = join(scope, part)
    return scope


def _names_a_status(folder: str) -> bool:
    reading = read_status(folder)
    return folder.lower() in _STATUS_FOLDERS or bool(reading.status and reading.end == len(folder))


def _links(document: Document, statuses: tuple[StatusSource, ...]) -> Iterator[Link]:
    for text, line in document.items("supersedes"):
        yield from links_of_value(text, line, to_newer=False, explicit=True)
    for text, line in document.items("supersededby"):
        yield from links_of_value(text, line, to_newer=True, explicit=True)
    for source in statuses:
        if not source.fault:
            yield from links_in(status_prose(document, source), source.field.line)
    for field in document.header.fields:
        if field.role is Role.LINKS:
            yield from links_in(field.text, field.line)
        elif field.role in (Role.SUPERSEDES, Role.SUPERSEDED_BY):
            to_newer = field.role is Role.SUPERSEDED_BY
            yield from links_of_value(field.text, field.line, to_newer=to_newer, explicit=False)


def _refs(document: Document) -> Iterator[Located]:
    for text, line in document.items("entityrefs", "scope", "affects"):
        for ref in _COMMA.split(text):
            yield Located(ref, line)
    for text, line in _in_header(document, Role.REFS):
        for ref in _COMMA.split(text):
            yield Located(ref.strip("`"), line)


def _in_header(document: Document, role: Role) -> list[Located]:
    fields = document.header.with_role(role)
    return [Located(field.text, field.line) for field in fields if field.text]
