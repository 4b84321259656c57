"""The rules that compare STATE.md with the merge base's: nothing may be lost."""

from collections.abc import Iterator

from remnic_ci.rules.finding import Finding
from remnic_ci.rules.state import (
    STATE_EDITED,
    STATE_REMOVED,
    STATE_REORDERED,
    STATE_REWRITTEN,
    STATE_SECTIONS,
    STATE_SUPERSESSION,
)
from remnic_ci.state.matching import Alteration
from remnic_ci.state.model import Entry, StateFile
from remnic_ci.state.rules.subject import CHECKS, StateSubject
from remnic_ci.text.phrases import quote

_RESTORE = "`remnic-ci state restore --base BRANCH`"
_LONGEST_QUOTE = 60
_MOST_FIELDS_SHOWN = 3


@CHECKS.about_change
def removed_entries(subject: StateSubject) -> Iterator[Finding]:
    head = subject.head
    line = 1
    if section := head.section("decisions"):
        line = section.line
    hint = f"Put it back with {_RESTORE}. To retire a decision, supersede it.{_swallowed(head)}"
    for entry in subject.comparison.removed():
        message = f"{entry.id} ({quote(entry.title, _LONGEST_QUOTE)}) is gone."
        detail = "\n".join(_field_detail(*field) for field in sorted(entry.wording.items()))
        yield Finding(STATE_REMOVED, head.path, line, message, hint, entry.id, entry.key, detail)


@CHECKS.about_change
def renumbered_entries(subject: StateSubject) -> Iterator[Finding]:
    for old, new in subject.comparison.pairs.items():
        if subject.comparison.renumbered(old):
            message = f"{old.id} was renumbered to {new.id}, and numbers never change."
            hint = f"Give it its number back: {_RESTORE}."
            yield new.finding(STATE_REWRITTEN, new.line, message, hint, f"was {old.id}")


@CHECKS.about_change
def altered_entries(subject: StateSubject) -> Iterator[Finding]:
    for old, new in subject.comparison.pairs.items():
        if found := subject.comparison.altered(old):
            yield _alteration_finding(old, new, found)


@CHECKS.about_change
def revived_entries(subject: StateSubject) -> Iterator[Finding]:
    for _, entry, successor in subject.comparison.revived(subject.base_graph, subject.graph):
        yield entry.finding(
            STATE_SUPERSESSION,
            entry.status_line,
            f"{entry.id} became active again, while its successor {successor.id} stands.",
            f"Set its status back, and supersede {successor.id} with a new entry instead.",
            f"revived {successor.id}",
        )


@CHECKS.about_change
def reordered_entries(subject: StateSubject) -> Iterator[Finding]:
    hint = f"Put the entries back in their old order, or in numeric order: {_RESTORE}."
    for entry in subject.comparison.out_of_order():
        message = f"{entry.id} moved, and the log is append-only."
        yield entry.finding(STATE_REORDERED, entry.line, message, hint)


@CHECKS.about_change
def dropped_handoff(subject: StateSubject) -> Iterator[Finding]:
    head = subject.head
    if head.text and subject.base.section("handoff") and not head.section("handoff"):
        message = "The `## Handoff` heading was dropped."
        hint = f"Put it back, even with nothing under it: {_RESTORE}.{_swallowed(head)}"
        yield head.finding(STATE_SECTIONS, 1, message, hint, "handoff dropped")


def _alteration_finding(old: Entry, new: Entry, found: list[Alteration]) -> Finding:
    rewritten = [alteration for alteration in found if alteration.kind == "rewritten"]
    worst = rewritten or found
    shown = " ".join(f"{alteration.shown}." for alteration in worst[:_MOST_FIELDS_SHOWN])
    line = new.line_of(worst[0].field)
    detail = "\n".join(
        _field_detail(alteration.field, [*alteration.before, "\0", *alteration.after])
        for alteration in sorted(found)
    )
    if rewritten:
        hint = (
            f"Undo the edit ({_RESTORE}) and record the change as a new entry "
            f"(`remnic-ci state supersede {old.id}`)."
        )
        return new.finding(STATE_REWRITTEN, line, f"{new.id} was reworded. {shown}", hint, detail)
    hint = "Check that it still decides the same thing; if not, supersede it."
    return new.finding(STATE_EDITED, line, f"{new.id} was edited. {shown}", hint, detail)


def _field_detail(name: str, words: list[str]) -> str:
    return f"{name}: {' '.join(words)}"


def _swallowed(head: StateFile) -> str:
    """The likely cause of a loss, if there is one, as a sentence to add to a hint."""
    if head.unclosed_line is None:
        return ""
    return f" The comment or code block at line {head.unclosed_line} is never closed."
