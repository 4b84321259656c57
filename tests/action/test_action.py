"""action.yml, its launcher and its pins."""

import re
import subprocess
import sys
from pathlib import Path

import launch
import pytest
import tomli
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from support.samples import monorepo
from support.sandbox import ROOT

SOURCE = (ROOT / "action.yml").read_text()
ACTION = yaml.safe_load(SOURCE)


def tool(name, *args):
    done = subprocess.run(
        [Path(sys.executable).with_name(name), *args], cwd=ROOT, capture_output=True, text=True
    )
    return done.returncode, done.stdout + done.stderr


def test_the_action_and_the_workflows_pass_their_linters(box):
    box.data("init", "--action", "team/remnic-ci@" + "a" * 40)
    workflows = [".github/workflows/ci.yml", box.root / ".github/workflows/remnic-ci.yml"]
    for code, output in (
        tool("check-jsonschema", "--builtin-schema", "github-actions", "action.yml"),
        tool("check-jsonschema", "--builtin-schema", "github-workflows", *workflows),
        tool("zizmor", "--offline", "action.yml", *workflows),
    ):
        assert code == 0, output


def test_every_input_is_used_and_every_reference_exists(box, jobs):
    assert set(re.findall(r"inputs\.([\w-]+)", SOURCE)) == set(ACTION["inputs"])
    assert set(re.findall(r"steps\.([\w-]+)\.", SOURCE)) == {"check"}
    box.fork({"a": ""}, monorepo())
    jobs.pull_request()
    assert set(re.findall(r"outputs\.([\w-]+)", SOURCE)) == set(jobs.outputs)
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])


def test_each_input_reaches_its_flag(monkeypatch):
    for variable, value in ACTION["runs"]["steps"][0]["env"].items():
        name = re.search(r"inputs\.([\w-]+)", value)[1]
        monkeypatch.setenv(variable, "true" if name == "include-inherited" else f"-{name}")
    own = [
        f"--{name}=-{name}"
        for name in ("comment", "comment-key", "fail-on", "base", "out", "from-report")
    ]
    expected = [
        "-C",
        "-working-directory",
        "--config=-config",
        "github",
        *own,
        "--include-inherited",
    ]
    assert launch.arguments() == expected


def test_a_mistyped_switch_is_not_taken_for_false(monkeypatch, capsys):
    monkeypatch.setenv("INPUT_INCLUDE_INHERITED", "yes")
    with pytest.raises(SystemExit):
        launch.arguments()
    assert "include-inherited" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "extra"), [("requirements", None), ("requirements-symbols", "symbols")]
)
def test_the_pins_satisfy_pyproject(name, extra):
    project = tomli.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = map(
        Requirement, project["dependencies"] + project["optional-dependencies"].get(extra, [])
    )
    text = (ROOT / "action" / f"{name}.txt").read_text()
    pins = re.findall(r"(?m)^([\w-]+)==(\S+).*\\\n +--hash=sha256:", text)
    assert len(pins) == len(re.findall(r"(?m)^\S", text))
    for requirement in wanted:
        versions = [version for pin, version in pins if pin == canonicalize_name(requirement.name)]
        assert versions, f"{requirement} is not pinned: run nox -s pins"
        assert all(map(requirement.specifier.contains, versions)), requirement
