"""The places where a record states its status, and what each of them says."""

from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.outline import blank
from remnic_ci.decisions.adr.read.syntax.badges import badge_status
from remnic_ci.decisions.adr.read.syntax.choices import choices_in, last_step
from remnic_ci.decisions.adr.read.syntax.document import RecordDocument
from remnic_ci.decisions.adr.read.syntax.fields import FieldPlace, HeaderField
from remnic_ci.decisions.adr.read.syntax.frontmatter import FrontValue
from remnic_ci.decisions.adr.read.syntax.roles import Role
from remnic_ci.decisions.statuses import NO_STATUS, StatusReading, read_status

# "{proposed | accepted}" or "{{status}}"
_OPENS_WITH_A_BRACE = lazy_pattern(r"""[\s"'*_`\\]*\{""")
_NEXT_CHOICE = lazy_pattern(r"\||\n| / |, ")
_LONGEST_LIST_OF_CHOICES = 500
_FEWEST_CHOICES = 3


class StatusFault(Enum):
    """Why a text is no status at all. The value completes "The status …"."""

    EMPTY = "is empty"
    PLACEHOLDER = "is a template's placeholder"
    NOT_SINGLE = "is not a single value"


class StatusSource(NamedTuple):
    field: HeaderField
    reading: StatusReading
    fault: StatusFault | None = None
    # For a status chosen from a list: where that list ends in the text.
    choices_end: int | None = None


def status_sources(
    document: RecordDocument, own_words: Mapping[str, str]
) -> tuple[StatusSource, ...]:
    """The one that decides comes first."""
    sources = [_read(field, own_words) for field in document.header.with_role(Role.STATUS)]
    # An empty "Status" heading above a filled-in line is no fault.
    sources.sort(key=lambda source: not source.field.text)
    if value := document.status_value:
        sources.insert(0, _in_frontmatter(document, value, own_words))
    return tuple(sources)


def status_prose(document: RecordDocument, source: StatusSource) -> str:
    """The status and whatever follows it in its section."""
    field = source.field
    prose = field.text
    if field.place in (FieldPlace.SECTION, FieldPlace.LINE):
        prose = document.header.text[field.span.start : max(field.span.end, field.extent.end)]
    if source.choices_end is None:
        return prose
    # What was not chosen, such as "Superseded by ADR-0005", says nothing.
    start, end = source.reading.start, source.choices_end
    chosen = _NEXT_CHOICE.split(prose[start:end])[0]
    return blank(prose[:start]) + chosen + blank(prose[start + len(chosen) : end]) + prose[end:]


def _in_frontmatter(
    document: RecordDocument, value: FrontValue, own_words: Mapping[str, str]
) -> StatusSource:
    text = value.text
    if value.shape != "scalar":
        text = document.written(value.span)
    field = HeaderField(
        Role.STATUS, FieldPlace.FRONTMATTER, text, value.line, value.span, value.span
    )
    if value.shape != "scalar" and not _is_placeholder(text):
        return StatusSource(field, NO_STATUS, StatusFault.NOT_SINGLE)
    return _read(field, own_words)


def _read(field: HeaderField, own_words: Mapping[str, str]) -> StatusSource:
    text = field.text
    if not text.strip(" *_`-"):
        return StatusSource(field, NO_STATUS, StatusFault.EMPTY)
    choices = choices_in(text, own_words)
    if choices and choices.chosen:
        return StatusSource(field, choices.chosen, choices_end=choices.end)
    if choices or _is_placeholder(text):
        return StatusSource(field, NO_STATUS, StatusFault.PLACEHOLDER)
    reading = badge_status(text, own_words) or last_step(text, own_words)
    return StatusSource(field, reading or read_status(text, own_words))


def _is_placeholder(text: str) -> bool:
    if _OPENS_WITH_A_BRACE.match(text):
        return True
    first_paragraph, _, _ = text[:_LONGEST_LIST_OF_CHOICES].partition("\n\n")
    choices = first_paragraph.partition(". Was: ")[0].split("|")
    if len(choices) < _FEWEST_CHOICES:
        return False
    return sum(bool(read_status(choice).status) for choice in choices) >= _FEWEST_CHOICES
