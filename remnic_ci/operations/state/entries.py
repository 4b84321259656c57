"""`state`: list STATE.md's entries, add to them, and replace its Handoff."""

from collections.abc import Collection
from typing import Annotated, TypedDict

from remnic_ci.core.errors import NotFound, Refused, RemnicError
from remnic_ci.core.parameters import About
from remnic_ci.decisions.constraints import rules_of
from remnic_ci.decisions.links import Reference
from remnic_ci.decisions.supersession import Supersession
from remnic_ci.operations.decisions import Everything, Written
from remnic_ci.operations.state.opened import OpenState
from remnic_ci.operations.succession import (
    Enforce,
    KeepRules,
    given_rules,
    legacy_of,
    tell_what_ends,
)
from remnic_ci.project.files import save
from remnic_ci.project.opening import Invocation, Project, reading, required_text, writing
from remnic_ci.repo.worktree import current_branch, uncommitted_files
from remnic_ci.report.model import ReportedDecision
from remnic_ci.review.convert import decisions_of
from remnic_ci.review.side import Side
from remnic_ci.review.unknown_references import reference_notes
from remnic_ci.state.compose import handoff_body, new_entry
from remnic_ci.state.draft import Draft, date_or_today, restored_twin, twin_edits
from remnic_ci.state.edit_handoff import entries_only_in_the_snapshot, snapshot_edits, snapshot_text
from remnic_ci.state.edits import appended, end_of_the_log, new_log_heading
from remnic_ci.state.model import Entry, StateFile
from remnic_ci.state.numbering import free_ids
from remnic_ci.state.strays import misplaced_entries
from remnic_ci.text.phrases import quote

_MOST_FILES_LISTED = 20
_USUAL_SNAPSHOT_LINES = 8

Decided = Annotated[str, About("What was decided, in one sentence.")]
Reason = Annotated[str, About("Why this option.")]
TradeOff = Annotated[str, About("What was given up.")]
Scope = Annotated[str, About("The features, packages or paths that it governs.")]
Date = Annotated[str | None, About("The day of the decision, as YYYY-MM-DD, if it is not today.")]


class Creation(TypedDict):
    path: str
    created: bool


class WrittenHandoff(TypedDict):
    path: str
    text: str


def init(invocation: Invocation) -> Creation:
    with writing(invocation, "state") as project:
        opened = OpenState(project)
        if not opened.exists:
            save(project, opened.path, opened.file)
        return Creation(path=opened.path, created=not opened.exists)


def list_entries(
    invocation: Invocation, *, everything: Everything = False
) -> list[ReportedDecision]:
    with reading(invocation, "state") as project:
        opened = OpenState(project)
        graph = Supersession([*opened.side.records, *opened.entries])
        listed = [entry for entry in opened.entries if everything or entry.active]
        return decisions_of(listed, graph)


def add(
    invocation: Invocation,
    *,
    decision: Decided,
    reason: Reason,
    trade_off: TradeOff,
    scope: Scope,
    date: Date = None,
    enforce: Enforce = (),
) -> Written:
    required_text(decision=decision, reason=reason, trade_off=trade_off, scope=scope)
    draft = Draft(decision, reason, trade_off, scope, date_or_today(date), given_rules(enforce))
    with writing(invocation, "state") as project:
        opened = OpenState.best(project, _rank_as_a_log)
        opened.require_sound()
        new = _append(opened, draft)
        _tell_unknown_references(opened, new)
        return Written(id=new.id, path=opened.path, status="accepted")


def supersede(
    invocation: Invocation,
    id: Annotated[str, About("The id of the entry to replace, as in AD-007.", positional=True)],
    *,
    decision: Decided,
    reason: Reason,
    trade_off: TradeOff,
    scope: Scope,
    date: Date = None,
    enforce: Enforce = (),
    keep_rules: KeepRules = False,
) -> Written:
    required_text(decision=decision, reason=reason, trade_off=trade_off, scope=scope)
    draft = Draft(decision, reason, trade_off, scope, date_or_today(date), given_rules(enforce))
    with writing(invocation, "state") as project:
        opened = OpenState.best(project, lambda file: bool(_entries_named(file, id)))
        opened.require_sound()
        old = _active_entry(opened.state, id)
        legacy = legacy_of(opened.side, old)
        if keep_rules:
            draft = draft.including(legacy.rules, legacy.refs)
        if twin := restored_twin(opened.state, opened.landed, old, draft):
            opened.write(twin_edits(twin, old, draft), amended=twin)
            new = _read_back(opened, twin.id, draft)
        else:
            new = _append(opened, draft)
        opened.retire([old], new.id)
        _tell_unknown_references(opened, new)
        tell_what_ends(project, old, legacy.without(rules_of(new), [ref.text for ref in new.refs]))
        return Written(id=new.id, path=opened.path, status="accepted", supersedes=old.id)


def handoff(
    invocation: Invocation,
    *,
    feature: Annotated[str, About("The feature in hand: its name, or its path under .specs.")],
    next_step: Annotated[str, About("What to do first on coming back, in one sentence.")],
    task: Annotated[str, About("The phase and task in hand.")] = "",
    completed: Annotated[str, About("What is done, such as the ids of tasks.")] = "",
    in_progress: Annotated[str, About("What is half done, as file:line.")] = "",
    blockers: Annotated[str, About("What the work is waiting for.")] = "",
) -> WrittenHandoff:
    required_text(feature=feature, next_step=next_step)
    with writing(invocation, "state") as project:
        opened = OpenState.best(project, lambda file: file.section("handoff") is not None)
        opened.require_sound()
        _require_no_entry_in_handoff(opened)
        _tell_of_a_long_snapshot(opened)
        values = {
            "feature": feature,
            "task": task,
            "completed": completed,
            "in_progress": in_progress,
            "next_step": next_step,
            "blockers": blockers,
            "uncommitted_files": _uncommitted(opened),
            "branch": current_branch(project.repository) or "",
        }
        body = handoff_body(values)
        opened.write(snapshot_edits(opened.state, body))
        return WrittenHandoff(path=opened.path, text=body)


def retire_entries(project: Project, keys: Collection[str], successor: str) -> None:
    """For a record that supersedes entries. Hold the lock while calling this."""
    for file in Side(project.snapshot, project.config).states:
        if retiring := [entry for entry in file.entries if entry.key in keys]:
            opened = OpenState(project, file.path)
            opened.require_sound()
            opened.retire(retiring, successor)


def _rank_as_a_log(file: StateFile) -> int:
    if file.entries:
        return 2
    return int(file.section("decisions") is not None)


def _tell_of_a_long_snapshot(opened: OpenState) -> None:
    """Some keep a diary there, and may not expect it to go."""
    lines = [line for line in snapshot_text(opened.state).split("\n") if line.strip()]
    if len(lines) > _USUAL_SNAPSHOT_LINES:
        opened.project.plan.remarks.append(
            f"The Handoff that was replaced had {len(lines)} lines. "
            "`remnic-ci undo` brings it back."
        )


def _append(opened: OpenState, draft: Draft) -> Entry:
    if not opened.state.section("decisions"):
        _require_no_entry_outside_a_log(opened)
        opened.write([new_log_heading(opened.state)])
    state = opened.state
    # Free on the default branch too, so that merging brings no collision.
    new_id = next(free_ids(state, *opened.landed, *opened.side.states, like=end_of_the_log(state)))
    opened.write([appended(state, [new_entry(state, new_id, draft.values)])], added=1)
    return _read_back(opened, new_id, draft)


def _read_back(opened: OpenState, new_id: str, draft: Draft) -> Entry:
    for entry in opened.state.entries:
        is_the_one = entry.id == new_id and entry.status == "accepted"
        if is_the_one and set(draft.rules) <= set(rules_of(entry)):
            return entry
    raise opened.misread()


def _tell_unknown_references(opened: OpenState, new: Entry) -> None:
    opened.project.plan.remarks += reference_notes(opened.side, [ref.text for ref in new.refs])


def _require_no_entry_outside_a_log(opened: OpenState) -> None:
    for entry in misplaced_entries(opened.state):
        raise Refused(
            f"{opened.path}:{entry.line}: {entry.id} stands under no `## Decisions` heading, and "
            "a new log would leave it out. Put that heading above it."
        )


def _require_no_entry_in_handoff(opened: OpenState) -> None:
    for entry in entries_only_in_the_snapshot(opened.state):
        raise Refused(
            f"{opened.path}:{entry.line}: {entry.id} exists only in the Handoff and would "
            "be lost. Move it into Decisions first."
        )


def _uncommitted(opened: OpenState) -> str:
    files = [path for path in uncommitted_files(opened.project.repository) if path != opened.path]
    listed = ", ".join(f"`{path}`" for path in files[:_MOST_FILES_LISTED])
    if len(files) > _MOST_FILES_LISTED:
        listed += f" and {len(files) - _MOST_FILES_LISTED} more"
    return listed


def _entries_named(state: StateFile, wanted: str) -> list[Entry]:
    found = Supersession(state.entries).resolver.candidates(Reference(wanted), None)
    return [entry for entry in found if isinstance(entry, Entry)]


def _active_entry(state: StateFile, wanted: str) -> Entry:
    entries = _entries_named(state, wanted)
    if not entries:
        raise NotFound(f"There is no entry {quote(wanted)}. See `remnic-ci state list --all`.")
    if len(entries) > 1:
        lines = ", ".join(f"{entry.id} at line {entry.line}" for entry in entries)
        raise RemnicError(f"{quote(wanted)} names several entries: {lines}. Run `state renumber`.")
    [entry] = entries
    if not entry.active:
        raise Refused(f"{entry.id} is {entry.status}. Name an active entry, or use `state add`.")
    return entry
