"""A document's blocks: its headings, and which of its text is code or comment.

Blocks are CommonMark's (https://spec.commonmark.org/, "Leaf blocks"), and tables are GitHub's
(https://github.github.com/gfm/, "Tables").
"""

import re
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from remnic_ci.core.errors import BeyondLimits
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Span
from remnic_ci.core.text.formats import TOO_DEEP

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MOST_NESTING = 80
_HASH_HEADING = lazy_pattern(r" {0,3}(?P<hashes>#{1,6})[ \t]+(?P<title>.*)")
# CommonMark makes a heading of any paragraph above a rule, though people do not.
_NOT_A_TITLE = lazy_pattern(
    r"""
    \n                                    # several lines
    | ^[<>=|]                             # a tag, a conflict marker or a row
    | ^\*\*[^*]+ (?: \*\*: | :\*\* )      # **Status**: active
    | ^(?i:status|date) \s* :
    """,
    re.VERBOSE,
)
_COMMENT = lazy_pattern(r"(?s)<!--.*?(?:-->|\Z)")
_ESCAPE_CODE_OR_COMMENT = lazy_pattern(r"\\.|`+|<!--")
_ESCAPE = lazy_pattern(r"\\\S")
# As in "|---|:-:|".
TABLE_RULE = lazy_pattern(r"(?=.*-)(?=.*\|)[\s|:-]+$")
# As in "---" or "* * *".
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
        if line < len(self.starts):
            return self.starts[line]
        return self.starts[-1] + len(self.lines[-1])

    def prose(self, line: int) -> str:
        if line in self.code:
            return ""
        return self.lines[line]

    def without_code(self) -> str:
        """The text, with its code blocks blanked out too."""
        lines = enumerate(self.lines)
        return "\n".join(blank(text) if line in self.code else text for line, text in lines)

    def section_end(self, index: int) -> int:
        """The line of the next heading that is not deeper than the one at `index`."""
        after = next_outside(self.headings, index)
        if after < len(self.headings):
            return self.headings[after].line
        return len(self.lines)


def next_outside(headings: list[Heading], index: int) -> int:
    """The index of the next heading that is not deeper, or one past the last."""
    for later in range(index + 1, len(headings)):
        if headings[later].level <= headings[index].level:
            return later
    return len(headings)


def markdown_outline(text: str, skip: int = 0) -> Outline:
    """`skip` lines of frontmatter are left blank."""
    lines = text.split("\n")
    lines[:skip] = [blank(line) for line in lines[:skip]]
    starts = list(accumulate((len(line) + 1 for line in lines[:-1]), initial=0))
    blocks = _Blocks(lines)
    return Outline(lines, starts, blocks.headings, frozenset(blocks.code), blocks.unclosed)


def with_escaped_bars(cell: str) -> str:
    # Backslashes before a bar are doubled, or they would cancel the one that we add.
    return re.sub(r"(?<!\\)(\\*)\|", r"\1\1\\|", cell)


def with_plain_bars(cell: str) -> str:
    return re.sub(r"(?<!\\)(\\+)\|", lambda found: "\\" * (len(found[1]) // 2) + "|", cell)


def cells(line: str) -> list[Span]:
    """Where each cell of a table row lies in it, without the padding."""
    spans = []
    start = 0
    # With its escapes masked, every `|` of the line is a border.
    for cell in _ESCAPE.sub("..", line).split("|"):
        value = cell.strip()
        if value:
            first = start + cell.index(value)
        else:
            # A value that is put here should have a space before it.
            first = start + min(len(cell), 1)
        spans.append(Span(first, first + len(value)))
        start += len(cell) + 1
    # What stands outside the outer borders is no cell.
    if len(spans) > 1 and spans[-1].start == spans[-1].end:
        del spans[-1]
    if line.lstrip().startswith("|"):
        del spans[0]
    return spans


def cell_texts(line: str) -> list[str]:
    return [line[start:end] for start, end in cells(line)]


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def blank(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


class _Blocks:
    """Finds the headings and the code, and blanks the comments out of `lines`."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self.headings: list[Heading] = []
        self.code: set[int] = set()
        self.unclosed: int | None = None
        tokens = _parser().parse("\n".join(lines))
        for index, token in enumerate(tokens):
            start, end = token.map or (0, 0)
            if token.level >= _MOST_NESTING - 1:
                raise BeyondLimits(TOO_DEEP, start + 1)
            if token.type in ("fence", "code_block"):
                self._code_block(token, start, end)
            elif token.type == "html_block":
                self._html_block(token, start, end)
            elif token.type == "inline" and "<!--" in token.content:
                text = "\n".join(self._lines[start:end])
                self._lines[start:end] = _without_comments(text).split("\n")
            elif token.type == "heading_open" and token.level == 0:
                self._heading(token, tokens[index + 1].content, start, end)

    def _code_block(self, token: "Token", start: int, end: int) -> None:
        self.code.update(range(start, end))
        if token.type != "fence" or token.level > 0:
            return
        last_line = self._lines[end - 1].strip(" \t>")
        if end - start == 1 or not last_line.startswith(token.markup):
            self.unclosed = start

    def _html_block(self, token: "Token", start: int, end: int) -> None:
        text = "\n".join(self._lines[start:end])
        self._lines[start:end] = _COMMENT.sub(lambda found: blank(found[0]), text).split("\n")
        if token.level == 0 and text.rfind("<!--") > text.rfind("-->"):
            self.unclosed = start
        # A heading right under an HTML tag, as in <details>, is still meant as one.
        for line in range(start, end):
            if found := _HASH_HEADING.match(self._lines[line]):
                level = len(found["hashes"])
                self.headings.append(Heading(level, found["title"].strip(), line, line + 1))

    def _heading(self, token: "Token", content: str, start: int, end: int) -> None:
        title = _without_comments(content).strip()
        if token.markup.startswith("#") or not _NOT_A_TITLE.search(title):
            level = int(token.tag.removeprefix("h"))
            self.headings.append(Heading(level, title, start, end))


@cache
def _parser() -> "MarkdownIt":
    # Importing it costs more than 10 ms, and a repository may have no decisions.
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"maxNesting": _MOST_NESTING})
    return parser.disable(["normalize", "inline", "text_join", "reference"])


def _without_comments(text: str) -> str:
    """Blank out the comments of a paragraph. In a code span, `<!--` opens none."""
    pieces = []
    copied_to = position = 0
    # Remembering these keeps the search linear.
    never_closed = set()
    while opener := _ESCAPE_CODE_OR_COMMENT.search(text, position):
        position = opener.end()
        closer = opener[0].replace("<!--", "-->")
        if closer.startswith("\\") or closer in never_closed:
            continue
        end = text.find(closer, position)
        if end < 0:
            never_closed.add(closer)
            continue
        position = end + len(closer)
        if closer == "-->":
            pieces.append(text[copied_to : opener.start()])
            pieces.append(blank(text[opener.start() : position]))
            copied_to = position
    pieces.append(text[copied_to:])
    return "".join(pieces)
