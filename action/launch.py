"""Installs the pinned libraries beside the job's own Python, and runs `remnic-ci github`.

Only the standard library is available here, and the syntax must parse on an outdated Python.
"""

import ast
import importlib.util
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
OLDEST_PYTHON = (3, 10)
OPTIONS = ("comment", "comment-key", "fail-on", "base", "out", "from-report")
# How the job reaches its package index. Its other settings for pip are for its own packages.
PIP_SETTINGS_TO_KEEP = (
    "index-url",
    "extra-index-url",
    "no-index",
    "find-links",
    "keyring-provider",
    "proxy",
    "timeout",
    "default-timeout",
    "retries",
    "cert",
    "client-cert",
    "trusted-host",
)
# Where pip's settings can be, each overriding those before it.
PIP_SECTIONS = ("global", "install", ":env:")
# Wheels that are sure to exist. Elsewhere their compiled parts do not load, and each library
# falls back on its own Python code.
FOR_ANOTHER_MACHINE = ("--platform=win_amd64", "--implementation=cp", "--python-version=3.13")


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
    if is_on("include-inherited"):
        words.append("--include-inherited")
    return words


def install(folder: Path) -> Path:
    """Returns the environment's Python, which finds remnic_ci in the action's own folder."""
    python = folder / "bin/python"
    if os.name == "nt":
        python = folder / "Scripts/python.exe"
    # Borrowing the job's pip saves the seconds that installing one takes.
    if importlib.util.find_spec("pip"):
        make_environment(folder, "--without-pip")
        pip = [sys.executable, "-I", "-m", "pip"]
    else:
        make_environment(folder)
        pip = [str(python), "-I", "-m", "pip"]
    site_packages = next(folder.glob("[Ll]ib*/**/site-packages"))
    install_libraries(pip, site_packages)
    (site_packages / "remnic-ci.pth").write_text(f"{HERE.parent}\n")
    return python


def make_environment(folder: Path, *options: str) -> None:
    if subprocess.call([sys.executable, "-I", "-m", "venv", *options, str(folder)]):
        raise CannotStart(
            f"{sys.executable} has no pip, or cannot make a virtual environment. "
            "Install its pip, or name another Python in the `python-path` input."
        )


def install_libraries(pip: "list[str]", target: Path) -> None:
    environment = pip_environment(pip)

    def attempt(pins: str, *options: str) -> "subprocess.CompletedProcess[bytes]":
        quickly = ("--quiet", "--disable-pip-version-check", "--no-compile")
        exactly = ("--require-hashes", "--only-binary=:all:", "--no-deps", "-r", str(HERE / pins))
        command = [*pip, "install", f"--target={target}", *quickly, *exactly, *options]
        return subprocess.run(command, env=environment, capture_output=True)

    pins = "requirements.txt"
    if is_on("symbols"):
        pins = "requirements-symbols.txt"
    native = attempt(pins)
    if native.returncode == 0:
        return
    if attempt("requirements.txt", *FOR_ANOTHER_MACHINE).returncode:
        sys.stdout.buffer.write(native.stdout + native.stderr)
        raise CannotStart(
            "remnic-ci's libraries could not be installed; the log has pip's message."
        )
    print("A library has no wheel for this Python, so none of their compiled code is used.")
    if is_on("symbols"):
        print("::warning::`symbols` needs compiled code. Name another Python in `python-path`.")


def pip_environment(pip: "list[str]") -> "dict[str, str]":
    """The job's environment without our token, and with only the settings that pip should keep."""
    environment = {name: value for name, value in os.environ.items() if name != "GITHUB_TOKEN"}
    settings = pip_settings(pip, environment)
    environment = {
        name: value for name, value in environment.items() if not name.startswith("PIP_")
    }
    for section in PIP_SECTIONS:
        for name in PIP_SETTINGS_TO_KEEP:
            if f"{section}.{name}" in settings:
                environment["PIP_" + name.upper().replace("-", "_")] = settings[f"{section}.{name}"]
    return {**environment, "PIP_CONFIG_FILE": os.devnull}


def pip_settings(pip: "list[str]", environment: "dict[str, str]") -> "dict[str, str]":
    """From pip's files and variables alike. It lists each as `global.index-url='VALUE'`."""
    listing = subprocess.run([*pip, "config", "list"], env=environment, capture_output=True)
    if listing.returncode:
        sys.stdout.buffer.write(listing.stdout + listing.stderr)
        raise CannotStart("pip cannot read its own settings; the log has its message.")
    settings = {}
    for line in os.fsdecode(listing.stdout).splitlines():
        key, _, quoted = line.partition("=")
        if key.endswith(PIP_SETTINGS_TO_KEEP):
            settings[key] = ast.literal_eval(quoted)
    return settings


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
            python = install(Path(folder).resolve())
        except CannotStart as failure:
            announce(str(failure))
            return 2
        print(f"Installed in {time.monotonic() - started:.1f} s.", flush=True)
        return subprocess.call([str(python), "-I", "-m", "remnic_ci", *command])


if __name__ == "__main__":
    sys.exit(main())
