"""Text that a user passes to a writer: it keeps its inline Markdown, and forges no structure."""

import re

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.phrases import one_line

_CONTROLS = lazy_pattern("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_CODE_OR_COMMENT = lazy_pattern(
    r"""
    (?<![`\\]) `[^`\n]*` (?!`)   # a code span, in which a comment does not open
    | (?P<comment><!--)
    """,
    re.VERBOSE,
)
# In "- # Plan" it matches "- ", after which a backslash makes the rest plain text.
_BEFORE_A_BLOCK = lazy_pattern(
    r"""
    ^[ \t]* (?: (?:[-*+>]|\d{1,9}[.)]) [ \t]+ )*   # list and quote markers
    (?=
        \# | ``` | ~~~ | < | \|       # a heading, a fence, HTML or a table
        | >{7}                        # a conflict marker
        | [-=+*_^~]+ [ \t]* $         # a rule, or the line under a title
        | ={2,}[ ] | // | :\S+:       # an AsciiDoc heading, comment or attribute
        | \.\.[ ]                     # a reStructuredText directive
    )
    """,
    re.VERBOSE | re.MULTILINE,
)


def inert_line(text: str) -> str:
    """One line that opens no comment."""
    line = one_line(_CONTROLS.sub(" ", text))
    return _CODE_OR_COMMENT.sub(_without_comment, line)


def inert_block(text: str) -> str:
    """Paragraphs and lists in which no line opens a heading, a fence, a table or a comment."""
    lines = []
    for line in _CONTROLS.sub(" ", text.replace("\r\n", "\n")).strip().split("\n"):
        indent = line.removesuffix(line.lstrip())
        lines.append(indent + inert_line(line))
    return _BEFORE_A_BLOCK.sub(lambda found: found[0] + "\\", "\n".join(lines))


def _without_comment(found: re.Match[str]) -> str:
    if found["comment"]:
        return "&lt;!--"
    return found[0]
