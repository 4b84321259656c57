"""Small tools for scanning source text."""

import re

_COMMENT_MARK = re.compile(r"/\*|\*/")


class Lines:
    """Line numbers for positions that are asked for in rising order.

    An index of every line would be wasted: a file's imports are on its first few.
    """

    def __init__(self, text: str, first_line: int = 1) -> None:
        self._text = text
        self._position = 0
        self._line = first_line

    def at(self, position: int) -> int:
        self._line += self._text.count("\n", self._position, position)
        self._position = position
        return self._line


def end_of_nested_comment(text: str, start: int) -> int:
    """Rust and Kotlin allow `/* a /* b */ c */`."""
    depth = 0
    for mark in _COMMENT_MARK.finditer(text, start):
        if mark[0] == "/*":
            depth += 1
        else:
            depth -= 1
        if depth == 0:
            return mark.end()
    return len(text)
