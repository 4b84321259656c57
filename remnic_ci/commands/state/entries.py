"""`state`: create STATE.md, list its entries and add to them."""

from typing import Annotated, NamedTuple, TypedDict

from remnic_ci.commands.common.command import Command
from remnic_ci.commands.common.decisions import (
    Enforce,
    Everything,
    KeepRules,
    Written,
    decision_lines,
    written_line,
)
from remnic_ci.commands.common.succession import given_rules, legacy_of, tell_what_ends
from remnic_ci.commands.state.opened import OpenState
from remnic_ci.core.errors import NotFound, Refused, RemnicError
from remnic_ci.core.parameters import About
from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.constraints import rules_of
from remnic_ci.decisions.references import Reference
from remnic_ci.decisions.state.compare.numbering import free_ids
from remnic_ci.decisions.state.model import Entry, StateFile
from remnic_ci.decisions.state.read.misplaced import misplaced_entries
from remnic_ci.decisions.state.write.compose import new_entry
from remnic_ci.decisions.state.write.draft import (
    EntryDraft,
    date_or_today,
    restored_twin,
    twin_edits,
)
from remnic_ci.decisions.state.write.edits import appended, end_of_the_log, new_log_heading
from remnic_ci.decisions.supersession import Supersession
from remnic_ci.project.files import save
from remnic_ci.project.opening import Invocation, reading, required_text, writing
from remnic_ci.report.model import ReportedDecision
from remnic_ci.review.convert import decisions_of
from remnic_ci.review.governing.unknown_references import reference_notes


class Content(NamedTuple):
    decision: Annotated[str, About("What was decided, in one sentence.")]
    reason: Annotated[str, About("Why this option.")]
    trade_off: Annotated[str, About("What was given up.")]
    scope: Annotated[str, About("The features, packages or paths that it governs.")]
    date: Annotated[
        str | None, About("The day of the decision, as YYYY-MM-DD, if it is not today.")
    ] = None
    enforce: Enforce = ()


class Creation(TypedDict):
    path: str
    created: bool


def init(invocation: Invocation) -> Creation:
    """Create the file, with both sections empty."""
    with writing(invocation, "state") as project:
        opened = OpenState(project)
        if not opened.exists:
            save(project, opened.path, opened.file)
        return Creation(path=opened.path, created=not opened.exists)


def list_entries(
    invocation: Invocation, *, everything: Everything = False
) -> list[ReportedDecision]:
    """List the active entries."""
    with reading(invocation, "state") as project:
        opened = OpenState(project)
        graph = Supersession([*opened.side.records, *opened.entries])
        listed = [entry for entry in opened.entries if everything or entry.active]
        return decisions_of(listed, graph)


def add(invocation: Invocation, content: Content) -> Written:
    """Append a decision.

    Record one only if it is project-wide, hard to reverse, surprising without context,
    and a real trade-off.
    """
    draft = _draft_of(content)
    with writing(invocation, "state") as project:
        opened = OpenState.best(project, _rank_as_a_log)
        opened.require_sound()
        new = append_entry(opened, draft)
        _tell_unknown_references(opened, new)
        return Written(id=new.id, path=opened.path, status="accepted")


def supersede(
    invocation: Invocation,
    id: Annotated[str, About("The id of the entry to replace, as in AD-007.", positional=True)],
    content: Content,
    keep_rules: KeepRules = False,
) -> Written:
    """Append a decision that replaces entry ID."""
    draft = _draft_of(content)
    with writing(invocation, "state") as project:
        opened = OpenState.best(project, lambda file: bool(entries_named(file, id)))
        opened.require_sound()
        old = active_entry(opened.state, id)
        legacy = legacy_of(opened.side, old)
        if keep_rules:
            draft = draft.including(legacy.rules, legacy.refs)
        if twin := restored_twin(opened.state, opened.landed, old, draft):
            opened.write(twin_edits(twin, old, draft), amended=twin)
            new = read_back(opened, twin.id, draft)
        else:
            new = append_entry(opened, draft)
        opened.retire([old], new.id)
        _tell_unknown_references(opened, new)
        tell_what_ends(project, old, legacy.without(rules_of(new), [ref.text for ref in new.refs]))
        return Written(id=new.id, path=opened.path, status="accepted", supersedes=old.id)


def _draft_of(content: Content) -> EntryDraft:
    decision, reason, trade_off, scope, date, enforce = content
    required_text(decision=decision, reason=reason, trade_off=trade_off, scope=scope)
    return EntryDraft(decision, reason, trade_off, scope, date_or_today(date), given_rules(enforce))


def _rank_as_a_log(file: StateFile) -> int:
    if file.entries:
        return 2
    return int(file.section("decisions") is not None)


def _tell_unknown_references(opened: OpenState, new: Entry) -> None:
    opened.project.plan.remarks += reference_notes(opened.side, [ref.text for ref in new.refs])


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


INIT = Command(init, lambda done: f"{'Created' if done['created'] else 'Kept'} {done['path']}")
LIST = Command(list_entries, decision_lines)
ADD = Command(add, written_line)
SUPERSEDE = Command(supersede, written_line)
