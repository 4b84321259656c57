"""Cutting text into blocks: paragraphs, list items, rows, headings and pieces of code."""

from collections.abc import Iterable, Iterator, Sequence
from re import Pattern

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Span
from remnic_ci.core.text.outline import TABLE_RULE, THEMATIC_BREAK
from remnic_ci.decisions.state.model import Table, TextBlock
from remnic_ci.decisions.state.read.document import StateText
from remnic_ci.decisions.state.read.forms.tables import header_at

_ITEM_OR_ROW = lazy_pattern(r"[ \t>]*(?:[-*+] |\d{1,9}[.)] |\|)")


def blocks_in(
    document: StateText,
    spans: Iterable[Span],
    but: Iterable[Span] = (),
    opening: Pattern[str] = _ITEM_OR_ROW,
) -> list[TextBlock]:
    """The blocks of some spans, less the lines of others, in the order of the file."""
    wanted = [False] * len(document.outline.lines)
    done = 0
    for span in sorted(spans):
        lines = document.lines_of(Span(max(span.start, done), span.end))
        wanted[lines.start : lines.stop] = [True] * len(lines)
        done = max(done, span.end)
    for span in but:
        lines = document.lines_of(span)
        wanted[lines.start : lines.stop] = [False] * len(lines)
    with_text = [line for line, text in enumerate(document.outline.lines) if text and wanted[line]]
    return list(_blocks(document, with_text, opening))


def _blocks(
    document: StateText, lines: Sequence[int], opening: Pattern[str]
) -> Iterator[TextBlock]:
    outline = document.outline
    table: Table | None = None
    position = 0
    while position < len(lines):
        first = last = lines[position]
        position += 1
        text = outline.lines[first]
        if "|" not in text:
            table = None
        if not text.strip() or THEMATIC_BREAK.match(text) or TABLE_RULE.match(text):
            continue
        if header := header_at(document, first):
            table = header
            continue
        while table is None and position < len(lines):
            line = lines[position]
            if opening.match(outline.prose(line)) or not _continues(document, last, line):
                break
            last = line
            position += 1
        span = Span(outline.offset(first), outline.offset(last + 1))
        yield TextBlock(span, first + 1, document.content[span.start : span.end], table)


def _continues(document: StateText, above: int, line: int) -> bool:
    code, text = document.outline.code, document.outline.lines[line]
    if line in code or above in code:
        return code.issuperset(range(above, line + 1))
    if line > above + 1 or line in document.headings or above in document.headings:
        return False
    return bool(text.strip()) and not header_at(document, line)
