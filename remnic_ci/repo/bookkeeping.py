"""Local files that are never committed: the lock, card versions, markers and backups."""

from contextlib import AbstractContextManager
from pathlib import Path

from remnic_ci.repo.repository import Repository
from remnic_ci.repo.writing import inside, locked, write_durably

# A later format gets a folder of its own, so that each release can read what it wrote.
FORMAT = "v1"


def lock(repository: Repository) -> AbstractContextManager[None]:
    return locked(_home(repository) / "lock")


def local_folder(repository: Repository, name: str) -> Path:
    return _home(repository) / FORMAT / name


def versions(folder: Path) -> dict[int, Path]:
    found = {int(path.stem): path for path in folder.glob("*.md") if path.stem.isdecimal()}
    return dict(sorted(found.items()))


def keep_version(folder: Path, content: bytes) -> Path:
    """Store content under the next number. Hold the lock while calling this."""
    path = folder / f"{max(versions(folder), default=0) + 1}.md"
    write_durably(path, content)
    return path


def _home(repository: Repository) -> Path:
    if repository.git_dir:
        return repository.git_dir / "remnic-ci"
    return inside(repository.root, f".remnic-ci/{FORMAT}").parent
