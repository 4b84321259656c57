"""An entry's words as version 0.1.0 read them, for the waivers that were stored with it.

It took a quoted label for a field, a footer for part of the entry, and what stands below a
status for part of the status. Nothing is judged by this reading, and it must not change.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.tokens import words
from remnic_ci.decisions.state.model import (
    DATE,
    DECISION,
    NOTES,
    PLACEHOLDERS,
    SIX_FIELDS,
    STANDING,
    STATUS,
    TITLE,
    Entry,
    StateFile,
)
from remnic_ci.decisions.state.read.labels import field_name

_WELL_KNOWN = (*SIX_FIELDS, "supersedes", "superseded by", "forbid")
_LABEL = lazy_pattern(
    r"""
    (?P<lead> ^ (?P<indent>[ \t]{0,40}) (?P<marker> (?:[-*+]|\d{1,3}[.)]) [ \t]{1,4} )? )?
    (?: (?P<mark>\*\*|__) (?P<bold>[^*:\n]{1,60}?)
        (?: : (?P=mark) | (?P=mark) (?:[ ]?\([^()\n]{0,40}\))? [ ]? : )     # **Reason:**
      | (?<![\w*\\-]) (?P<plain> [^\W\d_][\w/ -]{1,20} ) : (?!\S)           # Reason:
    )
    [ \t]*
    """,
    re.MULTILINE | re.VERBOSE,
)
_END_OF_A_LIST_ITEM = lazy_pattern(r"\n[ \t]*\n(?= ?\S)|\n(?=[-*+] |#{1,6} )")
_END_OF_A_PARAGRAPH = lazy_pattern(r"\n[ \t]*\n|\n(?=[-*+] |#{1,6} |[A-Z][a-z])")
_HEADING_OR_RULE = lazy_pattern(r"(?m)^(?:#{1,6} |[-*_]{3,}[ \t]*$)")
_EMPHASISED_BLOCK = lazy_pattern(r"(\*{1,2}|_{1,2})[^*_\n]+\1")
_CLAUSE_ENDS = ".;—–·|-"
_LONGEST_FOOTER = 2000


def former_wording(entry: Entry, file: StateFile) -> dict[str, list[str]]:
    """The words of each field that has any, but for the status."""
    if entry.form == "table":
        return entry.words_by_field
    if entry.form == "heading":
        heading, _, body = entry.visible.partition("\n")
        body, opening = body + _footer(entry, file), NOTES
        body_start = entry.span.start + len(heading)
    else:
        body_start = _start_of_a_bullets_words(entry)
        body, opening = entry.visible[body_start - entry.span.start :], DECISION

    texts = defaultdict(list)
    for name, field in entry.fields.items():
        if field.span.start < body_start:
            texts[name].append(field.text)
    for name, text in _fields(body, opening):
        if name == STATUS and STATUS in texts:
            name = NOTES
        texts[name].append(text.strip())
    wording = {}
    for name, pieces in texts.items():
        field_words = words("\n\n".join(pieces))
        if name not in STANDING and field_words not in PLACEHOLDERS:
            wording[name] = field_words
    return wording


def formerly_filled_in(name: str, base: StateFile) -> bool:
    """Whether adding a field of that name was no edit."""
    if name == NOTES:
        return False
    return name in (*_WELL_KNOWN, TITLE) or name in base.field_names


def _start_of_a_bullets_words(entry: Entry) -> int:
    starts = [entry.span.end]
    for name, field in entry.fields.items():
        if field.label or name not in (STATUS, DATE):
            starts.append(field.span.start - len(field.label))
    return min(starts)


def _footer(entry: Entry, file: StateFile) -> str:
    """What follows it, up to the next heading or entry, less the emphasised lines at the end."""
    end = entry.span.end + _LONGEST_FOOTER
    following = bisect_right(file.entries, entry.span.start, key=lambda other: other.span.start)
    if following < len(file.entries):
        end = min(end, file.entries[following].span.start)
    below = _HEADING_OR_RULE.split(file.visible[entry.span.end : end], maxsplit=1)[0]
    blocks = below.rstrip().split("\n\n")
    while blocks and _EMPHASISED_BLOCK.fullmatch(blocks[-1].strip()):
        blocks.pop()
    return "\n\n".join(blocks)


def _fields(body: str, opening: str) -> Iterator[tuple[str, str]]:
    labels = list(_labels(body, run_on=opening == DECISION))
    borders = [label.start() for label in labels] + [len(body)]
    yield opening, body[: borders[0]]
    for label, border in zip(labels, borders[1:], strict=True):
        end = _end_of_value(label, border)
        yield _name_of(label), body[label.end() : end]
        yield NOTES, body[end:border]


def _end_of_value(label: re.Match[str], next_label: int) -> int:
    if _name_of(label) in (STATUS, DATE):
        ending = _END_OF_A_PARAGRAPH
    elif label["marker"]:
        ending = _END_OF_A_LIST_ITEM
    else:
        return next_label
    end = ending.search(label.string, label.end() + 1, next_label)
    if end and (label["marker"] or label.string[label.end() : end.start()].strip()):
        return end.start()
    return next_label


def _labels(body: str, *, run_on: bool) -> Iterator[re.Match[str]]:
    first_indent = None
    for label in _LABEL.finditer(body):
        is_known = _name_of(label) in _WELL_KNOWN
        if label["lead"] is None:
            follows_a_clause = body[max(0, label.start() - 2)] in _CLAUSE_ENDS
            if is_known and (label["bold"] or (run_on and follows_a_clause)):
                yield label
            continue
        indent = len(label["indent"].expandtabs(4))
        if label["marker"] and first_indent is not None and indent > first_indent + 1:
            continue
        if is_known or (label["bold"] and (label["marker"] or indent == 0)):
            if first_indent is None:
                first_indent = indent
            yield label


def _name_of(label: re.Match[str]) -> str:
    return field_name(label["bold"] or label["plain"])
