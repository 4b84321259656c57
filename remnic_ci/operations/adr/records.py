"""`adr`: list, read, write and retire decision records."""

import datetime
from collections.abc import Sequence
from typing import Annotated

from remnic_ci.adr.compose import Composer
from remnic_ci.adr.draft import Draft, model_record, new_path
from remnic_ci.adr.edits import status_edits
from remnic_ci.adr.matching import FreeNumbers
from remnic_ci.adr.model import Record
from remnic_ci.adr.parser import parse_record
from remnic_ci.config.settings import ADR_STATUSES, ADR_STRICT
from remnic_ci.core.errors import Refused, Unreadable
from remnic_ci.core.parameters import About
from remnic_ci.core.paths import join, parent
from remnic_ci.decisions.model import Decision
from remnic_ci.operations.adr.lookup import find_record, folder_for_new_record, side_including
from remnic_ci.operations.decisions import DecisionText, Everything, Written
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


def list_records(invocation: Invocation, everything: Everything = False) -> list[ReportedDecision]:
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
    status: Annotated[
        str, About("The status that it starts with.", choices=NEW_STATUSES)
    ] = "proposed",
    supersedes: Annotated[
        str | None, About("The record that it replaces once accepted.", metavar="ID")
    ] = None,
    dir: Log = None,
) -> Written:
    """An accepted record that supersedes another retires it, after the new one is safe on disk."""
    required_text(title=title, context=context, decision=decision)
    with writing(invocation, "adr") as project:
        _require_allowed(project, status)
        side = side_including(project, dir)
        old = None
        if supersedes:
            old = find_record(project, side, supersedes, dir)
        today = datetime.date.today().isoformat()
        draft = Draft(title, context, decision, consequences, status, refs, today, old)
        writes = {}
        new = _unfinished_replacement(side, draft)
        if new is None:
            new, file = _compose(project, side, _folder_for(project, side, draft, dir), draft)
            writes[new.path] = file
        if old and status == "accepted":
            writes[old.path] = _restatused(project, old, "superseded", new)
        for path, file in writes.items():
            save(project, path, file)
        written = Written(id=new.id, path=new.path, status=new.status)
        if old:
            written["supersedes"] = old.id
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
    dir: Log = None,
) -> Written:
    return record(
        invocation,
        title=title,
        context=context,
        decision=decision,
        consequences=consequences,
        refs=refs,
        status="accepted",
        supersedes=id,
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
        writes = {}
        if found.status != status or not found.status_is_clear:
            writes[found.path] = _restatused(project, found, status, reason=reason)
        entry_keys = set()
        for old in _retired_by(side, found, status):
            if isinstance(old, Record):
                writes[old.path] = _restatused(project, old, "superseded", found)
            else:
                entry_keys.add(old.key)
        for path, file in writes.items():
            save(project, path, file)
        if entry_keys:
            retire_entries(project, entry_keys, found.id)
        return Written(id=found.id, path=found.path, status=status)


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


def _folder_for(project: Project, side: Side, draft: Draft, named: str | None) -> str:
    if draft.supersedes:
        return draft.supersedes.scope
    return folder_for_new_record(project, side, named)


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
        advice = "Use `adr record`."
        if standing:
            advice = f"Supersede {standing}, which stands now."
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
    landed_records = []
    if landed:
        landed_records = landed.records
    number = FreeNumbers(side.records, landed_records).take(scope, model.prefix)
    folder = scope
    # Some logs keep a folder for each status.
    if side.has(join(scope, draft.status)):
        folder = join(scope, draft.status)
    path = new_path(model, folder, number, draft)
    if load(project, path):
        raise Refused(f"{path} already exists. Give the record another title.")
    text = Composer(model, path, number, draft).text()
    new = _reread(project, model, path, text, draft.status)
    has_sibling = parent(model.path) == parent(path) and model in neighbours
    if has_sibling and (sibling := load(project, model.path)):
        text = text.replace("\n", sibling.newline)
    return new, TextFile(text)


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
    if found and not found.broken:
        stated = {statement.reading.status for statement in found.statuses}
        if stated - {None} == {status}:
            return found
    raise Refused(
        f"{path} would not read back as {status}. Reword the text, or edit the file by hand."
    )
