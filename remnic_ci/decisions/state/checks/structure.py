"""The rules about STATE.md's sections, and what stands in them."""

from collections.abc import Iterator

from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.state.checks.subject import CHECKS, StateSubject
from remnic_ci.decisions.state.compare.lost_text import is_free
from remnic_ci.decisions.state.model import SECTION_LEVEL, Entry, Section, StateFile
from remnic_ci.decisions.state.read.misplaced import misplaced_entries
from remnic_ci.decisions.state.titles import Title
from remnic_ci.rules.finding import Finding
from remnic_ci.rules.state import STATE_MISPLACED, STATE_SECTIONS, STATE_UNREADABLE


@CHECKS.about_state
def damaged_sections(subject: StateSubject) -> Iterator[Finding]:
    return broken_structure(subject.head)


@CHECKS.about_state
def missing_log(subject: StateSubject) -> Iterator[Finding]:
    # A log that this change dropped is an error of its own.
    if subject.head.section("decisions") or had_a_log(subject.base):
        return
    if not subject.another_file_has("decisions"):
        message = "The file has no `## Decisions` section, so no entry could be read."
        hint = "Add that heading, and put each decision under it with a number, such as AD-001."
        yield subject.head.finding(STATE_UNREADABLE, 1, message, hint, "")


@CHECKS.about_state
def log_without_entries(subject: StateSubject) -> Iterator[Finding]:
    state = subject.head
    section = state.section("decisions")
    if section and not state.entries and _has_content(state):
        yield state.finding(
            STATE_UNREADABLE,
            section.line,
            "Decisions has content but no entry could be read, so a small loss only warns.",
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
            f"{entry.id} stands {where}, outside Decisions, where the next edit may lose it.",
            "Move it to the end of Decisions. `state add` appends there.",
        )


def broken_structure(state: StateFile) -> Iterator[Finding]:
    """The faults that also stop a command from editing the file."""
    if state.conflict_line:
        finding = state.finding(
            STATE_SECTIONS,
            state.conflict_line,
            "The file holds merge conflict markers.",
            "Keep both sides' entries and one Handoff. During the merge, "
            "`remnic-ci state renumber --base BRANCH` does that.",
            "conflict",
        )
        yield finding.resting_on(f"{len(state.conflict_lines)} markers")
    yield from _repeated_logs(state)
    handoffs = [section for section in state.sections if section.kind == "handoff"]
    for number, section in enumerate(handoffs[1:], start=2):
        yield _repeat(state, section, handoffs[0], "the newest snapshot", f"handoff {number}")


def had_a_log(base: StateFile) -> bool:
    """A section that only has decisions in its title, and no entry, may come and go."""
    return bool(base.entries) or any(map(_is_the_usual_log, base.sections))


def _repeated_logs(state: StateFile) -> Iterator[Finding]:
    """Sections with different titles are one log."""
    first_with: dict[tuple[str, ...], Section] = {}
    usual_logs = 0
    for section in state.sections:
        if section.kind != "decisions" or section.level != SECTION_LEVEL:
            continue
        title = Title(section.title).words
        detail = " ".join(title)
        if _is_the_usual_log(section):
            usual_logs += 1
            detail = f"decisions {usual_logs}"
        first = first_with.setdefault(title, section)
        if first is not section:
            yield _repeat(state, section, first, "every entry", detail)


def _repeat(state: StateFile, section: Section, first: Section, keep: str, detail: str) -> Finding:
    message = f"{quote(section.title)} repeats the section at line {first.line}."
    hint = f"Join them under one heading, keeping {keep}."
    return state.finding(STATE_SECTIONS, section.line, message, hint, detail)


def _is_the_usual_log(section: Section) -> bool:
    return section.kind == "decisions" and Title(section.title).names_the_usual_log


def _has_content(state: StateFile) -> bool:
    return any(not is_free(block) and state.is_in_the_log(block.span) for block in state.loose_text)


def _place_of(entry: Entry, state: StateFile) -> str:
    if section := state.section_at(entry.span.start):
        return f"under {quote(section.title)}"
    return "above the first section"
