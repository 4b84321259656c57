"""A three-way merge that knows entries and the Handoff."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeVar

from remnic_ci.core.errors import Refused
from remnic_ci.state.edits import Block, handoff_edit, insertion, status_edit
from remnic_ci.state.matching import Context, alterations, same_decision
from remnic_ci.state.model import Entry, StateFile
from remnic_ci.state.parser import parse_state
from remnic_ci.state.rules.structure import broken_structure, misplaced_entries
from remnic_ci.text.file import Edit, TextFile

T = TypeVar("T")
Slot = tuple[str, int, str]
_BY_HAND = "Resolve it by hand, keeping every entry."


def aligned(
    base: StateFile, ours: StateFile, theirs: StateFile, *, prefer_theirs: bool
) -> list[str]:
    """The three texts, each holding the merged entries and Handoff.

    What still differs between them is ordinary prose, for a line merge to settle.
    """
    versions = (base, ours, theirs)
    for version in versions:
        for problem in broken_structure(version) if version.text else ():
            raise Refused(f"One side is damaged: {problem.message} {_BY_HAND}")
    old, mine, yours = map(_by_slot, versions)
    merged = {
        s: _merge_entry(old.get(s), mine.get(s), yours.get(s)) for s in {**old, **mine, **yours}
    }
    was, own, other = (version.body("handoff").strip("\n") for version in versions)
    handoff = other if own == was or (other != was and prefer_theirs) else own
    for side in (
        side for side in (ours, theirs) if side.body("handoff").strip("\n") not in (handoff, was)
    ):
        for entry in misplaced_entries(side):
            if entry.slot not in merged and entry.text.strip() in side.body("handoff"):
                raise Refused(f"{entry.id} exists only in one side's Handoff. {_BY_HAND}")
    added = sorted(merged.keys() - old.keys())
    # If only one side has prose of its own, no line merge is needed, wherever entries were put.
    for changed, unchanged in ((ours, theirs), (theirs, ours)):
        if _prose(unchanged) == _prose(base):
            return [_holding(changed, merged, added, handoff)] * 3
    return [
        _holding(version, merged, added, handoff) if version.text else "" for version in versions
    ]


def _prose(state: StateFile) -> list[str]:
    handoff = state.section("handoff")
    spans = [entry.span for entry in state.entries] + ([handoff.body] if handoff else [])
    return TextFile(state.text).edited(Edit(*span, " ") for span in spans).text.split()


def _by_slot(state: StateFile) -> dict[Slot, Entry]:
    """A second holder of a number gets a slot of its own, by its place among the holders."""
    seen: Counter[Slot] = Counter()
    found = {}
    for entry in state.entries:
        prefix, number, suffix = entry.slot
        found[prefix, number, suffix + "'" * seen[entry.slot]] = entry
        seen[entry.slot] += 1
    return found


def _merge_entry(base: Entry | None, ours: Entry | None, theirs: Entry | None) -> Block:
    sides = [side for side in (ours, theirs) if side]
    if base and len(sides) < 2:
        raise Refused(
            f"One side removed {base.id}. Run `remnic-ci state restore --base BRANCH` there."
        )
    if ours is None or theirs is None or ours.text.rstrip() == theirs.text.rstrip():
        return Block.of(sides[0])
    if not same_decision(ours, theirs) and base is None:
        raise Refused(
            f"Both sides gave {ours.id} to different decisions. "
            "Run `remnic-ci state renumber --base BRANCH`, then `git add` the file."
        )
    if base is None:
        if alterations(ours, theirs, Context()) or alterations(theirs, ours, Context()):
            raise Refused(f"Both sides added {ours.id}, in different words. {_BY_HAND}")
        # Both sides took the same entry from elsewhere, and one has since retired it.
        base = next((side for side in sides if side.status == "accepted"), None)
        if base is None and ours.status_text != theirs.status_text:
            raise Refused(f"Both sides changed the status of {ours.id}. {_BY_HAND}")
        base = base or ours
    if not same_decision(ours, theirs) and base.text.rstrip() not in (
        e.text.rstrip() for e in sides
    ):
        # As after a renumbering in an earlier commit of a rebase.
        raise Refused(f"{ours.id} means different decisions on the two sides. {_BY_HAND}")
    bodies = [Block.of(e, status_edit(e, "")).text for e in (base, ours, theirs)]
    chosen = ours if _changed_one(bodies, f"edited {ours.id}") == bodies[1] else theirs
    statuses = [entry.status_text for entry in (base, ours, theirs)]
    status = _changed_one(statuses, f"changed the status of {ours.id}")
    return Block.of(
        chosen, *([status_edit(chosen, status)] if status != chosen.status_text else [])
    )


def _changed_one(versions: Sequence[T], what: str) -> T:
    base, ours, theirs = versions
    if base not in (ours, theirs) and ours != theirs:
        raise Refused(f"Both sides {what}. {_BY_HAND}")
    return theirs if ours == base else ours


def _holding(state: StateFile, merged: dict[Slot, Block], added: list[Slot], handoff: str) -> str:
    file = TextFile(state.text)
    present = _by_slot(state)
    replaced = (Edit(*e.span, merged[slot].text) for slot, e in present.items())
    file = file.edited(replaced)
    state = parse_state(state.path, file.text)
    file = file.edited(_insertions(state, merged, added))
    state = parse_state(state.path, file.text)
    if state.body("handoff").strip("\n") != handoff:
        file = file.edited([handoff_edit(state, handoff)])
    return file.text


def _insertions(state: StateFile, merged: dict[Slot, Block], added: list[Slot]) -> Iterator[Edit]:
    """A missing entry goes after the nearest lower new one, else after the last old one."""
    present, new = _by_slot(state), set(added)
    previous = next((e for slot, e in reversed(present.items()) if slot not in new), None)
    groups: dict[Entry | None, list[Block]] = {}
    for slot in added:
        if slot in present:
            previous = present[slot]
        else:
            groups.setdefault(previous, []).append(merged[slot])
    return (insertion(state, after, blocks) for after, blocks in groups.items())
