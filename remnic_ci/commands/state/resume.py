"""`state resume`: where the work stands, and what to do next."""

from collections.abc import Iterator, Mapping
from typing import TypedDict

from remnic_ci.commands.state import feature_folder
from remnic_ci.commands.state.feature_folder import FeatureFolder
from remnic_ci.commands.state.opened import OpenState
from remnic_ci.commands.state.pause import Discrepancy, Pause
from remnic_ci.core.errors import NotFound
from remnic_ci.decisions.state.features.files import open_tasks, settled_mid_build, task_ids
from remnic_ci.decisions.state.features.next_step import FeatureProgress, NextStep, next_step
from remnic_ci.decisions.supersession import Supersession
from remnic_ci.project.opening import Invocation, Project, reading
from remnic_ci.repo.repository import Repository
from remnic_ci.report.model import CommitLine, ReportedDecision
from remnic_ci.review.convert import decisions_of
from remnic_ci.review.sides.commits import latest_commits

_RECENT_COMMITS = 5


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
    found["discrepancies"] += _committed_but_open(files, progress)


def _committed_but_open(
    files: Mapping[str, str], progress: FeatureProgress
) -> Iterator[Discrepancy]:
    still_open = {task.id for task in open_tasks(files.get("tasks.md", ""))}
    if done := sorted(still_open.intersection(progress.committed)):
        detail = f"Open in tasks.md, but named by a commit: {', '.join(done)}."
        yield Discrepancy(kind="task-committed", detail=detail)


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
