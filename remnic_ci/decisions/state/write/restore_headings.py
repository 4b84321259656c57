"""Putting back the heading of a section, an entry or a table, where a change dropped it."""

from collections.abc import Iterator
from itertools import pairwise

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Edit
from remnic_ci.decisions.state.compare.comparison import Comparison
from remnic_ci.decisions.state.model import Entry, StateFile
from remnic_ci.decisions.state.write.edits import gap_before, table_start

# A snapshot's first line: "- **Feature**: search".
_SNAPSHOT_START = lazy_pattern(r"(?m)^[-*+] +\*\*Feature\b")
# What is left of a table's first two lines, if no row stands above them.
_HEADER_REMAINS = lazy_pattern(r"(?m)^(?<!\|\n)(?:\|.*\n){0,2}\Z")
_LONGEST_HEADER = 4000


def decisions_heading(base: StateFile, state: StateFile) -> Edit | None:
    old = base.section("decisions")
    if old is None or state.section("decisions"):
        return None
    at = len(state.text)
    if handoff := state.section("handoff"):
        at = handoff.start
    opening_end = old.body.start
    orphans = [entry for entry in state.outside if entry.span.start < at]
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


def entry_headings(comparison: Comparison) -> Iterator[tuple[Entry, Edit]]:
    """If only an entry's heading went, its body is still there, as the end of the entry above."""
    removed = set(comparison.removed())
    for above, old in pairwise(comparison.base.entries):
        holder = comparison.pairs.get(above)
        if old not in removed or old.form != "heading" or holder is None:
            continue
        _, _, below = old.text.partition("\n")
        body = below.strip("\n")
        position = holder.text.rfind(f"\n{body}")
        if body and position >= 0 and holder.text.count(body) > above.text.count(body):
            at = holder.span.start + position + len("\n")
            heading = old.text.removesuffix(below.lstrip("\n"))
            yield old, Edit(at, at, gap_before(comparison.head.text, at) + heading)


def table_headers(comparison: Comparison) -> Iterator[Edit]:
    """Rows that are as they were say something else under another header, or under none."""
    text = comparison.head.text
    previous_end = 0
    for old, new in sorted(comparison.pairs.items(), key=lambda pair: pair[1].span):
        is_the_top_row = new.span.start > previous_end
        previous_end = new.span.end
        if not (old.table and is_the_top_row and old.text == new.text):
            continue
        if not any(found.kind == "rewritten" for found in comparison.altered(old)):
            continue
        top = new.span.start
        remains = _HEADER_REMAINS.search(text, max(0, top - _LONGEST_HEADER), top)
        if remains is None:
            continue
        are_rows = remains[0] in comparison.base.text and remains[0] not in old.table.text
        if are_rows:
            yield Edit(remains.start(), remains.start(), old.table.text)
        else:
            yield Edit(*remains.span(), old.table.text)


def _top_of(entry: Entry) -> int:
    """A row's header belongs with it."""
    if entry.table and entry.table.end <= entry.span.start:
        return table_start(entry.table)
    return entry.span.start
