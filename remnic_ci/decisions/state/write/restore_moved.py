"""Entries that a change moved to the other STATE.md, and damaged on the way."""

from remnic_ci.core.text.file import Edit, TextFile
from remnic_ci.decisions.state.compare.comparison import Comparison
from remnic_ci.decisions.state.compare.matching import pair_up
from remnic_ci.decisions.state.model import Entry, StateFile
from remnic_ci.decisions.state.read.parser import parse_state
from remnic_ci.decisions.state.write.edits import EntryText, appended


def as_if_only_moved(comparison: Comparison, destination: StateFile) -> StateFile:
    """The file that they moved to, holding them as they were: a base to restore it from."""
    changed = [old for old in comparison.pairs_in_other_files if _was_changed(comparison, old)]
    pairs = pair_up(changed, destination.entries)
    replacements = []
    reshaped = []
    for old, new in pairs.items():
        if EntryText.of(old).has_the_shape_of(EntryText.of(new)):
            replacements.append(Edit(*new.span, EntryText.of(old).text))
        else:
            replacements.append(Edit(*new.span, ""))
            reshaped.append(EntryText.of(old))
    state = _edited(destination, replacements)
    if reshaped:
        state = _edited(state, [appended(state, reshaped)])
    return state


def _was_changed(comparison: Comparison, old: Entry) -> bool:
    if old.status != comparison.pairs_in_other_files[old].status:
        return True
    return any(found.kind == "rewritten" for found in comparison.altered(old))


def _edited(state: StateFile, edits: list[Edit]) -> StateFile:
    return parse_state(state.path, TextFile(state.text).edited(edits).text)
