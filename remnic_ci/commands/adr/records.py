"""`adr`: list, read, write and retire decision records."""

import datetime
from collections.abc import Sequence
from typing import Annotated

from remnic_ci.commands.adr.creating import save_new_record
from remnic_ci.commands.adr.lookup import find_record, folder_for_new_record, side_including
from remnic_ci.commands.adr.saving import save_status, update_indexes
from remnic_ci.commands.common.decisions import (
    DecisionText,
    Enforce,
    Everything,
    KeepRules,
    Written,
)
from remnic_ci.commands.common.succession import given_rules, legacy_of, tell_what_ends
from remnic_ci.commands.state.appending import retire_entries
from remnic_ci.core.errors import Refused, RemnicError
from remnic_ci.core.parameters import About
from remnic_ci.core.text.authoring import inert_line
from remnic_ci.core.text.tokens import words
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.write.draft import RecordDraft
from remnic_ci.decisions.model import Decision
from remnic_ci.project.config.settings import ADR_STRICT
from remnic_ci.project.opening import Invocation, Project, reading, required_text, writing
from remnic_ci.report.model import ReportedDecision
from remnic_ci.review.convert import decision_of, decisions_of
from remnic_ci.review.governing.unknown_references import reference_notes
from remnic_ci.review.sides.side import Side

NEW_STATUSES = ("proposed", "accepted", "rejected", "deprecated")
# A status -> those from which a record may reach it.
_MAY_BECOME = {
    "accepted": ("proposed", "deprecated"),
    "rejected": ("proposed",),
    "deprecated": ("proposed", "accepted"),
}


RecordId = Annotated[str, About("The record's id, number or path.", positional=True)]
Log = Annotated[str | None, About("The log's folder, where there are several.", metavar="DIR")]
Title = Annotated[str, About("The decision in a few words, as in: Store money as whole cents.")]
Context = Annotated[str, About("What forces the decision.")]
Decided = Annotated[str, About("What was decided.")]
Consequences = Annotated[str, About("What becomes easier or harder because of it.")]
Refs = Annotated[
    Sequence[str],
    About("The paths, globs or packages that it governs.", flag="--ref", metavar="PATH"),
]


def list_records(
    invocation: Invocation, *, everything: Everything = False
) -> list[ReportedDecision]:
    with reading(invocation, "adr") as project:
        side = Side(project.snapshot, project.config)
        listed = [record for record in side.records if everything or record.active]
        return decisions_of(listed, side.graph)


def get(invocation: Invocation, id: RecordId, dir: Log = None) -> DecisionText:
    with reading(invocation, "adr") as project:
        side = Side(project.snapshot, project.config)
        found = find_record(project, side, id, dir)
        standing = [decision.id for decision in side.graph.standing_for(found)]
        return {**decision_of(found, side.graph), "standing": standing, "text": found.document.text}


def record(
    invocation: Invocation,
    *,
    title: Title,
    context: Context,
    decision: Decided,
    consequences: Consequences = "",
    refs: Refs = (),
    enforce: Enforce = (),
    status: Annotated[
        str, About("The status that it starts with.", choices=NEW_STATUSES)
    ] = "proposed",
    supersedes: Annotated[
        Sequence[str], About("The records that it replaces once accepted.", metavar="ID")
    ] = (),
    keep_rules: KeepRules = False,
    dir: Log = None,
) -> Written:
    """An accepted record that supersedes others retires them."""
    required_text(title=title, context=context, decision=decision)
    rules = given_rules(enforce)
    if keep_rules and not supersedes:
        raise RemnicError("--keep-rules needs a record to take them from. Add --supersedes ID.")
    with writing(invocation, "adr") as project:
        _require_allowed(project, status)
        side = side_including(project, dir)
        replaced = list(dict.fromkeys(find_record(project, side, id, dir) for id in supersedes))
        today = datetime.date.today().isoformat()
        draft = RecordDraft(
            title, context, decision, consequences, status, today, refs, rules, replaced
        )
        draft = _with_legacies(project, side, draft, keep=keep_rules)
        new = _unfinished_replacement(side, draft)
        if new is None:
            new = save_new_record(project, side, _folder_for(project, side, draft, dir), draft)
        saved = [new]
        if status == "accepted":
            saved += [save_status(project, old, "superseded", new) for old in replaced]
        update_indexes(project, side, saved)
        project.plan.remarks += reference_notes(side, refs)
        written = Written(id=new.id, path=new.path, status=new.status)
        if replaced:
            written["supersedes"] = ", ".join(old.id for old in replaced)
        return written


def supersede(
    invocation: Invocation,
    id: RecordId,
    *,
    title: Title,
    context: Context,
    decision: Decided,
    consequences: Consequences = "",
    refs: Refs = (),
    enforce: Enforce = (),
    keep_rules: KeepRules = False,
    dir: Log = None,
) -> Written:
    return record(
        invocation,
        title=title,
        context=context,
        decision=decision,
        consequences=consequences,
        refs=refs,
        enforce=enforce,
        status="accepted",
        supersedes=[id],
        keep_rules=keep_rules,
        dir=dir,
    )


def deprecate(
    invocation: Invocation,
    id: RecordId,
    reason: Annotated[str, About("Why it no longer holds.")],
    dir: Log = None,
) -> Written:
    return set_status(invocation, id, "deprecated", reason, dir)


def set_status(
    invocation: Invocation,
    id: RecordId,
    status: Annotated[str, About("The new status.", choices=tuple(_MAY_BECOME))],
    reason: Annotated[str, About("Why it no longer holds. Needed for deprecated.")] = "",
    dir: Log = None,
) -> Written:
    """Accepting a record also retires those that it supersedes."""
    if status == "deprecated":
        required_text(reason=reason)
    with writing(invocation, "adr") as project:
        side = Side(project.snapshot, project.config)
        found = find_record(project, side, id, dir)
        _require_transition(side, found, status)
        _require_allowed(project, status)
        saved = []
        if found.status != status or not found.has_known_status:
            saved.append(save_status(project, found, status, reason=reason))
        elif reason:
            remark = f"{found.id} is {status} already, so the reason was not written."
            project.plan.remarks.append(remark)
        entry_keys = set()
        for old in _retired_by(side, found, status):
            _tell_what_is_not_kept(project, side, old, found)
            if isinstance(old, Record):
                saved.append(save_status(project, old, "superseded", found))
            else:
                entry_keys.add(old.key)
        update_indexes(project, side, saved)
        if entry_keys:
            retire_entries(project, entry_keys, found.id)
        return Written(id=found.id, path=found.path, status=status)


def _with_legacies(project: Project, side: Side, draft: RecordDraft, *, keep: bool) -> RecordDraft:
    """Carry over the rules and references of what it replaces, or say that they end."""
    for old in draft.supersedes:
        ending = legacy_of(side, old).without(draft.rules, draft.refs)
        if keep:
            rules, refs = [*draft.rules, *ending.rules], [*draft.refs, *ending.refs]
            draft = draft._replace(rules=rules, refs=refs)
        else:
            tell_what_ends(project, old, ending)
    return draft


def _tell_what_is_not_kept(project: Project, side: Side, old: Decision, heir: Record) -> None:
    kept = legacy_of(side, heir)
    for rule in legacy_of(side, old).without(kept.rules, kept.refs).rules:
        remark = f"The rule `{rule}` ends with {old.id}. To keep it, add it to {heir.id}."
        project.plan.remarks.append(remark)


def _retired_by(side: Side, found: Record, status: str) -> list[Decision]:
    if status != "accepted":
        return []
    return [old for old in side.graph.predecessors(found) if old.active and old is not found]


def _require_transition(side: Side, found: Record, status: str) -> None:
    if found.status not in (status, *_MAY_BECOME[status]):
        problem = f"{found.id} is {found.status} and cannot become {status}."
        if found.active:
            raise Refused(f"{problem} Use `adr supersede` or `adr deprecate`.")
        raise Refused(f"{problem} Use `adr record`.")
    for heir in side.graph.successors(found):
        if status == "accepted" and heir.status == "accepted":
            raise Refused(f"{heir.id} supersedes {found.id}. Supersede {heir.id} instead.")


def _folder_for(project: Project, side: Side, draft: RecordDraft, named: str | None) -> str:
    if draft.supersedes:
        return draft.supersedes[0].scope
    return folder_for_new_record(project, side, named)


def _require_allowed(project: Project, status: str) -> None:
    if status == "deprecated" and project.config[ADR_STRICT]:
        raise Refused("`adr.strict` has no deprecated status. Use `adr supersede` instead.")


def _unfinished_replacement(side: Side, draft: RecordDraft) -> Record | None:
    """The record that an interrupted `supersede` already wrote."""
    unfinished = None
    for old in draft.supersedes:
        _require_active(side, old)
        for heir in side.graph.successors(old):
            if not (isinstance(heir, Record) and heir.status == draft.status == "accepted"):
                continue
            if words(heir.title) != words(inert_line(draft.title)):
                raise Refused(
                    f"{heir.id} already supersedes {old.id}. Finish that: `adr accept {heir.id}`."
                )
            unfinished = heir
    return unfinished


def _require_active(side: Side, old: Record) -> None:
    if old.active:
        return
    standing = ", ".join(decision.id for decision in side.graph.standing_for(old))
    advice = "Use `adr record`."
    if standing:
        advice = f"Supersede {standing}, which stands now."
    raise Refused(f"{old.id} is {old.status}, so it cannot be superseded. {advice}")
