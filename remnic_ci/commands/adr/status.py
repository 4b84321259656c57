"""`adr accept`, `adr reject` and `adr deprecate`."""

from typing import Annotated

from remnic_ci.commands.adr.lookup import Log, RecordId, find_record
from remnic_ci.commands.adr.saving import require_allowed, save_status, update_indexes
from remnic_ci.commands.common.command import Command
from remnic_ci.commands.common.decisions import Written, written_line
from remnic_ci.commands.common.succession import legacy_of
from remnic_ci.commands.state.opened import retire_entries
from remnic_ci.core.errors import Refused
from remnic_ci.core.parameters import About
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.model import Decision
from remnic_ci.project.opening import Invocation, Project, required_text, writing
from remnic_ci.review.sides.side import Side

# A status -> those from which a record may reach it.
_MAY_BECOME = {
    "accepted": ("proposed", "deprecated"),
    "rejected": ("proposed",),
    "deprecated": ("proposed", "accepted"),
}


def accept(invocation: Invocation, id: RecordId, dir: Log = None) -> Written:
    """Accept a proposal, and retire what it supersedes."""
    return set_status(invocation, id, "accepted", dir=dir)


def reject(invocation: Invocation, id: RecordId, dir: Log = None) -> Written:
    """Reject a proposal."""
    return set_status(invocation, id, "rejected", dir=dir)


def deprecate(
    invocation: Invocation,
    id: RecordId,
    reason: Annotated[str, About("Why it no longer holds.")],
    dir: Log = None,
) -> Written:
    """Retire a record that nothing replaces."""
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
        require_allowed(project, status)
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


ACCEPT = Command(accept, written_line)
REJECT = Command(reject, written_line)
DEPRECATE = Command(deprecate, written_line)
