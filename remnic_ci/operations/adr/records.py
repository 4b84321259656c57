"""`adr`: list, read, write and retire decision records."""

import datetime
from collections.abc import Sequence
from typing import Any

from remnic_ci.adr.compose import Composer
from remnic_ci.adr.draft import Draft, model_record, new_path
from remnic_ci.adr.edits import status_edits
from remnic_ci.adr.matching import FreeNumbers
from remnic_ci.adr.model import Record
from remnic_ci.adr.parser import parse_record
from remnic_ci.config.settings import ADR_STATUSES, ADR_STRICT
from remnic_ci.core.errors import Refused, RemnicError, Unreadable, choices_for
from remnic_ci.core.paths import join, parent
from remnic_ci.operations.adr.lookup import find_record, folder_for_new_record, side_including
from remnic_ci.operations.state.entries import retire_entries
from remnic_ci.project.files import load, save, unreadable
from remnic_ci.project.opening import Invocation, Project, reading, required_text, writing
from remnic_ci.report.model import ReportedDecision
from remnic_ci.review.comparing import default_branch_side
from remnic_ci.review.convert import decision_of, decisions_of
from remnic_ci.review.side import Side
from remnic_ci.text.authoring import inert_line
from remnic_ci.text.file import TextFile
from remnic_ci.text.words import words

NEW_STATUSES = ("proposed", "accepted", "rejected", "deprecated")
_MAY_BECOME = {
    "accepted": ("proposed", "deprecated"),
    "rejected": ("proposed",),
    "deprecated": ("proposed", "accepted"),
}


def list_records(invocation: Invocation, *, everything: bool = False) -> list[ReportedDecision]:
    with reading(invocation, "adr") as project:
        side = Side(project.snapshot, project.config)
        return decisions_of((r for r in side.records if everything or r.active), side.graph)


def get(invocation: Invocation, id: str, dir: str | None = None) -> dict[str, Any]:
    with reading(invocation, "adr") as project:
        side = Side(project.snapshot, project.config)
        found = find_record(project, side, id, dir)
        standing = [decision.id for decision in side.graph.standing_for(found)]
        return {**decision_of(found, side.graph), "standing": standing, "text": found.document.text}


def record(
    invocation: Invocation,
    *,
    title: str,
    context: str,
    decision: str,
    consequences: str = "",
    refs: Sequence[str] = (),
    status: str = "proposed",
    supersedes: str | None = None,
    dir: str | None = None,
) -> dict[str, str]:
    """An accepted record that supersedes another retires it, after the new one is safe on disk."""
    required_text(title=title, context=context, decision=decision)
    if status not in NEW_STATUSES:
        raise RemnicError(f"A new record cannot be `{status}`. {choices_for(status, NEW_STATUSES)}")
    with writing(invocation, "adr") as project:
        _require_allowed(project, status)
        side = side_including(project, dir)
        old = find_record(project, side, supersedes, dir) if supersedes else None
        today = datetime.date.today().isoformat()
        draft = Draft(title, context, decision, consequences, status, refs, today, old)
        new, writes = _unfinished_replacement(side, draft), {}
        if new is None:
            folder = old.scope if old else folder_for_new_record(project, side, dir)
            new, file = _compose(project, side, folder, draft)
            writes[new.path] = file
        if old and status == "accepted":
            writes[old.path] = _restatused(project, old, "superseded", new)
        for path, file in writes.items():
            save(project, path, file)
        return {"id": new.id, "path": new.path, "status": new.status} | (
            {"supersedes": old.id} if old else {}
        )


def supersede(invocation: Invocation, id: str, **fields: Any) -> dict[str, str]:
    return record(invocation, supersedes=id, status="accepted", **fields)


def set_status(
    invocation: Invocation, id: str, status: str, reason: str = "", dir: str | None = None
) -> dict[str, str]:
    """Accepting a record also retires those that it supersedes."""
    with writing(invocation, "adr") as project:
        side = Side(project.snapshot, project.config)
        found = find_record(project, side, id, dir)
        if found.status not in (status, *_MAY_BECOME[status]):
            way = "adr supersede` or `adr deprecate" if found.active else "adr record"
            raise Refused(f"{found.id} is {found.status} and cannot become {status}. Use `{way}`.")
        heirs = [heir.id for heir in side.graph.successors(found) if heir.status == "accepted"]
        if status == "accepted" and heirs:
            raise Refused(f"{heirs[0]} supersedes {found.id}. Supersede {heirs[0]} instead.")
        _require_allowed(project, status)
        writes = {}
        if found.status != status or not found.status_is_clear:
            writes[found.path] = _restatused(project, found, status, reason=reason)
        for old in side.graph.predecessors(found) if status == "accepted" else ():
            if isinstance(old, Record) and old.active and old is not found:
                writes[old.path] = _restatused(project, old, "superseded", found)
        for path, file in writes.items():
            save(project, path, file)
        older = side.graph.predecessors(found) if status == "accepted" else []
        if entries := {old.key for old in older if old.source == "state" and old.active}:
            retire_entries(project, entries, found.id)
        return {"id": found.id, "path": found.path, "status": status}


def _require_allowed(project: Project, status: str) -> None:
    if status == "deprecated" and project.config[ADR_STRICT]:
        raise Refused("`adr.strict` has no deprecated status. Use `adr supersede` instead.")


def _unfinished_replacement(side: Side, draft: Draft) -> Record | None:
    """The record that an interrupted `supersede` already wrote."""
    old = draft.supersedes
    if old is None:
        return None
    if not old.active:
        standing = ", ".join(decision.id for decision in side.graph.standing_for(old))
        advice = f"Supersede {standing}, which stands now." if standing else "Use `adr record`."
        raise Refused(f"{old.id} is {old.status}, so it cannot be superseded. {advice}")
    for heir in side.graph.successors(old):
        if isinstance(heir, Record) and heir.status == draft.status == "accepted":
            if words(heir.title) != words(inert_line(draft.title)):
                raise Refused(
                    f"{heir.id} already supersedes {old.id}. Finish that: `adr accept {heir.id}`."
                )
            return heir
    return None


def _compose(project: Project, side: Side, scope: str, draft: Draft) -> tuple[Record, TextFile]:
    neighbours = [r for r in side.records if r.scope == scope]
    model = model_record(neighbours or [r for r in side.records if r.log == scope], scope)
    landed = default_branch_side(project, side)
    number = FreeNumbers(side.records, landed.records if landed else []).take(scope, model.prefix)
    by_status = join(scope, draft.status)
    path = new_path(model, by_status if side.has(by_status) else scope, number, draft)
    if load(project, path):
        raise Refused(f"{path} already exists. Give the record another title.")
    text = Composer(model, path, number, draft).text()
    new = _reread(project, model, path, text, draft.status)
    like = (
        load(project, model.path)
        if parent(model.path) == parent(path) and model in neighbours
        else None
    )
    return new, TextFile(text.replace("\n", like.newline if like else "\n"))


def _restatused(
    project: Project, found: Record, status: str, heir: Record | None = None, reason: str = ""
) -> TextFile:
    file = load(project, found.path)
    if found.broken or file is None:
        raise unreadable(found.path, found.broken or Unreadable("it is gone"))
    edited = file.edited(status_edits(found, status, heir, reason))
    _reread(project, found, found.path, edited.text, status)
    edited.encode(found.path)  # Refuses, before anything is written, what the file cannot hold.
    return edited


def _reread(project: Project, like: Record, path: str, text: str, status: str) -> Record:
    """The last guard against text that would change the record's meaning."""
    found = parse_record(path, like.log, text, project.config[ADR_STATUSES])
    if (
        found is None
        or found.broken
        or {s.reading.status for s in found.statuses if s.reading.status} != {status}
    ):
        raise Refused(
            f"{path} would not read back as {status}. Reword the text, or edit the file by hand."
        )
    return found
