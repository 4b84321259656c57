"""What git says about the work in hand."""

from remnic_ci.repo.git import fields
from remnic_ci.repo.repository import Repository


def current_branch(repository: Repository) -> str | None:
    if repository.git_dir is None:
        return None
    ref = repository.git.attempt("symbolic-ref", "-q", "HEAD")
    if not ref:
        return None
    return ref.removeprefix("refs/heads/")


def uncommitted_files(repository: Repository) -> list[str]:
    if repository.git_dir is None:
        return []
    options = ("--porcelain", "-z", "--untracked-files=all", "--no-renames")
    rows = fields(repository.git.text("status", *options))
    # A row is two status letters, a space and the path.
    return sorted({row[len("XY ") :] for row in rows})


def is_rebasing(repository: Repository) -> bool:
    git_dir = repository.git_dir
    if git_dir is None:
        return False
    return (git_dir / "rebase-merge").is_dir() or (git_dir / "rebase-apply").is_dir()
