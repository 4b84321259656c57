"""A repository, or a plain folder standing in for one."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path

from remnic_ci.core.errors import RemnicError
from remnic_ci.repo.cache import ParseCache
from remnic_ci.repo.differences import Diff, Difference, FileChange
from remnic_ci.repo.disk import Folder, WorkingTree
from remnic_ci.repo.git import Git, GitFailed, decode_names, fields
from remnic_ci.repo.objects import Objects
from remnic_ci.repo.snapshot import Commit, Index, Proposed, Snapshot

# Where `origin/HEAD` does not name the default branch.
_USUAL_DEFAULTS = (
    "refs/heads/main",
    "refs/heads/master",
    "refs/remotes/origin/main",
    "refs/remotes/origin/master",
)
# A submodule counts as changed only if it is at another commit.
_SUBMODULES = "--ignore-submodules=dirty"


class Repository:
    def __init__(self, folder: Path, git_environment: Mapping[str, str] | None = None) -> None:
        if not folder.is_dir():
            raise RemnicError(f"{folder} is not a folder. Pass a repository to -C.")
        self.root = self.cwd = folder.resolve()
        self.git_dir: Path | None = None
        self.bare = False
        self.git = Git(self.root, git_environment)
        self._resolved: dict[str, str] = {}
        self._commits: dict[str, Commit] = {}
        self._differences: dict[tuple[str, str | WorkingTree], list[Difference]] = {}
        self.common_dir = self.root
        self._locate()
        self.git = Git(self.root, git_environment)
        self.objects = Objects(self.git, self.common_dir)
        # For all the snapshots of one check.
        self.cache = ParseCache()

    def __enter__(self) -> "Repository":
        return self

    def __exit__(self, *_: object) -> None:
        self.objects.close()

    @property
    def shallow(self) -> bool:
        return self.git_dir is not None and (self.common_dir / "shallow").exists()

    def find(self, revision: str) -> str | None:
        """The commit that a revision names, if there is one."""
        if self.git_dir is None or not revision or not revision.isprintable():
            return None
        if revision not in self._resolved:
            commit = self.objects.commit_named(revision)
            if commit is None:
                return None
            self._resolved[revision] = commit
            self._resolved[commit] = commit
        return self._resolved[revision]

    def resolve(self, revision: str, head: str | None = None) -> str:
        """`auto` is the default branch, as seen from `head`."""
        if self.git_dir is None:
            raise RemnicError(
                f"{self.root} is not a git repository, so `{revision}` means nothing here. "
                "Leave the revision out, or run this in a clone."
            )
        if revision == "auto":
            commit = self.default_branch(head)
        else:
            commit = self.find(revision)
        if commit:
            return commit
        fetch = "git fetch origin"
        if self.shallow:
            fetch = "git fetch --unshallow origin"
        raise RemnicError(
            f"The revision `{revision}` was not found. Check its spelling, or fetch it: {fetch}"
        )

    def default_branch(self, head: str | None = None, *, or_head: bool = True) -> str | None:
        """A stale `main` would blame the head for others' commits, so the nearest one is taken."""
        if named := self.find("refs/remotes/origin/HEAD"):
            return named
        head = head or self.find("HEAD")
        tips = list(dict.fromkeys(filter(None, map(self.find, _USUAL_DEFAULTS))))
        if len(tips) > 1 and head:
            return min(tips, key=lambda tip: self._distance(head, tip))
        if tips:
            return tips[0]
        if or_head:
            return self.find("HEAD")
        return None

    def _distance(self, head: str, tip: str) -> tuple[int, int]:
        """Least for the tip that lacks the fewest of the head's commits, then for the newest."""
        counts = self.git.text("rev-list", "--left-right", "--count", f"{head}...{tip}", "--")
        only_in_head, only_in_tip = map(int, counts.split())
        return only_in_head, -only_in_tip

    def merge_base(self, *commits: str) -> str | None:
        if len(set(commits)) == 1:
            return commits[0]
        return self.git.attempt("merge-base", *commits)

    def has_history(self, base: str, *tips: str) -> bool:
        """Whether every commit between `base` and the tips is here, with its parents."""
        if not self.shallow:
            return True
        commits = self.git.text("rev-list", *tips, f"^{base}", "--").split()
        return self.shallow_edge().isdisjoint(commits)

    def shallow_edge(self) -> set[str]:
        """The commits of a shallow clone whose parents were left out."""
        return set((self.common_dir / "shallow").read_text().split())

    def parents(self, commit: str) -> list[str]:
        """Read from the commit itself, so that a shallow clone's edge has them too."""
        header, _, _message = self.git.text("cat-file", "commit", commit).partition("\n\n")
        lines = header.split("\n")
        return [line.removeprefix("parent ") for line in lines if line.startswith("parent ")]

    def file_at(self, name: str) -> bytes:
        """The content of `COMMIT:PATH` or `:STAGE:PATH`; nothing if there is no such file."""
        blob_id = self.git.attempt("rev-parse", "--verify", "-q", name)
        if not blob_id:
            return b""
        return self.objects.read(blob_id)

    def checked_out(self) -> list[str]:
        """The commits that the working tree builds on: two in the middle of a merge."""
        commits = [self.find("HEAD")]
        if self.git_dir and (self.git_dir / "MERGE_HEAD").exists():
            commits.append(self.find("MERGE_HEAD"))
        return [commit for commit in commits if commit]

    def snapshot(self, commit: str, near: Snapshot | None = None) -> Commit:
        """A commit's files. With a commit that is `near`, only their difference is read."""
        if commit in self._commits:
            return self._commits[commit]
        if isinstance(near, Commit):
            snapshot = near.rewound(commit, self._differ(commit, near.commit))
        else:
            listing = self.git.start("ls-tree", "-r", "-z", "--full-tree", commit).output()
            snapshot = Commit.listed(commit, self.objects, listing)
        self._commits[commit] = snapshot
        return snapshot

    def working_tree(
        self, base: str | None = None, meanwhile: Callable[[Commit], None] | None = None
    ) -> Snapshot:
        """With a `base`, the same look at the disk also finds the changes since it.

        `meanwhile` is given the base's files while git searches the disk.
        """
        if self.bare:
            raise RemnicError("A bare repository has no working tree. Name a commit with --head.")
        if self.git_dir is None:
            return Folder(self.root)
        origin = base or self._head_or_empty_tree()
        # Unlike diff, diff-index never writes the index, but takes a touched file for changed.
        comparing = Diff(self.git, "diff" if base else "diff-index", _SUBMODULES, origin)
        searching = self.git.start("ls-files", "-z", "--others", "--exclude-standard")
        snapshot = self.snapshot(origin)
        if base and meanwhile:
            meanwhile(snapshot)
        tracked = comparing.read()
        untracked = fields(decode_names(searching.output()))
        tree = WorkingTree(self.root, self.objects, snapshot, tracked, untracked)
        if base:
            self._differences[base, tree] = tracked
        return tree

    def index(self, base: str | None) -> Index:
        """What is staged, with its changes since `base`."""
        if self.bare or self.git_dir is None:
            raise RemnicError(f"{self.root} has no index. Leave --staged out, or run in a clone.")
        git = self.git.with_environment(self._index_of_a_commit_in_progress(self.git_dir))
        if unmerged := fields(git.text("ls-files", "-z", "--unmerged")):
            _, _, path = unmerged[0].partition("\t")
            raise RemnicError(f"{path} has a merge conflict. Resolve it and stage it first.")
        origin = base or self._head_or_empty_tree()
        staged = Diff(git, "diff", "--cached", _SUBMODULES, origin)
        return Index(self.objects, self.snapshot(origin), staged.read())

    def changes(self, base: Commit, head: Snapshot) -> list[FileChange]:
        if isinstance(head, Index):
            return head.changes
        if isinstance(head, Proposed):
            return head.changes_since(base, self.changes(base, head.origin))
        if isinstance(head, WorkingTree):
            tracked = self._differences.get((base.commit, head))
            if tracked is None:
                tracked = Diff(self.git, "diff", _SUBMODULES, base.commit).read()
            return head.changes_since(base, tracked)
        return self.changes_between(base.commit, head.commit or base.commit)

    def changes_between(self, old: str, new: str) -> list[FileChange]:
        return [difference.change for difference in self._differ(old, new)]

    def _differ(self, old: str, new: str) -> list[Difference]:
        if old == new:
            return []
        if (old, new) not in self._differences:
            self._differences[old, new] = Diff(self.git, "diff-tree", "-r", old, new).read()
        return self._differences[old, new]

    def _head_or_empty_tree(self) -> str:
        return self.find("HEAD") or self.git.text("hash-object", "-t", "tree", "--stdin")

    def _index_of_a_commit_in_progress(self, git_dir: Path) -> dict[str, str]:
        """`git commit -a` and `git commit FILE` show their hooks a temporary index."""
        named = os.environ.get("GIT_INDEX_FILE")
        if not named:
            return {}
        file = (self.root / named).resolve()
        # A hook of one repository may check another.
        if file.parent == git_dir.resolve() or Path.cwd().resolve() == self.root:
            return {"GIT_INDEX_FILE": str(file)}
        return {}

    def _locate(self) -> None:
        """Find the root and git's own folders. A plain folder stays as it is."""
        questions = ("--is-bare-repository", "--absolute-git-dir", "--git-common-dir")
        try:
            answer = self.git.start("rev-parse", *questions, "--show-cdup").output()
        except GitFailed as error:
            if "not a git repository" in str(error):
                return
            if "dubious ownership" in str(error) or "unsafe repository" in str(error):
                raise RemnicError(
                    f"Git reports dubious ownership of {self.root}. If you trust it, run: "
                    f"git config --global --add safe.directory {self.root}"
                ) from None
            raise
        is_bare, git_dir, common_dir, way_up, *_ = os.fsdecode(answer).split("\n")
        self.git_dir = Path(git_dir)
        self.common_dir = (self.root / common_dir).resolve()
        self.bare = is_bare == "true" or self.root.is_relative_to(self.git_dir)
        if self.bare:
            self.root = self.git_dir
        else:
            self.root = (self.root / way_up).resolve()
