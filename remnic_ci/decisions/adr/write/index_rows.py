"""A new row of an index, in the style of one that is there."""

import re
from urllib.parse import quote, unquote

from remnic_ci.core.paths import name_of, parent, relative_to
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Span
from remnic_ci.core.text.outline import cell_texts, cells
from remnic_ci.core.text.phrases import one_line
from remnic_ci.decisions.adr.names import EXTENSIONS, date_and_sequence, split
from remnic_ci.decisions.adr.read.antora import pages_folder
from remnic_ci.decisions.adr.read.index.model import IndexRow, LogIndex, ShownStatus
from remnic_ci.decisions.adr.read.index.reading import ROW_MARKER
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.read.syntax.roles import Role, role_of
from remnic_ci.decisions.adr.write.markup import cased_like

_DATE = lazy_pattern(r"\d{4}-\d\d?-\d\d?")
# What precedes a title: "7. ", "**ADR-0007**: ", "007 ✅ - " or "2024-05-06 "
_LEAD = lazy_pattern(r"\W*(?:(?:[A-Za-z]{1,12}[-_ #]?){0,3}?\d[\d-]*[a-z]?(?!\w)[\W_]*)?")
_CLOSING_MARKUP = lazy_pattern(r"[*_`]*$")
_SEPARATOR = lazy_pattern(r"[\s*_]*(?:[-–—:·]\s+|：)?[*_]*")
_OPENING = lazy_pattern(r"(?:\s*[-–—:·,]\s*|\s*)[*_`]*[(\[（]?[*_`]*$")
_CLOSING = lazy_pattern(r"[*_`]*[)\]）]?[*_`]*")
_PICTURE = lazy_pattern("[\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f? ?")
_LETTER = lazy_pattern(r"[^\W\d_]")
_TITLE_COLUMN = lazy_pattern(r"(?i)\W*(?:t[ií]t|name|subject|topic|タイトル|标题|제목)")
_LONGEST_OPENING = 12


def target_like(index: LogIndex, model: str, record: Record) -> str:
    """The record's address, spelled as `model` spells another's."""
    if "://" in model or model.startswith("/"):
        return _absolute_like(model, record)
    start = parent(index.path)
    if (pages := pages_folder(index.path)) and not model.startswith("."):
        start = pages
    address = relative_to(record.path, start)
    if not model.lower().endswith(EXTENSIONS):
        address = address.removesuffix(split(record.path).ending) + _site_ending(model)
    if model.startswith("./"):
        address = f"./{address}"
    if unquote(model) != model or re.search(r"[\s()<>]", address):
        return quote(address)
    return address


def status_like(index: LogIndex, model: ShownStatus, record: Record) -> str:
    """The record's status, as the index spells it elsewhere, else in the model's case."""
    written = index.written(model.span)
    _, _, start, end = model.reading
    if not re.search(r"\w", written[end:]):
        for row in index.rows:
            if row.status and row.status.reading.status == record.status:
                spelled = index.written(row.status.span)
                if not re.search(r"\w", spelled[row.status.reading.end :]):
                    return spelled
    # An emoji before the word pictured the model's status.
    before = re.sub(r"^[^\w*_`\[]+", "", written[:start])
    return before + cased_like(written[start:end], record.status) + written[end:]


class RowWriter:
    def __init__(self, index: LogIndex, model: IndexRow, record: Record) -> None:
        self._index = index
        self._model = model
        self._record = record
        self._link = model.mention.link
        self._has_title = False

    def text(self) -> str:
        if self._model.table_head is None:
            return self._item()
        return self._table_row(self._model.table_head)

    def _item(self) -> str:
        span, link, status = self._model.span, self._link.span, self._model.status
        written = self._index.written
        marker = ""
        if found := ROW_MARKER.match(written(span)):
            marker = found[0]
        before = written(Span(span.start + len(marker), link.start))
        after = written(Span(link.end, span.end))
        if status and status.span.end <= link.start:
            before = before.replace(written(status.span), self._status(), 1)
            start = self._with_own_number(before)
        else:
            start = self._like(before, keep_end=True)
        if not self._has_the_models_status():
            start = _PICTURE.sub("", start)
        new_link = self._new_link()
        remark = ""
        if status and status.span.start >= link.end:
            after, remark = self._split_off_status(status)
        return self._next_marker(marker) + start + new_link + self._after_link(after) + remark

    def _has_the_models_status(self) -> bool:
        """Only then can an emoji that may picture the status be copied."""
        model = self._model.mention.record
        return bool(self._model.status) or (
            model is not None and model.status == self._record.status
        )

    def _next_marker(self, marker: str) -> str:
        """A list that counts along with its records goes on doing so."""
        model = self._model.mention.record
        if model and marker.strip(" .)") == str(model.number):
            return self._with_own_number(marker)
        return marker

    def _split_off_status(self, status: ShownStatus) -> tuple[str, str]:
        """What lies between the model's link and its status; and the new status, in brackets."""
        between = self._index.written(Span(self._link.span.end, status.span.start))
        opening = _matched(_OPENING.search(between[-_LONGEST_OPENING:]))
        closing = _matched(_CLOSING.match(self._index.text, status.span.end))
        if opening.rstrip("*_`").endswith("(") and ")" not in closing:
            closing += ")"
        return between.removesuffix(opening), opening + self._status() + closing

    def _after_link(self, text: str) -> str:
        """A title or a date is the new record's too. A summary was the model's alone."""
        text = text.replace("\n", " ")
        if not _LETTER.search(text):
            return _DATE.sub(self._date(), text)
        if self._has_title:
            return _matched(re.match(r"[*_]*", text))
        return _matched(_SEPARATOR.match(text)) + self._title() + _closing_of(text)

    def _table_row(self, head: int) -> str:
        line = self._index.written(self._model.span)
        head_line = self._index.outline.lines[head]
        titles = cell_texts(head_line)
        is_aligned = len(line.rstrip()) == len(head_line.rstrip())
        text = ""
        done = 0
        for position, cell in enumerate(cells(line)):
            title = "".join(titles[position : position + 1])
            start = self._model.span.start
            value = self._cell(Span(start + cell.start, start + cell.end), title)
            text += line[done : cell.start] + value
            done = cell.end
            if is_aligned:
                padding = len(line[done:]) - len(line[done:].lstrip(" "))
                done += padding
                text += " " * max(cell.end - cell.start + padding - len(value), min(padding, 1))
        return text + line[done:]

    def _cell(self, span: Span, column: str) -> str:
        text = self._index.written(span)
        link = self._link.span
        model = self._model.mention.record
        if span.start <= link.start < span.end:
            before = self._like(self._index.written(Span(span.start, link.start)), keep_end=True)
            new_link = self._new_link()
            return (
                before + new_link + self._after_link(self._index.written(Span(link.end, span.end)))
            )
        if self._model.status and span.start <= self._model.status.span.start < span.end:
            return self._status()
        if role_of(column) is Role.STATUS:
            return self._record.status.capitalize()
        if role_of(column) is Role.DATE or _DATE.fullmatch(text):
            return self._date()
        if self._is_own_number(text):
            return self._with_own_number(text)
        is_titled = _TITLE_COLUMN.match(column) or role_of(column) is Role.DECISION
        if is_titled or (model and text.lower() == model.title.lower()):
            return self._title()
        if text in ("-", "–", "—"):
            return text
        return ""

    def _new_link(self) -> str:
        link, written = self._link, self._index.written
        label = self._label(written(link.label))
        target = target_like(self._index, written(link.target), self._record)
        if not link.is_inline:
            return f"[{label}]({target})"
        text = ""
        done = link.span.start
        for span, new in sorted([(link.label, label), (link.target, target)]):
            text += written(Span(done, span.start)) + new
            done = span.end
        return text + written(Span(done, link.span.end))

    def _label(self, model: str) -> str:
        model_path = self._model.mention.path
        if model.strip("`") == name_of(model_path):
            return model.replace(name_of(model_path), name_of(self._record.path))
        if model.strip("`") == split(model_path).stem:
            return model.replace(split(model_path).stem, self._record.stem)
        if self._has_title and not re.search(r"\d", model):
            return model  # Such as "link" or "view".
        if self._model.table_head is not None and model.lower() in ("link", "view", "read"):
            return model
        return self._like(one_line(model), keep_end=False)

    def _like(self, model: str, *, keep_end: bool) -> str:
        """The model's lead with the new number, and the new title if it has a title."""
        lead = _matched(_LEAD.match(model))
        is_numbered = self._is_own_number(lead) or _DATE.search(lead)
        old = self._model.mention.record
        if not is_numbered or (old and model.strip(" *_") == old.title):
            lead = _matched(re.match(r"\W*", model))
        rest = model[len(lead) :]
        text = self._with_own_number(lead)
        if not _LETTER.search(rest):
            return text + rest
        self._has_title = True
        if keep_end:
            return text + self._title() + _matched(re.search(r"[\s*_(:–—-]*$", rest))
        return text + self._title() + _closing_of(rest, opened_by=lead)

    def _is_own_number(self, text: str) -> bool:
        model = self._model.mention.record
        if model is None or not _LEAD.fullmatch(text):
            return False
        numbers = [int(digits) for digits in re.findall(r"\d{1,18}", text)]
        return model.number in numbers or date_and_sequence(text.strip("`* ")) is not None

    def _with_own_number(self, text: str) -> str:
        own = date_and_sequence(self._record.stem)
        if own:
            dated = re.search(r"\d[\d_-]*", self._record.stem[: own.digits.end])
            return re.sub(r"\d[\d_-]*\d", _matched(dated), text, count=1)
        if _DATE.search(text):
            return _DATE.sub(self._date(), text, count=1)
        if self._record.number is None:
            return re.sub(r"\d+", "", text)
        number = str(self._record.number)
        return re.sub(r"\d+", lambda old: _padded_like(old[0], number), text, count=1)

    def _title(self) -> str:
        # In code a bracket needs no escape, but a table's border always does.
        pieces = re.split(r"(`[^`]*`)", self._record.title)
        pieces[::2] = [re.sub(r"(?<!\\)[\[\]<]", r"\\\g<0>", piece) for piece in pieces[::2]]
        title = "".join(pieces)
        if self._model.table_head is None:
            return title
        return title.replace("|", "\\|")

    def _status(self) -> str:
        assert self._model.status is not None
        shown = self._model.status
        # The model's successor or date is not this record's.
        word_end = shown.span.start + shown.reading.end
        closing = _matched(re.match(r"[*_`]*", self._index.text[word_end : shown.span.end]))
        bare = shown._replace(span=Span(shown.span.start, word_end + len(closing)))
        return status_like(self._index, bare, self._record)

    def _date(self) -> str:
        return _matched(_DATE.search(f"{self._record.stem} {self._record.date or ''}"))


def _absolute_like(model: str, record: Record) -> str:
    folder = parent(model.rstrip("/"))
    if model.lower().endswith(EXTENSIONS):
        if record.is_folder_page:
            folder = parent(folder)
        return f"{folder}/{quote(record.stem + split(record.path).ending)}"
    return f"{folder}/{quote(record.stem)}{_site_ending(model)}"


def _site_ending(address: str) -> str:
    return _matched(re.search(r"(?:/|\.html)$", address))


def _padded_like(model: str, number: str) -> str:
    if model.startswith("0"):
        return number.zfill(len(model))
    return number


def _closing_of(text: str, opened_by: str = "") -> str:
    """The emphasis that closes around a title, if it was opened before the title."""
    closing = _matched(_CLOSING_MARKUP.search(text))
    opening = opened_by + _matched(_SEPARATOR.match(text))
    if closing and opening.count(closing) % 2:
        return closing
    return ""


def _matched(found: re.Match[str] | None) -> str:
    if found is None:
        return ""
    return found[0]
