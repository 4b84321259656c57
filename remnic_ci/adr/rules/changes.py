"""The rules that compare the records with the merge base's."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from remnic_ci.adr.model import Record
from remnic_ci.decisions.model import Decision
from remnic_ci.decisions.supersession import Supersession
from remnic_ci.rules.adr import ADR_EDITED, ADR_REMOVED, ADR_TRANSITION
from remnic_ci.rules.finding import Finding
from remnic_ci.text.phrases import quote
from remnic_ci.text.words import changed_words

_BACKWARDS = {("accepted", "proposed"), ("deprecated", "proposed"), ("accepted", "rejected")}


def check_removals(
    old: Sequence[Record],
    new: Sequence[Record],
    pairs: Mapping[Record, Record],
    left_the_log: Callable[[str], bool],
) -> Iterator[Finding]:
    """`left_the_log` is true of a file that is still there, in a folder no longer checked."""
    holders = Counter(record.slot for record in old)
    taken = {record.slot for record in new}
    texts = {record.document.text for record in new} - {""}
    for record in old:
        now = pairs.get(record)
        stated_proposal = record.statuses and record.statuses[0].reading.status == "proposed"
        if stated_proposal or (
            now is None and (left_the_log(record.path) or record.document.text in texts)
        ):
            continue
        detail = " ".join(record.words) if now is None or now.slot[1:] != record.slot[1:] else ""
        if now is None:
            message = f"{record.id} ({quote(record.title, 60)}) is gone."
            hint = (
                "Restore it from the base branch, and retire it with `remnic-ci adr supersede` or "
            )
            hint += "`adr deprecate`. If the log moved, name its folder in `adr.dirs`."
            yield record.finding(ADR_REMOVED, 1, message, hint, detail)
        elif (
            _renumbered(record, now)
            and holders[record.slot] == 1
            and (now.scope, *record.slot[1:]) not in taken - {record.slot}
        ):
            message = f"{record.id} is gone: it was renumbered to {now.id}."
            hint = "Give it its number back, since other records and commits cite it."
            yield Finding(ADR_REMOVED, now.path, 1, message, hint, record.id, record.key, detail)


def check_changes(
    pairs: Mapping[Record, Record], base_graph: Supersession, graph: Supersession
) -> Iterator[Finding]:
    now_of: dict[str, Decision] = {decision.key: decision for decision in graph.decisions}
    now_of |= {old.key: new for old, new in pairs.items()}
    for old, new in pairs.items():
        if old is new or not old.status_is_clear or new.broken:
            continue
        heirs = [now_of.get(heir.key) for heir in base_graph.successors(old)]
        released = bool(heirs) and not any(heir and graph.stands(heir, but=new) for heir in heirs)
        revived = old.status in ("superseded", "rejected") and new.active and not released
        if new.status_is_clear and (revived or (old.status, new.status) in _BACKWARDS):
            unstated = "" if new.statuses else " (it now states no status)"
            message = f"{new.id} went from {old.status} to {new.status}{unstated}."
            hint = f"Set it back to {old.status}, and write a new record: `remnic-ci adr "
            hint += f"supersede {new.id}`." if old.active else "record`."
            yield new.finding(
                ADR_TRANSITION, new.status_line, message, hint, f"{old.status} {new.status}"
            )
        if (
            old.status == "accepted"
            and old.document.text != new.document.text
            and old.words != new.words
        ):
            message = f"The accepted {new.id} was reworded: {changed_words(old.words, new.words)}."
            hint = f"If the decision changed, use `remnic-ci adr supersede {new.id}` instead."
            detail = " ".join([*old.words, "\0", *new.words])
            yield new.finding(ADR_EDITED, _first_changed_line(old, new), message, hint, detail)


def _renumbered(old: Record, new: Record) -> bool:
    """Its number changed, and not merely to agree with the file name that it always had."""
    file_numbers = {record.name and record.name.number for record in (old, new)}
    return (
        None not in (old.number, new.number)
        and old.number != new.number
        and file_numbers != {new.number}
    )


def _first_changed_line(old: Record, new: Record) -> int:
    known = set(old.document.text.split("\n"))
    fields = {field.line for field in new.document.header.fields} | {new.status_line}
    lines = enumerate(new.document.text.split("\n"), 1)
    return next((number for number, line in lines if line not in known and number not in fields), 1)
