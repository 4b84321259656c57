"""Where the part of an entry that is free to change ends: its status line, and link lines."""

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.links import is_link_line

_LINE_END = lazy_pattern(r"\n|<br\s*/?>")
_STARTS_A_BLOCK = lazy_pattern(r"[ \t]*(?:$|[-*+>#|]\s|\d{1,3}[.)] |```|~~~)")
_STARTS_A_SENTENCE = lazy_pattern(r"[ \t]*(?:[*_]{1,2}\w|[A-Z][a-z])")
_BREAKS_OFF = lazy_pattern(r"(?:\b(?:by|and|the|of|to|por|pel[oa]|e)|[,;—–-])[ \t]*\Z")
_LONGEST_ENDING = 20
# No editor wraps a line that is shorter, with the next word added.
_NARROWEST_PAGE = 72
# A longer line says more than where to look.
_MOST_WORDS_OF_A_LINK_LINE = 16
_NOT_SPACE = lazy_pattern(r"\S")


def end_of_line(text: str, start: int, limit: int) -> int:
    """Where a line ends, with the lines that it was wrapped onto."""
    end = start
    open_brackets = 0
    while line_end := _LINE_END.search(text, end + 1, limit):
        line = text[end : line_end.start()]
        end = line_end.start()
        open_brackets += line.count("(") - line.count(")")
        if line_end[0] != "\n" or not _is_wrapped(text, end, limit, open_brackets):
            return end
    return limit


def end_of_link_lines(text: str, start: int, limit: int) -> int:
    """Where the link lines that follow `start` end. It is `start` if there are none."""
    end = start
    while first_letter := _NOT_SPACE.search(text, end, limit):
        line_end = end_of_line(text, first_letter.start(), limit)
        line = text[first_letter.start() : line_end]
        if len(line.split()) > _MOST_WORDS_OF_A_LINK_LINE or not is_link_line(line):
            break
        end = line_end
    return end


def _is_wrapped(text: str, line_end: int, limit: int, open_brackets: int) -> bool:
    below = text[line_end + 1 : min(limit, line_end + _NARROWEST_PAGE)].partition("\n")[0]
    if _STARTS_A_BLOCK.match(below):
        return False
    if open_brackets > 0 or _BREAKS_OFF.search(text, max(0, line_end - _LONGEST_ENDING), line_end):
        return True
    if _STARTS_A_SENTENCE.match(below):
        return False
    width = line_end - text.rfind("\n", 0, line_end)
    return width + len(below.split()[0]) > _NARROWEST_PAGE
