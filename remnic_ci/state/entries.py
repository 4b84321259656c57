"""Turning the fields of one entry into an `Entry`."""

import re
from collections import defaultdict
from collections.abc import Iterable

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.links import Link, links_in, links_of_value
from remnic_ci.decisions.model import Located
from remnic_ci.decisions.statuses import read_status
from remnic_ci.state.document import Document
from remnic_ci.state.ids import Id
from remnic_ci.state.ids import id_at as id_at
from remnic_ci.state.model import DECISION, NOTES, STATUS, TITLE, Entry, Field, Form, Table
from remnic_ci.state.remarks import trailing_status
from remnic_ci.text.file import Span
from remnic_ci.text.phrases import shorten
from remnic_ci.text.words import STRIKE, bare, plain

_LONGEST_TITLE = 160
_CODE_SPAN = lazy_pattern(r"`([^`]+)`")
_IN_PLACE_OF_CODE = "…"


class _Fields:
    """An entry's fields by name. A label that is repeated adds to its first field."""

    def __init__(self, found: Iterable[Field]) -> None:
        self.by_name: dict[str, Field] = {}
        # A status beside the id or after the title. A labelled one outranks it.
        self.status_in_title: Field | None = None
        values: dict[str, list[str]] = defaultdict(list)
        for field in found:
            if field.name == STATUS and STATUS in self.by_name:
                if field.label and not self.by_name[STATUS].label:
                    self.status_in_title = self.by_name.pop(STATUS)
                    del values[STATUS]
                else:
                    # Only one status is free to change, so a second is protected prose.
                    field = field._replace(name=NOTES)
            self.by_name.setdefault(field.name, field)
            values[field.name].append(field.text)
        for name, texts in values.items():
            if len(texts) > 1:
                self.by_name[name] = self.by_name[name]._replace(text="\n\n".join(texts))
        self._split_off_status()

    def _split_off_status(self) -> None:
        """A title, or the words of an entry with no Status, may end in a status."""
        field = self.by_name.get(TITLE)
        if field is None and STATUS not in self.by_name:
            field = self.by_name.get(DECISION)
        if field is None or (split := trailing_status(field)) is None:
            return
        self.by_name[field.name] = split.rest
        if STATUS in self.by_name:
            self.status_in_title = split.status
        else:
            self.by_name[STATUS] = split.status

    def text(self, name: str) -> str:
        if name not in self.by_name:
            return ""
        return self.by_name[name].text


def build_entry(
    document: Document,
    identifier: Id,
    form: Form,
    span: Span,
    found: Iterable[Field],
    table: Table | None = None,
) -> Entry:
    fields = _Fields(found)
    reading = read_status(fields.text(STATUS))
    return Entry(
        key=identifier.text,
        id=identifier.text,
        source="state",
        path=document.path,
        line=document.line_at(span.start) + 1,
        title=_title(fields),
        status=reading.status or "accepted",
        prefix=identifier.slot.prefix,
        number=identifier.slot.number,
        scope=document.path,
        log=document.path,
        links=_links(fields),
        refs=_references(fields.by_name.get("scope")),
        forbids=_rules(fields.by_name.get("forbid")),
        enforces=_rules(fields.by_name.get("enforce")),
        date=fields.text("date") or None,
        states_status=bool(reading.word),
        slot=identifier.slot,
        form=form,
        span=span,
        id_span=identifier.span,
        text=document.text[span.start : span.end],
        fields=fields.by_name,
        status_known=reading.status is not None or not reading.word,
        table=table,
    )


def _title(fields: _Fields) -> str:
    for name in (TITLE, DECISION, NOTES):
        if name in fields.by_name:
            return shorten(plain(fields.text(name)).replace(STRIKE, ""), _LONGEST_TITLE)
    return ""


def _links(fields: _Fields) -> tuple[Link, ...]:
    links: list[Link] = []
    for status in (fields.by_name.get(STATUS), fields.status_in_title):
        if status:
            links += links_in(status.text, status.line)
    if older := fields.by_name.get("supersedes"):
        links += links_of_value(older.text, older.line, to_newer=False, explicit=False)
    if newer := fields.by_name.get("superseded by"):
        links += links_of_value(newer.text, newer.line, to_newer=True, explicit=False)
    return tuple(links)


def _rules(field: Field | None) -> tuple[Located, ...]:
    if field is None or not field.text:
        return ()
    return (Located(field.text, field.line),)


def _references(scope: Field | None) -> tuple[Located, ...]:
    """What may be a path or a package. In prose, a plain word is neither."""
    if scope is None:
        return ()
    names = _CODE_SPAN.findall(scope.text)
    prose = _CODE_SPAN.sub(f" {_IN_PLACE_OF_CODE} ", scope.text)
    for item in re.split(r"[,;\n]| and ", prose):
        if len(item.split()) == 1:
            names.append(item.strip(" ."))
    for chunk in re.split(r"\s+|\]\(", prose):
        if re.search("[/.#]", bare(chunk)):
            names.append(bare(chunk))
    distinct = [name for name in dict.fromkeys(names) if name != _IN_PLACE_OF_CODE]
    return tuple(Located(name, scope.line) for name in distinct)
