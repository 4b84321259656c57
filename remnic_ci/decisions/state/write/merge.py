"""The parts of a three-way merge that know entries and the Handoff. Git merges the rest."""

import heapq
from collections import Counter
from typing import NamedTuple

from remnic_ci.core.errors import Refused
from remnic_ci.core.text.file import Edit, TextFile
from remnic_ci.core.text.three_way import Versions
from remnic_ci.decisions.state.compare.matching import same_decision
from remnic_ci.decisions.state.model import Entry, Slot, StateFile
from remnic_ci.decisions.state.read.parser import parse_state
from remnic_ci.decisions.state.write.edits import (
    EntryText,
    insertion_near,
    is_newest_first,
    next_text_at,
)
from remnic_ci.decisions.state.write.handoff import (
    entries_only_in_the_snapshot,
    snapshot_edits,
    snapshot_text,
)
from remnic_ci.decisions.state.write.merge_entry import BY_HAND, merged_entry
from remnic_ci.decisions.state.write.placing import Placement


class NumbersDisagree(Refused):
    """Even if the lines merge cleanly, they would double a number or edit the wrong entry."""


class _Key(NamedTuple):
    """What makes an entry the same one in each version."""

    slot: Slot
    # How many entries above it have the same number.
    earlier_holders: int


def with_one_snapshot(
    files: Versions[TextFile], states: Versions[StateFile], *, prefer_theirs: bool
) -> Versions[TextFile]:
    """The three files, each with the preferred side's snapshot."""
    winner, loser = states.ours, states.theirs
    if prefer_theirs:
        winner, loser = loser, winner
    for entry in entries_only_in_the_snapshot(loser):
        if entry.text.strip() not in winner.text and entry.text.strip() not in states.base.text:
            raise Refused(f"{entry.id} exists only in one side's Handoff. {BY_HAND}")
    snapshot = snapshot_text(winner)

    def with_the_snapshot(file: TextFile, state: StateFile) -> TextFile:
        if state is winner or state.section("handoff") is None:
            return file
        return file.edited(snapshot_edits(state, snapshot))

    return Versions(*map(with_the_snapshot, files, states))


def with_the_same_entries(states: Versions[StateFile]) -> Versions[str]:
    """The three texts, each holding the merged entries.

    What still differs between them is ordinary prose, for a line merge to settle.
    """
    base, ours, theirs = states.each(_by_key)
    merged = {}
    for key in {**base, **ours, **theirs}:
        merged[key] = merged_entry(base.get(key), ours.get(key), theirs.get(key))

    # If only one side has prose of its own, no line merge is needed, wherever entries were put.
    layouts = states.each(lambda state: _layout(state, base))
    if layouts.theirs in (layouts.base, layouts.ours):
        return Versions.all_equal(_holding(states.ours, merged, states))
    if layouts.ours == layouts.base:
        return Versions.all_equal(_holding(states.theirs, merged, states))
    return states.each(lambda state: state.text and _holding(state, merged, states))


def require_numbers_that_agree(states: Versions[StateFile]) -> None:
    base, ours, theirs = states.each(_by_key)
    for key, own in ours.items():
        other = theirs.get(key)
        if other is None or same_decision(own, other):
            continue
        old = base.get(key)
        if old is None:
            raise NumbersDisagree(
                f"Both sides gave {own.id} to different decisions. "
                "Run `remnic-ci state renumber --base auto`, then `git add` the file."
            )
        both_changed = old.text.rstrip() not in (own.text.rstrip(), other.text.rstrip())
        if both_changed and (_was_renumbered(old, ours) or _was_renumbered(old, theirs)):
            # As in a rebase, after `state renumber` has settled an earlier commit.
            raise NumbersDisagree(f"{own.id} means different decisions on the two sides. {BY_HAND}")


def require_every_entry(states: Versions[StateFile], merged: StateFile) -> None:
    on_a_side = _by_key(states.ours).keys() | _by_key(states.theirs).keys()
    if _by_key(merged).keys() != on_a_side:
        raise Refused(f"The merged entries would not read back as meant. {BY_HAND}")


def _by_key(state: StateFile) -> dict[_Key, Entry]:
    holders: Counter[Slot] = Counter()
    found = {}
    for entry in state.entries:
        found[_Key(entry.slot, holders[entry.slot])] = entry
        holders[entry.slot] += 1
    return found


def _was_renumbered(old: Entry, side: dict[_Key, Entry]) -> bool:
    numbers = [entry.slot for entry in side.values() if same_decision(old, entry)]
    return bool(numbers) and old.slot not in numbers


def _layout(state: StateFile, in_the_base: dict[_Key, Entry]) -> list[str]:
    """The words outside the entries, with the id of each of the base's entries in its place."""
    edits = []
    for key, entry in _by_key(state).items():
        if key in in_the_base:
            edits.append(Edit(*entry.span, f" {entry.id} "))
        else:
            edits.append(Edit(*entry.span, " "))
    return TextFile(state.text).edited(edits).text.split()


def _holding(state: StateFile, merged: dict[_Key, EntryText], states: Versions[StateFile]) -> str:
    """A version's text, with the merged entries in place of its own."""
    replacements = []
    for key, entry in _by_key(state).items():
        if merged[key].text.rstrip() != entry.text.rstrip():
            replacements.append(Edit(*entry.span, merged[key].text))
    if replacements:
        state = parse_state(state.path, TextFile(state.text).edited(replacements).text)

    keys_at: dict[int, list[_Key]] = {}
    newest_first = is_newest_first(states.base)
    for key, offset in _places_of_the_missing(state, states, newest_first=newest_first).items():
        keys_at.setdefault(offset, []).append(key)
    ours = _by_key(states.ours)
    insertions = []
    for offset, keys in keys_at.items():
        # Each side's entries keep their order; between the sides, the numbers decide.
        own = [key for key in keys if key in ours]
        other = [key for key in keys if key not in ours]
        blocks = [merged[key] for key in heapq.merge(own, other, reverse=newest_first)]
        insertions.append(insertion_near(state, offset, blocks))
    return TextFile(state.text).edited(insertions).text


def _places_of_the_missing(
    state: StateFile, states: Versions[StateFile], *, newest_first: bool
) -> dict[_Key, int]:
    """An entry goes where its own side has it, and so stays in its group."""
    present, in_the_base = _by_key(state), _by_key(states.base)
    added = {entry.span.start: key for key, entry in present.items() if key not in in_the_base}
    places: dict[_Key, int] = {}
    for side in (states.ours, states.theirs):
        own = _by_key(side)
        missing = [key for key in own if key not in present and key not in places]
        if not missing:
            continue
        pairs = {entry: present[key] for key, entry in own.items() if key in present}
        placement = Placement(side, state, pairs)
        for key in missing:
            offset = placement.offset_for(own[key].span.start)
            # Where both sides added entries at one place, the numbers decide their order.
            while (neighbour := added.get(next_text_at(state.text, offset))) is not None:
                if (neighbour < key) == newest_first:
                    break
                offset = present[neighbour].span.end
            places[key] = offset
    return places
