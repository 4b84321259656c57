"""`remnic-ci delta`, `brief` and `doctor`."""

import json
from typing import Any

import click

from remnic_ci.cli.common import emit, lines, with_format
from remnic_ci.operations import brief as briefing
from remnic_ci.operations import delta as deltas
from remnic_ci.operations import doctor as diagnosis
from remnic_ci.project.opening import Invocation
from remnic_ci.report.model import Delta
from remnic_ci.text.phrases import plural
from remnic_ci.text.templates import render, tidy


@click.command()
@click.option("--key", default=deltas.DEFAULT_KEY, metavar="NAME", help="Keep a separate marker.")
@click.option("--peek", is_flag=True, help="Leave the marker where it is.")
@with_format
def delta(invocation: Invocation, output: str, key: str, peek: bool) -> None:
    """Say what happened since you last asked."""
    emit(deltas.delta(invocation, key, peek=peek), output, _delta_text)


@click.command()
@with_format
def brief(invocation: Invocation, output: str) -> None:
    """Print the card, the active decisions, the Handoff and the delta."""
    found = briefing.brief(invocation)
    since = _delta_text(found["delta"]) if found["delta"] else ""
    emit(found, output, lambda _: tidy(render("brief.md", brief=found, delta=since)))


@click.command()
@with_format
def doctor(invocation: Invocation, output: str) -> None:
    """Show the repository, the configuration, the gates and the logs found."""
    emit(diagnosis.doctor(invocation), output, _doctor_text)


def _delta_text(found: Delta) -> str:
    commits = [f"  {commit['id'][:10]} {commit['subject']}" for commit in found["commits"]]
    files = [f"  {path}" for path in found["files"]]
    for shown, total in ((commits, found["commit_count"] or 0), (files, found["file_count"])):
        shown += [f"  and {total - len(shown)} more"] if total > len(shown) else []
    return lines([found["summary"], *commits, *([""] if commits and files else []), *files])


def _doctor_text(found: dict[str, Any]) -> str:
    provider = found["provider"]
    sections = {
        "Repository": [f"{key}: {value}" for key, value in found["repository"].items()],
        "Configuration": [
            f"{key} = {json.dumps(setting['value'])}  ({setting['origin']})"
            for key, setting in found["config"].items()
        ],
        "Gates": [f"{gate}: {'on' if on else 'off'}" for gate, on in found["gates"].items()],
        "Logs": [f"{log['path']}: {plural(log['decisions'], 'decision')}" for log in found["logs"]],
        "Structural provider": [f"{provider['name']}: {provider['problem'] or 'healthy'}"],
    }
    blocks = (
        lines([name, *(f"  {row}" for row in rows or ["none"])]) for name, rows in sections.items()
    )
    return "\n\n".join([f"remnic-ci {found['version']}", *blocks])
