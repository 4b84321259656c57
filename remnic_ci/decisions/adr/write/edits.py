"""Changing a record's status or number, and no other byte."""

import datetime
import re
from collections.abc import Iterator
from typing import NamedTuple

from remnic_ci.core.errors import Refused
from remnic_ci.core.paths import join, name_of, parent
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.authoring import inert_line
from remnic_ci.core.text.file import Edit, Span
from remnic_ci.decisions.adr.names import (
    date_and_sequence,
    parse_id,
    parse_name,
    split,
    with_digits,
)
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.read.single_file import entry_name
from remnic_ci.decisions.adr.read.syntax.dialects import Markup, markup_of
from remnic_ci.decisions.adr.read.syntax.fields import IN_A_TABLE, FieldPlace
from remnic_ci.decisions.adr.read.syntax.frontmatter import Frontmatter
from remnic_ci.decisions.adr.read.syntax.status_sources import StatusFault, StatusSource
from remnic_ci.decisions.adr.read.syntax.titles import title_number
from remnic_ci.decisions.adr.write.markup import (
    NUMBER_KEYS,
    assignment,
    cased_like,
    link_to,
    scalar,
)
from remnic_ci.decisions.statuses import read_status

# "- 2024-05-06: " before a status
_HISTORY_LINE = lazy_pattern(r"(?P<bullet>\W{0,4})\d{4}-\d\d-\d\d(?P<separator>\W*)")
# "- [x] ", "> " or "### "
_LINE_MARKER = lazy_pattern(r"[-*+>#]+ (?:\[[xX]\] )?")
_TICKED_ITEM = lazy_pattern(r"[-*+] \[[xX]\]")
_WORD_OR_MARKUP = lazy_pattern(r"[\w*_`\[>~#-]")
_DIGITS = lazy_pattern(r"\d+")
_PLAIN_ID = lazy_pattern(r"[\w.-]+")
# What opens a YAML block, anchor, alias or tag.
_YAML_INDICATORS = ("|", ">", "&", "*", "!")


class _NewStatus(NamedTuple):
    status: str
    heir: Record | None
    reason: str


def status_edits(
    record: Record, status: str, heir: Record | None = None, reason: str = ""
) -> list[Edit]:
    """Set every place that states the status, or add one."""
    new = _NewStatus(status, heir, inert_line(reason))
    edits = []
    for source in record.statuses:
        if source.field.place is FieldPlace.FRONTMATTER:
            edits.append(_restated_in_frontmatter(record, source, new))
        elif source is record.statuses[0] or source.reading.status:
            edits.append(_restated_in_body(record, source, new))
    frontmatter = record.document.frontmatter
    if frontmatter and (not record.statuses or "status" in frontmatter.values):
        edits.append(_added_keys(record, frontmatter, new))
    elif not record.statuses:
        statement = _statement(record, status.capitalize(), new, FieldPlace.LINE)
        edits.append(new_line(record, "status", statement))
    return edits


def renumbered_path(record: Record, number: int) -> str:
    folder, stem, ending = split(record.path)
    if record.name is None or record.name.digits is None:
        return record.path
    stem = with_digits(stem, record.name.digits, number)
    if record.own_folder and not record.is_folder_page:
        own = parse_name(name_of(folder))
        if own and own.digits:
            folder = join(parent(folder), with_digits(name_of(folder), own.digits, number))
    return join(folder, stem + ending)


def number_edits(record: Record, number: int) -> Iterator[Edit]:
    """To its frontmatter and its heading."""
    document = record.document
    for key, value in document.values.items():
        if key not in NUMBER_KEYS:
            continue
        is_numbered = parse_id(value.text) or (key == "title" and title_number(value.text))
        digits = _DIGITS.search(document.file_text, *value.span)
        if is_numbered and digits and int(digits[0]) == record.number:
            yield _number_edit(digits.start(), digits.end(), number)
    heading = document.header.title
    if heading and (in_heading := _digits_in_heading(record, heading.text)):
        lead = heading.text[: in_heading.end]
        start = document.file_text.index(lead, document.outline.offset(heading.line))
        yield _number_edit(start + in_heading.start, start + in_heading.end, number)


def _digits_in_heading(record: Record, heading: str) -> Span | None:
    if not record.has_own_file and (name := entry_name(heading)):
        return name.digits
    numbered = title_number(heading) or date_and_sequence(heading)
    if numbered is None:
        return None
    return numbered.digits


def _number_edit(start: int, end: int, number: int) -> Edit:
    return Edit(start, end, str(number).zfill(end - start))


def _restated_in_body(record: Record, source: StatusSource, new: _NewStatus) -> Edit:
    field, reading = source.field, source.reading
    # Boxes on lines of their own may go on above the ticked one, so they all stay.
    is_inline_list = source.choices_end is not None and not _TICKED_ITEM.match(field.text)
    if is_inline_list or source.fault:
        return _filled_in(record, source, new)
    is_badge = field.place is FieldPlace.BADGE or field.text.startswith(("[!", "!", "<", "image:"))
    if is_badge or not reading.status:
        # We cannot tell what else these words say, so they stay.
        statement = _statement(record, new.status.capitalize(), new, field.place)
        if field.place is FieldPlace.BADGE:
            return Edit.at(field.span.start, f"\nStatus: {statement}. Was: ")
        return _before_the_old(record, field.span, statement)

    written = record.document.written(field.span)
    word = cased_like(written[reading.start : reading.end], new.status)
    statement = _statement(record, word, new, field.place)
    if field.place is FieldPlace.SECTION and (last := _HISTORY_LINE.match(written)):
        return Edit.at(field.span.end, _next_in_history(last, statement))

    start = field.span.start
    if re.search(r"\w", field.text[reading.end :]):
        # What follows the word, such as a date, is true only of the old status.
        return _before_the_old(record, field.span, statement)
    if _WORD_OR_MARKUP.search(written[: reading.start]):
        return Edit(start + reading.start, start + reading.end, statement)
    # At most an emoji precedes the word, and it pictured the old status.
    return Edit(start, start + reading.end, statement)


def _filled_in(record: Record, source: StatusSource, new: _NewStatus) -> Edit:
    """In the place of a template's placeholder, or of its list of choices."""
    field = source.field
    statement = _statement(record, new.status.capitalize(), new, field.place)
    if source.fault is StatusFault.EMPTY and field.place is FieldPlace.SECTION and not field.text:
        statement += "\n\n"
    if source.choices_end is None:
        placeholder, brace, _ = field.text.rpartition("}")
        return Edit(*field.span, statement, drops=placeholder + brace)
    end = field.span.start + source.choices_end
    return Edit(field.span.start, end, statement, drops=field.text[: source.choices_end])


def _before_the_old(record: Record, span: Span, statement: str) -> Edit:
    start = span.start
    if marker := _LINE_MARKER.match(record.document.written(span)):
        start += marker.end()
    return Edit.at(start, f"{statement}. Was: ")


def _next_in_history(last: re.Match[str], statement: str) -> str:
    separator = last["separator"].rstrip("*_")
    line = f"{last['bullet']}{datetime.date.today()}{separator}{statement}"
    if last["bullet"].strip():
        return f"\n{line}"
    return f"\n\n{line}"


def _restated_in_frontmatter(record: Record, source: StatusSource, new: _NewStatus) -> Edit:
    span = source.field.span
    status = _frontmatter_status(record, new)
    written = record.document.written(span)
    reading = read_status(written)
    is_first_word = source.reading.status and source.reading.word == reading.word
    if is_first_word and source.choices_end is None and not written.startswith(_YAML_INDICATORS):
        cased = cased_like(written[reading.start : reading.end], status)
        return Edit(span.start + reading.start, span.start + reading.end, cased)
    if written.startswith(("&", "*")) or "\n" in written:
        place = f"{record.path}:{source.field.line}"
        raise Refused(f"{place}: this status is too intricate to edit. Change it by hand.")
    if not source.fault and not source.reading.status:
        status += f". Was: {source.field.text}"
    value = scalar(status, quoted=record.document.is_toml)
    if not written:
        value = f" {value}"
    return Edit(span.start, span.end, value)


def _frontmatter_status(record: Record, new: _NewStatus) -> str:
    """Our own format names the old record in the new one; MADR names the new in the old."""
    is_our_format = "id" in record.document.values
    if new.heir and not is_our_format and _PLAIN_ID.fullmatch(new.heir.id):
        return f"{new.status} by {new.heir.id}"
    return new.status


def _statement(record: Record, word: str, new: _NewStatus, place: FieldPlace) -> str:
    text = word
    if new.heir:
        text += f" by {link_to(new.heir, record.path)}"
    if new.reason:
        text += f" ({new.reason})"
    if place in IN_A_TABLE:
        return text.replace("|", "\\|")
    return text


def _added_keys(record: Record, frontmatter: Frontmatter, new: _NewStatus) -> Edit:
    added = {}
    if not record.statuses:
        added["status"] = _frontmatter_status(record, new)
    if new.reason and "reason" in frontmatter.values:
        place = f"{record.path}:{frontmatter.values['reason'].line}"
        raise Refused(f"{place}: it has a `reason` already. Move that into the text first.")
    if new.reason:
        added["reason"] = new.reason
    toml = record.document.is_toml
    lines = ""
    for key, value in added.items():
        lines += assignment(key, scalar(value, quoted=toml), toml=toml) + "\n"
    return new_keys(frontmatter, lines)


def new_keys(frontmatter: Frontmatter, lines: str) -> Edit:
    if frontmatter.syntax == "toml":
        # A key after a [table] would belong to that table.
        return Edit.at(frontmatter.span.start + 1, lines)
    return Edit.at(frontmatter.span.end, lines)


def new_line(record: Record, name: str, value: str) -> Edit:
    """A field under the title, as a paragraph of its own."""
    document = record.document
    label = f":{name}:"
    if markup_of(record.path) is Markup.MARKDOWN:
        label = f"{name.capitalize()}:"
    line = f"{label} {value}\n"
    offset = 0
    if title := document.header.title:
        offset = document.outline.offset(title.body)
        line = "\n" + line
        if not document.file_text.endswith("\n", 0, offset):
            line = "\n" + line
    if not document.file_text.startswith("\n", offset):
        line += "\n"
    return Edit.at(offset, line)
