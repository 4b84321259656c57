"""The one place that starts git."""

import os
import subprocess
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, cast

from remnic_ci.core.errors import RemnicError

if TYPE_CHECKING:
    from git.cmd import Git as GitPython

TIMEOUT_SECONDS = 120
# A fetch that brings objects and changes nothing else.
QUIET_FETCH = (
    "--quiet",
    "--no-tags",
    "--no-write-fetch-head",
    "--no-recurse-submodules",
    "--no-auto-gc",
)
# Whatever the user has configured, git's output must be in the form that we parse.
_SETTINGS = (
    "color.ui=never",
    "core.fsmonitor=",
    "core.quotepath=false",
    "diff.autoRefreshIndex=true",
    "i18n.logOutputEncoding=UTF-8",
    "log.showSignature=false",
)
_ENVIRONMENT = {"GIT_OPTIONAL_LOCKS": "0", "GIT_TERMINAL_PROMPT": "0", "GIT_LITERAL_PATHSPECS": "1"}
# A hook inherits these, and they would point git away from the folder that we were given.
_MISLEADING = (
    "GIT_COMMON_DIR",
    "GIT_DIR",
    "GIT_GLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
    "GIT_INDEX_FILE",
    "GIT_PREFIX",
    "GIT_WORK_TREE",
)
_environment_lock = threading.Lock()


class GitFailed(RemnicError):
    """Git ended with an error."""


class Running:
    """A git process. Several may work side by side."""

    def __init__(self, subcommand: str, handle: "GitPython.AutoInterrupt") -> None:
        self._subcommand = subcommand
        # GitPython ends the process when its handle is dropped.
        self._handle = handle
        self._process = cast("subprocess.Popen[bytes]", handle.proc)
        self.stdin = cast(IO[bytes], self._process.stdin)
        self.stdout = cast(IO[bytes], self._process.stdout)

    def stop(self) -> None:
        # Terminated, git removes its lock files; killed, it would leave them.
        self._process.terminate()
        self._process.wait()

    def output(self, stdin: bytes = b"", timeout: float = TIMEOUT_SECONDS) -> bytes:
        try:
            output, errors = self._process.communicate(stdin, timeout)
        except subprocess.TimeoutExpired:
            self.stop()
            # Not GitFailed: silence must never be taken for a "no".
            raise RemnicError(f"git {self._subcommand} gave no answer in {timeout:g} s.") from None
        if self._process.returncode:
            raise GitFailed(f"git {self._subcommand} failed: {_cause(errors)}")
        return output


class Git:
    def __init__(self, folder: Path, environment: Mapping[str, str] | None = None) -> None:
        # Without this, GitPython answers a missing git with a page of advice at import.
        with _environment_with({"GIT_PYTHON_REFRESH": "quiet"}):
            from git.cmd import Git as GitPython

        self._folder = folder
        self._git = GitPython(folder)
        self._environment = {**_ENVIRONMENT, **(environment or {})}

    def with_environment(self, variables: Mapping[str, str]) -> "Git":
        return Git(self._folder, {**self._environment, **variables})

    def with_settings(self, settings: Mapping[str, str]) -> "Git":
        inherited = {**os.environ, **self._environment}
        return self.with_environment(settings_as_environment(settings.items(), inherited))

    def start(self, *args: str) -> Running:
        from git.exc import GitCommandNotFound

        command = [os.environ.get("GIT_PYTHON_GIT_EXECUTABLE") or "git"]
        for setting in _SETTINGS:
            command += ["-c", setting]
        try:
            with _environment_with(dict.fromkeys(_MISLEADING)):
                handle = self._git.execute(
                    [*command, *args],
                    istream=subprocess.PIPE,
                    as_process=True,
                    env=self._environment,
                )
        except GitCommandNotFound:
            raise RemnicError("git was not found. Install git 2.30 or newer.") from None
        return Running(args[0], handle)

    def text(self, *args: str, stdin: bytes = b"") -> str:
        return decode_names(self.start(*args).output(stdin)).removesuffix("\n")

    def attempt(self, *args: str) -> str | None:
        """The output, or None when git says no."""
        try:
            return self.text(*args)
        except GitFailed:
            return None


def settings_as_environment(
    settings: Iterable[tuple[str, str]], inherited: Mapping[str, str]
) -> dict[str, str]:
    """What `git -c KEY=VALUE` passes to its children. GIT_CONFIG_COUNT would need git 2.31."""
    words = [inherited.get("GIT_CONFIG_PARAMETERS", "")]
    for key, value in settings:
        quoted = f"{key}={value}".replace("'", "'\\''")
        words.append(f"'{quoted}'")
    return {"GIT_CONFIG_PARAMETERS": " ".join(words).strip()}


def decode_names(output: bytes) -> str:
    """A file name that is not UTF-8 keeps its bytes."""
    return output.decode("utf-8", "surrogateescape")


def fields(output: str) -> list[str]:
    """Split `-z` output."""
    return output.split("\0")[:-1]


def _cause(errors: bytes) -> str:
    """The one line of git's error output that says the most."""
    lines = errors.decode(errors="replace").strip().splitlines()
    if not lines:
        return "no message"
    for line in lines:
        if line.startswith("fatal:"):
            return line.removeprefix("fatal: ")
    return lines[0]


@contextmanager
def _environment_with(variables: Mapping[str, str | None]) -> Iterator[None]:
    """GitPython reads os.environ itself, so change that for a moment. None hides a variable."""
    with _environment_lock:
        before = {name: os.environ.get(name) for name in variables}
        _set_variables(variables)
        try:
            yield
        finally:
            _set_variables(before)


def _set_variables(variables: Mapping[str, str | None]) -> None:
    for name, value in variables.items():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value
