"""Starting git, and what is said when that goes wrong."""

import os
import subprocess
import sys

import pytest

from remnic_ci.core.errors import RemnicError
from remnic_ci.repo.git import Git

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs links or signals")


def test_a_missing_git(box):
    done = box.process("check", env={**os.environ, "PATH": ""})
    assert done.code == 2
    assert done.err == "remnic-ci: git was not found. Install git 2.30 or newer.\n"


def test_dubious_ownership(box, monkeypatch):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    [message] = box.refusal("check", code=2).splitlines()
    assert f"git config --global --add safe.directory {box.root}" in message


@posix_only
def test_a_git_that_hangs_is_stopped(box):
    with pytest.raises(RemnicError, match="no answer"):
        Git(box.root).start("-c", "alias.hang=!sleep 2", "hang").output(timeout=0.1)


def test_the_python_api_leaves_the_callers_environment_as_it_was(box):
    program = (
        "import os, remnic_ci; before = dict(os.environ); remnic_ci.check();"
        "assert dict(os.environ) == before"
    )
    environment = {**os.environ, "GIT_DIR": "elsewhere"}
    done = subprocess.run([sys.executable, "-c", program], cwd=box.root, env=environment)
    assert done.returncode == 0


def test_a_setting_reaches_git_whatever_it_holds(box):
    git = Git(box.root).with_settings({"a.b": 'it\'s = "odd" !'})
    assert git.text("config", "a.b") == 'it\'s = "odd" !'
