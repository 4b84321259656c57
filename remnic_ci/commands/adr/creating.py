"""Writing a new record into its log: as a file, or as a heading of a single-file log."""

from remnic_ci.commands.adr.saving import file_of, read_back, records_in
from remnic_ci.core.errors import Refused
from remnic_ci.core.paths import join
from remnic_ci.core.text.file import Edit, TextFile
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
from remnic_ci.project.opening import Project
from remnic_ci.review.sides.comparing import default_branch_side
from remnic_ci.review.sides.side import Side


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
