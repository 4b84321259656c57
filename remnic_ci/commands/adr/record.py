"""`adr record` and `adr supersede`: a new record, as a file or a heading of a single-file log."""

import datetime
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from remnic_ci.commands.adr.lookup import (
    Log,
    RecordId,
    find_record,
    folder_for_new_record,
    side_including,
)
from remnic_ci.commands.adr.saving import (
    file_of,
    read_back,
    records_in,
    require_allowed,
    save_status,
    update_indexes,
)
from remnic_ci.commands.common.command import Command
from remnic_ci.commands.common.decisions import Enforce, KeepRules, Written, written_line
from remnic_ci.commands.common.succession import given_rules, legacy_of, tell_what_ends
from remnic_ci.core.errors import Refused, RemnicError
from remnic_ci.core.parameters import About
from remnic_ci.core.paths import join
from remnic_ci.core.text.authoring import inert_line
from remnic_ci.core.text.file import Edit, TextFile
from remnic_ci.core.text.tokens import words
from remnic_ci.decisions.adr.compare.numbering import FreeNumbers
from remnic_ci.decisions.adr.names import date_and_sequence
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.read.template import template_sections
from remnic_ci.decisions.adr.write.compose.new_record import NewRecord
from remnic_ci.decisions.adr.write.compose.text import text_of
from remnic_ci.decisions.adr.write.draft import RecordDraft, model_record
from remnic_ci.decisions.adr.write.new_name import new_path, next_sequence, prefix_for
from remnic_ci.decisions.constraints import rules_of
from remnic_ci.project.files import load, save
from remnic_ci.project.opening import Invocation, Project, required_text, writing
from remnic_ci.review.governing.unknown_references import reference_notes
from remnic_ci.review.sides.comparing import default_branch_side
from remnic_ci.review.sides.side import Side

NEW_STATUSES = ("proposed", "accepted", "rejected", "deprecated")


class Content(NamedTuple):
    title: Annotated[str, About("The decision in a few words, as in: Store money as whole cents.")]
    context: Annotated[str, About("What forces the decision.")]
    decision: Annotated[str, About("What was decided.")]
    consequences: Annotated[str, About("What becomes easier or harder because of it.")] = ""
    refs: Annotated[
        Sequence[str],
        About("The paths, globs or packages that it governs.", flag="--ref", metavar="PATH"),
    ] = ()
    enforce: Enforce = ()


def supersede(
    invocation: Invocation,
    id: RecordId,
    content: Content,
    keep_rules: KeepRules = False,
    dir: Log = None,
) -> Written:
    """Write an accepted replacement and retire the old record."""
    return record(invocation, content, "accepted", [id], keep_rules, dir)


def record(
    invocation: Invocation,
    content: Content,
    status: Annotated[
        str, About("The status that it starts with.", choices=NEW_STATUSES)
    ] = "proposed",
    supersedes: Annotated[
        Sequence[str], About("The records that it replaces once accepted.", metavar="ID")
    ] = (),
    keep_rules: KeepRules = False,
    dir: Log = None,
) -> Written:
    """Write a new record in the log's own style."""
    title, context, decision, consequences, refs, enforce = content
    required_text(title=title, context=context, decision=decision)
    rules = given_rules(enforce)
    if keep_rules and not supersedes:
        raise RemnicError("--keep-rules needs a record to take them from. Add --supersedes ID.")
    with writing(invocation, "adr") as project:
        require_allowed(project, status)
        side = side_including(project, dir)
        replaced = list(dict.fromkeys(find_record(project, side, id, dir) for id in supersedes))
        today = datetime.date.today().isoformat()
        draft = RecordDraft(
            title, context, decision, consequences, status, today, refs, rules, replaced
        )
        draft = _with_legacies(project, side, draft, keep=keep_rules)
        new = _unfinished_replacement(side, draft)
        if new is None:
            scope = replaced[0].scope if replaced else folder_for_new_record(project, side, dir)
            new = save_new_record(project, side, scope, draft)
        saved = [new]
        if status == "accepted":
            saved += [save_status(project, old, "superseded", new) for old in replaced]
        update_indexes(project, side, saved)
        project.plan.remarks += reference_notes(side, refs)
        written = Written(id=new.id, path=new.path, status=new.status)
        if replaced:
            written["supersedes"] = ", ".join(old.id for old in replaced)
        return written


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


def save_new_record(project: Project, side: Side, scope: str, draft: RecordDraft) -> Record:
    neighbours = [record for record in side.records if record.scope == scope]
    in_subfolders = [r for r in side.records if r.log == scope and r.has_own_file]
    model = model_record(neighbours or in_subfolders, scope)
    number = _free_number(project, side, scope, model, draft)
    if model.has_own_file:
        new = _as_a_file(project, side, scope, model, number, draft)
    else:
        new = _as_a_heading(project, neighbours, model, number, draft)
    if rules_of(new) != list(draft.rules):
        raise Refused(f"{new.path} would not read back with these rules. Add them by hand.")
    return new


def _free_number(
    project: Project, side: Side, scope: str, model: Record, draft: RecordDraft
) -> int:
    records = list(side.records)
    if default_branch := default_branch_side(project, side):
        records += default_branch.records
    if model.number is None and date_and_sequence(model.stem):
        in_scope = {record.path: record for record in records if record.scope == scope}
        return next_sequence(list(in_scope.values()), draft.date)
    return FreeNumbers(records).take(scope, prefix_for(model, draft.date))


def _as_a_file(
    project: Project, side: Side, scope: str, model: Record, number: int, draft: RecordDraft
) -> Record:
    folder = scope
    # Some logs keep a folder for each status.
    if side.has(join(scope, draft.status)):
        folder = join(scope, draft.status)
    path = new_path(model, folder, number, draft)
    if load(project, path):
        raise Refused(f"{path} already exists. Give the record another title.")
    template = template_sections(side.snapshot, scope, model.log)
    text = text_of(NewRecord(model, path, number, draft, template))
    new = read_back(records_in(project, path, model.log, text), path, draft.status)
    if model in side.records and (sibling := load(project, model.path)):
        text = text.replace("\n", sibling.newline)
    save(project, path, TextFile(text))
    return new


def _as_a_heading(
    project: Project, entries: list[Record], model: Record, number: int, draft: RecordDraft
) -> Record:
    text = text_of(NewRecord(model, model.path, number, draft, template=()))
    file = file_of(project, model)
    is_newest_first = model is entries[0] and len(entries) > 1
    if is_newest_first:
        offset = model.document.span.start
        text += "\n"
    else:
        last = entries[-1].document
        offset = last.span.start + len(last.text.rstrip())
        text = "\n\n" + text.rstrip("\n")
    edited = file.edited([Edit(offset, offset, text)])
    now = records_in(project, model.path, model.log, edited.text)
    found = [entry for entry in now if entry.number == number and entry.scope == model.scope]
    save(project, model.path, edited)
    return read_back(found, model.path, draft.status)


RECORD = Command(record, written_line)
SUPERSEDE = Command(supersede, written_line)
