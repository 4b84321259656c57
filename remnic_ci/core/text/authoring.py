"""Text that a user passes to a writer: it keeps its inline Markdown, and forges no structure."""

import re
from collections.abc import Callable

from remnic_ci.core.errors import BeyondLimits, Refused, RemnicError
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.outline import markdown_outline
from remnic_ci.core.text.phrases import quote

_CONTROLS = lazy_pattern("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_CODE_OR_COMMENT = lazy_pattern(
    r"""
    (?<![`\\]) (`{1,3}) (?!`) [^\n]{1,4000}? (?<!`) \1 (?!`)   # a code span, which stays as it is
    | (?P<comment><!--) | (?P<space>\s+)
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
    if has_code_block(text):
        raise Refused(
            f"{quote(text, 40)} has a block of code, and goes where only one line fits, as in a "
            "title or a table. Write the code between single backticks, or link to it."
        )
    return _inert(text)


def inert_block(text: str, escape: Callable[[str], str] = str) -> str:
    """Paragraphs and lists in which no line opens a heading, a table or a comment.

    Blocks of code stay as they are. Every other line also passes through `escape`.
    """
    lines = _lines_of(text)
    code = _code_lines(lines)
    prose = []
    for line in lines:
        indent = line.removesuffix(line.lstrip())
        prose.append(_BEFORE_A_BLOCK.sub(r"\g<0>\\", indent + escape(_inert(line))))
    kept = [lines[number] if number in code else line for number, line in enumerate(prose)]
    # Escaping a line can end the list that held a block, which might then forge a heading.
    if _code_lines(kept) != code:
        return "\n".join(prose)
    return "\n".join(kept)


def list_item_value(text: str, label: str, escape: Callable[[str], str] = str) -> str:
    """What follows the label of a list item: one line, unless it has a block of code."""
    if not has_code_block(text):
        return escape(_inert(text))
    block = inert_block(text, escape)
    if block.startswith(("```", "~~~")):
        block = f"\n{block}"
    margin = " " * (len(label) - len(label.lstrip()) + len("- "))
    return re.sub(r"\n(?=.)", f"\n{margin}", block)


def has_code_block(text: str) -> bool:
    lines = _lines_of(text)
    inside = (lines[number].strip() for number in _code_lines(lines))
    return any(line and not line.startswith(("```", "~~~")) for line in inside)


def _lines_of(text: str) -> list[str]:
    return _CONTROLS.sub(" ", text.replace("\r\n", "\n")).strip().split("\n")


def _code_lines(lines: list[str]) -> set[int]:
    """A fence that never closes would swallow what follows the text, so it is no code."""
    try:
        outline = markdown_outline("\n".join(lines))
    except BeyondLimits as error:
        raise RemnicError(f"This text cannot be written: {error.reason}. Simplify it.") from None
    end = len(lines) if outline.unclosed is None else outline.unclosed
    return {number for number in outline.code if number < end}


def _inert(text: str) -> str:
    return _CODE_OR_COMMENT.sub(_without_comment, _CONTROLS.sub(" ", text).strip())


def _without_comment(found: re.Match[str]) -> str:
    if found["comment"]:
        return "&lt;!--"
    return " " if found["space"] else found[0]
