"""Starting git, and what is said when that goes wrong."""

import os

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
