"""`state resume`: where the work stands, and what to do next."""

from typing import TypedDict

from remnic_ci.commands.common import digest
from remnic_ci.commands.common.budget import DEFAULT_MAX_BYTES, Budget, MaxBytes, Shown, fits
from remnic_ci.commands.common.command import Command, lines
from remnic_ci.commands.common.decisions import status_of
from remnic_ci.commands.delta import commit_line
from remnic_ci.commands.state import feature_folder
from remnic_ci.commands.state.feature_folder import FeatureFolder
from remnic_ci.commands.state.opened import OpenState
from remnic_ci.commands.state.pause import Discrepancy, Pause
from remnic_ci.core.errors import NotFound
from remnic_ci.core.text.phrases import plural
from remnic_ci.decisions.state.features.files import open_tasks, settled_mid_build, task_ids
from remnic_ci.decisions.state.features.next_step import FeatureProgress, NextStep, next_step
from remnic_ci.decisions.supersession import Supersession
from remnic_ci.project.opening import Invocation, Project, reading
from remnic_ci.repo.repository import Repository
from remnic_ci.report.model import CommitLine, ReportedDecision
from remnic_ci.review.convert import decisions_of
from remnic_ci.review.sides.commits import latest_commits

_RECENT_COMMITS = 5
_FOUND_BY = {
    "handoff": "named by the Handoff",
    "branch": "guessed from the branch's name",
    "last-change": "guessed: it is the feature last changed",
}
# Part -> what one of its rows is called.
_LISTS = {
    "discrepancies": "discrepancy",
    "superseded": "superseded decision",
    "settled": "settled point",
    "commits": "commit",
}
_LIST_SHARE = 0.4


class Resumption(TypedDict):
    # The active entries of STATE.md.
    decisions: list[ReportedDecision]
    # Its fields by name, and the whole of it as `text`.
    handoff: dict[str, str] | None
    discrepancies: list[Discrepancy]
    next: NextStep | None
    feature: FeatureFolder | None
    settled: list[str]
    commits: list[CommitLine]
    # Since the Handoff was committed, in either log.
    superseded: list[ReportedDecision]
    # The active ones.
    records: list[ReportedDecision]


def resume(invocation: Invocation) -> Resumption:
    """Test the Handoff against git, and name the next step."""
    with reading(invocation, "state") as project:
        opened = OpenState.best(project, lambda file: bool(file.body("handoff").strip()))
        if not opened.exists:
            raise NotFound(f"There is no {opened.path}. Create it with `remnic-ci state init`.")
        repository, records = project.repository, opened.side.records
        entries = opened.entries
        graph = Supersession([*records, *entries])
        pause = Pause(repository, opened.state)
        found = Resumption(
            decisions=decisions_of((entry for entry in entries if entry.active), graph),
            handoff=None,
            discrepancies=list(pause.discrepancies()),
            next=None,
            feature=_feature(project, pause),
            settled=settled_mid_build(pause.text),
            commits=_recent_commits(repository),
            superseded=_superseded_since(pause, opened, graph),
            records=decisions_of((record for record in records if record.active), graph),
        )
        if pause.text:
            found["handoff"] = {**pause.fields, "text": pause.text}
        if found["feature"]:
            _follow_feature(found, project, found["feature"]["path"], pause)
        elif own_step := pause.fields.get("next_step"):
            found["next"] = NextStep(step="handoff", detail=own_step)
        return found


def _feature(project: Project, pause: Pause) -> FeatureFolder | None:
    if named := pause.says("feature"):
        return feature_folder.named_feature(project.snapshot, named)
    return feature_folder.guessed_feature(project.repository, project.snapshot)


def _follow_feature(found: Resumption, project: Project, folder: str, pause: Pause) -> None:
    """Add what the feature's files say."""
    repository = project.repository
    files = feature_folder.documents_in(project.snapshot, folder)
    progress = FeatureProgress(
        committed=task_ids(feature_folder.messages_since_the_plan(repository, folder)),
        is_head=(repository.find("HEAD") or "").startswith,
        exists=lambda commit: repository.find(commit) is not None,
    )
    # The Handoff may be where a batch was noted as dispatched.
    found["next"] = next_step({**files, "Handoff": pause.text}, progress)
    for text in files.values():
        found["settled"] += settled_mid_build(text)
    still_open = {task.id for task in open_tasks(files.get("tasks.md", ""))}
    if done := sorted(still_open.intersection(progress.committed)):
        detail = f"Open in tasks.md, but named by a commit: {', '.join(done)}."
        found["discrepancies"].append(Discrepancy(kind="task-committed", detail=detail))


def _recent_commits(repository: Repository) -> list[CommitLine]:
    if head := repository.find("HEAD"):
        return latest_commits(repository, head, _RECENT_COMMITS)
    return []


def _superseded_since(
    pause: Pause, opened: OpenState, graph: Supersession
) -> list[ReportedDecision]:
    superseded = [decision for decision in graph.decisions if decision.status == "superseded"]
    if not superseded or not pause.text or pause.commit is None:
        return []
    then = opened.side.beside(opened.project.repository.snapshot(pause.commit), opened.side.config)
    known = {(old.log, old.id) for old in then.graph.decisions if not old.active}
    return decisions_of((old for old in superseded if (old.log, old.id) not in known), graph)


def resume_text(found: Resumption, max_bytes: MaxBytes = DEFAULT_MAX_BYTES) -> str:
    whole = _Page(found, max_bytes=0)
    if fits(text := whole.render(whole.totals), max_bytes):
        return text
    page = _Page(found, max_bytes)
    budget = Budget(max_bytes, page.totals, page.render)
    budget.admit("handoff", page.handoff_share)
    for part in _LISTS:
        budget.admit(part, _LIST_SHARE)
    for part in ("ruling", "others", *_LISTS, "handoff"):
        budget.admit(part)
    return budget.text()


class _Page(digest.Digest):
    def __init__(self, found: Resumption, max_bytes: int) -> None:
        self._found = found
        active = found["records"] + found["decisions"]
        super().__init__((found["handoff"] or {}).get("text", ""), active, max_bytes)
        self._lists = {
            "discrepancies": [f"{row['kind']}: {row['detail']}" for row in found["discrepancies"]],
            "superseded": [self._superseded_line(old) for old in found["superseded"]],
            "settled": [self.cut(point, digest.LONGEST_PARAGRAPH) for point in found["settled"]],
            "commits": [commit_line(commit) for commit in found["commits"]],
        }
        self.totals |= {part: len(rows) for part, rows in self._lists.items()}

    def render(self, shown: Shown) -> str:
        rows = {part: lines(rows[: shown[part]]) for part, rows in self._lists.items()}
        sections = {
            "Next step": self._next_step(shown),
            "Handoff": self.handoff(shown),
            "Discrepancies": rows["discrepancies"],
            "Settled mid-build": rows["settled"],
            "Superseded since the pause": rows["superseded"],
            "Recent commits": rows["commits"],
            "Active decisions": lines(map(self._decision_line, self.decisions(shown))),
        }
        # Here "none" is news, and so it is said.
        if not self.totals["handoff"]:
            sections["Handoff"] = "none"
        if not self.totals["discrepancies"]:
            sections["Discrepancies"] = "none"
        blocks = [f"{heading}:\n{body}" for heading, body in sections.items() if body]
        return "\n\n".join(filter(None, [*blocks, self._left_out(shown)]))

    def _next_step(self, shown: Shown) -> str:
        step, feature = self._found["next"], self._found["feature"]
        if step is None:
            return "none"
        rows = [f"{step['step']}: {self.cut(step['detail'], digest.LONGEST_PARAGRAPH)}"]
        if feature:
            rows.append(f"in {feature['path']} ({_FOUND_BY[feature['found_by']]})")
            own_step = (self._found["handoff"] or {}).get("next_step")
            if own_step and not self.handoff_is_whole(shown):
                rows.append(f"The Handoff says: {self.cut(own_step, digest.LONGEST_PARAGRAPH)}")
        return lines(rows)

    def _decision_line(self, decision: ReportedDecision) -> str:
        line = f"{decision['id']}  {status_of(decision):<10}  {self.cut(decision['title'])}"
        if decision["rules"]:
            line += f"  enforce: {self.cut('; '.join(decision['rules']))}"
        return line

    def _superseded_line(self, old: ReportedDecision) -> str:
        heirs = ", ".join(old["superseded_by"]) or "nothing that is named"
        return f"{old['id']}, by {heirs}: {self.cut(old['title'])}"

    def _left_out(self, shown: Shown) -> str:
        things = []
        for part, noun in _LISTS.items():
            if count := self.totals[part] - shown[part]:
                things.append(plural(count, noun))
        return self.left_out(shown, things)


RESUME = Command(resume, resume_text)
