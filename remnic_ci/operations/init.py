"""`init`: set a repository up, overwriting nothing."""

import re
import shlex
import sys

from remnic_ci.core.errors import RemnicError
from remnic_ci.project.files import load, save
from remnic_ci.project.opening import Invocation, Project, writing
from remnic_ci.review.side import Side
from remnic_ci.state.compose import skeleton
from remnic_ci.text.file import Edit, TextFile
from remnic_ci.text.templates import render

WORKFLOW = ".github/workflows/remnic-ci.yml"
PLACEHOLDER_ACTION = "OWNER/remnic-ci@main"
_DRIVER = "remnic-state"


def init(
    invocation: Invocation,
    *,
    action: str = PLACEHOLDER_ACTION,
    state: bool = False,
    merge_driver: bool = False,
) -> dict[str, list[str]]:
    if not re.fullmatch(r"[\w./-]+(?:@[\w./-]+)?", action):
        raise RemnicError(f"`{action}` is not an action. Write it as OWNER/REPOSITORY@REF.")
    with writing(invocation, "state" if state or merge_driver else None) as project:
        if merge_driver and project.repository.git_dir is None:
            raise RemnicError("A merge driver needs a git repository. Run `git init` first.")
        state_path = Side(project.snapshot, project.config).state_path
        files = {WORKFLOW: render("workflow.yml", action=action)}
        files |= {state_path: skeleton()} if state else {}
        written = {path: _create(project, path, text) for path, text in files.items()}
        if merge_driver:
            written[".gitattributes"] = _add_attribute(project, state_path)
            written[f"git config merge.{_DRIVER}.driver"] = _add_driver(project)
        if written[WORKFLOW] and action == PLACEHOLDER_ACTION:
            invocation.remark(
                f"In {WORKFLOW}, replace OWNER with the account that hosts remnic-ci."
            )
        return {
            "created": [name for name, fresh in written.items() if fresh],
            "kept": [name for name, fresh in written.items() if not fresh],
        }


def _create(project: Project, path: str, text: str) -> bool:
    if load(project, path):
        return False
    save(project, path, TextFile(text))
    return True


def _add_attribute(project: Project, state_path: str) -> bool:
    if not project.repository.git.text("check-attr", "merge", "--", state_path).endswith(
        ": unspecified"
    ):
        return False
    file = load(project, ".gitattributes") or TextFile("")
    end, gap = len(file.text), ("\n" if file.text[-1:] not in ("", "\n") else "")
    line = f"{state_path.replace(' ', '[[:space:]]')} merge={_DRIVER}\n"
    save(project, ".gitattributes", file.edited([Edit(end, end, gap + line)]))
    return True


def _add_driver(project: Project) -> bool:
    git, key = project.repository.git, f"merge.{_DRIVER}.driver"
    if git.attempt("config", "--get", key):
        return False
    # -I keeps a remnic_ci folder in the merged repository from standing in for ours.
    git.text("config", key, f"{shlex.quote(sys.executable)} -I -m remnic_ci state merge %O %A %B")
    return True
