"""Merging three versions of STATE.md: entry by entry, and the rest as git does."""

from typing import Literal

from remnic_ci.core.errors import Refused
from remnic_ci.core.text.file import TextFile
from remnic_ci.core.text.loss import lost_in_merge
from remnic_ci.core.text.phrases import quote
from remnic_ci.core.text.three_way import Versions
from remnic_ci.decisions.state.model import StateFile
from remnic_ci.decisions.state.read.parser import parse_state
from remnic_ci.decisions.state.write.handoff import snapshot_text
from remnic_ci.decisions.state.write.merge import (
    require_every_entry,
    require_numbers_that_agree,
    with_one_snapshot,
    with_the_same_entries,
)
from remnic_ci.decisions.state.write.merge_entry import BY_HAND
from remnic_ci.repo.git import Git
from remnic_ci.repo.line_merge import merge_texts

# Git hands a driver temporary files, whose names mean nothing to the user.
FILE_NAME = "STATE.md"
# Whose snapshot stays if both sides wrote one. "both" leaves them to the line merge.
HandoffChoice = Literal["ours", "theirs", "both"]


def merged_file(git: Git, files: Versions[TextFile], keep_handoff: HandoffChoice) -> TextFile:
    states = files.each(_parsed)
    require_numbers_that_agree(states)
    if keep_handoff != "both" and _snapshots_conflict(states):
        files = with_one_snapshot(files, states, prefer_theirs=keep_handoff == "theirs")
        states = files.each(_parsed)
    by_lines = merge_texts(git, files.each(lambda file: file.text))
    try:
        text = _merged_by_entry(git, states)
    except Refused:
        if by_lines is None:
            raise
        text = by_lines
    if by_lines is not None and by_lines.split() == text.split():
        text = by_lines
    return files.ours.rewritten(text)


def both_paused(files: Versions[TextFile]) -> bool:
    return _snapshots_conflict(files.each(_parsed))


def _merged_by_entry(git: Git, states: Versions[StateFile]) -> str:
    for side in (states.ours, states.theirs):
        if side.conflict_line or side.unclosed_line:
            raise Refused(f"One side has conflict markers, or a block that never closes. {BY_HAND}")
    text = merge_texts(git, with_the_same_entries(states))
    if text is None:
        if _snapshots_conflict(states):
            raise Refused(
                "Both sides changed the Handoff, and one of them is in no commit. "
                "Keep what still holds of each."
            )
        raise Refused("Both sides changed the same text outside the entries. Resolve it by hand.")
    require_every_entry(states, parse_state(FILE_NAME, text))
    if lost := lost_in_merge(states.each(lambda state: state.text), text):
        raise Refused(f"Merging entry by entry would lose {quote(' '.join(lost), 60)}. {BY_HAND}")
    return text


def _parsed(file: TextFile) -> StateFile:
    return parse_state(FILE_NAME, file.text)


def _snapshots_conflict(states: Versions[StateFile]) -> bool:
    """Whether each side has a new snapshot of its own."""
    if not (states.ours.section("handoff") and states.theirs.section("handoff")):
        return False
    return states.each(snapshot_text).conflict
