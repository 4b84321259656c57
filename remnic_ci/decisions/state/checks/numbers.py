"""The rules about the entries' numbers."""

from collections.abc import Iterator
from itertools import pairwise

from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.state.checks.subject import CHECKS, StateSubject
from remnic_ci.decisions.state.compare.numbering import collisions, free_ids
from remnic_ci.decisions.state.model import Entry, Slot
from remnic_ci.rules.finding import Finding
from remnic_ci.rules.state import STATE_DUPLICATE_ID, STATE_NUMBERING

_LONGEST_QUOTE = 60


@CHECKS.about_state
def duplicate_numbers(subject: StateSubject) -> Iterator[Finding]:
    head, base, tip = subject.head, subject.base, subject.tip
    free = free_ids(head, base, tip)
    here = set(head.entries)
    for entry, keeper in collisions(head.entries, base, tip):
        where = "the base branch"
        if keeper in here:
            where = f"line {keeper.line}"
        title = quote(keeper.title, _LONGEST_QUOTE)
        finding = entry.finding(
            STATE_DUPLICATE_ID,
            entry.line,
            f"{entry.id} is already taken, on {where}, by {title}.",
            f"Give it the next free number, {next(free)}: "
            "`remnic-ci state renumber --base BRANCH`.",
            str(entry.number),
        )
        yield finding.shared_with(keeper.key)


@CHECKS.about_state
def gaps(subject: StateSubject) -> Iterator[Finding]:
    """A number that the base has is not a gap: it is either on its way, or reported as lost."""
    used: set[Slot] = set()
    for version in (subject.head, subject.base, subject.tip):
        used.update(map(_whole_number, (*version.entries, *version.outside)))
    before_the_gap = {}
    for lower, higher in pairwise(sorted(used)):
        if lower.prefix == higher.prefix and higher.number > lower.number + 1:
            before_the_gap[higher] = lower.number
    for entry in subject.head.entries:
        previous = before_the_gap.pop(_whole_number(entry), None)
        if previous is not None:
            yield entry.finding(
                STATE_NUMBERING,
                entry.line,
                f"The numbers jump from {previous} to {entry.id}.",
                f"If the entry is new, number it {previous + 1}; else look for lost entries.",
            )


def _whole_number(entry: Entry) -> Slot:
    if entry.slot.suffix:
        return entry.slot._replace(suffix="")
    return entry.slot
