"""The commit at which someone last asked what had changed."""

import hashlib
import re
from pathlib import Path

from remnic_ci.repo.bookkeeping import local_folder
from remnic_ci.repo.repository import Repository
from remnic_ci.repo.writing import write_durably

_COMMIT_ID = re.compile("[0-9a-f]{40}|[0-9a-f]{64}")
_NAME_LENGTH = 16


def read_marker(repository: Repository, key: str) -> str | None:
    """None if it is absent or damaged."""
    try:
        commit = _path(repository, key).read_bytes().decode(errors="replace").strip()
    except OSError:
        return None
    if not _COMMIT_ID.fullmatch(commit):
        return None
    return commit


def move_marker(repository: Repository, key: str, commit: str) -> None:
    write_durably(_path(repository, key), f"{commit}\n".encode())


def _path(repository: Repository, key: str) -> Path:
    # A key may be any text, so it is not used as a file's name.
    name = hashlib.sha256(key.encode("utf-8", "surrogatepass")).hexdigest()[:_NAME_LENGTH]
    return local_folder(repository, "delta") / name
