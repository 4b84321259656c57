"""The rules that compare the records with the merge base's."""

from collections import Counter
from collections.abc import Iterator

from remnic_ci.adr.model import Record, RecordSlot
from remnic_ci.adr.rules.subject import CHECKS, Logs
from remnic_ci.decisions.model import Decision
from remnic_ci.rules.adr import ADR_EDITED, ADR_REMOVED, ADR_TRANSITION
from remnic_ci.rules.finding import Finding
from remnic_ci.text.phrases import quote
from remnic_ci.text.words import changed_words

_BACKWARDS = {("accepted", "proposed"), ("deprecated", "proposed"), ("accepted", "rejected")}
_LONGEST_SHOWN_TITLE = 60


@CHECKS.about_change
def removed_records(logs: Logs) -> Iterator[Finding]:
    texts = {record.document.text for record in logs.records} - {""}
    for old in logs.base_records:
        if old in logs.pairs or old.is_stated_proposal:
            continue
        was_a_copy = old.document.text in texts
        left_the_log = old.path in logs.snapshot and old.path not in logs.record_files
        if was_a_copy or left_the_log:
            continue
        message = f"{old.id} ({quote(old.title, _LONGEST_SHOWN_TITLE)}) is gone."
        hint = (
            "Restore it from the base branch, and retire it with `remnic-ci adr supersede` or "
            "`adr deprecate`. If the log moved, name its folder in `adr.dirs`."
        )
        yield old.finding(ADR_REMOVED, 1, message, hint, " ".join(old.words))


@CHECKS.about_change
def renumbered_records(logs: Logs) -> Iterator[Finding]:
    old_holders = Counter(record.slot for record in logs.base_records)
    taken = {record.slot for record in logs.records}
    for old, new in logs.pairs.items():
        if old.is_stated_proposal or not _is_renumbered(old, new):
            continue
        was_a_duplicate = old_holders[old.slot] > 1
        taken_in_new_folder = (
            new.scope != old.scope and RecordSlot(new.scope, old.designation) in taken
        )
        if was_a_duplicate or taken_in_new_folder:
            continue
        message = f"{old.id} is gone: it was renumbered to {new.id}."
        hint = "Give it its number back, since other records and commits cite it."
        detail = " ".join(old.words)
        yield Finding(ADR_REMOVED, new.path, 1, message, hint, old.id, old.key, detail)


@CHECKS.about_change
def backward_transitions(logs: Logs) -> Iterator[Finding]:
    in_head: dict[str, Decision] = {decision.key: decision for decision in logs.graph.decisions}
    for old, new in logs.pairs.items():
        in_head[old.key] = new
    for old, new in _comparable(logs):
        if not new.status_is_clear:
            continue
        if old.status in ("superseded", "rejected") and new.active:
            # It may stand again once nothing that replaced it does.
            heirs = [in_head.get(heir.key) for heir in logs.base_graph.successors(old)]
            if not heirs or any(heir and logs.graph.stands(heir, but=new) for heir in heirs):
                yield _transition(old, new)
        elif (old.status, new.status) in _BACKWARDS:
            yield _transition(old, new)


@CHECKS.about_change
def edited_records(logs: Logs) -> Iterator[Finding]:
    for old, new in _comparable(logs):
        if old.status != "accepted" or old.document.text == new.document.text:
            continue
        if old.words != new.words:
            message = f"The accepted {new.id} was reworded: {changed_words(old.words, new.words)}."
            hint = f"If the decision changed, use `remnic-ci adr supersede {new.id}` instead."
            detail = " ".join([*old.words, "\0", *new.words])
            yield new.finding(ADR_EDITED, _first_changed_line(old, new), message, hint, detail)


def _comparable(logs: Logs) -> Iterator[tuple[Record, Record]]:
    for old, new in logs.pairs.items():
        if old is not new and old.status_is_clear and not new.broken:
            yield old, new


def _transition(old: Record, new: Record) -> Finding:
    message = f"{new.id} went from {old.status} to {new.status}"
    if not new.statuses:
        message += " (it now states no status)"
    command = "remnic-ci adr record"
    if old.active:
        command = f"remnic-ci adr supersede {new.id}"
    hint = f"Set it back to {old.status}, and write a new record: `{command}`."
    detail = f"{old.status} {new.status}"
    return new.finding(ADR_TRANSITION, new.status_line, f"{message}.", hint, detail)


def _is_renumbered(old: Record, new: Record) -> bool:
    """Its number changed, and not merely to agree with the file name that it always had."""
    if old.number is None or new.number is None or old.number == new.number:
        return False
    return not (old.file_number == new.file_number == new.number)


def _first_changed_line(old: Record, new: Record) -> int:
    old_lines = set(old.document.text.split("\n"))
    free_lines = {new.status_line, *(field.line for field in new.document.header.fields)}
    for number, line in enumerate(new.document.text.split("\n"), 1):
        if line not in old_lines and number not in free_lines:
            return number
    return new.line
