"""The walk-through's commands print what the page shows."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support.sandbox import ROOT

PAGE = ROOT / "docs/start/walkthrough.md"
# A prompt, and the lines that a backslash joins to it.
COMMAND = re.compile(r"(?m)^\$ ((?:.*\\\n)*.*)\n")


def shown_session():
    return "".join(re.findall(r"(?s)```console\n(.*?)```", PAGE.read_text("utf-8")))


def real_session(commands, folder):
    """Run in one shell, which prints each command before its output."""
    script = "".join(f"cat <<'PROMPT'\n$ {command}\nPROMPT\n{command}\n" for command in commands)
    scripts = Path(sys.executable).parent
    return subprocess.run(
        ["bash", "-c", script],
        cwd=folder,
        env={**os.environ, "PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ).stdout


@pytest.mark.skipif(os.name == "nt", reason="the page is written for a POSIX shell")
def test_the_page_shows_what_its_commands_print(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "clone/examples")
    shown = shown_session()
    assert real_session(COMMAND.findall(shown), tmp_path / "clone") == shown
