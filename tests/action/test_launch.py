"""The launcher: its inputs, the job's pip settings, and what it says when it cannot start."""

import ast
import os
import subprocess
import sys

import launch
import pytest
from support.samples import monorepo
from support.sandbox import ROOT

PIP = [sys.executable, "-I", "-m", "pip"]


@pytest.fixture
def start(box, jobs):
    """Runs the launcher on a pull request, as action.yml does."""
    box.fork({"a": ""}, {"deno.jsonc": '// A comment\n{"name": "@team/tool",}', **monorepo(ui=[])})
    clone = jobs.prepare_pull_request()

    def run(python=sys.executable, **variables):
        command = [python, "-I", ROOT / "action/launch.py"]
        environment = {**os.environ, **{name: str(value) for name, value in variables.items()}}
        done = subprocess.run(
            command, cwd=clone.root, env=environment, capture_output=True, text=True
        )
        print(done.stdout, done.stderr)
        return done

    return run


@pytest.fixture
def no_pip_settings(monkeypatch):
    for name in list(os.environ):
        if name.startswith("PIP_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)


def test_an_installer_gets_the_way_to_the_index_and_nothing_else(no_pip_settings, monkeypatch):
    monkeypatch.setenv("PIP_INDEX_URL", "http://index.invalid/simple")
    monkeypatch.setenv("PIP_CONSTRAINT", "constraints.txt")
    monkeypatch.setenv("PIP_PLATFORM", "other")
    monkeypatch.setenv("GITHUB_TOKEN", "secret")
    shown = launch.run([sys.executable, "-c", "import os; print(dict(os.environ))"])
    environment = ast.literal_eval(shown.stdout.decode())
    assert environment["PIP_INDEX_URL"] == "http://index.invalid/simple"
    assert environment["PIP_CONSTRAINT"] == os.devnull
    assert {"PIP_PLATFORM", "GITHUB_TOKEN"}.isdisjoint(environment)


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for uv is a shell script")
@pytest.mark.parametrize("index", ["none", "in-a-variable", "in-a-file"])
def test_uv_goes_past_no_index_that_is_set_for_pip(no_pip_settings, tmp_path, monkeypatch, index):
    (tmp_path / "uv").write_text("#!/bin/sh\n")
    (tmp_path / "uv").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    if index == "in-a-variable":
        monkeypatch.setenv("PIP_INDEX_URL", "http://index.invalid/simple")
    if index == "in-a-file":
        (tmp_path / "pip.conf").write_text("[install]\nindex-url = http://index.invalid/simple\n")
        monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    assert launch.installed_with_uv(PIP, tmp_path, "requirements.txt") == (index == "none")


def test_a_failed_installation_is_announced(start, github, jobs, tmp_path):
    done = start(PIP_NO_INDEX=1, PIP_FIND_LINKS=tmp_path)
    assert done.returncode == 2
    assert "No matching distribution" in done.stdout
    assert "could not be installed" in github.comments[0]["body"]
    assert jobs.outputs["ok"] == "false"


def test_a_mistyped_switch_is_not_taken_for_false(start, github):
    assert start(INPUT_INCLUDE_INHERITED="yes").returncode == 2
    assert "`include-inherited` must be true or false" in github.comments[0]["body"]


def test_announcing_needs_no_library():
    program = (
        f"import sys; sys.path.append({str(ROOT)!r}); import remnic_ci.frontends.action.failure"
    )
    assert subprocess.run([sys.executable, "-I", "-S", "-c", program]).returncode == 0


def test_an_old_python_can_parse_it():
    assert ast.parse((ROOT / "action/launch.py").read_text(), feature_version=(3, 7)).body


def test_an_old_python_is_refused(start, jobs, monkeypatch, capsys):
    monkeypatch.setattr(launch, "OLDEST_PYTHON", (99, 0))
    assert launch.main() == 2
    assert capsys.readouterr().out.startswith("::error")
    assert "python-path" in jobs.summary
    assert jobs.outputs["ok"] == "false"


def packages(jobs):
    return {package["name"] for package in jobs.report["card"]["packages"]}


@pytest.mark.install
@pytest.mark.parametrize("python", [sys.executable, *os.environ.get("OTHER_PYTHONS", "").split()])
def test_it_starts_whatever_the_job_has_set_for_pip(start, jobs, tmp_path, python):
    (tmp_path / "constraints.txt").write_text("click==7.0\n")
    (tmp_path / "pip.conf").write_text(
        f"[global]\nconstraint = {tmp_path / 'constraints.txt'}\nrequire-virtualenv = true\n"
        f"[install]\nuser = true\nprefix = {tmp_path / 'prefix'}\nroot = {tmp_path / 'root'}\n"
    )
    done = start(
        python,
        PIP_CONFIG_FILE=tmp_path / "pip.conf",
        PIP_USER=1,
        PIP_CONSTRAINT=tmp_path / "constraints.txt",
        PIP_REQUIRE_VIRTUALENV=1,
        PIP_PREFIX=tmp_path / "prefix",
    )
    assert done.returncode == 0
    assert "@team/tool" in packages(jobs)


@pytest.mark.install
def test_uv_installs_the_pins(tmp_path, monkeypatch):
    monkeypatch.setattr(launch, "THE_WAY", ())
    assert launch.installed_with_uv(PIP, tmp_path, "requirements.txt")
    assert (tmp_path / "jinja2").is_dir()


@pytest.mark.install
@pytest.mark.skipif(os.name == "nt", reason="the other machine is a Windows one")
def test_it_starts_where_no_compiled_library_has_a_wheel(start, jobs, tmp_path):
    pins = ("--no-deps", "--only-binary=:all:", "-r", ROOT / "action/requirements.txt")
    download = [*PIP, "download", "--quiet", *launch.FOR_ANOTHER_MACHINE, *pins]
    subprocess.run([*download, "--dest", tmp_path / "wheels"], check=True)
    done = start(PIP_NO_INDEX=1, PIP_FIND_LINKS=tmp_path / "wheels")
    assert done.returncode == 0
    assert "none of their compiled code is used" in done.stdout
    assert "@team/tool" in packages(jobs)


@pytest.mark.install
@pytest.mark.skipif(os.name == "nt" or os.geteuid() != 0, reason="only root can give files away")
def test_it_starts_in_a_workspace_of_another_user_as_in_a_container(start, jobs):
    subprocess.run(["chown", "-R", "1001:1001", jobs.clone.root], check=True)
    assert jobs.clone.git("rev-parse", "HEAD", check=False) == ""
    assert start().returncode == 0
    assert "@team/tool" in packages(jobs)
