"""Cutting text into blocks: paragraphs, list items, rows, headings and pieces of code."""

from collections.abc import Iterable, Iterator, Sequence

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.state.document import Document
from remnic_ci.state.forms.tables import header_at
from remnic_ci.state.model import Block, Table
from remnic_ci.text.file import Span
from remnic_ci.text.outline import TABLE_RULE, THEMATIC_BREAK

_STARTS_A_BLOCK = lazy_pattern(r"[ \t>]*(?:[-*+] |\d{1,9}[.)] |\|)")


def blocks_in(document: Document, spans: Iterable[Span], but: Iterable[Span]) -> list[Block]:
    """The blocks of some spans, less the lines of others, in the order of the file."""
    wanted: set[int] = set()
    done = 0
    for span in sorted(spans):
        wanted.update(document.lines_of(Span(max(span.start, done), span.end)))
        done = max(done, span.end)
    for span in but:
        wanted.difference_update(document.lines_of(span))
    return list(_blocks(document, sorted(wanted)))


def _blocks(document: Document, lines: Sequence[int]) -> Iterator[Block]:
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
        while table is None and position < len(lines) and lines[position] == last + 1:
            if not _continues(document, last + 1):
                break
            last += 1
            position += 1
        span = Span(outline.offset(first), outline.offset(last + 1))
        yield Block(span, first + 1, document.content[span.start : span.end], table)


def _continues(document: Document, line: int) -> bool:
    code, text = document.outline.code, document.outline.lines[line]
    if line in code or line - 1 in code:
        return line in code and line - 1 in code
    if line in document.headings or document.outline.lines[line - 1].lstrip().startswith("#"):
        return False
    return bool(text.strip()) and not _STARTS_A_BLOCK.match(text) and not header_at(document, line)
