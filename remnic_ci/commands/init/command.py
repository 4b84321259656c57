"""`init`: set a repository up, overwriting nothing."""

import re
from collections.abc import Sequence
from typing import Annotated, TypedDict

from remnic_ci.commands.common.command import Command, lines
from remnic_ci.commands.hook.clients import CLIENTS
from remnic_ci.commands.init.agents import MCP_FILE, add_agent, add_server, what_is_missing
from remnic_ci.commands.init.merge_driver import ATTRIBUTES, DRIVER_KEY, add_attribute, add_driver
from remnic_ci.core.errors import RemnicError
from remnic_ci.core.parameters import About
from remnic_ci.core.text.file import TextFile
from remnic_ci.core.text.templates import render
from remnic_ci.decisions.state.write.compose import skeleton
from remnic_ci.project.files import load, save
from remnic_ci.project.opening import Invocation, Project, writing
from remnic_ci.review.sides.side import Side

WORKFLOW = ".github/workflows/remnic-ci.yml"
PLACEHOLDER_ACTION = "OWNER/remnic-ci@main"
# As in acme/remnic-ci@v1, or ./tools/remnic-ci.
_ACTION = re.compile(r"[\w./-]+(?:@[\w./-]+)?")


class Initialised(TypedDict):
    created: list[str]
    kept: list[str]


def init(
    invocation: Invocation,
    action: Annotated[
        str, About("Where the action is hosted.", metavar="OWNER/REPO@REF")
    ] = PLACEHOLDER_ACTION,
    *,
    state: Annotated[bool, About("Also create STATE.md.")] = False,
    merge_driver: Annotated[bool, About("Also set up the merge driver for STATE.md.")] = False,
    mcp: Annotated[bool, About("Also add the server for coding agents to .mcp.json.")] = False,
    agent: Annotated[
        Sequence[str],
        About("Register the server and the hooks with this client.", choices=tuple(CLIENTS)),
    ] = (),
) -> Initialised:
    """Write the workflow file, or set up a coding agent. Nothing is overwritten."""
    if not _ACTION.fullmatch(action):
        raise RemnicError(f"`{action}` is not an action. Write it as OWNER/REPOSITORY@REF.")
    with writing(invocation, "state" if state or merge_driver else None) as project:
        if merge_driver and project.repository.git_dir is None:
            raise RemnicError("A merge driver needs a git repository. Run `git init` first.")
        state_path = Side(project.snapshot, project.config).state_path
        written = {}
        # Who only sets up an agent would commit a workflow that fails on its placeholder.
        if not agent or action != PLACEHOLDER_ACTION:
            written[WORKFLOW] = _create(project, WORKFLOW, render("workflow.yml", action=action))
        if state:
            written[state_path] = _create(project, state_path, skeleton())
        if merge_driver:
            written[ATTRIBUTES] = add_attribute(project, state_path)
            written[f"git config {DRIVER_KEY}"] = add_driver(project)
        if mcp:
            written[MCP_FILE] = add_server(project, MCP_FILE)
        for client in agent:
            for path, added in add_agent(project, client).items():
                written[path] = written.get(path) or added
        if mcp or agent:
            project.plan.remarks += what_is_missing()
        if written.get(WORKFLOW) and action == PLACEHOLDER_ACTION:
            project.plan.remarks.append(
                f"In {WORKFLOW}, replace OWNER with the account that hosts remnic-ci."
            )
        return Initialised(
            created=[name for name, fresh in written.items() if fresh],
            kept=[name for name, fresh in written.items() if not fresh],
        )


def _create(project: Project, path: str, text: str) -> bool:
    if load(project, path):
        return False
    save(project, path, TextFile(text))
    return True


def _setup_lines(setup: Initialised) -> str:
    written = [f"wrote {name}" for name in setup["created"]]
    kept = [f"kept {name}" for name in setup["kept"]]
    return lines(written + kept)


INIT = Command(init, _setup_lines)
