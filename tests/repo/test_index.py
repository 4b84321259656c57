"""`check --staged` judges what the next commit would hold."""

import os
import shlex
import shutil
import subprocess

import pytest
from support.samples import CONFIG, STATE, entry, log, monorepo, path_of, record
from support.sandbox import PROGRAM, Sandbox, changes, raised

BASE = {STATE: log(entry(1)), "app.py": "1\n"}


def staged(box):
    return box.report("--base", "main", "--staged")


@pytest.fixture(autouse=True)
def _on_a_branch(box):
    box.fork(BASE, {"app.py": "2\n"})


def test_staged_damage_fails_although_the_file_on_disk_is_whole(box):
    box.put({STATE: log()}).git("add", STATE)
    box.put(BASE)
    assert raised(staged(box)) == ["state-removed"]


def test_damage_in_an_earlier_commit_of_the_branch_fails(box):
    box.commit({STATE: log()})
    assert raised(staged(box)) == ["state-removed"]


def test_a_log_taken_out_of_the_index_is_lost(box):
    box.git("rm", "--cached", STATE)
    assert raised(staged(box)) == ["state-removed"]


def test_unstaged_damage_passes(box):
    assert staged(box.put({STATE: log()}))["ok"]


def test_an_untracked_draft_passes(box):
    assert staged(box.put({path_of(1): record(1, "acepted")}))["ok"]


def test_a_draft_that_is_only_meant_to_be_added_is_not_there(box):
    box.put({path_of(1): record(1, "acepted")}).git("add", "--intent-to-add", path_of(1))
    assert staged(box)["findings"] == []


def test_the_configuration_is_the_staged_one(box):
    box.put({STATE: log()}).git("add", STATE)
    box.put({CONFIG: "state.enabled = false"})
    assert raised(staged(box)) == ["state-removed"]


def test_the_card_is_the_staged_one(box):
    box.put(monorepo(staged=[])).git("add", "--all")
    box.put(monorepo(draft=[]))
    assert "added package staged" in changes(staged(box))
    assert "added package draft" not in changes(staged(box))


def test_the_first_commit_of_a_repository(tmp_path):
    fresh = Sandbox.new(tmp_path / "fresh").put({path_of(1): record(1, "acepted")})
    fresh.git("add", "--all")
    assert raised(fresh.report("--base", "auto", "--staged")) == ["adr-status"]


def test_what_a_merge_brings_from_the_base_is_not_ours(box):
    box.git("switch", "--quiet", "main")
    box.commit({path_of(1): record(1, "acepted")})
    box.git("switch", "--quiet", "topic")
    box.git("merge", "--no-commit", "main")
    assert staged(box)["ok"]


def test_a_conflict_is_named(box):
    box.git("switch", "--quiet", "main")
    box.commit({"app.py": "3\n"})
    box.git("merge", "topic", check=False)
    assert "app.py has a merge conflict" in box.refusal("check", "--staged", code=2)


def test_it_cannot_be_combined_with_a_head(box):
    assert "Leave one out" in box.refusal("check", "--staged", "--head", "HEAD", code=2)


def test_a_plain_folder_has_no_index(box, tmp_path):
    shutil.move(box.root / ".git", tmp_path / "moved")
    assert "has no index" in box.refusal("check", "--staged", code=2)


def test_the_index_of_another_repositorys_hook_is_not_used(box, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_INDEX_FILE", str(tmp_path / "other/.git/index"))
    assert staged(box)["ok"]


@pytest.mark.skipif(os.name == "nt", reason="the hook is a POSIX script")
@pytest.mark.parametrize(
    ("what", "code"), [(["--all"], 1), ([STATE], 1), (["app.py"], 0)], ids=["all", "it", "other"]
)
def test_a_hook_sees_the_temporary_index_of_the_commit(box, what, code):
    command = shlex.join([*PROGRAM, "check", "--base", "auto", "--staged"])
    box.put({".git/hooks/pre-commit": f"#!/bin/sh\n{command}\n", STATE: log(), "app.py": "3\n"})
    (box.root / ".git/hooks/pre-commit").chmod(0o755)
    done = subprocess.run(["git", "commit", "-m", "Work", *what], cwd=box.root)
    assert done.returncode == code
