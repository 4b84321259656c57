"""`state`: list STATE.md's entries, add to them, and replace its Handoff."""

import datetime
from collections.abc import Collection, Sequence
from typing import Annotated, TypedDict

from remnic_ci.core.errors import NotFound, Refused, RemnicError, Unreadable
from remnic_ci.core.parameters import About
from remnic_ci.decisions.dates import is_date
from remnic_ci.decisions.links import Reference
from remnic_ci.decisions.supersession import Supersession
from remnic_ci.operations.decisions import Everything, Written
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

Decided = Annotated[str, About("What was decided, in one sentence.")]
Reason = Annotated[str, About("Why this option.")]
TradeOff = Annotated[str, About("What was given up.")]
Scope = Annotated[str, About("The features, packages or paths that it governs.")]
Date = Annotated[str | None, About("The day of the decision, as YYYY-MM-DD, if it is not today.")]


class Creation(TypedDict):
    path: str
    created: bool


class WrittenHandoff(TypedDict):
    path: str
    text: str


class OpenState:
    """STATE.md as it is on disk, or the skeleton if there is none yet."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.side = Side(project.snapshot, project.config)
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
        listed = [entry for entry in self.state.entries if everything or entry.active]
        return decisions_of(listed, graph)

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
            entry in comparison.pairs and not comparison.altered(entry)
            for entry in self.state.entries
        )
        if not intact or len(after.entries) != len(self.state.entries) + added:
            raise Refused(f"{self.path} would not read back as meant. Make this edit by hand.")
        save(self.project, self.path, file)


def init(invocation: Invocation) -> Creation:
    with writing(invocation, "state") as project:
        opened = OpenState(project)
        if not opened.exists:
            save(project, opened.path, opened.file)
        return Creation(path=opened.path, created=not opened.exists)


def list_entries(invocation: Invocation, everything: Everything = False) -> list[ReportedDecision]:
    with reading(invocation, "state") as project:
        return OpenState(project).active(everything=everything)


def add(
    invocation: Invocation,
    *,
    decision: Decided,
    reason: Reason,
    trade_off: TradeOff,
    scope: Scope,
    date: Date = None,
    supersedes: str | None = None,
) -> Written:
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
        state = opened.state
        new_id = _free_id(opened)
        written = Written(id=new_id, path=opened.path, status="accepted")
        edits = []
        if supersedes:
            old = _active_entry(state, supersedes)
            edits.append(status_edit(old, f"superseded by {new_id}"))
            written["supersedes"] = old.id
        edits.append(appended(state, [new_entry(state, new_id, values)]))
        opened.write(edits, added=1)
        return written


def supersede(
    invocation: Invocation,
    id: Annotated[str, About("The id of the entry to replace, as in AD-007.", positional=True)],
    *,
    decision: Decided,
    reason: Reason,
    trade_off: TradeOff,
    scope: Scope,
    date: Date = None,
) -> Written:
    return add(
        invocation,
        decision=decision,
        reason=reason,
        trade_off=trade_off,
        scope=scope,
        date=date,
        supersedes=id,
    )


def handoff(
    invocation: Invocation,
    *,
    feature: Annotated[str, About("The feature in hand: its name, or its path under .specs.")],
    next_step: Annotated[str, About("What to do first on coming back, in one sentence.")],
    task: Annotated[str, About("The phase and task in hand.")] = "",
    completed: Annotated[str, About("What is done, such as the ids of tasks.")] = "",
    in_progress: Annotated[str, About("What is half done, as file:line.")] = "",
    blockers: Annotated[str, About("What the work is waiting for.")] = "",
) -> WrittenHandoff:
    required_text(feature=feature, next_step=next_step)
    with writing(invocation, "state") as project:
        opened = OpenState(project)
        opened.require_sound()
        _require_no_entry_in_handoff(opened)
        values = {
            "feature": feature,
            "task": task,
            "completed": completed,
            "in_progress": in_progress,
            "next_step": next_step,
            "blockers": blockers,
            "uncommitted_files": _uncommitted(opened),
            "branch": current_branch(project.repository) or "",
        }
        body = handoff_body(values)
        opened.write([handoff_edit(opened.state, body)], added=0)
        return WrittenHandoff(path=opened.path, text=body)


def retire_entries(project: Project, keys: Collection[str], successor: str) -> None:
    """For a record that supersedes entries. Hold the lock while calling this."""
    opened = OpenState(project)
    opened.require_sound()
    retired = (entry for entry in opened.state.entries if entry.key in keys)
    opened.write([status_edit(entry, f"superseded by {successor}") for entry in retired], added=0)


def _free_id(opened: OpenState) -> str:
    """Free on the default branch too, so that merging brings no collision."""
    landed = default_branch_side(opened.project, opened.side)
    if landed:
        return next(free_ids(opened.state, landed.state))
    return next(free_ids(opened.state))


def _require_no_entry_in_handoff(opened: OpenState) -> None:
    section = opened.state.section("handoff")
    for entry in misplaced_entries(opened.state):
        if section and section.body.start <= entry.span.start < section.body.end:
            raise Refused(
                f"{opened.path}:{entry.line}: {entry.id} exists only in the Handoff and would "
                "be lost. Move it into Decisions first."
            )


def _uncommitted(opened: OpenState) -> str:
    files = [path for path in uncommitted_files(opened.project.repository) if path != opened.path]
    listed = ", ".join(f"`{path}`" for path in files[:_MOST_FILES_LISTED])
    if len(files) > _MOST_FILES_LISTED:
        listed += f" and {len(files) - _MOST_FILES_LISTED} more"
    return listed


def _active_entry(state: StateFile, wanted: str) -> Entry:
    found = Supersession(state.entries).resolver.candidates(Reference(wanted), None)
    entries = [entry for entry in found if isinstance(entry, Entry)]
    if not entries:
        raise NotFound(f"There is no entry {quote(wanted)}. See `remnic-ci state list --all`.")
    if len(entries) > 1:
        lines = ", ".join(f"{entry.id} at line {entry.line}" for entry in entries)
        raise RemnicError(f"{quote(wanted)} names several entries: {lines}. Renumber one first.")
    [entry] = entries
    if not entry.active:
        raise Refused(f"{entry.id} is {entry.status}. Name an active entry, or use `state add`.")
    return entry
