"""The sections of STATE.md, and which of them are the log and the Handoff."""

from bisect import bisect_left
from collections.abc import Iterator

from remnic_ci.core.text.file import Span
from remnic_ci.core.text.outline import Heading
from remnic_ci.decisions.state.ids import heading_id, id_at
from remnic_ci.decisions.state.model import SECTION_LEVEL, Section, SectionKind
from remnic_ci.decisions.state.read.document import StateText
from remnic_ci.decisions.state.titles import Title, speaks_of_decisions

# Under any other prefix, "## T-12" is as likely to be a task or a milestone.
_LOG_PREFIXES = ("AD", "ADR", "DEC")


def read_sections(document: StateText) -> list[Section]:
    """They follow each other without gaps, from the first heading of level 2."""
    outline = document.outline
    openings = _Openings(document).find()
    ends = [heading.line for heading, _ in openings[1:]] + [len(outline.lines)]
    sections = []
    for (heading, kind), end in zip(openings, ends, strict=False):
        start = outline.offset(heading.line)
        body = Span(outline.offset(heading.body), outline.offset(end))
        sections.append(Section(kind, heading.text, heading.line + 1, start, body, heading.level))
    return sections


def spans_about_decisions(document: StateText, sections: list[Section]) -> list[Span]:
    """What stands under the headings, of any level, that speak of decisions. Spans may overlap."""
    outline = document.outline
    spans = [section.body for section in sections if section.kind == "decisions"]
    section_lines = {section.line - 1 for section in sections if section.kind != "other"}
    handoffs = [section for section in sections if section.kind == "handoff"]
    for index, heading in enumerate(outline.headings):
        if heading.line in section_lines or not speaks_of_decisions(heading.text):
            continue
        if heading_id(document.content, document.line_span(heading.line)):
            continue
        if heading.level == 1 and Title(heading.text).names_the_file:
            continue
        body = Span(outline.offset(heading.body), outline.offset(outline.section_end(index)))
        spans += _around(handoffs, body)
    return spans


def _around(handoffs: list[Section], span: Span) -> Iterator[Span]:
    """A Handoff under "# Decisions" is still a Handoff."""
    first = bisect_left(handoffs, span.start, key=lambda section: section.start)
    last = bisect_left(handoffs, span.end, key=lambda section: section.start)
    start = span.start
    for handoff in handoffs[first:last]:
        yield Span(start, handoff.start)
        start = handoff.body.end
    yield Span(start, span.end)


class _Openings:
    """Finds the headings that open a section."""

    def __init__(self, document: StateText) -> None:
        self._document = document
        self._headings = document.outline.headings
        self._has_a_plain_log = any(
            heading.level == SECTION_LEVEL and self._names_the_log(heading)
            for heading in self._headings
        )

    def find(self) -> list[tuple[Heading, SectionKind]]:
        openings: list[tuple[Heading, SectionKind]] = []
        current_kind, current_level = None, SECTION_LEVEL
        for index, heading in enumerate(self._headings):
            if current_kind == "decisions" and self._continues_the_log(index, current_level):
                continue
            kind = self._kind(index)
            if heading.level <= SECTION_LEVEL:
                opens = heading.level == SECTION_LEVEL or kind == "decisions" or bool(openings)
            else:
                opens = current_kind == "decisions" or (
                    kind == "decisions" and current_kind != "handoff"
                )
            if opens:
                openings.append((heading, kind))
                current_kind, current_level = kind, heading.level
        return openings

    def _kind(self, index: int) -> SectionKind:
        heading = self._headings[index]
        if heading.level == SECTION_LEVEL:
            if Title(heading.text).names_the_handoff:
                return "handoff"
            if self._names_the_log(heading):
                return "decisions"
        if self._has_a_plain_log or self._is_an_entry(heading):
            return "other"
        # With no plainer log, a summary or a heading of another level is one if it has entries.
        if Title(heading.text).names_decisions_made and self._holds_an_entry(index):
            return "decisions"
        return "other"

    def _names_the_log(self, heading: Heading) -> bool:
        title = Title(heading.text)
        if title.names_the_handoff or title.names_a_summary or self._is_an_entry(heading):
            return False
        return title.names_decisions_made

    def _continues_the_log(self, index: int, log_level: int) -> bool:
        heading = self._headings[index]
        if heading.level > max(log_level, SECTION_LEVEL) or self._is_an_entry(heading):
            return True
        # A chapter such as "# Phase 2" may hold the next entries.
        if 1 in (heading.level, log_level) and not Title(heading.text).names_the_handoff:
            return self._holds_an_entry(index)
        return False

    def _is_an_entry(self, heading: Heading) -> bool:
        found = heading_id(self._document.content, self._document.line_span(heading.line))
        return found is not None and found.slot.prefix.partition("-")[0] in _LOG_PREFIXES

    def _holds_an_entry(self, index: int) -> bool:
        document, heading = self._document, self._headings[index]
        for line in range(heading.body, len(document.outline.lines)):
            if below := document.headings.get(line):
                if self._is_an_entry(below):
                    return True
                if below.level <= max(heading.level, SECTION_LEVEL):
                    return False
            elif line not in document.outline.code and id_at(
                document.content, *document.line_span(line)
            ):
                return True
        return False
