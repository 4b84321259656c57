"""The manual's GitLab job, run by a shell as GitLab's runner would run it."""

import json
import os
import subprocess
import sys

import pytest
import yaml
from support.pages import hosting, integration
from support.samples import STATE, entry, log, path_of, record
from support.sandbox import Sandbox

pytestmark = pytest.mark.install

BASE = {STATE: log(entry(1)), path_of(1): record(1, "acepted")}


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    folder = tmp_path_factory.mktemp("image")
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    return folder


@pytest.fixture
def pipeline(box, source, image, tmp_path):
    def run(branch, **variables):
        """Returns the job's exit code and its Code Quality report."""
        commit = box.git("rev-parse", branch)
        clone = Sandbox.new(tmp_path / "builds")
        clone.git("remote", "add", "origin", box.root.as_uri())
        clone.git("fetch", "origin", f"+{commit}:refs/pipelines/1", "--prune", "--quiet")
        clone.git("checkout", "-f", "-q", commit)
        job = yaml.safe_load(integration("remnic-ci"))["remnic-ci"]
        environment = {
            **os.environ,
            **hosting(source),
            **variables,
            "CI_DEFAULT_BRANCH": "main",
            "PATH": f"{image / 'bin'}{os.pathsep}{os.environ['PATH']}",
        }
        script = ["bash", "-eo", "pipefail", "-c", "\n".join(job["script"])]
        done = subprocess.run(script, cwd=clone.root, env=environment)
        subprocess.run(["bash", "-ec", "\n".join(job["after_script"])], cwd=clone.root, check=True)
        return done.returncode, json.loads(clone.text(job["artifacts"]["reports"]["codequality"]))

    return run


def test_a_merge_request_fails_on_its_loss_with_a_hint_that_names_the_branch(box, pipeline):
    box.fork(BASE, {STATE: log()}, landed={"a.txt": ""})
    code, [issue] = pipeline("topic", CI_MERGE_REQUEST_TARGET_BRANCH_NAME="main")
    assert (code, issue["check_name"]) == (1, "state-removed")
    assert "--base origin/main" in issue["description"]


def test_the_default_branch_leaves_an_empty_baseline(box, pipeline):
    box.commit(BASE)
    assert pipeline("main") == (0, [])
