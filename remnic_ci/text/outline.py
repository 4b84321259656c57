"""A document's blocks: its headings, and which of its text is code or comment."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from remnic_ci.core.errors import BeyondLimits
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.text.file import Span, line_starts
from remnic_ci.text.formats import TOO_DEEP

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MOST_NESTING = 80
_ATX = lazy_pattern(r" {0,3}(#{1,6})[ \t]+(.*)")
# `**Status**: active` above a rule is a field, though CommonMark makes a heading of it.
_NOT_A_TITLE = lazy_pattern(r"\n|^[<>=|]|^\*\*[^*]+(?:\*\*:|:\*\*)|^(?i:status|date)\s*:")
_COMMENT_OR_CODE = lazy_pattern(r"\\.|`+|<!--")
_CELL_BORDER = lazy_pattern(r"\\.|\|")
TABLE_RULE = lazy_pattern(r"(?=.*-)(?=.*\|)[\s|:-]+$")
THEMATIC_BREAK = lazy_pattern(r" {0,3}([-*_])(?:[ \t]*\1){2,}[ \t]*$")


class Heading(NamedTuple):
    level: int
    text: str
    # Lines count from 0 here. `body` is the first line after the heading.
    line: int
    body: int


@dataclass(frozen=True)
class Outline:
    # With comments blanked out, so that every column is still where it was.
    lines: list[str]
    starts: list[int]
    headings: list[Heading]
    code: frozenset[int]
    # The line of a comment or code block that is never closed, and so swallows the rest.
    unclosed: int | None = None

    def offset(self, line: int) -> int:
        """Where a line starts; past the last, where the text ends."""
        return (
            self.starts[line] if line < len(self.starts) else self.starts[-1] + len(self.lines[-1])
        )

    def prose(self, line: int) -> str:
        return "" if line in self.code else self.lines[line]

    def section_end(self, index: int) -> int:
        """The line of the next heading that is not deeper than the one at `index`."""
        level = self.headings[index].level
        later = (self.headings[n] for n in range(index + 1, len(self.headings)))
        return next((h.line for h in later if h.level <= level), len(self.lines))


def markdown_outline(text: str, skip: int = 0) -> Outline:
    """`skip` lines of frontmatter are left blank."""
    lines = text.split("\n")
    lines[:skip] = [" " * len(line) for line in lines[:skip]]
    found: list[Heading] = []
    code: set[int] = set()
    unclosed = None
    tokens = _parser().parse("\n".join(lines))
    for index, token in enumerate(tokens):
        if token.level >= _MOST_NESTING - 1:
            raise BeyondLimits(TOO_DEEP, token.map[0] + 1 if token.map else 1)
        start, end = token.map or (0, 0)
        if token.type in ("fence", "code_block"):
            code.update(range(start, end))
            closed = end - start > 1 and lines[end - 1].strip(" \t>").startswith(token.markup)
            unclosed = (
                start if token.type == "fence" and not token.level and not closed else unclosed
            )
        elif token.type == "html_block":
            if not _blank_html_comments(lines, start, end) and not token.level:
                unclosed = start
            found += filter(None, (_atx(lines, line) for line in range(start, end)))
        elif token.type == "inline" and "<!--" in token.content:
            lines[start:end] = _without_comments("\n".join(lines[start:end])).split("\n")
        elif token.type == "heading_open" and not token.level:
            title = _without_comments(tokens[index + 1].content).strip()
            if token.markup[0] == "#" or not _NOT_A_TITLE.search(title):
                found.append(Heading(int(token.tag[1]), title, start, end))
    return Outline(lines, line_starts(text), found, frozenset(code), unclosed)


def cells(line: str) -> list[Span]:
    """Where each cell of a table row lies in it, without the padding."""
    borders = [-1, *(m.start() for m in _CELL_BORDER.finditer(line) if m[0] == "|"), len(line)]
    spans = []
    for left, right in pairwise(borders):
        inner = line[left + 1 : right]
        start = (
            left + 1 + len(inner) - len(inner.lstrip()) if inner.strip() else min(left + 2, right)
        )
        spans.append(Span(start, start + len(inner.strip())))
    first = 1 if line.lstrip().startswith("|") else 0
    return spans[first : -1 if len(spans) > 1 and spans[-1].start == spans[-1].end else None]


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"maxNesting": _MOST_NESTING})
    return parser.disable(["normalize", "inline", "text_join", "reference"])


def _atx(lines: list[str], line: int) -> Heading | None:
    """A heading right under an HTML tag, as in <details>, is still meant as one."""
    found = _ATX.match(lines[line])
    return found and Heading(len(found[1]), found[2].strip(), line, line + 1)


def _blank_html_comments(lines: list[str], start: int, end: int) -> bool:
    """Returns whether every comment was closed."""
    text = "\n".join(lines[start:end])
    lines[start:end] = re.sub(r"(?s)<!--.*?(?:-->|\Z)", lambda m: blank(m[0]), text).split("\n")
    return text.rfind("<!--") <= text.rfind("-->")


def _without_comments(text: str) -> str:
    pieces, done, position, absent = [], 0, 0, set()
    while found := _COMMENT_OR_CODE.search(text, position):
        closer, position = "-->" if found[0] == "<!--" else found[0], found.end()
        if closer[0] == "\\" or closer in absent:
            continue
        end = text.find(closer, position)
        if end < 0:
            absent.add(closer)
            continue
        position = end + len(closer)
        if closer == "-->":
            pieces += [text[done : found.start()], blank(text[found.start() : position])]
            done = position
    return "".join([*pieces, text[done:]])


def blank(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)
