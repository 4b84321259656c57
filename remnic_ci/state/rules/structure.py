"""The rules about STATE.md's sections, and what stands in them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.rules.finding import Finding
from remnic_ci.rules.state import STATE_MISPLACED, STATE_SECTIONS, STATE_UNREADABLE
from remnic_ci.state.model import Entry, SectionKind, StateFile
from remnic_ci.state.rules.subject import CHECKS, StateSubject
from remnic_ci.state.strays import misplaced_entries as misplaced_entries
from remnic_ci.text.outline import TABLE_RULE, THEMATIC_BREAK
from remnic_ci.text.phrases import quote

_NOTHING_YET = lazy_pattern(
    r"""
    [\W_]* (?: none | no[ ] | nothing | empty | n/a | tbd | nenhum | vazio | sem[ ] | ainda )
    | \W* $
    """,
    re.IGNORECASE | re.VERBOSE,
)


@CHECKS.about_state
def damaged_sections(subject: StateSubject) -> Iterator[Finding]:
    return broken_structure(subject.head)


@CHECKS.about_state
def unreadable_log(subject: StateSubject) -> Iterator[Finding]:
    state = subject.head
    section = state.section("decisions")
    if section and not state.entries and _has_content(state.visible_body("decisions")):
        yield state.finding(
            STATE_UNREADABLE,
            section.line,
            "Decisions has content but no entry could be read, so nothing in it is protected.",
            "Give each decision a number, as a `### AD-001` heading, a table row or a bullet.",
            "",
        )


@CHECKS.about_state
def entries_outside_decisions(subject: StateSubject) -> Iterator[Finding]:
    state = subject.head
    if not state.section("decisions"):
        return
    for entry in misplaced_entries(state):
        where = _place_of(entry, state)
        yield entry.finding(
            STATE_MISPLACED,
            entry.line,
            f"{entry.id} stands {where}, outside Decisions, where nothing protects it.",
            "Move it to the end of Decisions. `remnic-ci state add` appends there.",
        )


def broken_structure(state: StateFile) -> Iterator[Finding]:
    """The faults that also stop a command from editing the file."""
    if state.conflict_line:
        yield state.finding(
            STATE_SECTIONS,
            state.conflict_line,
            "The file holds merge conflict markers.",
            "Keep both sides' entries and one Handoff. During the merge, "
            "`remnic-ci state renumber --base BRANCH` does that.",
            "conflict",
        )
    if not state.section("decisions"):
        yield state.finding(
            STATE_SECTIONS,
            1,
            "The file has no `## Decisions` section.",
            "Add that heading, or put the lost section back with "
            "`remnic-ci state restore --base BRANCH`.",
            "decisions missing",
        )
    yield from _repeats(state, "decisions", keep="every entry")
    yield from _repeats(state, "handoff", keep="the newest snapshot")


def _repeats(state: StateFile, kind: SectionKind, keep: str) -> Iterator[Finding]:
    sections = [section for section in state.sections if section.kind == kind]
    for number, section in enumerate(sections[1:], start=2):
        yield state.finding(
            STATE_SECTIONS,
            section.line,
            f"{quote(section.title)} repeats the section at line {sections[0].line}.",
            f"Join them under one heading, keeping {keep}.",
            f"{kind} {number}",
        )


def _has_content(body: str) -> bool:
    """Whether there is more than placeholders, rules and the header of an empty table."""
    for line, below in pairwise([*body.split("\n"), ""]):
        is_table_header = TABLE_RULE.match(line) or TABLE_RULE.match(below)
        if not (is_table_header or THEMATIC_BREAK.match(line) or _NOTHING_YET.match(line)):
            return True
    return False


def _place_of(entry: Entry, state: StateFile) -> str:
    for section in reversed(state.sections):
        if section.line <= entry.line:
            return f"under {quote(section.title)}"
    return "above the first section"
