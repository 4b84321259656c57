"""What git says about the work in hand."""

from remnic_ci.repo.git import fields
from remnic_ci.repo.repository import Repository


def current_branch(repository: Repository) -> str | None:
    name = repository.git.attempt("symbolic-ref", "-q", "HEAD") if repository.git_dir else None
    return name.removeprefix("refs/heads/") if name else None


def uncommitted_files(repository: Repository) -> list[str]:
    if repository.git_dir is None:
        return []
    options = ("--porcelain", "-z", "--untracked-files=all", "--no-renames")
    return sorted({row[3:] for row in fields(repository.git.text("status", *options))})


def is_rebasing(repository: Repository) -> bool:
    folders = ("rebase-merge", "rebase-apply")
    return any((repository.git_dir / name).is_dir() for name in folders if repository.git_dir)
