"""Installed outside the checkout. Run these with `nox -s install`; they need a package index."""

import os
import subprocess
import sys

import pytest
from support.samples import STATE, entry, log, monorepo
from support.sandbox import ROOT, Sandbox

pytestmark = pytest.mark.install


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """The working tree as a repository of its own, so that uncommitted work is tested too."""
    names = Sandbox(ROOT).git("ls-files", "--cached", "--others", "--exclude-standard").split("\n")
    copy = Sandbox.new(tmp_path_factory.mktemp("source") / "remnic-ci")
    copy.commit({name: (ROOT / name).read_bytes() for name in names if (ROOT / name).exists()})
    return copy


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_it_runs_with_its_templates_and_names_missing_extras(source, box, tmp_path, origin):
    target = f"git+{source.root.as_uri()}"
    if origin == "wheel":
        subprocess.run([sys.executable, "-m", "build", "-o", tmp_path, source.root], check=True)
        [target] = tmp_path.glob("*.whl")
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    subprocess.run([tmp_path / "env/bin/pip", "install", "--quiet", target], check=True)
    box.commit({**monorepo(core=[]), STATE: log(entry(1))})

    def run(*args):
        done = subprocess.run(
            [tmp_path / "env/bin/remnic-ci", *args], cwd=box.root, capture_output=True, text=True
        )
        return done.returncode, done.stdout + done.stderr

    assert run("check")[0] == run("explain", "adr-cycle")[0] == 0
    assert "`core`" in box.text("remnic-report/card.md")
    assert "'.[serve]'" in run("serve", "mcp")[1]
    assert "'.[symbols]'" in run("--set", "review.structural-provider=native", "doctor")[1]


def test_the_pre_commit_hook_stops_a_lost_entry(source, box, tmp_path):
    hook = {
        "repo": source.root.as_uri(),
        "rev": source.git("rev-parse", "HEAD"),
        "hooks": [{"id": "remnic-ci"}],
    }
    environment = {**os.environ, "PRE_COMMIT_HOME": str(tmp_path / "hooks")}
    subprocess.run(
        [sys.executable, "-m", "pre_commit", "install"], cwd=box.root, env=environment, check=True
    )

    def commit(files):
        box.put(files).git("add", "--all")
        return subprocess.run(
            ["git", "commit", "-m", "Work"],
            cwd=box.root,
            env=environment,
            capture_output=True,
            text=True,
        )

    assert (
        commit({".pre-commit-config.yaml": {"repos": [hook]}, STATE: log(entry(1))}).returncode == 0
    )
    stopped = commit({STATE: None})
    assert stopped.returncode == 1
    assert "state-removed" in stopped.stderr
    assert commit({STATE: log(entry(1), entry(2))}).returncode == 0
