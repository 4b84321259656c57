"""The rules that compare STATE.md with the merge base's: nothing may be lost."""

from collections.abc import Iterator
from dataclasses import replace

from remnic_ci.core.text import corrections
from remnic_ci.core.text.equivalence import comparable_tokens
from remnic_ci.core.text.phrases import plural, quote
from remnic_ci.decisions.restatements import restatement
from remnic_ci.decisions.state.checks.structure import had_a_log
from remnic_ci.decisions.state.checks.subject import CHECKS, StateSubject
from remnic_ci.decisions.state.compare.alterations import Alteration, only_reformatted
from remnic_ci.decisions.state.compare.former_wording import former_wording, formerly_filled_in
from remnic_ci.decisions.state.model import Entry, StateFile
from remnic_ci.rules.finding import Finding
from remnic_ci.rules.logs import as_correction
from remnic_ci.rules.state import (
    STATE_EDITED,
    STATE_REMOVED,
    STATE_REORDERED,
    STATE_REWRITTEN,
    STATE_SECTIONS,
    STATE_STATUS,
    STATE_SUPERSESSION,
    STATE_TEXT_LOST,
    STATE_UNREADABLE,
)

_RESTORE = "`remnic-ci state restore --base BRANCH`"
_LONGEST_QUOTE = 60
_MOST_FIELDS_SHOWN = 3


@CHECKS.about_change
def removed_entries(subject: StateSubject) -> Iterator[Finding]:
    head = subject.head
    line = _line_of_the_log(head)
    hint = f"Put it back with {_RESTORE}. To retire a decision, supersede it.{_swallowed(head)}"
    for entry in subject.comparison.removed():
        if entry in subject.comparison.wrapped_rows:
            continue
        message = f"{entry.id} ({quote(entry.title, _LONGEST_QUOTE)}) is gone."
        detail = _wording_detail(entry.words_by_field)
        finding = Finding(
            STATE_REMOVED, head.path, line, message, hint, entry.id, entry.key, detail
        )
        former = _wording_detail(former_wording(entry, subject.base))
        yield replace(finding, former_details=(former,))


@CHECKS.about_change
def lost_text(subject: StateSubject) -> Iterator[Finding]:
    head = subject.head
    hint = f"Put it back with {_RESTORE}, and add what changed below it.{_swallowed(head)}"
    for loss in subject.comparison.losses:
        line = loss.successor.line if loss.successor else _line_of_the_log(head)
        detail = " ".join(comparable_tokens(loss.block.text))
        finding = head.finding(STATE_TEXT_LOST, line, loss.message, hint, detail)
        yield as_correction(finding) if loss.fixes else finding


@CHECKS.about_change
def wrapped_rows(subject: StateSubject) -> Iterator[Finding]:
    if rows := subject.comparison.wrapped_rows:
        first = min(rows, key=lambda row: row.line)
        message = (
            f"Rows of a table were wrapped like a paragraph, so {plural(len(rows), 'entry')} "
            f"can no longer be read, from {first.id} on."
        )
        hint = "Put each row on one line, with no blank line above it. mdformat needs mdformat-gfm."
        line = _line_of_the_log(subject.head)
        yield subject.head.finding(STATE_UNREADABLE, line, message, hint, "wrapped")


@CHECKS.about_change
def renumbered_entries(subject: StateSubject) -> Iterator[Finding]:
    for old, new in subject.comparison.pairs.items():
        if subject.comparison.renumbered(old):
            message = f"{old.id} was renumbered to {new.id}, and numbers never change."
            hint = f"Give it its number back: {_RESTORE}."
            yield new.finding(STATE_REWRITTEN, new.line, message, hint, f"was {old.id}")


@CHECKS.about_change
def altered_entries(subject: StateSubject) -> Iterator[Finding]:
    for old, new in subject.comparison.all_pairs.items():
        found = subject.comparison.altered_or_corrected(old)
        if found and old not in subject.comparison.wrapped_rows:
            # Released fingerprints count a headless body as part of the entry above it.
            in_fingerprint = found
            if old.second_body:
                in_fingerprint = subject.comparison.altered_with_its_footer(old) or found
            finding = _alteration_finding(new, found, _alteration_detail(in_fingerprint))
            # The same edit may have been judged more or less harshly when it was waived.
            yield replace(
                finding,
                former_rules=(STATE_REWRITTEN, STATE_EDITED),
                former_details=(_former_alteration_detail(old, new, subject),),
            )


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
def reopened_entries(subject: StateSubject) -> Iterator[Finding]:
    hint = f"Set its status back ({_RESTORE}). To end it, deprecate it, or supersede it."
    for old, new in subject.comparison.reopened():
        message = f"{new.id} went from {old.status} to {new.status}."
        detail = f"{old.status} {new.status}"
        yield new.finding(STATE_STATUS, new.status_line, message, hint, detail)


@CHECKS.about_change
def restated_statuses(subject: StateSubject) -> Iterator[Finding]:
    for old, new in subject.comparison.all_pairs.items():
        how = restatement(old.status_text or "active", new.status_text)
        if how and not only_reformatted(old, new):
            hint = "Check that this is meant. If the decision changed, supersede it."
            yield new.finding(STATE_EDITED, new.status_line, f"{new.id} {how}.", hint, how)


@CHECKS.about_change
def reordered_entries(subject: StateSubject) -> Iterator[Finding]:
    hint = f"Put the entries back in their old order, or in numeric order: {_RESTORE}."
    for entry in subject.comparison.out_of_order():
        message = f"{entry.id} moved, and the log is append-only."
        yield entry.finding(STATE_REORDERED, entry.line, message, hint)


@CHECKS.about_change
def dropped_log(subject: StateSubject) -> Iterator[Finding]:
    head = subject.head
    if not head.text or subject.another_file_has("decisions"):
        return
    if had_a_log(subject.base) and not head.section("decisions"):
        message = "The file has no `## Decisions` section."
        hint = f"Add that heading, or put the lost section back with {_RESTORE}."
        yield head.finding(STATE_SECTIONS, 1, message, hint, "decisions missing")


@CHECKS.about_change
def dropped_handoff(subject: StateSubject) -> Iterator[Finding]:
    head = subject.head
    if subject.another_file_has("handoff"):
        return
    if head.text and subject.base.section("handoff") and not head.section("handoff"):
        message = "The `## Handoff` heading was dropped."
        hint = f"Put it back, even with nothing under it: {_RESTORE}.{_swallowed(head)}"
        yield head.finding(STATE_SECTIONS, 1, message, hint, "handoff dropped")


def _alteration_finding(new: Entry, found: list[Alteration], detail: str) -> Finding:
    if all(alteration.fixes for alteration in found):
        fixes = [fix for alteration in found for fix in alteration.fixes]
        message = f"{new.id} was corrected: {corrections.shown(fixes)}."
        line = new.line_of(found[0].field)
        return as_correction(new.finding(STATE_EDITED, line, message, "", detail))
    found = [alteration for alteration in found if not alteration.fixes]
    rewritten = [alteration for alteration in found if alteration.kind == "rewritten"]
    worst = rewritten or found
    shown = " ".join(f"{alteration.shown}." for alteration in worst[:_MOST_FIELDS_SHOWN])
    line = new.line_of(worst[0].field)
    if rewritten:
        hint = (
            f"Undo the edit with {_RESTORE}. If it is meant, keep it as a new entry that "
            "replaces this one: `remnic-ci state restore --base BRANCH --supersede`."
        )
        return new.finding(STATE_REWRITTEN, line, f"{new.id} was reworded. {shown}", hint, detail)
    hint = "Check that it still decides the same thing; if not, supersede it."
    return new.finding(STATE_EDITED, line, f"{new.id} was edited. {shown}", hint, detail)


def _line_of_the_log(head: StateFile) -> int:
    if section := head.section("decisions"):
        return section.line
    return 1


def _alteration_detail(found: list[Alteration]) -> str:
    lines = []
    for alteration in sorted(found):
        lines.append(_field_detail(alteration.field, [*alteration.before, "\0", *alteration.after]))
    return "\n".join(lines)


def _former_alteration_detail(old: Entry, new: Entry, subject: StateSubject) -> str:
    before, after = former_wording(old, subject.base), former_wording(new, subject.head)
    found = []
    for name in before | after:
        was, now = before.get(name, []), after.get(name, [])
        if was != now and (was or not formerly_filled_in(name, subject.base)):
            found.append(Alteration(name, "rewritten", was, now))
    return _alteration_detail(found)


def _wording_detail(by_field: dict[str, list[str]]) -> str:
    return "\n".join(_field_detail(*field) for field in sorted(by_field.items()))


def _field_detail(name: str, words: list[str]) -> str:
    return f"{name}: {' '.join(words)}"


def _swallowed(head: StateFile) -> str:
    """The likely cause of a loss, if there is one, as a sentence to add to a hint."""
    if head.unclosed_line is None:
        return ""
    return f" The comment or code block at line {head.unclosed_line} is never closed."
