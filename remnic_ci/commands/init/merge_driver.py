"""Setting git up to merge STATE.md with `state merge`."""

import re
import shlex
import sys

from remnic_ci.core.text.file import Edit, TextFile
from remnic_ci.project.files import load, save, set_git_setting
from remnic_ci.project.opening import Project

_NAME = "remnic-state"
DRIVER_KEY = f"merge.{_NAME}.driver"
ATTRIBUTES = ".gitattributes"
# What this or an earlier release wrote, whichever Python it named.
_OUR_COMMAND = re.compile(r" -I -m remnic_ci state merge %O %A %B(?:$|; else git merge-file )")


def add_attribute(project: Project, state_path: str) -> bool:
    """False if the file has a merge driver already, ours or another."""
    attribute = project.repository.git.text("check-attr", "merge", "--", state_path)
    if not attribute.endswith(": unspecified"):
        return False
    file = load(project, ATTRIBUTES) or TextFile("")
    line = f"{_as_pattern(state_path)} merge={_NAME}\n"
    if file.text and not file.text.endswith("\n"):
        line = "\n" + line
    end = len(file.text)
    save(project, ATTRIBUTES, file.edited([Edit(end, end, line)]))
    return True


def add_driver(project: Project) -> bool:
    """False if it is up to date, or the user's own."""
    configured = project.repository.git.attempt("config", "--get", DRIVER_KEY)
    command = _command()
    if configured and (configured == command or not _OUR_COMMAND.search(configured)):
        return False
    set_git_setting(project, DRIVER_KEY, command)
    return True


def _command() -> str:
    """Git takes a driver that cannot start for a conflict, and leaves only our side in the file."""
    python = shlex.quote(sys.executable).replace("%", "%%")
    # -I keeps a remnic_ci folder in the merged repository from standing in for ours.
    program = f"{python} -I -m remnic_ci"
    return (
        f"if {program} state --help >/dev/null 2>&1; "
        f"then {program} state merge %O %A %B; "
        "else git merge-file -L ours -L base -L theirs %A %O %B; fi"
    )


def _as_pattern(path: str) -> str:
    return re.sub(r"[*?\[\\]|^[#!]", r"\\\g<0>", path).replace(" ", "[[:space:]]")
