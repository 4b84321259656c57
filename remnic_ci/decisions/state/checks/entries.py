"""The rules about the fields of each entry."""

from collections import Counter
from collections.abc import Iterator, Sequence

from remnic_ci.core.text.phrases import quote
from remnic_ci.core.text.tokens import words
from remnic_ci.decisions.dates import is_date
from remnic_ci.decisions.state.checks.subject import CHECKS, StateSubject
from remnic_ci.decisions.state.compare.alterations import only_reformatted
from remnic_ci.decisions.state.model import DATE, SIX_FIELDS, STATUS, Entry
from remnic_ci.decisions.statuses import nearest_status, read_status
from remnic_ci.rules.finding import Finding
from remnic_ci.rules.state import STATE_FIELDS, STATE_STATUS

_LONGEST_QUOTE = 40
_LONGEST_STATUS = 3
# This many entries with the same fields show how the log is kept.
_A_CONVENTION = 3


@CHECKS.about_state
def unknown_statuses(subject: StateSubject) -> Iterator[Finding]:
    unknown = _with_unknown_statuses(subject.head.entries)
    if not unknown:
        return
    # A narrow wrap may cut a progress note short, so that it reads as a status.
    unknown_before = set(_with_unknown_statuses(subject.base.entries))
    old_of = {new: old for old, new in subject.comparison.pairs.items()}
    for entry in unknown:
        old = old_of.get(entry)
        if old and old not in unknown_before and only_reformatted(old, entry):
            continue
        message = f"{entry.id} has the unknown status {quote(entry.status_text, _LONGEST_QUOTE)}."
        hint = "Start it with active, proposed, rejected, deprecated or `superseded by AD-NNN`."
        word = read_status(entry.status_text).word
        if guess := nearest_status(word):
            hint = f"Did you mean `{guess}`? {hint}"
        finding = entry.finding(STATE_STATUS, entry.status_line, message, hint)
        yield finding.resting_on(word)


@CHECKS.about_state
def missing_fields(subject: StateSubject) -> Iterator[Finding]:
    incomplete = _incomplete(subject.head.entries)
    if not incomplete:
        return
    # What other entries gain or lose must not turn an old entry into a new fault.
    incomplete_before = _incomplete(subject.base.entries)
    was_complete = {
        new
        for old, new in subject.comparison.pairs.items()
        if old not in incomplete_before and _filled_fields(old) <= _filled_fields(new)
    }
    for entry, missing in incomplete.items():
        if entry not in was_complete:
            message = f"{entry.id} has no {', '.join(map(str.capitalize, missing))}."
            hint = "Add it: filling in an absent field is not an edit."
            yield entry.finding(STATE_FIELDS, entry.line, message, hint, "missing")


@CHECKS.about_state
def invalid_dates(subject: StateSubject) -> Iterator[Finding]:
    for entry in subject.head.entries:
        date = entry.fields.get(DATE)
        if date and date.text and not is_date(date.text):
            message = f"The date of {entry.id}, {quote(date.text, _LONGEST_QUOTE)}, is not a date."
            hint = "Write it as YYYY-MM-DD."
            finding = entry.finding(STATE_FIELDS, date.line, message, hint, DATE)
            yield finding.resting_on(" ".join(words(date.text)))


def _with_unknown_statuses(entries: Sequence[Entry]) -> list[Entry]:
    unknown = [entry for entry in entries if not entry.status_known]
    if sum(entry.states_status for entry in entries) >= len(entries) / 2:
        return unknown
    # Where entries have no status, "Status: model approved again on Monday" is a progress note.
    return [entry for entry in unknown if not _is_a_sentence(entry.status_text)]


def _is_a_sentence(status: str) -> bool:
    is_a_typo = nearest_status(read_status(status).word) is not None
    return len(words(status)) > _LONGEST_STATUS and not is_a_typo


def _incomplete(entries: Sequence[Entry]) -> dict[Entry, list[str]]:
    """The entries that lack fields, with those fields."""
    filled = {entry: _filled_fields(entry) for entry in entries}
    shapes = Counter(filled.values())
    usual = _usual_fields(shapes)
    incomplete = {}
    for entry, shape in filled.items():
        expected = usual
        if entry.form == "heading":
            expected = SIX_FIELDS
        missing = [name for name in expected if name not in shape]
        if missing and not _follows_a_convention(shape, shapes):
            incomplete[entry] = missing
    return incomplete


def _follows_a_convention(shape: frozenset[str], shapes: Counter[frozenset[str]]) -> bool:
    """It has the same fields as two others, or those and more."""
    if shapes[shape] >= _A_CONVENTION:
        return True
    return any(other < shape and count >= _A_CONVENTION - 1 for other, count in shapes.items())


def _usual_fields(shapes: Counter[frozenset[str]]) -> Sequence[str]:
    """Those that most entries have. A row or bullet without a status is simply active."""
    usual = []
    for name in SIX_FIELDS:
        holders = sum(count for shape, count in shapes.items() if name in shape)
        if name != STATUS and holders > shapes.total() / 2:
            usual.append(name)
    return usual


def _filled_fields(entry: Entry) -> frozenset[str]:
    """Of the six. A date in the heading counts."""
    names = {name for name in SIX_FIELDS if name in entry.fields and entry.fields[name].text}
    if entry.date:
        names.add(DATE)
    return frozenset(names)
