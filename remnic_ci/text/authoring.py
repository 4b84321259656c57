"""Text that a user passes to a writer: it keeps its inline Markdown, and forges no structure."""

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.text.phrases import one_line

_CONTROLS = lazy_pattern("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
_COMMENT = lazy_pattern(r"(?<![`\\])`[^`\n]*`(?!`)|(<!--)")
_BLOCK_OPENER = lazy_pattern(
    r"(?m)^([ \t]*(?:(?:[-*+>]|\d{1,9}[.)])[ \t]+)*)"
    r"(?=#|```|~~~|<|>{7}|\||[-=+*_^~]+[ \t]*$|={2,} |\.\. |//|:\S+:)"
)


def inert_line(text: str) -> str:
    """One line that opens no comment."""
    line = one_line(_CONTROLS.sub(" ", text))
    return _COMMENT.sub(lambda found: "&lt;!--" if found[1] else found[0], line)


def inert_block(text: str) -> str:
    """Paragraphs and lists in which no line opens a heading, a fence, a table or a comment."""
    lines = _CONTROLS.sub(" ", text.replace("\r\n", "\n")).strip().split("\n")
    body = "\n".join(line[: len(line) - len(line.lstrip())] + inert_line(line) for line in lines)
    return _BLOCK_OPENER.sub(r"\1\\", body)
