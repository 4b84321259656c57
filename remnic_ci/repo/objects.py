"""Git objects, read through one long-lived process."""

import os
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

from remnic_ci.core.errors import BeyondLimits, RemnicError, Unreadable
from remnic_ci.repo.git import QUIET_FETCH, Git, GitFailed, Running

MAX_FILE_BYTES = 4 * 1024 * 1024
TOO_LARGE = "it is larger than 4 MiB"
# Reading a larger file again costs little beside parsing it, and keeping it costs much.
_LARGEST_KEPT = 1024 * 1024
# So few ids fit the smallest pipe, so writing them can never wait for our own reading.
_IDS_AT_ONCE = 60
# As git's own lazy fetch does. After a negotiation, a server with bitmaps leaves out every
# blob that our commits refer to, which are the very ones that we ask for.
_WITHOUT_NEGOTIATION = {"fetch.negotiationAlgorithm": "noop"}


class _Object(NamedTuple):
    id: str
    content: bytes


class Objects:
    def __init__(self, git: Git, common_dir: Path) -> None:
        self._git = git
        self.is_partial = any((common_dir / "objects" / "pack").glob("*.promisor"))
        # By process id: a forked copy of this process must not use the same pipe.
        self._readers: dict[int, Running] = {}
        self._contents: dict[str, bytes] = {}

    def commit_named(self, revision: str) -> str | None:
        try:
            return self._next_object(self._ask([f"{revision}^{{commit}}"])).id
        except (Unreadable, GitFailed):
            return None

    def read(self, object_id: str) -> bytes:
        if object_id in self._contents:
            return self._contents[object_id]
        content = self._next_object(self._ask([object_id])).content
        if len(content) <= _LARGEST_KEPT:
            self._contents[object_id] = content
        return content

    def prefetch(self, object_ids: Iterable[str]) -> None:
        """Read many files with few round trips."""
        wanted = sorted(set(object_ids) - self._contents.keys())
        if wanted and self.is_partial:
            self._fetch_absent(wanted)
        for start in range(0, len(wanted), _IDS_AT_ONCE):
            batch = wanted[start : start + _IDS_AT_ONCE]
            answers = self._ask(batch)
            # What fails here fails again in `read`, where it can be reported with its path.
            with suppress(Unreadable):
                for object_id in batch:
                    self._contents[object_id] = self._next_object(answers).content

    def close(self) -> None:
        if reader := self._readers.pop(os.getpid(), None):
            reader.stop()

    def _fetch_absent(self, object_ids: Collection[str]) -> None:
        """In a blobless clone, fetch at once what git would fetch one by one."""
        # Unlike cat-file, rev-list can be asked about an object without fetching it.
        question = ("--objects", "--missing=print", "--ignore-missing", "--stdin")
        present = self._git.text("rev-list", *question, stdin=_lines(object_ids)).split()
        absent = sorted(set(object_ids).difference(present))
        remote = absent and self._promisor_remote()
        if not remote:
            return
        fetch = ("fetch", *QUIET_FETCH, "--filter=blob:none", "--stdin", remote)
        try:
            self._git.with_settings(_WITHOUT_NEGOTIATION).text(*fetch, stdin=_lines(absent))
        except GitFailed as error:
            raise RemnicError(
                f"This partial clone lacks files that must be read, and {str(error).rstrip('.')}. "
                f"Check that `{remote}` can be reached, or clone without --filter."
            ) from None

    def _promisor_remote(self) -> str | None:
        """The remote that has promised what a partial clone left out."""
        settings = self._git.attempt("config", "--get-regexp", r"^remote\..*\.promisor$")
        if not settings:
            return None
        key = settings.split()[0]
        return key.removeprefix("remote.").removesuffix(".promisor")

    def _ask(self, names: Iterable[str]) -> IO[bytes]:
        """Returns the stream on which the objects arrive, in order."""
        if os.getpid() not in self._readers:
            self._readers[os.getpid()] = self._git.start("cat-file", "--batch")
        reader = self._readers[os.getpid()]
        reader.stdin.write(_lines(names))
        reader.stdin.flush()
        return reader.stdout

    def _next_object(self, answers: IO[bytes]) -> _Object:
        """An answer is `ID TYPE SIZE`, the content and a newline; or else `NAME missing`."""
        header = answers.readline().split()
        problem: Exception
        if not header:
            problem = GitFailed("git could not read an object. Fetch again, or run `git fsck`.")
        elif not header[-1].isdigit():
            problem = Unreadable("its content is not in this clone")
        elif int(header[-1]) > MAX_FILE_BYTES:
            problem = BeyondLimits(TOO_LARGE)
        else:
            object_id, _type, size = header
            content = answers.read(int(size))
            answers.read(len("\n"))
            return _Object(object_id.decode(), content)
        # Starting afresh drops any further answers, and is cheaper than draining the pipe.
        self.close()
        raise problem


def _lines(names: Iterable[str]) -> bytes:
    return "".join(f"{name}\n" for name in names).encode()
