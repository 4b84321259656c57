"""From the text of STATE.md to its model."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from remnic_ci.state.document import Document
from remnic_ci.state.model import Entry, Section, StateFile
from remnic_ci.state.reader import EntryReader
from remnic_ci.state.sections import read_sections
from remnic_ci.text.file import Span

_PREFIXES_OF_AN_EMPTY_LOG = {"AD", "DEC"}
_KEY_DIGITS = 8


def parse_state(path: str, text: str) -> StateFile:
    document = Document(path, text)
    sections = read_sections(document.outline)
    reader = EntryReader(document)
    entries = []
    for section in sections:
        if section.kind == "decisions":
            entries += reader.read(section.body)
    table = reader.table

    prefixes = {entry.prefix for entry in entries} or _PREFIXES_OF_AN_EMPTY_LOG
    strays = []
    for span in _outside_decisions(sections, len(text)):
        strays += [entry for entry in reader.read(span) if entry.prefix in prefixes]

    return StateFile(
        path=path,
        text=text,
        visible=document.visible,
        sections=tuple(sections),
        entries=tuple(_with_unique_keys(entries)),
        strays=tuple(strays),
        table=table,
        conflict_line=_counted_from_one(document.conflict),
        unclosed_line=_counted_from_one(document.outline.unclosed),
    )


def _outside_decisions(sections: list[Section], length: int) -> list[Span]:
    if not sections:
        return [Span(0, length)]
    spans = [Span(0, sections[0].start)]
    for section in sections:
        if section.kind != "decisions":
            spans.append(Span(section.start, section.body.end))
    return spans


def _counted_from_one(line: int | None) -> int | None:
    if line is None:
        return None
    return line + 1


def _with_unique_keys(entries: list[Entry]) -> Iterator[Entry]:
    """Holders of one number are told apart by their words, which survive a move."""
    holders = Counter(entry.slot for entry in entries)
    copies: Counter[str] = Counter()
    for entry in entries:
        if holders[entry.slot] == 1:
            yield entry
            continue
        gist = " ".join(entry.gist).encode("utf-8", "surrogatepass")
        key = f"{entry.id} {hashlib.sha256(gist).hexdigest()[:_KEY_DIGITS]}"
        copies[key] += 1
        yield replace(entry, key=f"{key} {copies[key]}")
