"""Where an agent's session started, and which commits are its own work."""

import hashlib
import os
import re
from contextlib import suppress

from remnic_ci.core.errors import RemnicError
from remnic_ci.repo.bookkeeping import local_folder
from remnic_ci.repo.repository import Repository
from remnic_ci.repo.writing import contents_of, write_output

_SESSIONS_KEPT = 200
# How the reflog says that HEAD went to a commit that was there already.
_ONLY_MOVED = re.compile(
    r"(?:checkout|reset|Branch): "
    r"|(?:merge|pull|rebase).*(?:\((?:start|finish|abort|reset)\): |: [Ff]ast-forward)"
)


class Session:
    def __init__(self, repository: Repository, name: str) -> None:
        self._repository = repository
        digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()
        self._marker = local_folder(repository, "sessions") / digest
        noted = (contents_of(self._marker) or b"").decode(errors="replace")
        commit, _, self._earlier_moves = noted.partition(" ")
        if not commit and repository.git_dir:
            # If the session made this worktree, every move but the first is the session's.
            in_main = repository.common_dir / self._marker.relative_to(repository.git_dir)
            with suppress(OSError):
                if in_main.stat().st_mtime <= (repository.git_dir / "commondir").stat().st_mtime:
                    commit, self._earlier_moves = in_main.read_text().partition(" ")[0], "1"
        self.start = repository.find(commit)

    def begin(self) -> None:
        if head := self._repository.find("HEAD"):
            # In a read-only clone, the stop falls back on HEAD.
            with suppress(OSError, RemnicError):
                write_output(self._marker, f"{head} {len(self._reflog())}".encode())
                markers = sorted(self._marker.parent.iterdir(), key=os.path.getmtime)
                for old in markers[:-_SESSIONS_KEPT]:
                    old.unlink()

    def foundations(self) -> list[str]:
        """What its own work builds on: its start, or what it pulled, merged or switched to."""
        heads = self._repository.checked_out()
        if not self.start or heads in ([], [self.start]):
            return heads
        moves = self._reflog()[int(self._earlier_moves or 0) :]
        if not moves:
            return [self._repository.merge_base(self.start, heads[0]) or heads[0], *heads[1:]]
        parents = {}
        for move in moves:
            commits, _, action = move.partition("\t")
            if not _ONLY_MOVED.match(action):
                made, *parents[made] = commits.split()
        reached = list(heads)
        for commit in reached:
            reached += [parent for parent in parents.get(commit, ()) if parent not in reached]
        return [commit for commit in reached if commit not in parents] or heads

    def _reflog(self) -> list[str]:
        """The oldest first. Empty where git keeps none."""
        arguments = ("--walk-reflogs", "--no-show-signature", "--format=%H %P%x09%gs", "HEAD", "--")
        return re.findall(".+", self._repository.git.attempt("log", *arguments) or "")[::-1]
