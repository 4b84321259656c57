"""`state resume`: the Handoff is a guess, so test it against git."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import TypedDict

from remnic_ci.core.errors import NotFound, Unreadable
from remnic_ci.core.paths import is_within, join, matcher
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.operations.state.entries import OpenState
from remnic_ci.project.opening import Invocation, reading
from remnic_ci.repo.git import fields
from remnic_ci.repo.worktree import current_branch, uncommitted_files
from remnic_ci.report.model import ReportedDecision
from remnic_ci.state.handoff import handoff_fields
from remnic_ci.state.next_step import next_step, open_tasks, task_ids
from remnic_ci.state.parser import parse_state
from remnic_ci.text.file import TextFile
from remnic_ci.text.phrases import plural

_FEATURES = ".specs/features"
_MOST_COMMITS_SEARCHED = 200
_NONE = lazy_pattern(r"(?i)\W*(?:(?:none|nenhum|n/a|clean|nothing)(?![\w/-]|\.\w)|$)")


class Discrepancy(TypedDict):
    kind: str
    detail: str


class Resumption(TypedDict):
    decisions: list[ReportedDecision]
    # Its fields by name, and the whole of it as `text`.
    handoff: dict[str, str] | None
    discrepancies: list[Discrepancy]
    next: dict[str, str] | None


def resume(invocation: Invocation) -> Resumption:
    with reading(invocation, "state") as project:
        opened = OpenState(project)
        if not opened.exists:
            raise NotFound(f"There is no {opened.path}. Create it with `remnic-ci state init`.")
        pause = _Pause(opened)
        return {
            "decisions": opened.active(),
            "handoff": {**pause.said, "text": pause.text} if pause.text else None,
            "discrepancies": [{"kind": kind, "detail": d} for kind, d in pause.discrepancies()],
            "next": pause.next_step(),
        }


class _Pause:
    def __init__(self, opened: OpenState) -> None:
        self._path, self._repository = opened.path, opened.project.repository
        self._head = self._repository.find("HEAD")
        self.said, self.text = handoff_fields(opened.state), opened.state.body("handoff").strip()
        self._folder, self._files = _feature_files(opened, self.said.get("feature", ""))
        self._committed = self._committed_tasks()

    def discrepancies(self) -> Iterator[tuple[str, str]]:
        if not self.text:
            yield "no-handoff", "The Handoff is empty. Write one with `remnic-ci state handoff`."
            return
        if self._repository.git_dir is None:
            return
        named, branch = self.said.get("branch", ""), current_branch(self._repository)
        wanted = "" if _NONE.match(named) else named.split()[0].strip("`*,;")
        if wanted and wanted != branch:
            yield "branch", f"It names {wanted}, but {branch or 'no branch'} is checked out."
        written_in = self._commit_that_wrote_it()
        yield from self._files_differ(written_in)
        if written_in and (later := self._commits_after(written_in)):
            yield "stale", f"{plural(later, 'commit')} came after the Handoff was written."
        done = {task.id for task in open_tasks(self._files.get("tasks.md", ""))} & self._committed
        if done:
            yield (
                "task-committed",
                f"Open in tasks.md, but named by a commit: {', '.join(sorted(done))}.",
            )

    def next_step(self) -> dict[str, str] | None:
        if not self._folder:
            return None
        return next_step(self._files, self._committed, (self._head or "").startswith)._asdict()

    def _files_differ(self, written_in: str | None) -> Iterator[tuple[str, str]]:
        said = self.said.get("uncommitted_files", "")
        listed = [] if _NONE.match(said) else [join("", name) for name in _names(said)]
        dirty = [path for path in uncommitted_files(self._repository) if path != self._path]
        unlisted = [path for path in dirty if not any(_covers(name, path) for name in listed)]
        more = re.search(r"and (\d+) more$", said)
        if len(unlisted) > (int(more[1]) if more else 0):
            yield "unexplained-changes", f"Uncommitted, but not in the Handoff: {_some(unlisted)}."
        # The commit that ended the pause may have taken the listed files with it.
        explained = [self._path, *dirty, *self._files_of(written_in)]
        if clean := [name for name in listed if not any(_covers(name, path) for path in explained)]:
            yield "missing-changes", f"Listed as uncommitted, but clean now: {_some(clean)}."

    def _commit_that_wrote_it(self) -> str | None:
        """None if the Handoff on disk is not committed yet."""
        if self._head is None:
            return None
        log = self._repository.git.text(
            "rev-list", f"-{_MOST_COMMITS_SEARCHED}", self._head, "--", self._path
        )
        oldest = None
        for commit in log.split():
            if self._handoff_at(commit) != self.text:
                break
            oldest = commit
        return oldest

    def _handoff_at(self, commit: str) -> str:
        try:
            text = TextFile.decode(self._repository.file_at(f"{commit}:{self._path}")).text
            return parse_state(self._path, text).body("handoff").strip()
        except Unreadable:
            return ""

    def _files_of(self, commit: str | None) -> list[str]:
        options = ("-r", "-z", "--root", "--no-commit-id", "--name-only")
        return fields(self._repository.git.text("diff-tree", *options, commit)) if commit else []

    def _commits_after(self, commit: str) -> int:
        """A commit that changes only STATE.md is bookkeeping, not progress."""
        later = self._repository.git.text(
            "rev-list", "--no-merges", f"{commit}..HEAD", "--"
        ).split()
        only_state = self._repository.git.text(
            "rev-list", "--no-merges", f"{commit}..HEAD", "--", self._path
        ).split()
        return len(later) - sum(self._files_of(other) == [self._path] for other in only_state)

    def _committed_tasks(self) -> set[str]:
        """Every feature has a T1, so look only at this branch's commits since the plan."""
        if self._head is None or "tasks.md" not in self._files:
            return set()
        git, default = self._repository.git, self._repository.default_branch()
        planned = git.text("rev-list", self._head, "--", f"{self._folder}/tasks.md").split()
        if not planned:
            return set()
        fork = self._repository.merge_base(default, self._head) if default else None
        limits = [f"{planned[-1]}^!", *([f"^{fork}"] if fork not in (None, self._head) else [])]
        return task_ids(git.text("log", "--format=%B", self._head, *limits, "--"))


def _feature_files(opened: OpenState, feature: str) -> tuple[str, Mapping[str, str]]:
    snapshot = opened.project.snapshot
    by_path = re.findall(r"features/([^/\s`]+)", feature)
    names = [*by_path, "-".join(feature.lower().split()), *re.findall(r"[\w.-]+", feature)[:1]]
    folder = next(
        (
            f"{_FEATURES}/{name}"
            for name in names
            if name and opened.side.has(f"{_FEATURES}/{name}")
        ),
        "",
    )
    files: dict[str, str] = {}
    for name in sorted(snapshot.folders.get(folder, ())) if folder else ():
        with suppress(Unreadable):
            files |= {name: snapshot.text(f"{folder}/{name}")} if name.endswith(".md") else {}
    return folder, files


def _names(text: str) -> list[str]:
    """The code spans of a field, else the first word of each item."""
    items = (item.strip(" \t-*").split() for item in re.split(r"[,;\n]", text))
    return re.findall(r"`([^`]+)`", text) or [words[0] for words in items if words] or [text]


def _covers(name: str, path: str) -> bool:
    return is_within(path, name) or matcher([name])(path)


def _some(paths: list[str]) -> str:
    return ", ".join(paths[:10]) + (f" and {len(paths) - 10} more" if len(paths) > 10 else "")
