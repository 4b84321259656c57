"""The one place that starts git."""

import os
import subprocess
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, cast

from remnic_ci.core.errors import RemnicError

TIMEOUT_SECONDS = 120
_SETTINGS = (
    "color.ui=never",
    "core.fsmonitor=false",
    "core.quotepath=false",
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
_starting = threading.Lock()


class GitFailed(RemnicError):
    """Git ended with an error."""


class Running:
    """A git process. Starting one early lets it work while Python does."""

    def __init__(self, name: str, handle: Any) -> None:
        # GitPython ends the process when its handle is dropped.
        self._name, self._handle = name, handle
        self.process: subprocess.Popen[bytes] = handle.proc
        self._drain: threading.Thread | None = None
        self._drained: list[bytes] = []

    def drain_in_background(self) -> None:
        """Keep a long output flowing while Python does something else."""
        stdout = cast(IO[bytes], self.process.stdout)
        # The reader gets few turns beside a busy main thread, so make each turn a large one.
        with suppress(ImportError, AttributeError, OSError):
            import fcntl

            fcntl.fcntl(stdout, fcntl.F_SETPIPE_SZ, 1024 * 1024)
        self._drain = threading.Thread(
            target=lambda: self._drained.append(stdout.read()), daemon=True
        )
        self._drain.start()

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def output(self, stdin: bytes = b"", timeout: float = TIMEOUT_SECONDS) -> bytes:
        try:
            if self._drain:
                self._drain.join(timeout)
            output, errors = self.process.communicate(stdin, timeout)
        except subprocess.TimeoutExpired:
            self.stop()
            # Not GitFailed: silence must never be taken for a "no".
            raise RemnicError(f"git {self._name} gave no answer in {timeout:g} s.") from None
        if self.process.returncode:
            lines = errors.decode(errors="replace").strip().splitlines() or ["no message"]
            cause = next((line for line in lines if line.startswith("fatal:")), lines[0])
            raise GitFailed(f"git {self._name} failed: {cause.removeprefix('fatal: ')}")
        return b"".join([*self._drained, output])


class Git:
    def __init__(self, folder: Path, environment: Mapping[str, str] | None = None) -> None:
        # Without this, GitPython answers a missing git with a page of advice at import.
        os.environ.setdefault("GIT_PYTHON_REFRESH", "quiet")
        import git

        self._git = git.Git(folder)
        self._missing = git.GitCommandNotFound
        self._environment = {**_ENVIRONMENT, **(environment or {})}

    def start(self, *args: str) -> Running:
        options = [word for setting in _SETTINGS for word in ("-c", setting)]
        try:
            with _scrubbed_environment():
                handle = self._git.execute(
                    [self._git.GIT_PYTHON_GIT_EXECUTABLE or "git", *options, *args],
                    istream=subprocess.PIPE,
                    as_process=True,
                    env=self._environment,
                )
        except self._missing:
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


def decode_names(output: bytes) -> str:
    return output.decode("utf-8", "surrogateescape")


def fields(output: str) -> list[str]:
    """Split `-z` output."""
    return output.split("\0")[:-1]


@contextmanager
def _scrubbed_environment() -> Iterator[None]:
    # GitPython copies os.environ and offers no way to leave a variable out.
    with _starting:
        hidden = {name: os.environ.pop(name) for name in _MISLEADING if name in os.environ}
        try:
            yield
        finally:
            os.environ.update(hidden)
