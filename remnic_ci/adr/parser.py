"""From a file to a `Record`."""

import re
from collections.abc import Iterator, Mapping

from remnic_ci.adr.dialects import outline_of
from remnic_ci.adr.front import Frontmatter, Value, read_frontmatter
from remnic_ci.adr.header import Field, Header
from remnic_ci.adr.model import Document, Record, StatusSource, heading_number
from remnic_ci.adr.names import Name, parse_id, parse_name, split
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import relative_to
from remnic_ci.decisions.links import Link, links_in, links_of_value
from remnic_ci.decisions.model import Located
from remnic_ci.decisions.statuses import Reading, read_status
from remnic_ci.text.file import Span
from remnic_ci.text.outline import Outline
from remnic_ci.text.phrases import one_line
from remnic_ci.text.words import plain

_STATUS_FOLDERS = frozenset({"drafts", "proposals", "archive", "archived"})
_NO_OUTLINE = Outline([""], [0], [], frozenset())


class BrokenFrontmatter(Unreadable):
    """The file itself is readable."""


def parse_record(path: str, log: str, text: str, own_words: Mapping[str, str]) -> Record | None:
    """None for a file that neither its name nor its frontmatter makes a record."""
    name = parse_name(split(path)[1])
    try:
        frontmatter = read_frontmatter(text)
    except Unreadable as error:
        broken = BrokenFrontmatter(error.reason, error.line) if type(error) is Unreadable else error
        return unreadable_record(path, log, broken, text)
    values = frontmatter.values if frontmatter else {}
    if name is None and not {"id", "status"} & values.keys():
        return None
    outline = outline_of(path, text, frontmatter.lines if frontmatter else 0)
    return _record(path, log, Document(text, frontmatter, outline, Header(outline)), own_words)


def unreadable_record(path: str, log: str, error: Unreadable, text: str = "") -> Record:
    """It still holds its id, so that nothing which refers to it looks broken too."""
    written = re.search(r"""(?im)^id[ \t]*[:=][ \t]*["']?([\w.-]+)""", text[:2000])
    value = Value("id", 1, "scalar", (written[1],) if written else (), Span(0, 0))
    frontmatter = Frontmatter("yaml", {"id": value}, Span(0, 0), 0)
    return _record(
        path, log, Document(text, frontmatter, _NO_OUTLINE, Header(_NO_OUTLINE)), {}, error
    )


def _record(
    path: str,
    log: str,
    document: Document,
    own_words: Mapping[str, str],
    broken: Unreadable | None = None,
) -> Record:
    folder, stem, _ = split(path)
    name = parse_name(stem)
    values = document.frontmatter.values if document.frontmatter else {}
    written_id = values["id"].text if "id" in values else ""
    numbered = _numbering(written_id, name) or Name(stem)
    statuses = tuple(_statuses(document, own_words))
    heading = document.header.title
    title = values["title"].text if "title" in values else ""
    title = heading_number(one_line(title))[1] or plain(
        heading_number(heading.text)[1] if heading else ""
    )
    return Record(
        key=path,
        id=written_id or (name.id if name else stem),
        source="adr",
        path=path,
        line=1,
        title=title or re.sub("[-_]+", " ", stem[name.slug_start or 0 :] if name else stem),
        status=(statuses[0].reading.status if statuses else None) or "proposed",
        prefix=numbered.prefix,
        number=numbered.number,
        scope=_scope(folder, log),
        log=log,
        links=tuple(dict.fromkeys(_links(document, statuses))),
        refs=tuple(_refs(document)),
        forbids=tuple(_rules(document, "forbid", ("forbid", "forbids"))),
        enforces=tuple(_rules(document, "enforce", ("enforce",))),
        date=_date(document),
        states_status=bool(statuses),
        name=name,
        suffix=numbered.suffix,
        statuses=statuses,
        document=document,
        broken=broken,
    )


def _numbering(written_id: str, name: Name | None) -> Name | None:
    """An id such as Docusaurus's `adrs-adr001` repeats the file's number under another name."""
    own = parse_id(written_id)
    if own and name and own.number == name.number and not own.prefix.isupper():
        return name
    return own or name


def _scope(folder: str, log: str) -> str:
    """Folders named for a status share their parent's numbering."""
    parts = relative_to(folder, log).split("/")
    kept = [part for part in parts if part and not _names_a_status(part)]
    return "/".join(filter(None, [log, *kept]))


def _names_a_status(folder: str) -> bool:
    reading = read_status(folder)
    return folder.lower() in _STATUS_FOLDERS or bool(reading.status and reading.end == len(folder))


def _statuses(document: Document, own_words: Mapping[str, str]) -> Iterator[StatusSource]:
    fields = [field for field in document.header.fields if field.name == "status"]
    value = document.frontmatter.values.get("status") if document.frontmatter else None
    if value:
        written = document.text[slice(*value.span)]
        field = Field(
            "status", "frontmatter", value.text or written, value.line, value.span, value.span
        )
        if value.kind != "scalar" and not _is_placeholder(written):
            yield StatusSource(field, Reading(None, ""), "is not a single value")
        else:
            yield _source(
                field if value.items or value.kind != "scalar" else field._replace(text=""),
                own_words,
            )
    sources = [_source(field, own_words) for field in fields]
    # An empty "Status" heading above a filled-in line is no fault.
    yield from sorted(sources, key=lambda source: not source.field.text)


def _source(field: Field, own_words: Mapping[str, str]) -> StatusSource:
    if _is_placeholder(field.text):
        return StatusSource(field, Reading(None, ""), "is a template's placeholder")
    if not field.text.strip(" *_`-"):
        return StatusSource(field, Reading(None, ""), "is empty")
    return StatusSource(field, read_status(field.text, own_words))


def _is_placeholder(text: str) -> bool:
    choices = text[:500].split("\n\n")[0].split("|")
    listed = len(choices) > 2 and sum(bool(read_status(choice).status) for choice in choices) > 2
    return listed or bool(re.match(r"""[\s"'*_`\\]*\{""", text))


def _links(document: Document, statuses: tuple[StatusSource, ...]) -> Iterator[Link]:
    values = document.frontmatter.values if document.frontmatter else {}
    for key, to_newer in (("supersedes", False), ("supersededby", True)):
        for text, line in _stated(values.get(key)):
            yield from links_of_value(text, line, to_newer=to_newer, explicit=True)
    for source in statuses:
        if not source.fault:
            yield from links_in(status_prose(document, source), source.field.line)
    for field in document.header.fields:
        if field.name == "links":
            yield from links_in(field.text, field.line)
        elif field.name in ("supersedes", "superseded by"):
            to_newer = field.name != "supersedes"
            yield from links_of_value(field.text, field.line, to_newer=to_newer, explicit=False)


def status_prose(document: Document, source: StatusSource) -> str:
    """The status and whatever follows it in its section."""
    field = source.field
    if field.kind in ("frontmatter", "row", "column"):
        return field.text
    return document.header.text[field.span.start : max(field.span.end, field.extent.end)]


def _refs(document: Document) -> Iterator[Located]:
    values = document.frontmatter.values if document.frontmatter else {}
    for key in ("entityrefs", "scope", "affects"):
        for text, line in _stated(values.get(key)):
            yield from (Located(part, line) for part in re.split(r",\s+", text))
    for field in document.header.fields:
        if field.name == "refs":
            yield from (
                Located(part.strip("`"), field.line) for part in re.split(r",\s+", field.text)
            )


def _stated(value: Value | None) -> list[Located]:
    return [Located(item, value.line) for item in value.items] if value else []


def _rules(document: Document, role: str, keys: tuple[str, ...]) -> Iterator[Located]:
    values = document.frontmatter.values if document.frontmatter else {}
    for key in keys:
        yield from _stated(values.get(key))
    for field in document.header.fields:
        if field.name == role and field.text:
            yield Located(field.text, field.line)


def _date(document: Document) -> str | None:
    for text, _ in _stated(document.frontmatter and document.frontmatter.values.get("date")):
        return text
    return next((f.text for f in document.header.fields if f.name == "date" and f.text), None)
