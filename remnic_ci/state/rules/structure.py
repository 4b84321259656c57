"""The rules about STATE.md's sections, and what stands in them."""

from collections.abc import Iterator
from itertools import pairwise

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.rules.finding import Finding
from remnic_ci.rules.state import STATE_HANDOFF, STATE_MISPLACED, STATE_SECTIONS, STATE_UNREADABLE
from remnic_ci.state.handoff import snapshot_count
from remnic_ci.state.model import Entry, StateFile
from remnic_ci.text.outline import TABLE_RULE, THEMATIC_BREAK
from remnic_ci.text.phrases import quote

MOST_HANDOFF_TOKENS = 1000


_NOTHING_YET = lazy_pattern(
    r"(?i)[\W_]*(?:none|no |nothing|empty|n/a|tbd|nenhum|vazio|sem |ainda)|\W*$"
)


def check_structure(state: StateFile, base: StateFile | None) -> Iterator[Finding]:
    yield from broken_structure(state)
    yield from _readable(state)
    yield from _misplaced(state)
    # A Handoff that this change dropped is an error, which the comparison reports.
    if state.section("handoff") or not (base and base.section("handoff")):
        yield from _handoff(state)


def broken_structure(state: StateFile) -> Iterator[Finding]:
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
    for kind in ("decisions", "handoff"):
        sections = [section for section in state.sections if section.kind == kind]
        for number, section in enumerate(sections[1:], 2):
            keep = "the newest snapshot" if kind == "handoff" else "every entry"
            yield state.finding(
                STATE_SECTIONS,
                section.line,
                f"{quote(section.title)} repeats the section at line {sections[0].line}.",
                f"Join them under one heading, keeping {keep}.",
                f"{kind} {number}",
            )


def misplaced_entries(state: StateFile) -> list[Entry]:
    """Strays that are neither a mention nor a copy of an entry in Decisions."""
    inside = {entry.slot: entry for entry in state.entries}
    bullets_count = any(entry.form == "bullet" for entry in state.entries)
    found: dict[tuple[str, int, str], Entry] = {}
    for stray in state.strays:
        complete = {"decision", "reason"} <= stray.fields.keys()
        if stray.slot in inside:
            said, other = set(stray.gist), set(inside[stray.slot].gist)
            if (
                complete
                and stray.form == inside[stray.slot].form
                and len(said & other) * 3 < len(said)
            ):
                found.setdefault(stray.slot, stray)
        elif stray.form != "bullet" or bullets_count or complete or _reads_as_an_entry(stray):
            found.setdefault(stray.slot, stray)
    return list(found.values())


def _reads_as_an_entry(bullet: Entry) -> bool:
    """`- **AD-009**: Use one queue per tenant`, as against a note that cites a number."""
    return f"**{bullet.id}" in bullet.text[:40] and len(bullet.gist) > 3


def _misplaced(state: StateFile) -> Iterator[Finding]:
    for entry in misplaced_entries(state) if state.section("decisions") else ():
        above = [section for section in state.sections if section.line <= entry.line]
        where = f"under {quote(above[-1].title)}" if above else "above the first section"
        yield entry.finding(
            STATE_MISPLACED,
            entry.line,
            f"{entry.id} stands {where}, outside Decisions, where nothing protects it.",
            "Move it to the end of Decisions. `remnic-ci state add` appends there.",
        )


def _readable(state: StateFile) -> Iterator[Finding]:
    section = state.section("decisions")
    if section is None or state.entries:
        return
    lines = [*state.visible[slice(*section.body)].split("\n"), ""]
    content = (
        line
        for line, below in pairwise(lines)
        if not (TABLE_RULE.match(line) or TABLE_RULE.match(below) or THEMATIC_BREAK.match(line))
    )
    if not all(map(_NOTHING_YET.match, content)):
        yield state.finding(
            STATE_UNREADABLE,
            section.line,
            "Decisions has content but no entry could be read, so nothing in it is protected.",
            "Give each decision a number, as a `### AD-001` heading, a table row or a bullet.",
            "",
        )


def _handoff(state: StateFile) -> Iterator[Finding]:
    section = state.section("handoff")
    replace = "Replace it with one short snapshot: `remnic-ci state handoff`."
    if section is None:
        message = "The file has no `## Handoff` section."
        yield state.finding(STATE_HANDOFF, 1, message, "Run `remnic-ci state handoff`.", "missing")
        return
    tokens = len(state.body("handoff").strip().encode("utf-8", "replace")) // 4
    if tokens > MOST_HANDOFF_TOKENS:
        message = f"The Handoff is about {tokens:,} tokens; the limit is 1,000 and the aim 500."
        yield state.finding(STATE_HANDOFF, section.line, message, replace, "long")
    if (count := snapshot_count(state)) > 1:
        message = f"The Handoff stacks {count} snapshots, so it is unclear which one holds."
        yield state.finding(STATE_HANDOFF, section.line, message, replace, "stacked")
