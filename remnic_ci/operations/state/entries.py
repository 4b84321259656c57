"""`state`: list STATE.md's entries, add to them, and replace its Handoff."""

import datetime
from collections.abc import Collection, Sequence

from remnic_ci.core.errors import NotFound, Refused, RemnicError, Unreadable
from remnic_ci.decisions.dates import is_date
from remnic_ci.decisions.links import Reference
from remnic_ci.decisions.supersession import Supersession
from remnic_ci.project.files import load, save, unreadable
from remnic_ci.project.opening import Invocation, Project, reading, required_text, writing
from remnic_ci.repo.worktree import current_branch, uncommitted_files
from remnic_ci.report.model import ReportedDecision
from remnic_ci.review.comparing import default_branch_side
from remnic_ci.review.convert import decisions_of
from remnic_ci.review.side import Side
from remnic_ci.state.comparison import Comparison
from remnic_ci.state.compose import handoff_body, new_entry, skeleton
from remnic_ci.state.edits import appended, handoff_edit, status_edit
from remnic_ci.state.model import Entry, StateFile
from remnic_ci.state.numbering import free_ids
from remnic_ci.state.parser import parse_state
from remnic_ci.state.rules.structure import broken_structure, misplaced_entries
from remnic_ci.text.file import Edit, TextFile
from remnic_ci.text.phrases import quote

_MOST_FILES_LISTED = 20


class OpenState:
    """STATE.md as it is on disk, or the skeleton if there is none yet."""

    def __init__(self, project: Project) -> None:
        self.project, self.side = project, Side(project.snapshot, project.config)
        self.path = self.side.state_path
        stored = load(project, self.path)
        self.exists = stored is not None
        self.file = stored or TextFile("")
        if not self.file.text.strip():
            self.file = self.file.edited([Edit(0, len(self.file.text), skeleton())])
        try:
            self.state = parse_state(self.path, self.file.text)
        except Unreadable as error:
            raise unreadable(self.path, error) from None

    def active(self, *, everything: bool = False) -> list[ReportedDecision]:
        graph = Supersession([*self.side.records, *self.state.entries])
        return decisions_of((e for e in self.state.entries if everything or e.active), graph)

    def require_sound(self) -> None:
        for problem in broken_structure(self.state):
            hint = problem.hint.replace("BRANCH", "auto")
            raise Refused(f"{self.path}:{problem.line}: {problem.message} {hint}")
        if line := self.state.unclosed_line:
            raise Refused(
                f"{self.path}:{line}: this comment or code block is never closed. Close it."
            )

    def write(self, edits: Sequence[Edit], added: int) -> None:
        """The last guard: exactly `added` entries appear, and every other stays as it was."""
        file = self.file.edited(edits)
        after = parse_state(self.path, file.text)
        comparison = Comparison(self.state, after)
        intact = all(
            e in comparison.pairs and not comparison.altered(e) for e in self.state.entries
        )
        if not intact or len(after.entries) != len(self.state.entries) + added:
            raise Refused(f"{self.path} would not read back as meant. Make this edit by hand.")
        save(self.project, self.path, file)


def init(invocation: Invocation) -> dict[str, object]:
    with writing(invocation, "state") as project:
        opened = OpenState(project)
        if not opened.exists:
            save(project, opened.path, opened.file)
        return {"path": opened.path, "created": not opened.exists}


def list_entries(invocation: Invocation, *, everything: bool = False) -> list[ReportedDecision]:
    with reading(invocation, "state") as project:
        return OpenState(project).active(everything=everything)


def add(
    invocation: Invocation,
    *,
    decision: str,
    reason: str,
    trade_off: str,
    scope: str,
    date: str | None = None,
    supersedes: str | None = None,
) -> dict[str, str]:
    required_text(decision=decision, reason=reason, trade_off=trade_off, scope=scope)
    date = date or datetime.date.today().isoformat()
    if not is_date(date):
        raise RemnicError(f"{quote(date)} is not a date. Write it as YYYY-MM-DD.")
    values = {
        "decision": decision,
        "reason": reason,
        "trade-off": trade_off,
        "scope": scope,
        "date": date,
    }
    with writing(invocation, "state") as project:
        opened = OpenState(project)
        opened.require_sound()
        state, landed = opened.state, default_branch_side(project, opened.side)
        old = _active_entry(state, supersedes) if supersedes else None
        new_id = next(free_ids(state, landed.state if landed else None))
        edits = [status_edit(old, f"superseded by {new_id}")] if old else []
        opened.write([*edits, appended(state, [new_entry(state, new_id, values)])], added=1)
        return {"id": new_id, "path": opened.path, "status": "accepted"} | (
            {"supersedes": old.id} if old else {}
        )


def supersede(invocation: Invocation, id: str, **fields: str) -> dict[str, str]:
    return add(invocation, supersedes=id, **fields)


def handoff(
    invocation: Invocation, *, feature: str, next_step: str, **details: str
) -> dict[str, str]:
    """`details` may hold task, completed, in_progress and blockers."""
    required_text(feature=feature, next_step=next_step)
    with writing(invocation, "state") as project:
        opened = OpenState(project)
        opened.require_sound()
        section = opened.state.section("handoff")
        for entry in misplaced_entries(opened.state):
            if section and section.body.start <= entry.span.start < section.body.end:
                raise Refused(
                    f"{opened.path}:{entry.line}: {entry.id} exists only in the Handoff and would "
                    "be lost. Move it into Decisions first."
                )
        files = [path for path in uncommitted_files(project.repository) if path != opened.path]
        listed = ", ".join(f"`{path}`" for path in files[:_MOST_FILES_LISTED])
        listed += (
            f" and {len(files) - _MOST_FILES_LISTED} more"
            if len(files) > _MOST_FILES_LISTED
            else ""
        )
        from_git = {"branch": current_branch(project.repository) or "", "uncommitted_files": listed}
        body = handoff_body({**details, "feature": feature, "next_step": next_step, **from_git})
        opened.write([handoff_edit(opened.state, body)], added=0)
        return {"path": opened.path, "text": body}


def retire_entries(project: Project, keys: Collection[str], successor: str) -> None:
    """For a record that supersedes entries. Hold the lock while calling this."""
    opened = OpenState(project)
    opened.require_sound()
    retired = (entry for entry in opened.state.entries if entry.key in keys)
    opened.write([status_edit(entry, f"superseded by {successor}") for entry in retired], added=0)


def _active_entry(state: StateFile, wanted: str) -> Entry:
    found = Supersession(state.entries).resolver.candidates(Reference(wanted), None)
    entries = [entry for entry in found if isinstance(entry, Entry)]
    if not entries:
        raise NotFound(f"There is no entry {quote(wanted)}. See `remnic-ci state list --all`.")
    if len(entries) > 1:
        lines = ", ".join(f"{entry.id} at line {entry.line}" for entry in entries)
        raise RemnicError(f"{quote(wanted)} names several entries: {lines}. Renumber one first.")
    if not entries[0].active:
        raise Refused(
            f"{entries[0].id} is {entries[0].status}. Name an active entry, or use `state add`."
        )
    return entries[0]
