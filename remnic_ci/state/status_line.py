"""Where the part of an entry that is free to change ends: its status line, and link lines."""

import re

from remnic_ci.core.patterns import lazy_pattern

_LINE_END = lazy_pattern(r"\n|<br\s*/?>")
_STARTS_A_BLOCK = lazy_pattern(r"[ \t]*(?:$|[-*+>#|]\s|\d{1,3}[.)] |```|~~~)")
_STARTS_A_SENTENCE = lazy_pattern(r"[ \t]*(?:[*_]{1,2}\w|[A-Z][a-z])")
_BREAKS_OFF = lazy_pattern(r"(?:\b(?:by|and|the|of|to|por|pel[oa]|e)|[,;—–-])[ \t]*\Z")
_LONGEST_ENDING = 20
# No editor wraps a line that is shorter, with the next word added.
_NARROWEST_PAGE = 72

_RELATION = (
    r"amended|amends|clarified|clarifies|extended|extends|refined|refines|updated|modified"
    r"|super[sc]ee?ded|super[sc]edes|replaced|replaces|revised|complemented|related|relates|see"
    r"|(?:emendad|alterad|complementad|estendid|atualizad|substitu[ií]d|superad|modificad)[oa]"
    r"|substitui|ver"
)
# As in "- Amended by AD-009 (retries only), 2026-03-02".
_LINK_LINE = lazy_pattern(
    rf"""
    [\s>*_+-]{{0,40}} (?: (?:partially|partly|parcialmente) [ ] )? (?: {_RELATION} )
    (?: [ \t*_:] | \b (?: by | in | to | also | part | por | pel[oa] | em ) \b
      | \d{{4}}-\d\d-\d\d ){{1,20}}
    (?: (?: `? (?-i:[A-Z][A-Z0-9]{{0,9}}) (?:-\d{{1,9}}){{1,2}} [a-z]? `?
          | \[ [^\[\]\n]{{1,200}} \] \( [^()\s]{{1,300}} \) )
        (?: [ \t*_,;.] | \b (?: and | e | on | em ) \b | \d{{4}}-\d\d-\d\d
          | \( [^()\n]{{1,40}} \) ){{0,20}}
    ){{1,20}}
    (?= \n | \Z )
    """,
    re.IGNORECASE | re.VERBOSE,
)


def end_of_status(text: str, start: int, limit: int) -> int:
    """Where the line of a status ends, with the lines that it was wrapped onto."""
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
    while found := _LINK_LINE.match(text, end, limit):
        end = found.end()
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
