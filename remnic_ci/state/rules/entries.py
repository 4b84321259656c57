"""The rules about the fields of each entry."""

from collections import Counter
from collections.abc import Iterator, Sequence

from remnic_ci.decisions.dates import is_date
from remnic_ci.decisions.statuses import nearest_status, read_status
from remnic_ci.rules.finding import Finding
from remnic_ci.rules.state import STATE_FIELDS, STATE_STATUS
from remnic_ci.state.model import DATE, SIX_FIELDS, STATUS, Entry
from remnic_ci.state.rules.subject import CHECKS, StateSubject
from remnic_ci.text.phrases import quote

_LONGEST_QUOTE = 40


@CHECKS.about_state
def unknown_statuses(subject: StateSubject) -> Iterator[Finding]:
    for entry in subject.head.entries:
        if entry.status_known:
            continue
        message = f"{entry.id} has the unknown status {quote(entry.status_text, _LONGEST_QUOTE)}."
        hint = "Start it with active, proposed, rejected, deprecated or `superseded by AD-NNN`."
        if guess := nearest_status(read_status(entry.status_text).word):
            hint = f"Did you mean `{guess}`? {hint}"
        yield entry.finding(STATE_STATUS, entry.status_line, message, hint)


@CHECKS.about_state
def missing_fields(subject: StateSubject) -> Iterator[Finding]:
    entries = subject.head.entries
    usual = _usual_fields(entries)
    for entry in entries:
        expected = usual
        if entry.form == "heading":
            expected = SIX_FIELDS
        filled = _filled_fields(entry)
        missing = [name.capitalize() for name in expected if name not in filled]
        if missing:
            message = f"{entry.id} has no {', '.join(missing)}."
            hint = "Add it: filling in an absent field is not an edit."
            yield entry.finding(STATE_FIELDS, entry.line, message, hint, "missing")


@CHECKS.about_state
def invalid_dates(subject: StateSubject) -> Iterator[Finding]:
    for entry in subject.head.entries:
        date = entry.fields.get(DATE)
        if date and date.text and not is_date(date.text):
            message = f"The date of {entry.id}, {quote(date.text, _LONGEST_QUOTE)}, is not a date."
            yield entry.finding(STATE_FIELDS, date.line, message, "Write it as YYYY-MM-DD.", "date")


def _usual_fields(entries: Sequence[Entry]) -> Sequence[str]:
    """Those that most entries have. A row or bullet without a status is simply active."""
    counts: Counter[str] = Counter()
    for entry in entries:
        counts.update(_filled_fields(entry))
    return [name for name in SIX_FIELDS if name != STATUS and counts[name] > len(entries) / 2]


def _filled_fields(entry: Entry) -> set[str]:
    return {name for name, field in entry.fields.items() if field.text}
