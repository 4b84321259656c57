"""Outlines of AsciiDoc and reStructuredText: as much as a record's header needs.

https://docs.asciidoctor.org/asciidoc/latest/syntax-quick-reference ("Section titles", "Comments")
https://docutils.sourceforge.io/docs/ref/rst/restructuredtext.html ("Sections", "Literal Blocks")
"""

import re
from enum import Enum, auto
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import line_starts
from remnic_ci.core.text.outline import Heading, Outline, blank, markdown_outline

_ASCIIDOC_HEADING = lazy_pattern(r"(?P<marks>={1,6}|#{1,6}) +(?P<text>\S.*)")
_ASCIIDOC_FENCE = lazy_pattern(r"(?:-{4,}|\.{4,}|/{4,}|\+{4,})$|```")
# "=====" under or over a title
_ADORNMENT = lazy_pattern(r"""([=\-~^*#+"'`.:_])\1{2,}$""")
_RST_CODE = lazy_pattern(
    r"""\s*\.\.\ (?:code|code-block|sourcecode|literalinclude|raw)::
    | (?!\s*\.\.\ ).*::$            # For example::
    """,
    re.VERBOSE,
)
# Two dots that open no directive, link target, footnote or substitution.
_RST_COMMENT = lazy_pattern(r"\s*\.\.(?: (?![\w:-]+::|[_\[|])|$)")


class Markup(Enum):
    MARKDOWN = auto()
    ASCIIDOC = auto()
    RST = auto()


class _RstBlock(Enum):
    COMMENT = auto()
    CODE = auto()


class _TitleStyle(NamedTuple):
    mark: str
    has_overline: bool


def markup_of(path: str) -> Markup:
    if path.lower().endswith(".adoc"):
        return Markup.ASCIIDOC
    if path.lower().endswith(".rst"):
        return Markup.RST
    return Markup.MARKDOWN


def outline_of(path: str, text: str, skip: int) -> Outline:
    """`skip` lines of frontmatter are left blank."""
    markup = markup_of(path)
    if markup is Markup.MARKDOWN:
        return markdown_outline(text, skip)
    lines = text.split("\n")
    lines[:skip] = map(blank, lines[:skip])
    if markup is Markup.ASCIIDOC:
        return _asciidoc(lines, line_starts(text))
    return _restructured_text(lines, line_starts(text))


def _asciidoc(lines: list[str], starts: list[int]) -> Outline:
    headings = []
    code = set()
    open_fence = ""
    for number, line in enumerate(lines):
        around = open_fence
        if fence := _ASCIIDOC_FENCE.match(line.rstrip()):
            if not open_fence:
                around = open_fence = fence[0]
            elif fence[0] == open_fence:
                open_fence = ""
        if (around or line).startswith("//"):
            lines[number] = blank(line)
        elif around:
            code.add(number)
        elif found := _ASCIIDOC_HEADING.match(line):
            headings.append(Heading(len(found["marks"]), found["text"].strip(), number, number + 1))
    return Outline(lines, starts, headings, frozenset(code))


def _restructured_text(lines: list[str], starts: list[int]) -> Outline:
    headings = []
    code = set()
    # A title's level is the order in which its style first appears.
    levels: dict[_TitleStyle, int] = {}
    block = None
    block_indent = 0
    for number, line in enumerate(lines):
        indent = len(line) - len(line.lstrip())
        if line.strip() and indent <= block_indent:
            block = None
        if block is None and _RST_COMMENT.match(line):
            block, block_indent = _RstBlock.COMMENT, indent

        if block is _RstBlock.COMMENT:
            lines[number] = blank(line)
        elif block is _RstBlock.CODE:
            code.add(number)
        elif _RST_CODE.match(line.rstrip()):
            block, block_indent = _RstBlock.CODE, indent
        elif number and _ADORNMENT.match(line.rstrip()) and lines[number - 1].strip():
            title = lines[number - 1].strip()
            has_overline = number > 1 and lines[number - 2].rstrip() == line.rstrip()
            level = levels.setdefault(_TitleStyle(line[0], has_overline), len(levels) + 1)
            if not _ADORNMENT.match(title):
                headings.append(Heading(level, title, number - 1, number + 1))
    return Outline(lines, starts, headings, frozenset(code))
