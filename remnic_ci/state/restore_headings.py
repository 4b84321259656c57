"""Putting back the heading of a section that a change dropped."""

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.state.edits import gap_before, table_start
from remnic_ci.state.model import Entry, StateFile
from remnic_ci.text.file import Edit

# A snapshot's first line: "- **Feature**: search".
_SNAPSHOT_START = lazy_pattern(r"(?m)^[-*+] +\*\*Feature\b")


def decisions_heading(base: StateFile, state: StateFile) -> Edit | None:
    old = base.section("decisions")
    if old is None or state.section("decisions"):
        return None
    at = len(state.text)
    if handoff := state.section("handoff"):
        at = handoff.start
    opening_end = old.body.start
    orphans = [entry for entry in state.strays if entry.span.start < at]
    if orphans:
        at = _top_of(orphans[0])
    elif base.entries:
        # The whole section went, so what introduced its entries comes back too.
        opening_end = base.entries[0].span.start
    opening = base.text[old.start : opening_end].rstrip("\n")
    return Edit(at, at, f"{gap_before(state.text, at)}{opening}\n\n")


def handoff_heading(base: StateFile, state: StateFile) -> Edit | None:
    old = base.section("handoff")
    if old is None or state.section("handoff"):
        return None
    # If only the heading went, its snapshot is still there, trailing the last entry.
    last_id_end = max((entry.id_span.end for entry in state.entries), default=0)
    if orphan := _SNAPSHOT_START.search(state.visible, last_id_end):
        at = orphan.start()
        heading = base.text[old.start : old.body.start].rstrip("\n")
        return Edit(at, at, f"{gap_before(state.text, at)}{heading}\n\n")
    at = len(state.text)
    section = base.text[old.start : old.body.end].rstrip("\n")
    return Edit(at, at, f"{gap_before(state.text, at)}{section}\n")


def _top_of(entry: Entry) -> int:
    """A row's header belongs with it."""
    if entry.table and entry.table.end <= entry.span.start:
        return table_start(entry.table)
    return entry.span.start
