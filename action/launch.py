"""Installs the pinned libraries beside the job's own Python, and runs `remnic-ci github`.

Only the standard library is available here, and the syntax must parse on an outdated Python.
"""

import compileall
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from functools import partial
from pathlib import Path
from subprocess import CompletedProcess

HERE = Path(__file__).resolve().parent
OLDEST_PYTHON = (3, 10)
OPTIONS = ("comment", "comment-key", "fail-on", "base", "out", "from-report")
# pip's settings for how the job reaches its package index. Its others are for its own packages.
THE_WAY = (
    "index-url",
    "extra-index-url",
    "no-index",
    "find-links",
    "keyring-provider",
    "proxy",
    "cert",
    "client-cert",
    "trusted-host",
)
ALSO_KEPT = ("config-file", "timeout", "default-timeout", "retries")
# A variable overrides what pip's files say, where an option would only add to it.
OVER_PIPS_FILES = {
    "PIP_CONSTRAINT": os.devnull,
    "PIP_REQUIREMENT": os.devnull,
    "PIP_REQUIRE_VIRTUALENV": "0",
    "PIP_DRY_RUN": "0",
}
# Wheels that are sure to exist. Elsewhere their compiled parts do not load, and each library
# falls back on its own Python code.
FOR_ANOTHER_MACHINE = ("--platform=win_amd64", "--implementation=cp", "--python-version=3.13")
# Beautiful Soup warns of a library that only its CSS selectors need.
NOT_PINNED = "ignore:The soupsieve package"
# The largest libraries, in the order that a check imports them. The idle core compiles them first.
COMPILED_AHEAD = ("git", "bs4", "yaml", "markdown_it", "jinja2")
# With -I and -S, the only libraries that remnic-ci can import are in the two folders it is given.
START = (
    "import sys; sys.path += [sys.argv.pop(1), sys.argv.pop(1)]; "
    "from remnic_ci.frontends.cli import main; main()"
)


class CannotStart(Exception):
    """Says why, and what to do about it."""


def given(name: str) -> str:
    return os.environ.get("INPUT_" + name.upper().replace("-", "_"), "").strip()


def is_on(name: str) -> bool:
    if given(name).lower() not in ("", "true", "false"):
        raise CannotStart(f"The input `{name}` must be true or false.")
    return given(name).lower() == "true"


def arguments() -> "list[str]":
    words = ["-C", given("working-directory") or "."]
    if given("config"):
        words.append(f"--config={given('config')}")
    words.append("github")
    for name in OPTIONS:
        if given(name):
            words.append(f"--{name}={given(name)}")
    for name in ("include-inherited", "site"):
        if is_on(name):
            words.append(f"--{name}")
    return words


def install(folder: Path) -> Path:
    """Returns the folder that holds the libraries."""
    target = folder / "libraries"
    pins = "requirements.txt"
    if is_on("symbols"):
        pins = "requirements-symbols.txt"
    pip = find_pip(folder)
    if installed_with_uv(pip, target, pins):
        return target
    native = run_pip(pip, target, pins)
    if native.returncode == 0:
        return target
    if run_pip(pip, target, "requirements.txt", *FOR_ANOTHER_MACHINE).returncode:
        sys.stdout.buffer.write(native.stdout + native.stderr)
        raise CannotStart(
            "remnic-ci's libraries could not be installed; the log has pip's message."
        )
    print("A library has no wheel for this Python, so none of their compiled code is used.")
    if is_on("symbols"):
        print("::warning::`symbols` needs compiled code. Name another Python in `python-path`.")
    return target


def find_pip(folder: Path) -> "list[str]":
    """The job's own if it has one: installing another takes seconds."""
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-I", "-m", "pip"]
    if subprocess.call([sys.executable, "-I", "-m", "venv", str(folder)]):
        raise CannotStart(
            f"{sys.executable} has no pip, or cannot make a virtual environment. "
            "Install its pip, or name another Python in the `python-path` input."
        )
    python = folder / "bin/python"
    if os.name == "nt":
        python = folder / "Scripts/python.exe"
    return [str(python), "-I", "-m", "pip"]


def installed_with_uv(pip: "list[str]", target: Path, pins: str) -> bool:
    """uv is faster, but would go past an index, proxy or certificate that is set for pip."""
    uv = shutil.which("uv")
    # A relative path would be a program of the pull request's: Windows looks there first.
    if uv is None or not Path(uv).is_absolute():
        return False
    settings = run([*pip, "config", "list"])
    if settings.returncode or any(f".{name}=".encode() in settings.stdout for name in THE_WAY):
        return False
    apart = ("--no-config", "--no-cache", f"--python={sys.executable}")
    return run([uv, "pip", "install", *apart, *exactly(target, pins)]).returncode == 0


def run_pip(pip: "list[str]", target: Path, pins: str, *options: str) -> "CompletedProcess[bytes]":
    quickly = ("--quiet", "--disable-pip-version-check", "--no-compile")
    only_there = ("--no-user", "--prefix=", f"--root={target.anchor}")
    return run([*pip, "install", *quickly, *only_there, *exactly(target, pins), *options])


def exactly(target: Path, pins: str) -> "list[str]":
    wheels = ("--require-hashes", "--only-binary=:all:", "--no-deps")
    return [f"--target={target}", *wheels, "-r", str(HERE / pins)]


def run(installer: "list[str]") -> "CompletedProcess[bytes]":
    """Without our token, and without the settings that the job has for its own packages."""
    kept = {"PIP_" + name.upper().replace("-", "_") for name in (*THE_WAY, *ALSO_KEPT)}
    environment = {
        name: value
        for name, value in os.environ.items()
        if name in kept or not (name == "GITHUB_TOKEN" or name.startswith("PIP_"))
    }
    return subprocess.run(installer, env={**environment, **OVER_PIPS_FILES}, capture_output=True)


def compile_meanwhile() -> None:
    """A runner has no bytecode of ours, and an idle core while pip works."""
    compile_all = partial(compileall.compile_dir, HERE.parent / "remnic_ci", quiet=2)
    threading.Thread(target=compile_all, daemon=True).start()


def announce(reason: str) -> None:
    """As `remnic-ci github` would, with the part of it that needs no library."""
    sys.path.insert(0, str(HERE.parent))
    from remnic_ci.frontends.action.comment import CommentOptions
    from remnic_ci.frontends.action.failure import announce_failure
    from remnic_ci.frontends.action.runner import Runner

    commenting = CommentOptions(given("comment"), given("comment-key"))
    announce_failure(Runner.from_environment(os.environ), commenting, reason)


def refuse_old_python() -> None:
    """None of remnic-ci runs on it, so the comment cannot be updated."""
    reason = "remnic-ci needs Python 3.10 or newer. Name one in the `python-path` input."
    print(f"::error title=remnic-ci could not run::{reason}")
    for variable, text in (
        ("GITHUB_STEP_SUMMARY", reason),
        ("GITHUB_OUTPUT", f"ok=false\nfailure={reason}"),
    ):
        with Path(os.environ.get(variable) or os.devnull).open("a") as file:
            file.write(f"{text}\n")


def main() -> int:
    if sys.version_info < OLDEST_PYTHON:
        refuse_old_python()
        return 2
    started = time.monotonic()
    with tempfile.TemporaryDirectory(dir=os.environ.get("RUNNER_TEMP") or None) as folder:
        try:
            command = arguments()
            compile_meanwhile()
            libraries = install(Path(folder).resolve())
        except CannotStart as failure:
            announce(str(failure))
            return 2
        print(f"Installed in {time.monotonic() - started:.1f} s.", flush=True)
        python = [sys.executable, "-I", "-S", "-W", NOT_PINNED, "-c", START]
        with subprocess.Popen([*python, str(HERE.parent), str(libraries), *command]) as check:
            for library in COMPILED_AHEAD:
                compileall.compile_dir(libraries / library, quiet=2)
        return check.returncode


if __name__ == "__main__":
    sys.exit(main())
