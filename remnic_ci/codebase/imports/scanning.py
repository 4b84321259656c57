"""Small tools for scanning source text."""

import re
from collections.abc import Iterator

from remnic_ci.codebase.files.comments import end_of_comment

# Kotlin's "${code}" and C#'s $"{code}", or else a line's end.
_DOLLAR_HOLE = re.compile(r"\$\{([^{}]*)\}|\n")
_HOLE = re.compile(r"\{\{|\{([^{}]*)\}|\n")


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


def code_pieces(text: str, not_code: re.Pattern[str], *, comments_nest: bool) -> Iterator[str]:
    """The text without what a pattern finds, such as strings. Every line keeps its number.

    Of a comment, the pattern need find only the `/*`. What its group `keep` finds is code,
    and so are the `{holes}` in what its group `template` finds.
    """
    position = 0
    while found := not_code.search(text, position):
        yield text[position : found.start()]
        position = found.end()
        if found[0] == "/*":
            position = end_of_comment(text, found.start(), nests=comments_nest) or len(text)
        if found.lastgroup == "keep":
            yield found[0]
        elif found.lastgroup == "template":
            hole = _DOLLAR_HOLE if found[0].startswith('"') else _HOLE
            for part in hole.finditer(found[0]):
                yield from code_pieces(part[1] or "", not_code, comments_nest=comments_nest)
                yield part[0] if part[0] == "\n" else ";"
            yield " "
        else:
            yield "\n" * text.count("\n", found.start(), position) or " "
    yield text[position:]
