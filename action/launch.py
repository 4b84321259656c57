"""Installs the pinned libraries beside the job's own Python, and runs `remnic-ci github`.

Only the standard library is available here, and the syntax must parse on an outdated Python.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
OLDEST_PYTHON = (3, 10)
# The first pip with `--python`, which installs into another environment.
OLDEST_PIP_TO_BORROW = (22, 3)
OPTIONS = ("comment", "comment-key", "fail-on", "base", "out", "from-report")


def given(name: str) -> str:
    return os.environ.get("INPUT_" + name.upper().replace("-", "_"), "").strip()


def is_on(name: str) -> bool:
    if given(name).lower() not in ("", "true", "false"):
        stop(f"The input `{name}` must be true or false.")
    return given(name).lower() == "true"


def stop(message: str) -> None:
    print(f"::error::{message}")
    sys.exit(2)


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
    environment = {name: value for name, value in os.environ.items() if name != "GITHUB_TOKEN"}

    def run(*command: object) -> None:
        subprocess.run([str(word) for word in command], check=True, cwd=folder, env=environment)

    # Borrowing the job's pip saves the seconds that installing one takes.
    if pip_version() >= OLDEST_PIP_TO_BORROW:
        run(sys.executable, "-I", "-m", "venv", "--without-pip", folder)
        pip = [sys.executable, "-I", "-m", "pip", "--python", python]
    else:
        run(sys.executable, "-I", "-m", "venv", folder)
        pip = [python, "-I", "-m", "pip"]
    pins = HERE / "requirements.txt"
    if is_on("symbols"):
        pins = HERE / "requirements-symbols.txt"
    quickly = ("--quiet", "--disable-pip-version-check", "--no-compile")
    exactly = ("--require-hashes", "--only-binary=:all:", "--no-deps")
    run(*pip, "install", *quickly, *exactly, "-r", pins)
    site_packages = next(folder.glob("[Ll]ib*/**/site-packages"))
    (site_packages / "remnic-ci.pth").write_text(f"{HERE.parent}\n")
    return python


def pip_version() -> "tuple[int, ...]":
    from importlib import metadata

    try:
        major, minor, *_ = metadata.version("pip").split(".")
        return int(major), int(minor)
    except (metadata.PackageNotFoundError, ValueError):
        return ()


def main() -> int:
    if sys.version_info < OLDEST_PYTHON:
        stop("remnic-ci needs Python 3.10 or newer. Name one in the `python-path` input.")
    command = arguments()
    started = time.monotonic()
    with tempfile.TemporaryDirectory(dir=os.environ.get("RUNNER_TEMP") or None) as folder:
        try:
            python = install(Path(folder).resolve())
        except subprocess.CalledProcessError:
            stop("remnic-ci's libraries could not be installed; pip's message is above.")
        print(f"Installed in {time.monotonic() - started:.1f} s.", flush=True)
        return subprocess.call([str(python), "-I", "-m", "remnic_ci", *command])


if __name__ == "__main__":
    sys.exit(main())
