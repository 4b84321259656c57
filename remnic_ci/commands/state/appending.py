"""Finding, appending and retiring entries."""

from collections.abc import Collection

from remnic_ci.commands.state.opened import OpenState
from remnic_ci.core.errors import NotFound, Refused, RemnicError
from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.constraints import rules_of
from remnic_ci.decisions.references import Reference
from remnic_ci.decisions.state.compare.numbering import free_ids
from remnic_ci.decisions.state.model import Entry, StateFile
from remnic_ci.decisions.state.read.misplaced import misplaced_entries
from remnic_ci.decisions.state.write.compose import new_entry
from remnic_ci.decisions.state.write.draft import EntryDraft
from remnic_ci.decisions.state.write.edits import appended, end_of_the_log, new_log_heading
from remnic_ci.decisions.supersession import Supersession
from remnic_ci.project.opening import Project
from remnic_ci.review.sides.side import Side


def retire_entries(project: Project, keys: Collection[str], successor: str) -> None:
    """For a record that supersedes entries. Hold the lock while calling this."""
    for file in Side(project.snapshot, project.config).states:
        if retiring := [entry for entry in file.entries if entry.key in keys]:
            opened = OpenState(project, file.path)
            opened.require_sound()
            opened.retire(retiring, successor)


def append_entry(opened: OpenState, draft: EntryDraft) -> Entry:
    if not opened.state.section("decisions"):
        _require_no_entry_outside_a_log(opened)
        opened.write([new_log_heading(opened.state)])
    state = opened.state
    # Free on the default branch too, so that merging brings no collision.
    new_id = next(free_ids(state, *opened.landed, *opened.side.states, like=end_of_the_log(state)))
    opened.write([appended(state, [new_entry(state, new_id, draft.values)])], added=1)
    return read_back(opened, new_id, draft)


def read_back(opened: OpenState, new_id: str, draft: EntryDraft) -> Entry:
    for entry in opened.state.entries:
        is_the_one = entry.id == new_id and entry.status == "accepted"
        if is_the_one and set(draft.rules) <= set(rules_of(entry)):
            return entry
    raise opened.misread()


def _require_no_entry_outside_a_log(opened: OpenState) -> None:
    for entry in misplaced_entries(opened.state):
        raise Refused(
            f"{opened.path}:{entry.line}: {entry.id} stands under no `## Decisions` heading, and "
            "a new log would leave it out. Put that heading above it."
        )


def entries_named(state: StateFile, wanted: str) -> list[Entry]:
    found = Supersession(state.entries).resolver.candidates(Reference(wanted), None)
    return [entry for entry in found if isinstance(entry, Entry)]


def active_entry(state: StateFile, wanted: str) -> Entry:
    entries = entries_named(state, wanted)
    if not entries:
        raise NotFound(f"There is no entry {quote(wanted)}. See `remnic-ci state list --all`.")
    if len(entries) > 1:
        lines = ", ".join(f"{entry.id} at line {entry.line}" for entry in entries)
        raise RemnicError(f"{quote(wanted)} names several entries: {lines}. Run `state renumber`.")
    [entry] = entries
    if not entry.active:
        raise Refused(f"{entry.id} is {entry.status}. Name an active entry, or use `state add`.")
    return entry
