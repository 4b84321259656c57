"""Git objects, read through one long-lived process."""

from collections.abc import Iterable
from pathlib import Path
from typing import IO, cast

from remnic_ci.core.errors import BeyondLimits, Unreadable
from remnic_ci.core.git import Git, GitFailed, Running

MAX_FILE_BYTES = 4 * 1024 * 1024
TOO_LARGE = "it is larger than 4 MiB"


class Objects:
    def __init__(self, git: Git, common_dir: Path) -> None:
        self._git = git
        self._partial = any((common_dir / "objects" / "pack").glob("*.promisor"))
        self._reader: Running | None = None
        self._contents: dict[str, bytes] = {}
        self._absent: dict[str, set[str]] = {}

    def read(self, object_id: str) -> bytes:
        if object_id not in self._contents:
            self._contents[object_id] = self._ask(object_id)
        return self._contents[object_id]

    def prefetch(self, commit: str, object_ids: Iterable[str]) -> None:
        """In a blobless clone, fetch at once what git would fetch one by one."""
        if not self._partial:
            return
        if commit not in self._absent:
            listing = self._git.text("rev-list", "--objects", "--missing=print", "-1", commit)
            self._absent[commit] = {row[1:] for row in listing.split("\n") if row[:1] == "?"}
        wanted = self._absent[commit].intersection(object_ids) - self._contents.keys()
        promisor = wanted and self._git.attempt("config", "--get-regexp", r"^remote\..*\.promisor$")
        if promisor:
            remote = promisor.split()[0].removeprefix("remote.").removesuffix(".promisor")
            quietly = ("--no-tags", "--no-write-fetch-head", "--recurse-submodules=no")
            ids = "\n".join(sorted(wanted)).encode()
            self._git.text(
                "fetch", *quietly, "--filter=blob:none", "--stdin", "--", remote, stdin=ids
            )
            self._absent[commit] -= wanted

    def close(self) -> None:
        if self._reader:
            self._reader.stop()
            self._reader = None

    def _ask(self, object_id: str) -> bytes:
        self._reader = self._reader or self._git.start("cat-file", "--batch")
        requests = cast(IO[bytes], self._reader.process.stdin)
        answers = cast(IO[bytes], self._reader.process.stdout)
        requests.write(f"{object_id}\n".encode())
        requests.flush()
        header = answers.readline().split()
        if not header:
            raise GitFailed(f"git could not read object {object_id}. Fetch it, or run git fsck.")
        if header[-1] == b"missing":
            raise Unreadable("its content is missing from this clone")
        size = int(header[2])
        if size > MAX_FILE_BYTES:
            # Starting afresh is cheaper than draining the pipe.
            self.close()
            raise BeyondLimits(TOO_LARGE)
        return answers.read(size + 1)[:size]
