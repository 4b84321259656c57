"""`check`: judge a change and write its artifacts."""

import os
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

import click

from remnic_ci.commands.common.card_summary import summarised
from remnic_ci.commands.common.command import Command
from remnic_ci.core.errors import GatedOff, RemnicError
from remnic_ci.core.parameters import About
from remnic_ci.core.paths import is_within, join
from remnic_ci.core.text.escaping import to_json
from remnic_ci.project.opening import Invocation, Project
from remnic_ci.repo.base import Base, find_base
from remnic_ci.repo.repository import Repository
from remnic_ci.repo.snapshot import Snapshot
from remnic_ci.repo.writing import inside
from remnic_ci.report.annotations import annotations
from remnic_ci.report.artifacts import ARTIFACT_NAMES, DEFAULT_OUT, PAGE_NAME, write_artifacts
from remnic_ci.report.gitlab import code_quality
from remnic_ci.report.markdown import report_markdown
from remnic_ci.report.model import FAIL_ON, Report
from remnic_ci.report.sarif import sarif
from remnic_ci.report.terminal import report_text
from remnic_ci.review.severities import Policy
from remnic_ci.review.sides.comparing import base_config, change_delta, change_to_check
from remnic_ci.review.verdict import build_report

# Only the Action leaves this artifact.
SARIF_NAME = "report.sarif"


class CheckOptions(NamedTuple):
    base: Annotated[
        str | None,
        About("Fail only on what changed since this; auto is the default branch.", metavar="REV"),
    ] = None
    head: Annotated[
        str | None, About("The commit to check, in place of the working tree.", metavar="REV")
    ] = None
    include_inherited: Annotated[bool, About("Also fail on findings that the base had.")] = False
    fail_on: Annotated[str, About("The mildest finding that fails.", choices=FAIL_ON)] = "error"
    out: Annotated[
        Path | None,
        About("Where the artifacts go, in place of remnic-report in the root.", metavar="DIR"),
    ] = None
    staged: Annotated[bool, About("Check what is staged, in place of the working tree.")] = False


def check_if_enabled(invocation: Invocation, options: CheckOptions) -> Report | None:
    """Check a change and write its artifacts."""
    try:
        return check(invocation, options)
    except GatedOff as closed:
        invocation.remark(str(closed))
        return None


def check(invocation: Invocation, options: CheckOptions, *, write: bool = True) -> Report:
    """Raises GatedOff if the master gate is off on both sides."""
    if options.staged and options.head:
        raise RemnicError("--staged and --head each say what to check. Leave one out.")
    with invocation.repository() as repository:
        head = options.head and repository.resolve(options.head)
        base = find_base(repository, options.base, head)
        snapshot: Snapshot
        if head:
            snapshot = repository.snapshot(head)
        elif options.staged:
            snapshot = repository.index(base and base.merge_base)
        else:
            read_card = partial(_read_card, invocation, repository)
            snapshot = repository.working_tree(base and base.merge_base, meanwhile=read_card)
        project = Project(invocation, repository, snapshot)
        report = judge(project, base, options, inherits=bool(options.base))
        if write:
            write_artifacts(report, output_folder(project, options.out), repository.root)
        return report


def _read_card(invocation: Invocation, repository: Repository, base: Snapshot) -> None:
    """The repository's cache keeps it for the check, which also reports any error."""
    with suppress(RemnicError):
        _ = change_to_check(Project(invocation, repository, base), None).head.card_text


def judge(project: Project, base: Base | None, options: CheckOptions, *, inherits: bool) -> Report:
    lists_inherited = options.include_inherited or not inherits
    change = change_to_check(project, base, unscanned(project, options.out), lists_inherited)
    policy = Policy(options.fail_on, options.include_inherited, inherits)
    if base:
        policy = policy._replace(base_name=base.name)
    notes = [*_notes_on_the_base(project, base, options), *_notes_on_links(project)]
    report = build_report(change, policy, change_delta(project, change), notes)
    if report["card"]:
        report["card"]["text"] = summarised(project, report["card"]["text"])
    return report


def output_folder(project: Project, out: Path | None) -> Path:
    if out is None:
        return inside(project.repository.root, DEFAULT_OUT)
    path = project.relative(out)
    if path is None:
        # The Action's uploader refuses a path with `..` in it.
        return (project.repository.cwd / out).resolve()
    # Inside the repository, a committed link could lead the artifacts anywhere.
    return inside(project.repository.root, path)


def _notes_on_the_base(project: Project, base: Base | None, options: CheckOptions) -> list[str]:
    if base is None:
        return []
    notes = []
    repository = project.repository
    snapshot = repository.snapshot(base.merge_base, near=project.snapshot)
    if problem := base_config(project, snapshot).problem:
        notes.append(f"The base's configuration is broken and was ignored: {problem}")
    if options.base == "auto" and base.name == "HEAD":
        notes.append("This branch shares no history with the default branch, so the base is HEAD.")
    if options.base == base.name == "auto" and not repository.default_branch(or_head=False):
        notes.append(
            "No default branch was found, so the base is HEAD and no commit is compared. "
            "Fetch that branch with its history, or name a branch with --base."
        )
    return notes


def _notes_on_links(project: Project) -> list[str]:
    snapshot = project.snapshot
    if "pyproject.toml" in snapshot.links and project.config.path not in snapshot:
        return ["`pyproject.toml` is a symbolic link, so no settings were read from it."]
    return []


def unscanned(project: Project, out: Path | None) -> list[str]:
    """The output folder; or only the artifacts, if it is one of the repository's own folders."""
    if out is None:
        return []
    folder = project.relative(out)
    if folder is None:
        return []
    others = (SARIF_NAME, PAGE_NAME, ".gitignore")
    artifacts = [join(folder, name) for name in (*ARTIFACT_NAMES, *others)]
    not_the_users = {*artifacts, *project.snapshot.untracked}
    files_inside = (path for path in project.snapshot.paths() if is_within(path, folder))
    if folder and not_the_users.issuperset(files_inside):
        return [folder]
    return artifacts


def _coloured(report: Report) -> str:
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        return report_text(report, lambda text, colour: click.style(text, fg=colour, bold=True))
    return report_text(report)


CHECK = Command(
    check_if_enabled,
    report_text,
    formats={
        "text": _coloured,
        "json": to_json,
        "markdown": report_markdown,
        "github": annotations,
        "sarif": sarif,
        "gitlab": code_quality,
    },
    succeeded=lambda report: report["ok"],
)
