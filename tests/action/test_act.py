"""The manual's workflows and the real action.yml, under act and actionlint.

Run these with `nox -s act`, which cuts the network off first.
"""

import json
import os
import shutil
import subprocess

import pytest
from support.actions import MERGE_REF, open_pull_request
from support.pages import copy_of_the_project, hosting, workflows
from support.samples import CONFIG, STATE, entry, log, path_of, record
from support.sandbox import ROOT
from support.servers import REFUSED, TOKEN

pytestmark = pytest.mark.act

STAND_INS = ROOT / "tests/action/stand-ins"
ACTIONS = {
    "actions/checkout@v7": STAND_INS / "checkout",
    "actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1": STAND_INS / "checkout",
    "actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f": STAND_INS
    / "upload-artifact",
    "actions/download-artifact@v8": STAND_INS / "download-artifact",
    "github/codeql-action@v4": STAND_INS,
}
TRAP = "raise SystemExit('the checked repository was imported')\n"
BASE = {
    STATE: log(entry(1)),
    **dict.fromkeys(("venv.py", "pip.py", "git.py", "remnic_ci/__init__.py"), TRAP),
}
LOSS = {STATE: log()}
README = "remnic-ci"


class Act:
    def __init__(self, github, project, folder):
        self._github = github
        self._project = project
        self._folder = folder
        self.uploads = folder / "uploads"
        self.uploads.mkdir()

    def pull_request(self, workflow):
        event, merge = open_pull_request(self._github.origin)
        return self.run(workflow, "pull_request", event, MERGE_REF, merge)

    def run(self, workflow, event_name, event, ref="", commit=""):
        """Returns whether the workflow succeeded."""
        (self._folder / "workflow.yml").write_text(workflow)
        (self._folder / "event.json").write_text(json.dumps(event))
        variables = {
            "CHECKOUT_SCRIPT": ROOT / "tests/support/checkout.py",
            "CHECKOUT_REF": ref,
            "CHECKOUT_SHA": commit,
            "UPLOADS": self.uploads,
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": os.environ["ACTION_WHEELS"],
            "GITHUB_REPOSITORY": "team/app",
            "GITHUB_SERVER_URL": self._github.url,
            "GITHUB_API_URL": self._github.url,
            **hosting(self._project),
        }
        actions = {**ACTIONS, "OWNER/remnic-ci@main": self._project.root}
        command = [
            *("act", event_name, "-W", "workflow.yml", "-e", "event.json"),
            *("-P", "ubuntu-latest=-self-hosted", "-P", "self-hosted=-self-hosted"),
            *("--action-offline-mode", "--no-cache-server", "--no-skip-checkout"),
            *("--container-daemon-socket", "-", "-s", f"GITHUB_TOKEN={TOKEN}"),
            *(f"--local-repository={name}={folder}" for name, folder in actions.items()),
            *(f"--env={name}={value}" for name, value in variables.items()),
        ]
        environment = {
            **os.environ,
            "ACT_DISABLE_VERSION_CHECK": "1",
            "XDG_CACHE_HOME": str(self._folder / "cache"),
        }
        done = subprocess.run(command, cwd=self._folder, env=environment, stdin=subprocess.DEVNULL)
        return done.returncode == 0


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return copy_of_the_project(tmp_path_factory.mktemp("source") / "remnic-ci")


@pytest.fixture
def act(github, project, tmp_path):
    routes = subprocess.run(["ip", "route"], capture_output=True, text=True, check=True).stdout
    assert not routes, "act contacts a public address; isolate it"
    (tmp_path / "act").mkdir()
    return Act(github, project, tmp_path / "act")


@pytest.fixture
def written_by_init(box):
    box.data("init")
    workflow = box.text(".github/workflows/remnic-ci.yml")
    shutil.rmtree(box.root / ".github")
    return workflow


def test_every_workflow_passes_actionlint(written_by_init):
    own = (ROOT / ".github/workflows/ci.yml").read_text()
    for workflow in (*workflows().values(), written_by_init, own):
        done = subprocess.run(["actionlint", "-"], input=workflow, text=True, cwd=ROOT)
        assert done.returncode == 0, workflow


def test_the_readmes_workflow_fails_a_loss_and_passes_its_repair(box, github, act):
    box.fork(BASE, LOSS)
    assert not act.pull_request(workflows()[README])
    assert "AD-001" in github.comments[0]["body"]
    box.commit({STATE: log(entry(1), entry(2))})
    assert act.pull_request(workflows()[README])
    [comment] = github.comments
    assert "passed" in comment["body"]


def test_inits_workflow_uploads_the_artifacts_of_a_failed_check(box, act, written_by_init):
    box.fork(BASE, LOSS)
    assert not act.pull_request(written_by_init)
    uploaded = {path.name for path in (act.uploads / "remnic-report").iterdir()}
    assert uploaded == {
        *("report.json", "report.md", "report.sarif", "card.md", "card-diff.md", "decisions.md")
    }


def test_the_page_is_uploaded_on_request(box, act):
    box.fork(BASE, LOSS)
    assert not act.pull_request(workflows()[README] + "        with: { site: true }\n")
    assert "<svg" in (act.uploads / "remnic-report/index.html").read_text(encoding="utf-8")


def test_a_later_step_gets_the_outputs_and_a_folder_outside_is_uploaded(box, act):
    steps = """
on: pull_request
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - { id: guard, uses: OWNER/remnic-ci@main, with: { out: ../reports } }
      - run: test "${{ steps.guard.outputs.ok }}" = true
"""
    box.fork(BASE, {"a.txt": ""})
    assert act.pull_request(steps)
    assert (act.uploads / "remnic-report/report.json").exists()


def comment_for_the_fork(box, act):
    run = {
        "id": 77,
        "name": README,
        "conclusion": "failure",
        "head_sha": box.git("rev-parse", "topic"),
        "head_branch": "topic",
        "head_repository": {"full_name": "fork/app", "owner": {"login": "fork"}},
    }
    return act.run(workflows()["remnic-ci comment"], "workflow_run", {"workflow_run": run})


def test_the_fork_recipe_posts_what_the_check_could_not(box, github, act):
    box.fork(BASE, LOSS)
    github.scripted = [REFUSED]
    act.pull_request(workflows()[README])
    assert github.comments == []
    assert comment_for_the_fork(box, act)
    assert "AD-001" in github.comments[0]["body"]


def test_the_fork_recipe_stays_green_when_the_check_left_no_artifact(box, github, act):
    box.fork(BASE, {CONFIG: "enabeld = true"})
    github.scripted = [REFUSED]
    act.pull_request(workflows()[README])
    assert comment_for_the_fork(box, act)
    assert "could not run" in github.comments[0]["body"]


def scanned_rules(act):
    [run] = json.loads((act.uploads / "scanned.sarif").read_text())["runs"]
    return [result["ruleId"] for result in run["results"]]


def test_the_code_scanning_recipe_reports_a_deletion(box, act):
    box.fork({path_of(1): record(1)}, {path_of(1): None})
    assert act.pull_request(workflows()["remnic-ci code scanning"])
    assert scanned_rules(act) == ["adr-removed"]


def test_the_code_scanning_recipe_keeps_old_alerts_open_on_the_default_branch(box, act):
    before = box.commit({path_of(1): record(1, "acepted")})
    ref, commit = "refs/heads/main", box.commit({"a.txt": ""})
    event = {"ref": ref, "before": before, "repository": {"default_branch": "main"}}
    assert act.run(workflows()["remnic-ci code scanning"], "push", event, ref, commit)
    assert scanned_rules(act) == ["adr-status"]


def test_the_recipe_without_the_action_fails_a_loss_and_comments(box, github, act):
    box.fork(BASE, LOSS)
    assert not act.pull_request(workflows()["remnic-ci without the Action"])
    assert "AD-001" in github.comments[0]["body"]
