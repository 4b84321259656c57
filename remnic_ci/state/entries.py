"""Turning the lines of one entry into an `Entry`."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.links import Link, links_in, links_of_value
from remnic_ci.decisions.model import Located
from remnic_ci.decisions.statuses import ACTIVE, read_status
from remnic_ci.state.model import NOTES, TITLE, Entry, Field, Form, Table
from remnic_ci.text.file import Span
from remnic_ci.text.phrases import shorten
from remnic_ci.text.words import bare, plain

_MARKUP = r"""(?:<a [^<>]{0,99}>(?:</a>)?|[^\w\n<]){0,12}?"""
_ID = lazy_pattern(
    rf"{_MARKUP}(?P<id>(?:(?P<prefix>[A-Z][A-Z0-9]{{0,9}}(?:-[A-Z][A-Z0-9]{{0,15}}){{0,2}})[-‑–_]"
    r"|(?P<short>(?i:ADR?|DEC)|D)[-‑ ]?)(?P<number>[0-9]{1,18})(?P<suffix>[a-z]|\.[0-9]{1,3})?)"
    r"(?![^\W_])(?!\s?(?:\.\.|…|–|/|to |and )\s?(?:[A-Z]+-)\d|\.\.\d|[-–]\d)"
    r"(?:</a>|\]\([^()\s]*\)|[\]*_`~]){0,6}"
)
_LEADING_NOTE = lazy_pattern(r"[ \t]*[(\[]([^()\[\]\n]{1,200})[)\]][*_]{0,2}")
_SEPARATOR = lazy_pattern(r"(?:[ \t]*[:.—–·|]|[ \t]+-(?= ))?(?:\*\*(?=\s|$))?[ \t]*")
_TRAILING_NOTE = lazy_pattern(
    r"[(\[]([^()\[\]\n]{1,80})[)\]][*_]{0,2}$|(?:~~|[—–.]|\*\*| -) ([^—–~\n]{1,80})$"
)
_ISO_DATE = lazy_pattern(r"\d{4}-\d\d-\d\d")


class Id(NamedTuple):
    text: str
    slot: tuple[str, int, str]
    span: Span
    # Past the markup that closes around it.
    end: int


def id_at(text: str, start: int, end: int) -> Id | None:
    found = _ID.match(text, start, end)
    if not found:
        return None
    slot = (
        (found["prefix"] or found["short"]).upper(),
        int(found["number"]),
        found["suffix"] or "",
    )
    return Id(re.sub("[‑–]", "-", found["id"]), slot, Span(*found.span("id")), found.end())


def after_id(text: str, start: int, end: int, line: int) -> tuple[list[Field], int]:
    """The status or date in brackets after an id, and where the entry's words start."""
    note = _LEADING_NOTE.match(text, start, end)
    fields = list(_note_fields(text, Span(*note.span(1)), line)) if note else []
    separator = _SEPARATOR.match(text, note.end() if note and fields else start, end)
    return fields, separator.end() if separator else start


def build_entry(
    path: str,
    identifier: Id,
    form: Form,
    place: tuple[Span, int, str],
    found: Iterable[Field],
    table: Table | None = None,
) -> Entry:
    span, line, text = place
    fields = _by_name(found)
    _split_off_status(fields)
    status = fields.get("status", Field("status", "", "", span, line))
    reading = read_status(status.text)
    said = next((fields[name].text for name in (TITLE, "decision", NOTES) if name in fields), "")
    stated = [fields[name] for name in ("status", "status in title") if name in fields]
    fields.pop("status in title", None)
    forbid = fields.get("forbid")
    return Entry(
        key=identifier.text,
        id=identifier.text,
        source="state",
        path=path,
        line=line,
        title=shorten(plain(said).replace("~~", ""), 160),
        status=reading.status or "accepted",
        prefix=identifier.slot[0],
        number=identifier.slot[1],
        scope=path,
        log=path,
        links=(
            *(link for field in stated for link in links_in(field.text, field.line)),
            *_labelled_links(fields),
        ),
        refs=tuple(_references(fields["scope"])) if "scope" in fields else (),
        forbids=(Located(forbid.text, forbid.line),) if forbid and forbid.text else (),
        slot=identifier.slot,
        form=form,
        span=span,
        id_span=identifier.span,
        text=text,
        fields=fields,
        status_known=reading.status is not None or not reading.word,
        table=table,
    )


def _labelled_links(fields: dict[str, Field]) -> Iterator[Link]:
    for name in filter(fields.__contains__, ("supersedes", "superseded by")):
        text, line = fields[name].text, fields[name].line
        yield from links_of_value(text, line, to_newer=name != "supersedes", explicit=False)


def _by_name(found: Iterable[Field]) -> dict[str, Field]:
    fields: dict[str, Field] = {}
    repeats: dict[str, list[str]] = {}
    for field in found:
        if field.name == "status" and "status" in fields:
            # A labelled status outranks a note beside the id; a second label is protected prose.
            if fields["status"].label or not field.label:
                field = field._replace(name=NOTES)
            else:
                fields["status in title"] = fields.pop("status")
        if fields.setdefault(field.name, field) is not field:
            repeats.setdefault(field.name, [fields[field.name].text]).append(field.text)
    return fields | {n: fields[n]._replace(text="\n\n".join(texts)) for n, texts in repeats.items()}


def _split_off_status(fields: dict[str, Field]) -> None:
    """A title, or the words of an entry with no Status, may end in "(superseded by AD-009)"."""
    name = TITLE if TITLE in fields or "status" in fields else "decision"
    field = fields.get(name)
    if field is None or len(field.text) != field.span.end - field.span.start:
        return
    note = _TRAILING_NOTE.search(field.text, max(0, len(field.text) - 90))
    said = (note[1] or note[2]) if note else ""
    reading = read_status(said)
    retires = reading.status == "superseded" and any(links_in(said, 0))
    labels = name == TITLE and reading.status and not said[reading.end :].strip(" *_()")
    if note and (retires or (labels and (note[1] or reading.status not in ACTIVE))):
        start = field.span.start + note.start(note.lastindex or 1)
        status = Field("status", "", said, Span(start, start + len(said)), field.line)
        fields["status in title" if "status" in fields else "status"] = status
        cut = note.start(2) if note[2] else note.start()
        fields[name] = field._replace(text=field.text[:cut].rstrip(" —–-"))


def _note_fields(text: str, span: Span, line: int) -> Iterator[Field]:
    """Only when the whole note is a date, a status or both."""
    date = _ISO_DATE.search(text, *span)
    start, end = span
    if date and date.start() == start:
        start = end - len(text[date.end() : end].lstrip(" ,;·—-"))
    elif date and date.end() == end:
        end = start + len(text[start : date.start()].rstrip(" ,;·—-"))
    label = re.compile(r"(?i)status\s*:\s*").match(text, start, end)
    start = label.end() if label else start
    if label or start >= end or read_status(text[start:end]).status:
        if start < end:
            yield Field("status", "", text[start:end], Span(start, end), line)
        if date and not start <= date.start() < end:
            yield Field("date", "", date[0], Span(*date.span()), line)


def _references(scope: Field) -> Iterator[Located]:
    """What may be a path or a package. In prose, a plain word is neither."""
    quoted = re.findall(r"`([^`]+)`", scope.text)
    prose = re.sub(r"`[^`]+`", " … ", scope.text)
    alone = [
        item.strip(" .") for item in re.split(r"[,;\n]| and ", prose) if len(item.split()) == 1
    ]
    pathlike = [
        word for word in map(bare, re.split(r"\s+|\]\(", prose)) if re.search("[/.#]", word)
    ]
    return (
        Located(text, scope.line)
        for text in dict.fromkeys([*quoted, *alone, *pathlike])
        if text != "…"
    )
