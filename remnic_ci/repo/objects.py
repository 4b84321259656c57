"""Git objects, read through one long-lived process."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, cast

from remnic_ci.core.errors import BeyondLimits, Unreadable
from remnic_ci.repo.git import Git, GitFailed, Running

MAX_FILE_BYTES = 4 * 1024 * 1024
TOO_LARGE = "it is larger than 4 MiB"
# So few ids fit the smallest pipe, so writing them can never wait for our own reading.
_IDS_AT_ONCE = 60


class Objects:
    def __init__(self, git: Git, common_dir: Path) -> None:
        self._git = git
        self._partial = any((common_dir / "objects" / "pack").glob("*.promisor"))
        self._reader: Running | None = None
        self._contents: dict[str, bytes] = {}
        self._absent: dict[str, set[str]] = {}

    def commit_named(self, revision: str) -> str | None:
        try:
            return self._answer(self._ask([f"{revision}^{{commit}}"]))[0]
        except (Unreadable, GitFailed):
            return None

    def read(self, object_id: str) -> bytes:
        if object_id not in self._contents:
            self._contents[object_id] = self._answer(self._ask([object_id]))[1]
        return self._contents[object_id]

    def prefetch(self, commit: str, object_ids: Iterable[str]) -> None:
        wanted = sorted(set(object_ids) - self._contents.keys())
        if wanted and self._partial:
            self._fetch_absent(commit, wanted)
        for start in range(0, len(wanted), _IDS_AT_ONCE):
            batch = wanted[start : start + _IDS_AT_ONCE]
            answers = self._ask(batch)
            # What fails here fails again in `read`, where it can be reported with its path.
            with suppress(Unreadable):
                for object_id in batch:
                    self._contents[object_id] = self._answer(answers)[1]

    def close(self) -> None:
        if self._reader:
            self._reader.stop()
            self._reader = None

    def _fetch_absent(self, commit: str, object_ids: Collection[str]) -> None:
        """In a blobless clone, fetch at once what git would fetch one by one."""
        if commit not in self._absent:
            listing = self._git.text("rev-list", "--objects", "--missing=print", "-1", commit)
            self._absent[commit] = {row[1:] for row in listing.split("\n") if row[:1] == "?"}
        wanted = self._absent[commit].intersection(object_ids)
        promisor = wanted and self._git.attempt("config", "--get-regexp", r"^remote\..*\.promisor$")
        if promisor:
            remote = promisor.split()[0].removeprefix("remote.").removesuffix(".promisor")
            quietly = ("--no-tags", "--no-write-fetch-head", "--recurse-submodules=no")
            ids = "\n".join(sorted(wanted)).encode()
            self._git.text("fetch", *quietly, "--filter=blob:none", "--stdin", remote, stdin=ids)
            self._absent[commit] -= wanted

    def _ask(self, names: Iterable[str]) -> IO[bytes]:
        self._reader = self._reader or self._git.start("cat-file", "--batch")
        requests = cast(IO[bytes], self._reader.process.stdin)
        requests.write("".join(f"{name}\n" for name in names).encode())
        requests.flush()
        return cast(IO[bytes], self._reader.process.stdout)

    def _answer(self, answers: IO[bytes]) -> tuple[str, bytes]:
        header = answers.readline().split()
        size = int(header[-1]) if header and header[-1].isdigit() else None
        if size is not None and size <= MAX_FILE_BYTES:
            return header[0].decode(), answers.read(size + 1)[:size]
        # Starting afresh drops any further answers, and is cheaper than draining the pipe.
        self.close()
        if not header:
            raise GitFailed("git could not read an object. Fetch again, or run `git fsck`.")
        raise (
            Unreadable("its content is not in this clone")
            if size is None
            else BeyondLimits(TOO_LARGE)
        )
