"""Labels, such as `**Reason**:`, and telling them from words that only look like one."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Span
from remnic_ci.decisions.state.model import DATE, DECISION, NOTES, STATUS, TITLE
from remnic_ci.decisions.statuses import read_status
from remnic_ci.decisions.vocabulary import fold


def names_by_spelling(spellings: Mapping[str, str]) -> dict[str, str]:
    names = {}
    for name, listed in spellings.items():
        for spelling in listed.split(", "):
            names[spelling] = name
    return names


# A field's name is part of fingerprints, so a spelling must keep the name that it has.
_SPELLINGS = {
    "id": "id, #, no, n, num, number, numero, ad, ref",
    "title": "title, titulo",
    "decision": "decision, decisions, decisao, decisoes, what, choice, summary, decision made",
    "reason": "reason, reasons, rationale, reasoning, why, motivo, razao, justificativa, por que",
    "trade-off": "trade off, trade offs, tradeoff, tradeoffs, contrapartida, compromisso",
    "scope": "scope, escopo, alcance, ambito",
    "date": "date, data, fecha, decided, when",
    "status": "status, estado, situacao",
    "supersedes": "supersedes, replaces, substitui",
    "superseded by": "superseded by, replaced by, substituida por, substituido por",
    "forbid": "forbid, forbids, forbidden",
    "enforce": "enforce, enforces",
}
_NAMES = names_by_spelling(_SPELLINGS)
# These need no bold type or line of their own to be a label.
_WELL_KNOWN = frozenset(_SPELLINGS) - {"id", TITLE}
_SENTENCE_FIELDS = (DECISION, "reason", "trade-off")
_LABEL = lazy_pattern(
    r"""
    (?P<lead> ^ (?P<indent>[ \t]{0,40}) (?P<marker> (?:[-*+]|\d{1,3}[.)]) [ \t]{1,4} )? )?
    (?: (?P<mark>\*\*|__) (?P<bold>[^*:\n]{1,60}?)
        (?: : (?P=mark)                                       # **Reason:**
          | (?P=mark) (?:[ ]?\([^()\n]{0,40}\))? [ ]? :       # **Reason** (short):
        )
      | (?<![\w*\\-]) (?P<plain> [^\W\d_][\w/ -]{1,20} ) : (?!\S)     # Reason:
    )
    [ \t]*
    """,
    re.MULTILINE | re.VERBOSE,
)
# It may be wrapped, but a stray backtick must not hide the fields below it.
_CODE_SPAN = lazy_pattern(
    r"""
    (?<![`\\]) (?P<ticks>`{1,3}) (?!`)
    (?: [^\n] | \n (?! [ \t]* (?: $ | [-*+|\#] | \d+[.)] | [\w -]{1,20}: ) ) ){1,1000}?
    (?<!`) (?P=ticks) (?!`)
    """,
    re.MULTILINE | re.VERBOSE,
)
# What may stand before a label in the middle of a line, as in "One ledger. Reason: …".
_CLAUSE_ENDS = ".;—–·|-"
# No field ends in one of these, so what follows is part of the sentence.
_SENTENCE_GOES_ON = lazy_pattern(
    r"""
    (?: (?<![\w`/.-])
        (?: an? | the | its | their | each | every | any | with | without | as | like | of | to
          | and | or | has | have | says? | reads? | shows? | os? | uma? | com | como | de | ou )
        \s+
      | (?<!\S) ["'“‘«]
    ) \Z
    """,
    re.VERBOSE,
)
_LONGEST_LOOK_BACK = 60
# After a status comes its successor; "draft line" is no status.
_NOT_AFTER_A_STATUS = lazy_pattern(r"[ ](?!(?:by|por|pel[oa])\b)[a-z]")
_LONGEST_LOOK_AHEAD = 80
_TAB_SIZE = 4


class Label(NamedTuple):
    name: str
    text: str
    span: Span
    is_list_item: bool
    # It has a line or an item of its own. Any other may be a quotation.
    is_certain: bool


@lru_cache(maxsize=512)
def field_name(label: str) -> str:
    """One name for every spelling of a label. An unknown label keeps its own words."""
    without_remarks = re.sub(r"\([^()]*\)", "", label)
    name = " ".join(re.findall(r"[^\W_]+|#", fold(without_remarks)))
    if name == NOTES:
        # A label must not pass for the prose that has none.
        return "note"
    return _NAMES.get(name, name)


def defused(value: str) -> str:
    """A value in which nothing reads as a label."""
    pieces = []
    copied_to = 0
    for found in _LABEL.finditer(without_labels_in_code(value)):
        if _name_of(found) in _WELL_KNOWN:
            colon = found.start() + found[0].rindex(":")
            pieces += [value[copied_to:colon], "\\"]
            copied_to = colon
    return "".join(pieces) + value[copied_to:]


def without_labels_in_code(text: str) -> str:
    """The colons of code spans are masked."""
    return _CODE_SPAN.sub(lambda span: span[0].replace(":", "`"), text)


def labels_in(prose: str, span: Span, *, run_on: bool) -> list[Label]:
    """With `run_on`, as in a bullet entry, a plain "Reason:" may follow a full stop."""
    finder = _LabelFinder(prose, span, run_on=run_on)
    for found in _LABEL.finditer(prose, span.start, span.end):
        finder.consider(found)
    if all(label.is_certain for label in finder.labels):
        return finder.labels
    return _without_quotations(finder.labels, prose, span)


class _LabelFinder:
    def __init__(self, prose: str, span: Span, *, run_on: bool) -> None:
        self._prose, self._span, self._run_on = prose, span, run_on
        self.labels: list[Label] = []
        self._first_indent: int | None = None
        # A formatter joins such lines: "Scope: all Date: 2026-03-02".
        self._has_plain_lines = False

    def consider(self, found: re.Match[str]) -> None:
        name = _name_of(found)
        label = None
        if found["lead"] is not None:
            label = self._at_line_start(found, name)
        elif self._counts_within_a_line(found, name):
            is_certain = found.start() == self._span.start
            label = Label(name, found[0], Span(*found.span()), False, is_certain)
        if label is None and found["plain"] and self._has_plain_lines:
            label = _at_the_end_of(found)
        if label:
            self.labels.append(label)

    def _at_line_start(self, found: re.Match[str], name: str) -> Label | None:
        indent = len(found["indent"].expandtabs(_TAB_SIZE))
        is_item = bool(found["marker"])
        if is_item and self._first_indent is not None and indent > self._first_indent + 1:
            return None
        stands_out = found["bold"] and (is_item or indent == 0)
        if name not in _WELL_KNOWN and not stands_out:
            return None
        if self._first_indent is None:
            self._first_indent = indent
        if found["plain"] and not is_item:
            self._has_plain_lines = True
        is_certain = is_item or not self._may_be_wrapped(found.start(), indent)
        return Label(name, found[0], Span(*found.span()), is_item, is_certain)

    def _may_be_wrapped(self, start: int, indent: int) -> bool:
        if start == self._span.start or self._prose.endswith("\n\n", 0, start):
            return False
        return indent > 0 or _continues_a_sentence(self._prose, start)

    def _counts_within_a_line(self, found: re.Match[str], name: str) -> bool:
        follows_a_clause = self._prose[max(0, found.start() - 2)] in _CLAUSE_ENDS
        if name in _WELL_KNOWN:
            return bool(found["bold"]) or (self._run_on and follows_a_clause)
        if not found["bold"] or not self.labels or follows_a_clause:
            return False
        # In "**Status:** active **Impact:** …", two lines were joined.
        previous = self.labels[-1]
        return previous.name in (STATUS, DATE) and not previous.is_list_item


def _at_the_end_of(found: re.Match[str]) -> Label | None:
    """The label in "all services Date:"."""
    plain = found["plain"]
    for word in re.finditer(r"(?<!\S)\S", plain):
        name = field_name(plain[word.start() :])
        if word[0].isupper() and name in _WELL_KNOWN:
            span = Span(found.start("plain") + word.start(), found.end())
            return Label(name, found.string[span.start : span.end], span, False, False)
    return None


def _without_quotations(labels: list[Label], prose: str, span: Span) -> list[Label]:
    certain = {label.name for label in labels if label.is_certain}
    is_a_list = sum(label.is_list_item for label in labels) > 1
    kept: list[Label] = []
    for label in labels:
        if label.is_certain:
            kept.append(label)
        elif label.name not in certain and not _continues_a_sentence(prose, label.span.start):
            in_a_sentence = not kept or kept[-1].name in _SENTENCE_FIELDS
            if not (in_a_sentence and _follows_a_word(label, prose)):
                kept.append(label)
            elif not is_a_list and not _is_no_status(label, prose, span.end):
                # A formatter joined it to a line that had no full stop.
                kept.append(label)
    return kept


def _follows_a_word(label: Label, prose: str) -> bool:
    start = label.span.start
    return prose[max(0, start - _LONGEST_LOOK_BACK) : start].rstrip()[-1:].isalpha()


def _continues_a_sentence(prose: str, start: int) -> bool:
    return bool(_SENTENCE_GOES_ON.search(prose, max(0, start - _LONGEST_LOOK_BACK), start))


def _is_no_status(label: Label, prose: str, end: int) -> bool:
    if label.name != STATUS:
        return False
    value = prose[label.span.end : min(end, label.span.end + _LONGEST_LOOK_AHEAD)]
    return bool(_NOT_AFTER_A_STATUS.match(value, read_status(value).end))


def _name_of(label: re.Match[str]) -> str:
    return field_name(label["bold"] or label["plain"])
