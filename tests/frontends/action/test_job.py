"""The step's outputs and artifacts, and the workspace that it runs in."""

import json
import shutil

import pytest
from support.samples import monorepo, path_of, record
from support.sandbox import Sandbox


def test_the_outputs_carry_the_verdict(box, jobs):
    box.fork({"a": ""}, {**monorepo(ui=[]), path_of(1): record(1, "acepted")})
    jobs.pull_request()
    assert jobs.outputs == {
        "ok": "false",
        "errors": "1",
        "warnings": "0",
        "card-changed": "true",
        "report-dir": str(jobs.clone.root / "remnic-report"),
        "artifact-name": "remnic-report",
    }


def test_a_folder_outside_the_checkout_is_named_as_the_uploader_wants_it(box, jobs):
    box.fork({"a": ""}, monorepo())
    jobs.pull_request("--out", "../reports")
    assert jobs.outputs["report-dir"] == str(jobs.folder / "reports")


def test_the_sarif_artifact_holds_a_deletion(box, jobs):
    box.fork({path_of(1): record(1)}, {path_of(1): None})
    jobs.pull_request()
    [run] = json.loads(jobs.clone.text("remnic-report/report.sarif"))["runs"]
    assert [result["ruleId"] for result in run["results"]] == ["adr-removed"]


@pytest.mark.parametrize("folder", [".", "pkgs/ui"])
def test_a_workspace_with_another_owner_is_trusted(box, jobs, monkeypatch, folder):
    box.fork({"a": ""}, monorepo(ui=[]))
    clone = jobs.prepare_pull_request()
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert Sandbox(clone.root / folder).cli("github", "--comment=never").code == 0


def test_a_repository_outside_the_workspace_is_not_trusted(box, jobs, monkeypatch):
    box.fork({"a": ""}, monorepo(ui=[]))
    jobs.prepare_pull_request()
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert "dubious ownership" in box.refusal("github", "--comment=never", code=2)


def test_a_checkout_without_git_is_explained(box, jobs):
    box.fork({"a": ""}, monorepo())
    clone = jobs.prepare_pull_request()
    shutil.move(clone.root / ".git", jobs.folder / "moved")
    assert "in a container, install git" in clone.refusal("github", code=2)
