"""Installed outside the checkout. Run these with `nox -s install`; they need a package index."""

import subprocess
import sys

import pytest
from support.samples import STATE, entry, log, monorepo

pytestmark = pytest.mark.install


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
