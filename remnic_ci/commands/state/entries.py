"""`state`: create STATE.md, list its entries and add to them."""

from typing import Annotated, TypedDict

from remnic_ci.commands.common.decisions import Enforce, Everything, KeepRules, Written
from remnic_ci.commands.common.succession import given_rules, legacy_of, tell_what_ends
from remnic_ci.commands.state.appending import active_entry, append_entry, entries_named, read_back
from remnic_ci.commands.state.opened import OpenState
from remnic_ci.core.parameters import About
from remnic_ci.decisions.constraints import rules_of
from remnic_ci.decisions.state.model import Entry, StateFile
from remnic_ci.decisions.state.write.draft import (
    EntryDraft,
    date_or_today,
    restored_twin,
    twin_edits,
)
from remnic_ci.decisions.supersession import Supersession
from remnic_ci.project.files import save
from remnic_ci.project.opening import Invocation, reading, required_text, writing
from remnic_ci.report.model import ReportedDecision
from remnic_ci.review.convert import decisions_of
from remnic_ci.review.governing.unknown_references import reference_notes

Decided = Annotated[str, About("What was decided, in one sentence.")]
Reason = Annotated[str, About("Why this option.")]
TradeOff = Annotated[str, About("What was given up.")]
Scope = Annotated[str, About("The features, packages or paths that it governs.")]
Date = Annotated[str | None, About("The day of the decision, as YYYY-MM-DD, if it is not today.")]


class Creation(TypedDict):
    path: str
    created: bool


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
    draft = EntryDraft(
        decision, reason, trade_off, scope, date_or_today(date), given_rules(enforce)
    )
    with writing(invocation, "state") as project:
        opened = OpenState.best(project, _rank_as_a_log)
        opened.require_sound()
        new = append_entry(opened, draft)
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
    draft = EntryDraft(
        decision, reason, trade_off, scope, date_or_today(date), given_rules(enforce)
    )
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


def _rank_as_a_log(file: StateFile) -> int:
    if file.entries:
        return 2
    return int(file.section("decisions") is not None)


def _tell_unknown_references(opened: OpenState, new: Entry) -> None:
    opened.project.plan.remarks += reference_notes(opened.side, [ref.text for ref in new.refs])
