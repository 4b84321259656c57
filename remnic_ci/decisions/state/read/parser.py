"""From the text of STATE.md to its model.

It is the memory of the tlc-spec-driven skill: https://github.com/tech-leads-club/agent-skills.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from remnic_ci.core.text.file import Span
from remnic_ci.decisions.state.model import Entry, Section, StateFile
from remnic_ci.decisions.state.read.blocks import blocks_in
from remnic_ci.decisions.state.read.document import StateText
from remnic_ci.decisions.state.read.forms.reader import EntryReader
from remnic_ci.decisions.state.read.index import index_lines, lines_of_a_summary
from remnic_ci.decisions.state.read.misplaced import misplaced_entries
from remnic_ci.decisions.state.read.sections import read_sections, spans_about_decisions

_PREFIXES_OF_AN_EMPTY_LOG = {"AD", "DEC"}


def parse_state(path: str, text: str) -> StateFile:
    document = StateText(path, text)
    sections = read_sections(document)
    reader = EntryReader(document)
    entries = []
    for section in sections:
        if section.kind == "decisions":
            entries += reader.read(section.body)
    table = reader.table
    index = index_lines(entries)
    entries = [entry for entry in entries if entry not in index]

    prefixes = {entry.prefix for entry in entries} or _PREFIXES_OF_AN_EMPTY_LOG
    outside = []
    for span in _outside_decisions(sections, len(text)):
        outside += [entry for entry in reader.read(span) if entry.prefix in prefixes]

    unclosed = document.outline.unclosed
    state = StateFile(
        path=path,
        text=text,
        visible=document.visible,
        sections=tuple(sections),
        entries=tuple(_with_unique_keys(entries)),
        outside=tuple(outside),
        index=tuple(sorted(index, key=lambda entry: entry.line)),
        table=table,
        conflict_lines=tuple(line + 1 for line in document.conflicts),
        unclosed_line=None if unclosed is None else unclosed + 1,
    )
    not_loose = (*entries, *index, *lines_of_a_summary(state), *misplaced_entries(state))
    taken = [entry.span for entry in not_loose]
    loose_text = blocks_in(document, spans_about_decisions(document, sections), but=taken)
    return replace(state, loose_text=tuple(loose_text))


def _outside_decisions(sections: list[Section], length: int) -> list[Span]:
    if not sections:
        return [Span(0, length)]
    spans = [Span(0, sections[0].start)]
    for section in sections:
        if section.kind != "decisions":
            spans.append(Span(section.start, section.body.end))
    return spans


def _with_unique_keys(entries: list[Entry]) -> Iterator[Entry]:
    holders = Counter(entry.slot for entry in entries)
    copies: Counter[tuple[str, ...]] = Counter()
    for entry in entries:
        if holders[entry.slot] > 1:
            said = (entry.id, *entry.statement)
            copies[said] += 1
            entry = replace(entry, key=entry.key_among_namesakes(copies[said]))
        yield entry
