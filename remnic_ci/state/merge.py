"""A three-way merge that knows entries and the Handoff."""

from collections import Counter
from typing import NamedTuple

from remnic_ci.core.errors import Refused
from remnic_ci.state.edits import Block, handoff_edit, insertion
from remnic_ci.state.merge_entry import BY_HAND, merged_entry
from remnic_ci.state.model import Entry, StateFile
from remnic_ci.state.parser import parse_state
from remnic_ci.state.rules.structure import broken_structure, misplaced_entries
from remnic_ci.text.file import Edit, TextFile
from remnic_ci.text.three_way import Versions


class _Key(NamedTuple):
    """What makes an entry the same one in each version."""

    slot: tuple[str, int, str]
    # How many entries above it have the same number.
    earlier_holders: int


class _Outcome(NamedTuple):
    entries: dict[_Key, Block]
    # Those that the base lacks, in numeric order.
    added: list[_Key]
    handoff: str


def aligned(states: Versions[StateFile], *, prefer_theirs: bool) -> Versions[str]:
    """The three texts, each holding the merged entries and Handoff.

    What still differs between them is ordinary prose, for a line merge to settle.
    """
    for state in states:
        _require_sound(state)
    base, ours, theirs = states.each(_by_key)
    entries = {}
    for key in {**base, **ours, **theirs}:
        entries[key] = merged_entry(base.get(key), ours.get(key), theirs.get(key))
    handoff = _chosen_handoff(states.each(_handoff), prefer_theirs=prefer_theirs)
    outcome = _Outcome(entries, sorted(entries.keys() - base.keys()), handoff)
    for side in (states.ours, states.theirs):
        if _handoff(side) not in (handoff, _handoff(states.base)):
            _require_no_entry_in_the_handoff(side, outcome)

    # If only one side has prose of its own, no line merge is needed, wherever entries were put.
    prose = states.each(_prose)
    if prose.theirs == prose.base:
        return Versions.all_equal(_holding(states.ours, outcome))
    if prose.ours == prose.base:
        return Versions.all_equal(_holding(states.theirs, outcome))
    return states.each(lambda state: state.text and _holding(state, outcome))


def _require_sound(state: StateFile) -> None:
    if not state.text:
        return
    for problem in broken_structure(state):
        raise Refused(f"One side is damaged: {problem.message} {BY_HAND}")


def _handoff(state: StateFile) -> str:
    return state.body("handoff").strip("\n")


def _chosen_handoff(handoffs: Versions[str], *, prefer_theirs: bool) -> str:
    if handoffs.ours == handoffs.base:
        return handoffs.theirs
    if prefer_theirs and handoffs.theirs != handoffs.base:
        return handoffs.theirs
    return handoffs.ours


def _require_no_entry_in_the_handoff(side: StateFile, outcome: _Outcome) -> None:
    for entry in misplaced_entries(side):
        survives = _Key(entry.slot, 0) in outcome.entries
        if not survives and entry.text.strip() in side.body("handoff"):
            raise Refused(f"{entry.id} exists only in one side's Handoff. {BY_HAND}")


def _prose(state: StateFile) -> list[str]:
    """The words outside the entries and the Handoff."""
    spans = [entry.span for entry in state.entries]
    if handoff := state.section("handoff"):
        spans.append(handoff.body)
    return TextFile(state.text).edited(Edit(*span, " ") for span in spans).text.split()


def _by_key(state: StateFile) -> dict[_Key, Entry]:
    holders: Counter[tuple[str, int, str]] = Counter()
    found = {}
    for entry in state.entries:
        found[_Key(entry.slot, holders[entry.slot])] = entry
        holders[entry.slot] += 1
    return found


def _holding(state: StateFile, outcome: _Outcome) -> str:
    """A version's text, with the merged entries and Handoff in place of its own."""
    replacements = [
        Edit(*entry.span, outcome.entries[key].text) for key, entry in _by_key(state).items()
    ]
    state = _edited(state, replacements)
    state = _edited(state, _insertions(state, outcome))
    if _handoff(state) != outcome.handoff:
        state = _edited(state, [handoff_edit(state, outcome.handoff)])
    return state.text


def _edited(state: StateFile, edits: list[Edit]) -> StateFile:
    return parse_state(state.path, TextFile(state.text).edited(edits).text)


def _insertions(state: StateFile, outcome: _Outcome) -> list[Edit]:
    """A missing entry goes after the nearest lower new one, else after the last old one."""
    present = _by_key(state)
    added = set(outcome.added)
    previous = None
    for key, entry in present.items():
        if key not in added:
            previous = entry
    blocks_after: dict[Entry | None, list[Block]] = {}
    for key in outcome.added:
        if key in present:
            previous = present[key]
        else:
            blocks_after.setdefault(previous, []).append(outcome.entries[key])
    return [insertion(state, after, blocks) for after, blocks in blocks_after.items()]
