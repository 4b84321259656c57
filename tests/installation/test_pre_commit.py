"""The hook under real pre-commit, configured as the manual says."""

import os
import subprocess
import sys

import pytest
from support.pages import hosting, integration
from support.samples import STATE, entry, log, path_of, record
from support.sandbox import Sandbox

pytestmark = pytest.mark.install

PRE_COMMIT = [sys.executable, "-m", "pre_commit"]


@pytest.fixture(scope="module")
def run(source, tmp_path_factory):
    """Returns a command's exit code and output. The hook is installed once."""
    home = tmp_path_factory.mktemp("hooks")

    def run_in(box, *command):
        environment = {**os.environ, **hosting(source), "PRE_COMMIT_HOME": str(home)}
        done = subprocess.run(
            command, cwd=box.root, env=environment, capture_output=True, text=True
        )
        return done.returncode, done.stdout + done.stderr

    return run_in


@pytest.fixture(autouse=True)
def _hooked(box, run):
    base = {".pre-commit-config.yaml": integration("repos"), STATE: log(entry(1)), "app.py": "1"}
    box.fork(base, {"app.py": "2"})
    run(box, *PRE_COMMIT, "install")


def test_a_lost_entry_stops_the_commit(box, run):
    code, output = run(box.put({STATE: log()}), "git", "commit", "--all", "-m", "Work")
    assert code == 1
    assert "state-removed" in output


def test_a_partial_commit_is_not_stopped_by_damage_that_it_leaves_out(box, run):
    box.put({STATE: log(), "app.py": "3"}).git("add", "--all")
    code, output = run(box, "git", "commit", "-m", "Work", "app.py")
    assert code == 0, output


def test_a_partial_commit_of_the_damage_is_stopped(box, run):
    code, output = run(box.put({STATE: log()}), "git", "commit", "-m", "Work", STATE)
    assert code == 1
    assert "state-removed" in output


def test_an_untracked_draft_stops_nothing(box, run):
    box.put({path_of(1): record(1, "acepted"), "app.py": "3"})
    code, output = run(box, "git", "commit", "--all", "-m", "Work")
    assert code == 0, output


def test_a_log_taken_out_of_the_index_stops_the_commit(box, run):
    box.git("rm", "--cached", STATE)
    code, output = run(box, "git", "commit", "-m", "Work")
    assert code == 1
    assert "state-removed" in output


def clone_with_a_loss(box, folder, *options):
    box.put({STATE: log()}).git("commit", "--all", "--no-verify", "-m", "Loss")
    box.git("switch", "--quiet", "main")
    box.git("clone", "--branch=topic", *options, box.root.as_uri(), folder)
    return Sandbox(folder)


def test_a_shallow_clone_shows_that_nothing_was_compared(box, run, tmp_path):
    clone = clone_with_a_loss(box, tmp_path / "clone", "--depth=1")
    code, output = run(clone, *PRE_COMMIT, "run", "--all-files")
    assert code == 0
    assert "No default branch was found" in output
    assert "no change was compared" in output


def test_a_full_clone_shows_the_loss(box, run, tmp_path):
    code, output = run(
        clone_with_a_loss(box, tmp_path / "clone"), *PRE_COMMIT, "run", "--all-files"
    )
    assert code == 1
    assert "state-removed" in output


def test_it_runs_at_no_other_stage(box, run):
    _, output = run(box, *PRE_COMMIT, "run", "--all-files", "--hook-stage", "pre-push")
    assert "remnic-ci..." not in output
