"""Turning the fields of one entry into an `Entry`."""

from collections import defaultdict
from collections.abc import Iterable

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.outline import with_plain_bars
from remnic_ci.core.text.phrases import clip
from remnic_ci.core.text.tokens import STRIKE, bare, plain
from remnic_ci.decisions.links import Link, links_in, links_of_value
from remnic_ci.decisions.model import Located
from remnic_ci.decisions.state.ids import Id
from remnic_ci.decisions.state.model import (
    DATE,
    DECISION,
    LINKS,
    NOTES,
    RULES,
    STATUS,
    TITLE,
    Entry,
    Field,
    Form,
    Table,
)
from remnic_ci.decisions.state.read.document import StateText
from remnic_ci.decisions.state.read.forms.extent import Extent
from remnic_ci.decisions.state.read.remarks import DATE_AFTER_A_TITLE, trailing_status
from remnic_ci.decisions.statuses import read_status

_LONGEST_TITLE = 160
_CODE_SPAN = lazy_pattern(r"`([^`]+)`")
_BETWEEN_ITEMS = lazy_pattern(r"[,;\n]| and ")
_PART_OF_A_PATH = lazy_pattern("[/.#]")
_IN_PLACE_OF_CODE = "…"


class _Fields:
    """An entry's fields by name. A label that is repeated adds to its first field."""

    def __init__(self, found: Iterable[Field]) -> None:
        self.by_name: dict[str, Field] = {}
        # A status beside the id or after the title. A labelled one outranks it.
        self.status_in_title: Field | None = None
        self.second_decision: Field | None = None
        self.rules: dict[str, list[Located]] = defaultdict(list)
        repeats: dict[str, list[str]] = defaultdict(list)
        for field in found:
            if field.name in RULES and field.text:
                self.rules[field.name].append(Located(field.text, field.line))
            if field.name == DECISION and field.label and DECISION in self.by_name:
                self.second_decision = self.second_decision or field
            if field.name == STATUS and STATUS in self.by_name:
                if field.label and not self.by_name[STATUS].label:
                    self.status_in_title = self.by_name.pop(STATUS)
                else:
                    # Only one status is free to change, so a second is protected prose.
                    field = field._replace(name=NOTES)
            if field.name in self.by_name:
                repeats[field.name].append(field.text)
            else:
                self.by_name[field.name] = field
        for name, texts in repeats.items():
            first = self.by_name[name]
            self.by_name[name] = first._replace(text="\n\n".join([first.text, *texts]))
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
    document: StateText,
    identifier: Id,
    form: Form,
    extent: Extent,
    found: list[Field],
    table: Table | None = None,
) -> Entry:
    start, end = extent.span
    line = document.line_at(start) + 1
    text = document.text[start:end]
    if date := identifier.date_span:
        found = [*found, Field(DATE, "", document.content[date.start : date.end], date, line)]
    fields = _Fields(found)
    enforces = fields.rules["enforce"]
    if form == "table":
        enforces = [rule._replace(text=with_plain_bars(rule.text)) for rule in enforces]
    reading = read_status(fields.text(STATUS))
    links = _links(fields)
    return Entry(
        key=identifier.text,
        id=identifier.text,
        source="state",
        path=document.path,
        line=line,
        title=_title(fields),
        status=_status(reading.status, links),
        prefix=identifier.slot.prefix,
        number=identifier.slot.number,
        scope=document.path,
        log=document.path,
        links=links,
        refs=_references(fields.by_name.get("scope")),
        forbids=tuple(fields.rules["forbid"]),
        enforces=tuple(enforces),
        date=_date(fields),
        states_status=bool(reading.word),
        slot=identifier.slot,
        form=form,
        span=extent.span,
        id_span=identifier.span,
        text=text,
        visible=document.visible[start:end],
        footer=extent.footer,
        second_body=_second_body(fields, text, start),
        fields=fields.by_name,
        status_known=reading.status is not None or not reading.word,
        table=table,
    )


def _title(fields: _Fields) -> str:
    for name in (TITLE, DECISION, NOTES):
        if name in fields.by_name:
            return clip(plain(fields.text(name)).replace(STRIKE, ""), _LONGEST_TITLE)
    return ""


def _links(fields: _Fields) -> tuple[Link, ...]:
    links: list[Link] = []
    for status in (fields.by_name.get(STATUS), fields.status_in_title, fields.by_name.get(LINKS)):
        # A single word, such as "active", names no other entry.
        if status and not (status.text.isascii() and status.text.isalpha()):
            links += links_in(status.text, status.line)
    if older := fields.by_name.get("supersedes"):
        links += links_of_value(older.text, older.line, to_newer=False, explicit=False)
    if newer := fields.by_name.get("superseded by"):
        links += links_of_value(newer.text, newer.line, to_newer=True, explicit=False)
    return tuple(links)


def _status(stated: str | None, links: tuple[Link, ...]) -> str:
    if stated == "superseded":
        successors = [link for link in links if link.to_newer]
        # "superseded by AD-009 (the retry limit only)" leaves the rest standing.
        if successors and not any(link.whole for link in successors):
            return "accepted"
    return stated or "accepted"


def _date(fields: _Fields) -> str | None:
    if date := fields.text(DATE):
        return date
    if in_title := DATE_AFTER_A_TITLE.search(fields.text(TITLE)):
        return in_title["date"]
    return None


def _second_body(fields: _Fields, text: str, start: int) -> int | None:
    second = fields.second_decision
    if second is None:
        return None
    label_start = text.rfind(second.label, 0, second.span.start - start)
    return text.rfind("\n", 0, max(label_start, 0)) + 1 or None


def _references(scope: Field | None) -> tuple[Located, ...]:
    if scope is None:
        return ()
    return tuple(Located(name, scope.line) for name in _names_in(scope.text))


def _names_in(scope: str) -> tuple[str, ...]:
    """What may be a path or a package. In prose, a plain word is neither."""
    names = _CODE_SPAN.findall(scope)
    prose = _CODE_SPAN.sub(f" {_IN_PLACE_OF_CODE} ", scope)
    for item in _BETWEEN_ITEMS.split(prose):
        if len(item.split()) == 1:
            names.append(item.strip(" ."))
    for chunk in prose.replace("](", " ").split():
        if not chunk.isalnum() and _PART_OF_A_PATH.search(bare(chunk)):
            names.append(bare(chunk))
    return tuple(name for name in dict.fromkeys(names) if name != _IN_PLACE_OF_CODE)
