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
from support.pages import integration, workflows, yaml_blocks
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
    files = [".github/workflows/ci.yml", box.root / ".github/workflows/remnic-ci.yml"]
    for code, output in (
        tool("check-jsonschema", "--builtin-schema", "github-actions", "action.yml"),
        tool("check-jsonschema", "--builtin-schema", "github-workflows", *files),
        tool("zizmor", "--offline", "action.yml", *files),
    ):
        assert code == 0, output


def test_every_input_is_used_and_every_reference_exists(box, jobs):
    assert set(re.findall(r"inputs\.([\w-]+)", SOURCE)) == set(ACTION["inputs"])
    assert set(re.findall(r"steps\.([\w-]+)\.", SOURCE)) == {"check"}
    box.fork({"a": ""}, monorepo())
    jobs.pull_request()
    assert set(re.findall(r"outputs\.([\w-]+)", SOURCE)) == {*jobs.outputs, "failure"}
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])


def test_each_input_reaches_its_flag(monkeypatch):
    for variable, value in ACTION["runs"]["steps"][0]["env"].items():
        name = re.search(r"inputs\.([\w-]+)", value)[1]
        monkeypatch.setenv(
            variable, "true" if name in ("include-inherited", "site") else f"-{name}"
        )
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
        "--site",
    ]
    assert launch.arguments() == expected


def test_the_manual_lists_every_input_and_output():
    page = (ROOT / "docs/reference/action.md").read_text(encoding="utf-8")
    assert [
        name for name in (*ACTION["inputs"], *ACTION["outputs"]) if f"`{name}`" not in page
    ] == []


def test_the_manuals_workflows_use_only_inputs_that_exist():
    used = set()
    for text in workflows().values():
        for job in yaml.safe_load(text)["jobs"].values():
            for step in job["steps"]:
                if step.get("uses", "").startswith("OWNER/remnic-ci@"):
                    used.update(step.get("with", {}))
    assert used
    assert used <= set(ACTION["inputs"])


def test_the_fork_recipe_waits_for_the_workflow_of_the_readme_and_of_init(box):
    box.data("init")
    [readme] = [text for text in yaml_blocks("README.md") if "\njobs:" in text]
    # YAML reads the key `on` as true.
    awaited = yaml.safe_load(workflows()["remnic-ci comment"])[True]["workflow_run"]["workflows"]
    for workflow in (readme, box.text(".github/workflows/remnic-ci.yml")):
        assert [yaml.safe_load(workflow)["name"]] == awaited


def test_inits_workflow_cancels_an_outdated_run(box):
    box.data("init")
    workflow = yaml.safe_load(box.text(".github/workflows/remnic-ci.yml"))
    assert workflow["concurrency"] == {
        "group": "remnic-ci-${{ github.ref }}",
        "cancel-in-progress": True,
    }


def test_the_gitlab_job_fits_gitlabs_schema(tmp_path):
    (tmp_path / "ci.yml").write_text(integration("remnic-ci"))
    code, output = tool("check-jsonschema", "--builtin-schema", "gitlab-ci", tmp_path / "ci.yml")
    assert code == 0, output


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
        if requirement.name == "filelock":  # Only the commands that write need it.
            continue
        versions = [version for pin, version in pins if pin == canonicalize_name(requirement.name)]
        assert versions, f"{requirement} is not pinned: run nox -s pins"
        assert all(map(requirement.specifier.contains, versions)), requirement
