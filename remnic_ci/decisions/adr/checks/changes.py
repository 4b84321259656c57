"""The rules that compare the records with the merge base's."""

import shlex
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from remnic_ci.core.text.corrections import shown
from remnic_ci.core.text.equivalence import comparable_tokens, differing_tokens, equivalent
from remnic_ci.core.text.respacing import is_only_reformatted
from remnic_ci.core.text.tokens import changed_words, words
from remnic_ci.decisions.adr.checks.subject import CHECKS, Logs
from remnic_ci.decisions.adr.compare.matching import phrases
from remnic_ci.decisions.adr.compare.protected import protected_texts, without_corrections
from remnic_ci.decisions.adr.names import EXTENSIONS
from remnic_ci.decisions.adr.read.model import Record, RecordSlot
from remnic_ci.decisions.model import Decision
from remnic_ci.decisions.restatements import restatement
from remnic_ci.rules.adr import ADR_EDITED, ADR_REMOVED, ADR_TRANSITION
from remnic_ci.rules.finding import Finding
from remnic_ci.rules.logs import DECISION_ERASED, as_correction

_SHORTEST_BODY = 5
_BACKWARDS = {("accepted", "proposed"), ("deprecated", "proposed"), ("accepted", "rejected")}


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
        yield Finding(ADR_REMOVED, new.path, new.line, message, hint, old.id, old.key, detail)


@CHECKS.about_change
def backward_transitions(logs: Logs) -> Iterator[Finding]:
    in_head: dict[str, Decision] = {decision.key: decision for decision in logs.graph.decisions}
    for old, new in logs.pairs.items():
        in_head[old.key] = new
    for old, new in logs.pairs.items():
        if old is new or not _both_have_a_status(old, new):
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
    moved = {old: new for old, new in logs.changed_files if old and new and old != new}
    moved = {old: new for old, new in moved.items() if old.endswith(EXTENSIONS)}
    for old, new in logs.pairs.items():
        if old is new or old.is_stated_proposal or (new.broken and not old.broken):
            continue
        # A formatter can move the border between a field and the prose, so this compares all.
        if is_only_reformatted(old.document.text, new.document.text):
            continue
        before, after = protected_texts(old, new)
        if not equivalent(before, after):
            finding = _rewording(old, new, *differing_tokens(before, after))
            mended = without_corrections(before, after, moved)
            if not equivalent(mended.old, mended.new):
                yield finding
                yield from _erasure(finding, old, new, logs)
                continue
            if mended.fixes:
                message = f"{new.id} was corrected: {shown(mended.fixes)}."
                yield as_correction(replace(finding, message=message))
        if not (old.statuses and new.statuses) or old.statuses[0].fault:
            continue
        was, now = old.statuses[0].field.text, new.statuses[0].field.text
        if how := restatement(was, now, dict(logs.settings.own_words)):
            hint = f"If the decision changed, set it back and use `adr supersede {new.id}`."
            yield new.finding(ADR_EDITED, new.status_line, f"{new.id} {how}.", hint, how)


def _erasure(edit: Finding, old: Record, new: Record, logs: Logs) -> Iterator[Finding]:
    was, now = (
        len(comparable_tokens(text)) - len(comparable_tokens(record.title))
        for record, text in zip((old, new), protected_texts(old, new), strict=True)
    )
    if not old.active or old.broken or was < _SHORTEST_BODY or now * 3 >= was:
        return
    # In a single file, a change of heading levels may only have moved where the record ends.
    own = phrases(old.words)
    if not old.has_own_file and len(own & phrases(words(new.document.header.text))) > len(own) / 2:
        return
    command = f"git show {shlex.quote(f'{logs.base_commit}:{old.path}')}"
    if old.has_own_file and old.path == new.path:
        command = f"git restore --source={logs.base_commit} -- {shlex.quote(old.path)}"
    yield replace(
        edit,
        rule=DECISION_ERASED,
        former_rules=(ADR_EDITED,),
        message=f"The body of {new.id} shrank from {was} words to {max(now, 0)}.",
        hint=f"Get its text back with `{command}`. To replace a decision, supersede it.",
    )


def _both_have_a_status(old: Record, new: Record) -> bool:
    if old.broken:
        # Its `status:` line could still be made out, and the base's finding must not hide this.
        return old.has_known_status and new.has_known_status
    return old.status_is_clear and new.status_is_clear


def _rewording(old: Record, new: Record, before: list[str], after: list[str]) -> Finding:
    subject = new.id
    if old.has_known_status:
        subject = f"The {old.status} {new.id}"
    message = f"{subject} was reworded: {changed_words(before, after)}."
    if not old.active:
        hint = "A retired record is history. Restore its words, and put news in a new record."
    elif old.status == "proposed":
        hint = "If it is still a draft, give it the status `proposed`, which frees its words."
    else:
        hint = f"If the decision changed, restore its words and use `adr supersede {new.id}`."

    def detail(was: Record, now: Record) -> str:
        if was.words == now.words:
            return " ".join([*before, "\0", *after])
        return " ".join([*was.words, "\0", *now.words])

    finding = new.finding(
        ADR_EDITED, _first_changed_line(old, new), message, hint, detail(old, new)
    )
    return replace(finding, former_details=(detail(old.former or old, new.former or new),))


def _transition(old: Record, new: Record) -> Finding:
    message = f"{new.id} went from {old.status} to {new.status}"
    if not new.states_status:
        message += " (it now states no status)"
    command = "adr record"
    if old.active:
        command = f"adr supersede {new.id}"
    hint = f"Set it back to {old.status}, and write a new record with `{command}`."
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
    for number, line in enumerate(new.document.text.split("\n"), new.line):
        if line not in old_lines and number not in free_lines:
            return number
    return new.line
