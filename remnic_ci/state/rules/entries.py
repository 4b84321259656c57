"""The rules that judge the entries of one version of STATE.md."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from remnic_ci.decisions.dates import is_date
from remnic_ci.decisions.statuses import nearest_status, read_status
from remnic_ci.decisions.supersession import Supersession
from remnic_ci.rules.adr import ADR_NOT_SUPERSEDED
from remnic_ci.rules.finding import Finding
from remnic_ci.rules.state import (
    STATE_DUPLICATE_ID,
    STATE_FIELDS,
    STATE_NUMBERING,
    STATE_STATUS,
    STATE_SUPERSESSION,
)
from remnic_ci.state.model import SIX_FIELDS, StateFile
from remnic_ci.state.numbering import collisions, free_ids
from remnic_ci.state.rules.structure import check_structure
from remnic_ci.text.phrases import quote


def check_state(
    state: StateFile,
    graph: Supersession,
    base: StateFile | None = None,
    tip: StateFile | None = None,
) -> Iterator[Finding]:
    yield from check_structure(state, base)
    yield from _statuses(state)
    yield from _supersession(state, graph)
    yield from _fields(state)
    yield from _gaps(state, base, tip)


def check_numbers(
    state: StateFile, base: StateFile | None, tip: StateFile | None
) -> Iterator[tuple[Finding, str]]:
    """Each duplicate, with the key of the entry that keeps the number."""
    free = free_ids(state, base, tip)
    here = set(state.entries)
    for entry, keeper in collisions(state.entries, base, tip):
        where = f"line {keeper.line}" if keeper in here else "the base branch"
        yield (
            entry.finding(
                STATE_DUPLICATE_ID,
                entry.line,
                f"{entry.id} is already taken, on {where}, by {quote(keeper.title, 60)}.",
                f"Give it the next free number, {next(free)}: "
                "`remnic-ci state renumber --base BRANCH`.",
                str(entry.number),
            ),
            keeper.key,
        )


def _statuses(state: StateFile) -> Iterator[Finding]:
    for entry in state.entries:
        if not entry.status_known:
            guess = nearest_status(read_status(entry.status_text).word)
            yield entry.finding(
                STATE_STATUS,
                entry.status_line,
                f"{entry.id} has the unknown status {quote(entry.status_text, 40)}.",
                (f"Did you mean `{guess}`? " if guess else "")
                + "Start it with active, proposed, rejected, deprecated or `superseded by AD-NNN`.",
            )


def _supersession(state: StateFile, graph: Supersession) -> Iterator[Finding]:
    hint = "Name the entry that replaces it. `remnic-ci state supersede` writes both sides."
    circular = {d.key: cycle for cycle in graph.cycles() for d in cycle}
    for entry in state.entries:
        stated, line = graph.stated_by(entry), entry.status_line
        for reference in (link.reference.label for link, _, dangling in stated if dangling):
            message = f"The status of {entry.id} names {quote(reference)}, which does not exist."
            yield entry.finding(STATE_SUPERSESSION, line, message, hint, f"missing {reference}")
        if entry.key in circular:
            others = [d.id for d in circular[entry.key][:6] if d is not entry]
            through = f", through {', '.join(others)}" if others else ""
            message = f"{entry.id} is superseded by itself{through}."
            yield entry.finding(STATE_SUPERSESSION, line, message, hint, "cycle")
        for heir in graph.successors(entry) if entry.active else ():
            if (
                heir.source == "adr"
                and heir.status == "accepted"
                and not any(r.target is heir for r in stated)
            ):
                message = f"{heir.id} supersedes {entry.id}, which is still active."
                fix = f"Mark it superseded: `remnic-ci adr accept {heir.id}`."
                yield entry.finding(ADR_NOT_SUPERSEDED, line, message, fix, heir.id)
        named = graph.successors(entry) or any(found.link.to_newer for found in stated)
        if entry.status == "superseded" and not named:
            message = f"{entry.id} is superseded, but names no successor."
            retire = " If there is none, make it `deprecated`."
            yield entry.finding(STATE_SUPERSESSION, line, message, hint + retire, "nothing")


def _fields(state: StateFile) -> Iterator[Finding]:
    filled = {e: {name for name, f in e.fields.items() if f.text} for e in state.entries}
    counts = Counter(name for names in filled.values() for name in names)
    usual = [name for name in SIX_FIELDS[:-1] if counts[name] * 2 > len(state.entries)]
    for entry, names in filled.items():
        expected = SIX_FIELDS if entry.form == "heading" else usual
        missing = [name.capitalize() for name in expected if name not in names]
        if missing:
            message = f"{entry.id} has no {', '.join(missing)}."
            hint = "Add it: filling in an absent field is not an edit."
            yield entry.finding(STATE_FIELDS, entry.line, message, hint, "missing")
        date = entry.fields.get("date")
        if date and date.text and not is_date(date.text):
            message = f"The date of {entry.id}, {quote(date.text, 40)}, is not a date."
            yield entry.finding(STATE_FIELDS, date.line, message, "Write it as YYYY-MM-DD.", "date")


def _gaps(state: StateFile, *others: StateFile | None) -> Iterator[Finding]:
    """A number that the base has is not a gap: it is either on its way, or reported as lost."""
    files = [state, *filter(None, others)]
    used = sorted({e.slot[:2] for file in files for e in (*file.entries, *file.strays)})
    below = {high: low[1] for low, high in pairwise(used) if low[0] == high[0]}
    for entry in state.entries:
        previous = below.pop(entry.slot[:2], None)
        if previous is not None and entry.slot[1] - previous > 1:
            yield entry.finding(
                STATE_NUMBERING,
                entry.line,
                f"The numbers jump from {previous} to {entry.id}.",
                f"If the entry is new, number it {previous + 1}; else look for lost entries.",
            )
