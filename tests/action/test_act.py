"""The real action.yml under act. Run it with `nox -s act`, which cuts the network off first."""

import json
import os
import shutil
import subprocess

import pytest
from support.actions import check_out, open_pull_request
from support.samples import STATE, entry, log
from support.sandbox import ROOT
from support.servers import TOKEN

pytestmark = pytest.mark.act

UPLOADER = "actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f"
# act cannot serve the real uploader, so this one copies the files that it is given.
STAND_IN = """
name: upload
description: stand-in
inputs: {name: {}, path: {}, include-hidden-files: {}, overwrite: {}}
runs:
  using: composite
  steps:
    - shell: bash
      env: {NAME: "${{ inputs.name }}", FILES: "${{ inputs.path }}"}
      run: mkdir -p "$UPLOADS/$NAME" && cp $FILES "$UPLOADS/$NAME"
"""
WORKFLOW = """
on: pull_request
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - run: cp -a "$CHECKOUT/." .
      - id: guard
        uses: team/remnic-ci@v1
      - if: always()
        run: echo "verdict=${{ steps.guard.outputs.ok }}"
"""
TRAP = "raise SystemExit('the checked repository was imported')\n"


def run_act(github, folder):
    event, merge = open_pull_request(github.origin)
    clone = check_out(github, folder / "checkout", merge, "--depth=1")
    for name in ("action", "remnic_ci", "templates"):
        shutil.copytree(ROOT / name, folder / "action" / name)
    shutil.copy(ROOT / "action.yml", folder / "action")
    (folder / "uploader").mkdir()
    (folder / "uploader/action.yml").write_text(STAND_IN)
    (folder / "workflow.yml").write_text(WORKFLOW)
    (folder / "event.json").write_text(json.dumps(event))
    variables = {
        "CHECKOUT": clone.root,
        "UPLOADS": folder / "uploads",
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": os.environ["ACTION_WHEELS"],
        "GITHUB_REPOSITORY": "team/app",
        "GITHUB_SERVER_URL": github.url,
        "GITHUB_API_URL": github.url,
    }
    command = [
        *("act", "pull_request", "-W", folder / "workflow.yml", "-e", folder / "event.json"),
        *("-P", "ubuntu-latest=-self-hosted", "--action-offline-mode", "--no-cache-server"),
        *("--container-daemon-socket", "-", "-s", f"GITHUB_TOKEN={TOKEN}"),
        *("--local-repository", f"team/remnic-ci@v1={folder / 'action'}"),
        *("--local-repository", f"{UPLOADER}={folder / 'uploader'}"),
        *(f"--env={name}={value}" for name, value in variables.items()),
    ]
    environment = {
        **os.environ,
        "ACT_DISABLE_VERSION_CHECK": "1",
        "XDG_CACHE_HOME": str(folder / "cache"),
    }
    done = subprocess.run(
        command,
        cwd=clone.root,
        env=environment,
        capture_output=True,
        text=True,
        stdin=subprocess.DEVNULL,
    )
    print(done.stdout, done.stderr)
    return done


def test_a_bad_pull_request_fails_and_comments_and_its_fix_edits_the_comment(box, github, tmp_path):
    routes = subprocess.run(["ip", "route"], capture_output=True, text=True, check=True).stdout
    assert not routes, "act contacts a public address; isolate it"
    traps = dict.fromkeys(("venv.py", "pip.py", "git.py", "remnic_ci/__init__.py"), TRAP)
    box.fork({STATE: log(entry(1)), **traps}, {STATE: log()})

    failed = run_act(github, tmp_path / "first")
    assert failed.returncode != 0
    assert "AD-001" in github.comments[0]["body"]
    assert len(list((tmp_path / "first/uploads/remnic-report").iterdir())) == 5

    box.commit({STATE: log(entry(1), entry(2))})
    fixed = run_act(github, tmp_path / "second")
    assert fixed.returncode == 0
    assert "verdict=true" in fixed.stdout
    assert github.writes == ["POST", "PATCH"]
    assert "passed" in github.comments[0]["body"]
